package codec_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
)

func TestAPackageThatIsReadInPartsKeepsItsOrderAndItsBytes(t *testing.T) {
	const objects = 600
	var text, want strings.Builder
	text.WriteString("nuif 1\nengine 5.4\npackage /Game/Many\n")
	for n := range objects {
		block := fmt.Sprintf("object Thing_%d: Thing\n  Label = \"%0200d\"\n", n, n)
		text.WriteString(block)
		want.WriteString(block)
	}
	data := fixture.Text(text.String()).Bytes(t)
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) {
		t.Errorf("it encodes to other bytes (%v)", err)
	}
	var review strings.Builder
	if err := textform.Review(&review, doc, nil, nil); err != nil || !strings.HasSuffix(review.String(), want.String()) {
		t.Errorf("the review form differs (%v):\n%.600s", err, review.String())
	}
}
