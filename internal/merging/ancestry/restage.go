package ancestry

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Git finds renames by similar bytes. Outside LFS any two actors or small assets are similar,
// so it pairs a deleted package with an unrelated new one, and infers moved folders from that.

// Correction is what the commits say of a conflict that only Git's guess at a rename made.
type Correction struct {
	// Stages are the true ones, of the path at which the result belongs.
	git.Stages
	// Stays is what belongs at the conflicted path, if that is another.
	Stays git.Entry
	Why   string
}

// Correct returns nil where Git's stages are right.
func (h *History) Correct(s git.Stages) *Correction {
	if len(h.Bases()) == 0 || h.Ours == "" || h.Theirs == "" {
		return nil
	}
	for _, side := range []git.Stage{git.Ours, git.Theirs} {
		if s.Of(side).ID == "" {
			continue
		}
		if c := h.correctSide(s, side); c != nil {
			return c
		}
	}
	return nil
}

func (h *History) correctSide(s git.Stages, side git.Stage) *Correction {
	alone := func(e git.Entry, why string) *Correction {
		return &Correction{Stages: git.Stages{Path: e.Path, Ours: e, Theirs: e}, Why: why}
	}
	w, lone := h.Work(side), s.Base.ID == "" && s.Of(Other(side)).ID == ""
	if lone && h.At(h.Commit(side), s.Path).Path == "" {
		// A package's path is its name, which its author's references spell.
		same := slices.DeleteFunc(slices.Clone(w.Added), func(e git.Entry) bool { return e.ID != s.Of(side).ID })
		if len(same) != 1 {
			return nil
		}
		return alone(same[0], "Git put it into a folder that the other side moved; it stays at "+same[0].Path+", where it was added")
	}
	if !h.onlyAddedBy(side, s.Path) {
		return nil
	}
	added := w.byPath[s.Path].New
	if lone {
		if m := h.Origin(side, s.Path); m != nil && h.Moved(Other(side), m.From.Path) != nil {
			return nil
		}
		return alone(added, "only one side added it")
	}
	from, found := h.mistakenFor(side, s.Path, func(base git.Entry) bool { return base.ID == s.Base.ID })
	if !found {
		return nil
	}
	c := &Correction{Stages: git.Stages{Path: from.Path, Base: from}, Stays: added}
	if *c.Of(Other(side)) = h.At(h.Commit(Other(side)), from.Path); c.Of(Other(side)).Path == "" {
		return alone(added, "Git took it for a rename of "+from.Path+", which both sides deleted")
	}
	c.Why = "Git took this new package for a rename of " + from.Path + "; it stays, and this is about that one"
	return c
}

func (h *History) onlyAddedBy(side git.Stage, file string) bool {
	own, changed := h.Work(side).Change(file)
	_, both := h.Work(Other(side)).Change(file)
	return changed && own.Old.Path == "" && !both
}

// mistakenFor returns the deleted package that Git paired with a side's new file, unless that was a move.
func (h *History) mistakenFor(side git.Stage, file string, isBase func(git.Entry) bool) (from git.Entry, found bool) {
	if h.Origin(side, file) != nil {
		return from, false
	}
	w := h.Work(side)
	for _, c := range w.Changes {
		if _, both := h.Work(Other(side)).Change(c.Path()); !both || c.New.Path != "" || !isBase(c.Old) {
			continue
		}
		d, _ := h.departure(c)
		if _, _, moved := h.detector.Find(d, []git.Entry{w.byPath[file].New}); moved || h.Moved(side, c.Path()) != nil {
			return git.Entry{}, false
		}
		from, found = c.Old, true
	}
	return from, found
}

// IsMistakenRename reports whether Git merges a side's new file with the edits of an unrelated package.
func (h *History) IsMistakenRename(file string, isBase func(git.Entry) bool) bool {
	return slices.ContainsFunc([]git.Stage{git.Ours, git.Theirs}, func(side git.Stage) bool {
		if !h.onlyAddedBy(side, file) {
			return false
		}
		_, found := h.mistakenFor(side, file, isBase)
		return found
	})
}
