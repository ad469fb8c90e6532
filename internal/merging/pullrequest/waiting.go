package pullrequest

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/merge"
)

// waiting lists the packages that the branch's own merges made, and that no editor has saved since.
// One that cannot be read stays on the list. It downloads no other package.
func (u Updater) waiting(source *snapshot.Source, base, tip string) ([]string, error) {
	made := map[string]bool{}
	for c, err := range u.Repo.Log(u.Repo.Context(), git.Walk{Options: []string{"--merges"}, Revisions: []string{tip, "^" + base}}) {
		if err != nil {
			return nil, err
		}
		unlike := map[string]int{}
		for _, parent := range c.Parents {
			changes, err := u.Repo.Changes(git.Comparison{Revisions: []string{parent, c.ID}})
			if err != nil {
				return nil, err
			}
			for _, change := range changes {
				if unlike[change.Path()]++; unlike[change.Path()] == len(c.Parents) && project.IsPackage(change.Path()) {
					made[change.Path()] = true
				}
			}
		}
	}
	if len(made) == 0 {
		return nil, nil
	}
	entries, err := u.Repo.ListTree(tip)
	entries = slices.DeleteFunc(entries, func(e git.Entry) bool { return !made[e.Path] })
	source.Expect(entries...)
	var paths []string
	for _, e := range entries {
		if header := source.Header(e); header == nil || merge.AwaitsEditor(header) {
			paths = append(paths, e.Path)
		}
	}
	return paths, err
}
