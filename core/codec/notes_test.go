package codec_test

import (
	"bytes"
	"testing"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

func TestTextsHaveNotesFrom58(t *testing.T) {
	data := fixture.Named("strings").Bytes(t)
	for _, stored := range []string{
		// A string table's entry: its key, its text and its note.
		"\x05\x00\x00\x00Play\x00\x03\x00\x00\x00Go\x00\x05\x00\x00\x00Verb\x00\x05\x00\x00\x00Quit\x00\x06\x00\x00\x00Leave\x00\x00\x00\x00\x00",
		// A gathered text's place, and that it is editor-only. Four empty words follow, of which older engines have three.
		"\x05\x00\x00\x00Here\x00\x01\x00\x00\x00" + string(make([]byte, 12)) + "\x02\x00\x00\x00N\x00",
	} {
		if !bytes.Contains(data, []byte(stored)) {
			t.Errorf("the package lacks %q", stored)
		}
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) || len(codec.Fidelity(doc)) > 0 {
		t.Errorf("opaque: %v; %v", codec.Fidelity(doc), err)
	}
}
