package journal

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
)

// adopt moves in the records that release 0.1.0 kept in a submodule's own Git directory.
func (j *Journal) adopt(dir string) error {
	if _, err := os.Stat(dir); err != nil {
		return nil
	}
	holder, _ := j.repo.Holding(j.folder)
	old := &Journal{repo: holder, dir: dir}
	if err := cmp.Or(old.makeFolders(), old.recover()); err != nil {
		return err
	}
	theirs, err := old.Records()
	if err != nil {
		return err
	}
	ours, err := j.Records()
	if err != nil {
		return err
	}
	number, turn := next(ours)
	for _, r := range theirs {
		for _, c := range r.contents() {
			if _, err := os.Stat(old.contentPath(c)); c == "" || err != nil {
				continue
			}
			if _, err := j.keep(string(c), atomicfile.CopyOf(old.contentPath(c))); err != nil {
				return err
			}
		}
		from := old.recordPath(r.Number)
		r = r.withPaths(j.fromSubmodule)
		r.Number, r.Turn, r.Folder = r.Number+number-1, r.Turn+turn-1, j.folder
		if err := j.writeRecord(j.recordPath(r.Number), &r); err != nil {
			return err
		}
		if err := atomicfile.Remove(from); err != nil {
			return err
		}
	}
	return os.RemoveAll(dir)
}

// fromSubmodule turns a path from the root of the repository that the journal was opened from into a recorded one.
func (j *Journal) fromSubmodule(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return j.folder + path
}

// concerns reports whether a record is about the repository that the journal was opened from.
func (j *Journal) concerns(r Record) bool {
	return strings.HasPrefix(r.Folder, j.folder) || slices.ContainsFunc(r.Files, func(f File) bool { return strings.HasPrefix(f.Path, j.folder) })
}

// Local returns a record with paths from the root of the repository that the journal was opened from.
func (j *Journal) Local(r Record) Record {
	return r.withPaths(func(path string) string {
		if inside, ok := strings.CutPrefix(path, j.folder); ok || filepath.IsAbs(path) {
			return inside
		}
		return strings.Repeat("../", strings.Count(j.folder, "/")) + path
	})
}
