package patch_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
)

var histories = flag.String("histories", "", "a folder of folders, each with successive saves of one package")

// TestHistories measures patches between real saves with one engine version.
func TestHistories(t *testing.T) {
	if *histories == "" {
		t.Skip("needs -histories FOLDER")
	}
	files, err := filepath.Glob(filepath.Join(*histories, "*", "*"))
	if err != nil {
		t.Fatal(err)
	}
	outcomes := map[string]int{}
	for i := 1; i < len(files); i++ {
		if filepath.Dir(files[i]) != filepath.Dir(files[i-1]) {
			continue
		}
		t.Run(files[i], func(t *testing.T) {
			older, newer := decodeFile(t, files[i-1]), decodeFile(t, files[i])
			if a, b := older.Versions(), newer.Versions(); a.UE4 != b.UE4 || a.UE5 != b.UE5 || a.SavedBy.Minor != b.SavedBy.Minor {
				outcomes["engines differ"]++
				return
			}
			change := between(t, older, newer)
			results := []string{transform(t, change, older, newer), transform(t, change.Reverse(), newer, older)}
			outcomes[slices.Max(results)]++
		})
	}
	t.Log(outcomes)
}

func decodeFile(t *testing.T, path string) *core.Document {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// transform applies a change, saves the result, and compares it with want.
func transform(t *testing.T, change *patch.Change, from, want *core.Document) string {
	result, err := change.Apply(from, nil)
	if err != nil || result.Document == nil {
		t.Fatalf("the patch does not apply: %v, %v", err, result.Failed[:min(3, len(result.Failed))])
	}
	data, err := codec.EncodeBytes(result.Document)
	if unwritable, ok := errors.AsType[*codec.EncodeError](err); ok && unwritable.Pinned {
		t.Log(err)
		return "ruled out by opaque bytes"
	} else if err != nil {
		t.Fatal(err)
	}
	got, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	if !graphdiff.Same(want, got) {
		t.Fatalf("the result differs (skipped %v):\n%.1500s", result.Skipped[:min(3, len(result.Skipped))], write(t, got, want))
	}
	return "exact"
}
