package team

import (
	"cmp"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// judge merges each other version with the user's, in memory.
func (p *Package) judge(r *history.Reader) error {
	// Most branches have the same base, so that and ours are decoded once.
	var shared threeway.Package
	var base git.Entry
	defer shared.Close()
	for _, o := range p.Others {
		if o.Verdict == TheirsOnly || p.Label == "" && project.LevelOf(p.Path) != "" {
			p.describe(r, o)
		}
		if o.Verdict == TheirsOnly {
			continue
		}
		if !shared.Ours.Exists() {
			shared.Ours = read(r, p.ours)
		}
		if base != o.base {
			release(shared.Base)
			base, shared.Base = o.base, read(r, o.base)
		}
		if err := o.judge(threeway.Package{Source: r.Source, Path: p.Path, Config: r.Config, Base: shared.Base, Ours: shared.Ours, Theirs: read(r, o.theirs)}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Package) describe(r *history.Reader, o *Other) {
	pair := r.Compare(r.Hold(o.base), r.Hold(o.theirs))
	defer pair.Release()
	c := pair.Describe(false)
	if p.Level, p.Label, o.Problem = project.LevelOf(p.Path), cmp.Or(c.Label, p.Label), c.Problem; c.Problem == nil {
		o.Summary = c.Summary
	}
}

func (o *Other) judge(m threeway.Package) error {
	defer release(m.Theirs)
	// A deletion conflicts with any change, so it needs no content.
	if err := m.Unreadable(); isMissing(err) && m.Ours.Exists() && m.Theirs.Exists() {
		o.Verdict, o.Problem = Unknown, diag.From(err)
		return nil
	}
	if !m.Ours.Exists() && !m.Theirs.Exists() {
		o.Verdict = Merges
		return nil
	}
	outcome, err := m.Merge(nil)
	if err != nil {
		return err
	}
	o.Verdict, o.Conflicts, o.Summary = Merges, outcome.Open(), outcome.TheirsSummary
	if len(o.Conflicts) > 0 {
		o.Verdict = Conflicts
	} else if outcome.Review {
		o.Verdict = Review
	}
	return nil
}

func isMissing(err error) bool {
	return diag.Is(err, snapshot.ContentMissing) || diag.Is(err, git.ObjectMissing)
}

func read(r *history.Reader, e git.Entry) threeway.Version {
	if e.Path == "" {
		return threeway.Version{}
	}
	return threeway.Read(r.OpenVersion(e))
}

func release(v threeway.Version) {
	if v.File != nil {
		_ = v.File.Close()
	}
}
