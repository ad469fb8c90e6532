package ancestry

import (
	"iter"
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

// EarlierSaves yields the last changes to a level in the histories of both sides, and then those
// to other levels, each the newest first. It leaves out the saves that made the sides' versions
// of the level, and merges, since no editor made those.
func (h *History) EarlierSaves(file string, most int) iter.Seq[git.Change] {
	return func(yield func(git.Change) bool) {
		if h.Ours == "" || h.Theirs == "" {
			return
		}
		seen := map[string]bool{h.At(h.Ours, file).ID: true, h.At(h.Theirs, file).ID: true}
		for _, pathspecs := range [][]string{{git.Literal(file)}, {":(top)*.umap", ":(top,exclude,literal)" + file}} {
			saves := h.Repo.LastEdits(pathspecs, most, h.Ours, h.Theirs)
			for _, save := range saves[:min(most, len(saves))] {
				if !seen[save.New.ID] && !yield(save) {
					return
				}
				seen[save.New.ID] = true
			}
		}
	}
}
