package threeway

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
)

// SeveralBases is the base stage of a package of which the common ancestors have different versions.
var SeveralBases = git.Entry{ID: "several"}

// findBase looks in the history for a base where Git gave none.
func (p *Package) findBase() {
	switch {
	case p.Base.IsConflictedAncestors():
		p.findAmongAncestors()
	case p.Base.Exists() || !p.Ours.Exists() || !p.Theirs.Exists() || p.Ours.Is(p.Theirs):
	case !p.takeShared():
		ours, theirs := p.History.Origin(git.Ours, p.Path), p.History.Origin(git.Theirs, p.Path)
		if ours != nil && theirs != nil && ours.From == theirs.From {
			p.setBase("both sides moved it here from "+ours.From.Path, p.read(ours.From, "base"))
			p.moves = append(p.moves, ours)
		}
	}
}

func (p *Package) takeShared(after ...string) bool {
	var shared []Version
	for _, e := range p.History.Shared(p.Path, after...) {
		shared = append(shared, p.read(e, "base"))
	}
	return p.setBase("merged from the newest version that both histories hold", shared...)
}

// findAmongAncestors merges the common ancestors, once for each side of their conflicts.
// The two results differ only in what the ancestors disagree on.
func (p *Package) findAmongAncestors() {
	commits := p.History.Ancestors(p.Path)
	if len(commits) != 2 {
		p.takeShared(p.History.Bases()...)
		return
	}
	h := ancestry.Of(p.History.Repo, p.Source, git.Sides{Ours: commits[0], Theirs: commits[1]})
	h.Past = p.History.Past
	stages := git.Stages{Path: p.Path, Base: SeveralBases, Ours: h.At(h.Ours, p.Path), Theirs: h.At(h.Theirs, p.Path)}
	if len(h.Ancestors(p.Path)) < 2 {
		stages.Base = h.At(h.Commit(git.Base), p.Path)
	}
	ancestors := Open(h, p.Config, stages, nil)
	p.ancestors = ancestors
	first, err := ancestors.Merge(nil)
	switch {
	case err != nil:
	case len(first.Conflicts) == 0 && first.Result != nil:
		p.setBase("", Read(first.Result, nil))
	case p.takeShared(p.History.Bases()...):
	case first.Result != nil:
		if second := ancestors.takingTheirs(first); second != nil && second.Result != nil {
			p.setBase("its common ancestors conflict, so what they disagree on has no base", Read(first.Result, nil), Read(second.Result, nil))
		}
	}
}

// takingTheirs chooses theirs in each conflict, and in each that this brings to light.
func (p *Package) takingTheirs(o *Outcome) *Outcome {
	choices := Choices{}
	for o != nil && slices.ContainsFunc(o.Conflicts, func(c Conflict) bool { return choices[c.ID] == "" }) {
		for _, c := range o.Conflicts {
			choices[c.ID] = Theirs
		}
		o, _ = p.Merge(choices)
	}
	return o
}

// setBase takes over one base or two, and uses them if they can be read.
func (p *Package) setBase(note string, found ...Version) bool {
	p.spare = append(p.spare, found...)
	if len(found) == 0 || slices.ContainsFunc(found, func(v Version) bool { return v.Document == nil }) {
		return false
	}
	if p.spare, p.Base = append(p.spare, p.Base), found[0]; len(found) > 1 {
		p.otherBase = found[1]
	}
	if note != "" {
		p.notes = append(p.notes, note)
	}
	return true
}
