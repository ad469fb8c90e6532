package codec_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// Where a summary from 5.0 on has its versions.
const (
	legacyAt = 4
	ue4At    = 12
	ue5At    = 16
)

func withWord(data []byte, at int, word int32) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[at:], uint32(word))
	return data
}

// flagsAt returns the offset of the package flags, which the name table's count
// and offset follow.
func flagsAt(data []byte, name string) int {
	return bytes.Index(data, []byte(name+"\x00")) + len(name) + 1
}

func kindOf(err error) codec.Kind {
	var refusal *codec.Error
	if errors.As(err, &refusal) {
		return refusal.Kind
	}
	return 0
}

func TestEachKindOfBadFile(t *testing.T) {
	good := fixture.Table.Bytes(t)
	flags := flagsAt(good, "/Game/DT_Weapons")
	for _, c := range []struct {
		name string
		data []byte
		kind codec.Kind
		says string
	}{
		{"no bytes", nil, codec.Empty, "empty"},
		{"an LFS pointer", []byte("version https://git-lfs.github.com/spec/v1\n"), codec.NotPackage, "package tag"},
		{"cut in the summary", good[:40], codec.Truncated, "summary breaks off"},
		{"cut in an export", good[:len(good)-30], codec.Truncated, "should have at least"},
		{"bytes after the end", append(slices.Clone(good), '\n'), codec.Truncated, "end tag"},
		{"a wild version", withWord(good, ue5At, 70000), codec.Damaged, "no engine has"},
		{"too many names", withWord(good, flags+4, 1<<28), codec.Damaged, "a count that fits"},
		{"flagged as cooked", withWord(good, flags, -1<<31), codec.Cooked, "cooked"},
		{"with no versions", withWord(withWord(good, ue4At, 0), ue5At, 0), codec.Cooked, "cooked"},
		{"a later file version", withWord(good, ue5At, 1099), codec.TooNew, "1099"},
		{"a later summary", withWord(good, legacyAt, -20), codec.TooNew, "-20"},
		{"Unreal Engine 3", withWord(good, legacyAt, 868), codec.Unsupported, "before Unreal Engine 4"},
	} {
		_, decodeErr := codec.DecodeBytes(c.data)
		_, headerErr := codec.ReadHeader(bytes.NewReader(c.data), int64(len(c.data)))
		for _, err := range []error{decodeErr, headerErr} {
			if kindOf(err) != c.kind || !strings.Contains(err.Error(), c.says) {
				t.Errorf("%s: got kind %d (%v), want %d and %q", c.name, kindOf(err), err, c.kind, c.says)
			}
		}
	}
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	good := fixture.Table.Bytes(t)
	for size := 1; size < len(good); size++ {
		if _, err := codec.DecodeBytes(good[:size]); kindOf(err) != codec.Truncated {
			t.Fatalf("%d of %d bytes: got %v", size, len(good), err)
		}
	}
}

type failingDisk struct{}

func (failingDisk) ReadAt([]byte, int64) (int, error) { return 0, io.ErrClosedPipe }

func TestFailedReadIsNotDamage(t *testing.T) {
	if _, err := codec.Decode(failingDisk{}, 100); !errors.Is(err, io.ErrClosedPipe) || kindOf(err) != 0 {
		t.Errorf("got %v, want the reader's own error", err)
	}
}

// checkAnyBytes holds what Decode promises of any input.
func checkAnyBytes(t *testing.T, data []byte) {
	t.Helper()
	_, headerErr := codec.ReadHeader(bytes.NewReader(data), int64(len(data)))
	doc, err := codec.DecodeBytes(data)
	for _, err := range []error{headerErr, err} {
		if err != nil && kindOf(err) == 0 {
			t.Fatalf("an error of no kind: %v", err)
		}
	}
	if err != nil {
		return
	}
	again, err := codec.EncodeBytes(doc)
	if err != nil {
		t.Fatalf("it decodes, but: %v", err)
	}
	if !bytes.Equal(again, data) {
		at := 0
		for at < min(len(again), len(data)) && again[at] == data[at] {
			at++
		}
		t.Fatalf("%d bytes encode to %d, which differ from offset %d", len(data), len(again), at)
	}
}

func TestEachChangedByteIsRefusedOrKept(t *testing.T) {
	for _, engine := range []string{"4.25", "5.8"} {
		good := fixture.Table.With(t, "engine 5.4", "engine "+engine).Bytes(t)
		for at := range good {
			changed := slices.Clone(good)
			changed[at] ^= 1 << (at % 3)
			checkAnyBytes(t, changed)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(checkAnyBytes)
}
