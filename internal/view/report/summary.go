package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Resaved is the summary of a package in which nobody changed anything.
const Resaved = "resave only"

// mostPhrases is how many kinds of change a summary names.
const mostPhrases = 4

// longestTitle is how many letters of a title a summary gives.
const longestTitle = 40

// Summary says on one line what changed: "2 nodes added, Health changed", "resave
// only", "engine upgrade 5.3.2 to 5.4.4", "added" or "removed". It is safe to print.
func Summary(d *graphdiff.Diff) string {
	if absent(d.Old) || absent(d.New) {
		return summarize(d, nil)
	}
	return summarize(d, build(d, true))
}

// EngineChange returns "engine upgrade 5.3.2 to 5.4.4", the like for a downgrade,
// or "" when both sides are of one release. A hotfix is no new release.
func EngineChange(d *graphdiff.Diff) string {
	if absent(d.Old) || absent(d.New) {
		return ""
	}
	old, now := d.Old.Versions(), d.New.Versions()
	order, span := cmp.Or(cmp.Compare(now.UE5, old.UE5), cmp.Compare(now.UE4, old.UE4)), ""
	if was, is := old.SavedBy, now.SavedBy; !was.IsZero() && !is.IsZero() {
		order, span = cmp.Or(cmp.Compare(is.Major, was.Major), cmp.Compare(is.Minor, was.Minor)), " "+was.String()+" to "+is.String()
	}
	return [...]string{"engine downgrade" + span, "", "engine upgrade" + span}[order+1]
}

func summarize(d *graphdiff.Diff, entries []*Entry) string {
	engine := EngineChange(d)
	switch {
	case absent(d.Old):
		return string(FileAdded)
	case absent(d.New):
		return string(FileRemoved)
	case d.OnlyResaved():
		return cmp.Or(engine, Resaved)
	}
	if len(entries) == 1 && entries[0].Kind == KindActor && entries[0].Object == d.New.Asset() {
		// An external actor is its whole package, so that it changed would say nothing.
		entries = opened(entries[0])
	}
	line := cmp.Or(strings.Join(phrases(entries), ", "), string(FileChanged))
	if engine != "" {
		line += "; " + engine
	}
	return plaintext.Line(line)
}

// opened returns the changes inside a thing that stayed, and inside the things in it that did.
func opened(e *Entry) []*Entry {
	if e.Status >= graphdiff.Added || e.Kind.IsFact() {
		return []*Entry{e}
	}
	var inside []*Entry
	for _, inner := range e.Entries {
		inside = append(inside, opened(inner)...)
	}
	return inside
}

// eachNamed visits the entries that a summary counts.
func eachNamed(entries []*Entry, visit func(*Entry)) {
	for _, e := range entries {
		switch {
		case e.Status >= graphdiff.Added || e.Kind.IsFact():
			visit(e)
		case e.Kind == KindGraph || e.Kind == KindDefaults || e.Kind == KindAsset || e.Kind == KindPackage:
			eachNamed(e.Entries, visit)
		case e.Kind == KindNode:
			eachNamedInNode(e, visit)
		default:
			visit(e)
		}
	}
}

// eachNamedInNode counts wires apart from their node, which they do not change.
func eachNamedInNode(node *Entry, visit func(*Entry)) {
	itself := *node
	itself.Status = graphdiff.Unchanged
	for _, e := range node.Entries {
		if e.Kind == KindWire {
			visit(e)
		} else {
			itself.Status = max(itself.Status, min(e.Status, graphdiff.Changed))
		}
	}
	if itself.Status != graphdiff.Unchanged {
		visit(&itself)
	}
}

type tally struct {
	kind   Kind
	status graphdiff.Status
	titles []string
}

// tallied groups what a summary counts by kind and status. The facts about one property count once.
func tallied(entries []*Entry) (tallies []tally) {
	eachNamed(entries, func(e *Entry) {
		kind, status, name := e.Kind, e.Status, e.Title
		if kind.IsFact() && kind != KindWire {
			kind, status = KindProperty, graphdiff.Changed
			name, _, _ = strings.Cut(name, "/")
		}
		at := slices.IndexFunc(tallies, func(t tally) bool { return t.kind == kind && t.status == status })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, tally{kind: kind, status: status})
		}
		if t := &tallies[at]; kind != KindProperty || !slices.Contains(t.titles, name) {
			t.titles = append(t.titles, name)
		}
	})
	return tallies
}

func phrases(entries []*Entry) []string {
	tallies := tallied(entries)
	rank := [...]int{graphdiff.Added: 0, graphdiff.Removed: 1, graphdiff.Changed: 2, graphdiff.Moved: 4}
	weight := func(t tally) int {
		if t.kind == KindWire {
			return 3
		}
		return rank[t.status]
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(weight(a), weight(b)) })
	var parts []string
	for i, t := range tallies {
		if i == mostPhrases && len(tallies) > mostPhrases+1 {
			more := 0
			for _, rest := range tallies[i:] {
				more += len(rest.titles)
			}
			return append(parts, fmt.Sprintf("%d more changes", more))
		}
		parts = append(parts, t.phrase())
	}
	return parts
}

func (t tally) phrase() string {
	n, first := len(t.titles), plaintext.Clip(t.titles[0], longestTitle)
	switch {
	case t.kind == KindProperty && n == 1:
		return first + " changed"
	case t.kind == KindProperty && n == 2:
		return first + " and " + plaintext.Clip(t.titles[1], longestTitle) + " changed"
	case t.kind == KindProperty:
		return fmt.Sprintf("%d properties changed", n)
	case n > 1:
		return fmt.Sprintf("%d %ss %s", n, t.kind, t.status)
	case t.kind == KindDefaults:
		return fmt.Sprintf("%s %s", first, t.status)
	case t.kind == KindWire || t.kind == KindNode && t.status != graphdiff.Changed:
		return fmt.Sprintf("1 %s %s", t.kind, t.status)
	}
	return fmt.Sprintf("%s %s %s", t.kind, first, t.status)
}
