package journal

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// manyFiles gives some small files their own content, and has one that is too large for a pack.
func manyFiles(word string) map[string]string {
	files := map[string]string{"large": strings.Repeat(word, largestPacked)}
	for i := range 3 * keptSingly {
		files[fmt.Sprint("small/", i)] = fmt.Sprint(word, i)
	}
	return files
}

func TestManyFilesShareAPackAndComeBack(t *testing.T) {
	repo := gittest.New(t)
	old, now := manyFiles("old"), manyFiles("new")
	must(t, edit(repo.Repo, old, nil))
	must(t, edit(repo.Repo, now, nil))
	if kept := workTree(t, directory(repo.GitDir)+"/content"); len(kept) >= len(old) {
		t.Errorf("the journal has %d files", len(kept))
	}
	j, err := Open(repo.Repo)
	must(t, err)
	var patch bytes.Buffer
	must(t, j.Export(&patch, Latest))
	j.Close()
	if got := strings.Count(patch.String(), "small/"); got != len(old)-1 {
		t.Errorf("the patch names %d small files", got)
	}
	for _, step := range []struct {
		undo bool
		want map[string]string
	}{{true, old}, {true, map[string]string{}}, {false, old}, {false, now}} {
		if must(t, turn(repo.Repo, Latest, step.undo)); !maps.Equal(workTree(t, repo.Root), step.want) {
			t.Fatalf("undo %t gave other files", step.undo)
		}
	}
}

func TestOnlyARecordWithAPackNeedsTheSecondVersion(t *testing.T) {
	repo := gittest.New(t)
	must(t, edit(repo.Repo, map[string]string{"a": "1"}, nil))
	must(t, edit(repo.Repo, manyFiles("new"), nil))
	for number, version := range map[int]int{1: 1, 2: 2} {
		if text := repo.Read(fmt.Sprintf(".git/nuif/journal/records/%d.json", number)); !strings.Contains(text, fmt.Sprintf(`"version": %d,`, version)) {
			t.Errorf("record %d: %.40s", number, text)
		}
	}
}

func TestADamagedPackChangesNothing(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"cut short":     func(pack []byte) []byte { return pack[:len(pack)/2] },
		"other content": func(pack []byte) []byte { return bytes.ReplaceAll(pack, []byte("old"), []byte("odd")) },
	} {
		repo := gittest.New(t)
		for path, content := range manyFiles("old") {
			repo.Write(path, content)
		}
		now := manyFiles("new")
		must(t, edit(repo.Repo, now, nil))
		j := &Journal{dir: directory(repo.GitDir)}
		r, err := j.Find(Latest, false)
		must(t, err)
		pack, err := os.ReadFile(j.contentPath(r.Packs[0]))
		must(t, err)
		must(t, os.WriteFile(j.contentPath(r.Packs[0]), damage(pack), 0o666))
		if err := turn(repo.Repo, Latest, true); !diag.Is(err, Damaged) || !maps.Equal(workTree(t, repo.Root), now) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
