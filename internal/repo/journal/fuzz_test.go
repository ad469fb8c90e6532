package journal

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// FuzzRecord damages the record of a command whose file has been saved again since.
func FuzzRecord(f *testing.F) {
	repo := gittest.New(f)
	repo.Write("a", "old")
	must(f, edit(repo.Repo, map[string]string{"a": "new"}, nil))
	repo.Write("a", "saved since")
	j, err := Open(repo.Repo)
	must(f, err)
	defer j.Close()
	sound, err := os.ReadFile(j.recordPath(1))
	must(f, err)
	f.Add(sound)
	f.Add([]byte(`{"version":1,"number":1,"files":[{"path":"a","before":"x","object":{"oid":"x","size":1}}]}`))
	f.Add([]byte(`{"version":1,"number":1,"patch":"../lock"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		must(t, os.WriteFile(j.recordPath(1), data, 0o666))
		r, err := readRecord(j.recordPath(1))
		if err != nil {
			return
		}
		for _, c := range r.contents() {
			if c != "" && filepath.Dir(j.contentPath(c)) != j.contentPath("") {
				t.Fatalf("the content %q is not in the journal", c)
			}
		}
		_ = j.Export(io.Discard, r.Number)
		// Any other path could be anywhere on this machine.
		if len(r.Files) == 1 && r.Files[0].Path == "a" && r.Index == nil {
			if _, _ = j.Undo(r.Number); workTree(t, repo.Root)["a"] != "saved since" {
				t.Fatal("undo overwrote a later save")
			}
		}
	})
}
