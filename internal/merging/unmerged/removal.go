package unmerged

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Lacking returns the largest thing around a package that a stage lacks as a whole: a
// folder, an external actor's level, or the package. For a lone external actor it is "".
func (s *Set) Lacking(stage git.Stage, file string) string {
	files := s.History.Files(s.History.Commit(stage))
	if files == nil {
		return ""
	}
	entries, err := files.List()
	has := func(prefix string) bool {
		at, _ := slices.BinarySearchFunc(entries, prefix, func(e snapshot.Entry, p string) int { return cmp.Compare(e.Path, p) })
		return at < len(entries) && strings.HasPrefix(entries[at].Path, prefix)
	}
	gone := cmp.Or(project.LevelOf(file), file)
	if err != nil || has(gone) && (gone == file || stage == git.Base || !s.History.Left(stage, gone)) {
		return ""
	}
	for dir := path.Dir(gone); dir != "." && !has(dir+"/"); dir = path.Dir(dir) {
		gone = dir
	}
	return gone
}
