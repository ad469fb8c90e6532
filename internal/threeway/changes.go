package threeway

import (
	"cmp"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/report"
)

// Diffs returns what each side changed since the base. One is nil where either version has no Document.
func (p *Package) Diffs() (ours, theirs *graphdiff.Diff) {
	since := func(v Version) *graphdiff.Diff {
		if p.Base.Document == nil || v.Document == nil {
			return nil
		}
		return graphdiff.Compare(p.Base.Document, v.Document, p.Config.Schema())
	}
	return since(p.Ours), since(p.Theirs)
}

func (o *Outcome) describe(ours, theirs *graphdiff.Diff) {
	if ours != nil {
		o.OursSummary, o.Ours = report.Summary(ours), flatten(o.Ours, report.Entries(ours))
	}
	if theirs != nil {
		o.TheirsSummary, o.Theirs = report.Summary(theirs), flatten(o.Theirs, report.Entries(theirs))
	}
}

// flatten lists the facts, and the things that came or went without what is inside them.
func flatten(changes []Change, entries []*report.Entry) []Change {
	for _, e := range entries {
		if len(e.Entries) > 0 && e.Status != graphdiff.Added && e.Status != graphdiff.Removed {
			changes = flatten(changes, e.Entries)
		} else if e.Kind != report.KindPosition {
			changes = append(changes, Change{Kind: e.Status, Path: cmp.Or(e.Path, e.Title)})
		}
	}
	return changes
}
