package ancestry

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Shared returns the newest version of a file that each side has had since they parted,
// as after a squash or a copy. There are two where the sides had them in opposite orders.
// Only the commits that build on all of after count.
func (h *History) Shared(file string, after ...string) (versions []git.Entry) {
	if h.Ours == "" || h.Theirs == "" {
		return nil
	}
	held := [2][]git.FileVersion{h.Repo.FileVersions(file, h.Ours, "^"+h.Theirs), h.Repo.FileVersions(file, h.Theirs, "^"+h.Ours)}
	counts := func(v git.FileVersion) bool {
		return !slices.ContainsFunc(after, func(ancestor string) bool { return !h.Repo.IsAncestor(ancestor, v.Commit) })
	}
	for side, own := range held {
		at := slices.IndexFunc(own, func(v git.FileVersion) bool {
			return slices.ContainsFunc(held[1-side], func(other git.FileVersion) bool { return other.ID == v.ID && counts(other) }) && counts(v)
		})
		if at < 0 {
			return nil
		}
		versions = append(versions, own[at].Entry)
	}
	return slices.Compact(versions)
}

// Ancestors returns the bases that have different versions of a file, one for each version.
func (h *History) Ancestors(file string) (commits []string) {
	for _, base := range h.Bases() {
		if !slices.ContainsFunc(commits, func(other string) bool { return h.At(other, file) == h.At(base, file) }) {
			commits = append(commits, base)
		}
	}
	return commits
}

// LastSaves returns the last changes to a file in the base's history, the newest first.
// Merges are not among them, since no editor made those.
func (h *History) LastSaves(file string, most int) []git.Change {
	if h.Commit(git.Base) == "" {
		return nil
	}
	return h.Repo.LastEdits(file, h.Commit(git.Base), most)
}
