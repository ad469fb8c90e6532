package remerge

import (
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
)

// Ending is what `git merge`, and a bare `resolve` after it, would have come to for all of a merge's packages.
type Ending string

// The endings. A merge in which the sides changed no package differently has none.
const (
	NoPerson    Ending = "no-person"
	NeedsPerson Ending = "needs-person"
	// Unknown is for a merge with a version that is not at hand.
	Unknown Ending = "unknown"
)

// and is the ending of a merge with two parts.
func (e Ending) and(other Ending) Ending {
	order := []Ending{"", NoPerson, NeedsPerson, Unknown}
	return order[max(slices.Index(order, e), slices.Index(order, other))]
}

func endingOf(packages []*Package) Ending {
	ending := NoPerson
	for _, p := range packages {
		if p.missing {
			return Unknown
		} else if !p.finishes {
			ending = NeedsPerson
		}
	}
	return ending
}

// ending judges an event whose contested packages have been merged again.
func (run runner) ending(m MergeEvent, w Work, packages []*Package) Ending {
	if !w.overlaps() {
		return ""
	}
	ending := endingOf(packages)
	if ending == Unknown || m.Base != "" || m.Result == "" || len(w.otherBases) > 0 || !w.removes() {
		return ending
	}
	// Git may pair a removed package with a new one, and then it stops at other paths than these.
	set, err := unmerged.Replayed(run.Repo, run.Source, m.Sides, run.Pathspecs...)
	if err != nil {
		// An older Git, or a copy that lacks other files, still has the packages' verdicts.
		return ending
	}
	clean, err := resolve.NeedsNoChoice(set)
	switch {
	case err != nil:
		return Unknown
	case clean:
		return NoPerson
	}
	return NeedsPerson
}

// overlaps reports whether the sides left one path in different states.
func (w Work) overlaps() bool {
	for path, ours := range w.Ours {
		if theirs, both := w.Theirs[path]; both && ours.New.ID != theirs.New.ID {
			return true
		}
	}
	return false
}

func (w Work) removes() bool {
	changes := slices.AppendSeq(slices.Collect(maps.Values(w.Ours)), maps.Values(w.Theirs))
	return slices.ContainsFunc(changes, func(c git.Change) bool { return c.New.Path == "" })
}
