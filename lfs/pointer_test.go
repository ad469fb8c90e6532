package lfs_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/lfs"
)

const (
	helloID      = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"
	helloPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + helloID + "\nsize 5\n"
)

func TestParsePointer(t *testing.T) {
	edited := func(old, with string) string { return strings.ReplaceAll(helloPointer, old, with) }
	for name, c := range map[string]struct {
		text string
		want error
	}{
		"plain":            {helloPointer, nil},
		"CRLF":             {edited("\n", "\r\n"), nil},
		"no last line end": {strings.TrimSpace(helloPointer), nil},
		"blank lines":      {" \n" + edited("\n", "\n\n"), nil},
		"pre-release":      {edited("git-lfs.github", "hawser.github"), nil},
		"alpha":            {edited("https://git-lfs.github.com/spec/v1", "http://git-media.io/v/2"), nil},
		"signed size":      {edited("size 5", "size +5"), nil},
		"extra line":       {helloPointer + "more 1\n", lfs.ErrBrokenPointer},
		"empty":            {"", lfs.ErrNotPointer},
		"binary":           {"\xc1\x83\x2a\x9e\x00" + helloPointer, lfs.ErrNotPointer},
		"too long":         {helloPointer + strings.Repeat(" ", lfs.MaxPointerSize), lfs.ErrNotPointer},
		"markers":          {edited("oid", "<<<<<<< HEAD\noid"), lfs.ErrBrokenPointer},
		"path as id":       {edited(helloID[:6], "../../"), lfs.ErrBrokenPointer},
		"negative size":    {edited("size 5", "size -5"), lfs.ErrBrokenPointer},
	} {
		got, err := lfs.ParsePointer([]byte(c.text))
		if !errors.Is(err, c.want) || err == nil && got != (lfs.Pointer{OID: helloID, Size: 5}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func FuzzParsePointer(f *testing.F) {
	f.Add([]byte(helloPointer))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := lfs.ParsePointer(data)
		if err != nil || p.Size == 0 {
			return
		}
		if again, err := lfs.ParsePointer(p.Bytes()); err != nil || again != p {
			t.Fatalf("%v came back as %v, %v", p, again, err)
		}
	})
}
