package threeway

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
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

func (o *Outcome) describe(ours, theirs Changes) {
	o.Ours, o.Theirs = ours, theirs
	if ours.diff != nil {
		o.OursSummary = ours.summary()
	}
	if theirs.diff != nil {
		o.TheirsSummary = theirs.summary()
	}
}

// Release lets go of the Documents. The outcome's words stay, and with listed so do each side's changes.
func (o *Outcome) Release(listed bool) {
	o.Merge, o.Result = nil, nil
	for _, side := range [...]*Changes{&o.Ours, &o.Theirs} {
		var list []Change
		if listed {
			list = side.List()
		}
		*side = Changes{list: list}
	}
}

// Changes are a side's authored edits. They are spelled out only on demand, which most merges never make.
type Changes struct {
	diff    *graphdiff.Diff
	summary func() string
	// list stands in for a diff that has been released.
	list []Change
}

// changesIn starts on the summary, which every outcome has.
func changesIn(diff *graphdiff.Diff) Changes {
	if diff == nil {
		return Changes{}
	}
	return Changes{diff: diff, summary: ahead.Start(func() string { return report.Summary(diff) })}
}

// List is never nil.
func (c Changes) List() []Change {
	if c.diff == nil {
		return append([]Change{}, c.list...)
	}
	return flatten([]Change{}, report.Entries(c.diff))
}

// MarshalJSON gives the list, and leaves any escaping of HTML to the caller's encoder.
func (c Changes) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(c.List())
	return text.Bytes(), err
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
