package page

import (
	"cmp"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// result is the place of the outcome among the columns of a ThreeWay, after ours and theirs.
const result = 2

// ThreeWay is a package as ours, theirs and their merge have it. All three share their handles.
type ThreeWay struct {
	columns [3]column
	// given are the Documents that can be taken whole.
	given  [2]*core.Document
	noBase bool
}

// column is one version, and the one that it is compared with.
type column struct {
	diff     *graphdiff.Diff
	was, now side
}

func newColumn(d *graphdiff.Diff) column {
	sides := sidesOf(d, report.Entries(d))
	return column{d, sides[0], sides[1]}
}

// NewThreeWay takes each side's changes from the base, with shared handles.
func NewThreeWay(ours, theirs *graphdiff.Diff) *ThreeWay {
	return &ThreeWay{columns: [3]column{newColumn(ours), newColumn(theirs)}}
}

// NewWholeThreeWay is NewThreeWay for versions that were not merged part by part. One that does not
// exist is nil. Without a base, each side is compared with the other.
func NewWholeThreeWay(base, ours, theirs *core.Document, s *schema.Schema) *ThreeWay {
	docs := []*core.Document{orEmpty(cmp.Or(base, ours, theirs)), orEmpty(ours), orEmpty(theirs)}
	docs[1] = alignedWith(docs[1], s, docs[0])
	docs[2] = alignedWith(docs[2], s, docs[0], docs[1])
	docs = graphdiff.UnifyPins(docs...)
	from := [2]*core.Document{docs[0], docs[0]}
	if base == nil {
		from = [2]*core.Document{docs[2], docs[1]}
	}
	t := NewThreeWay(graphdiff.CompareAligned(from[0], docs[1], s), graphdiff.CompareAligned(from[1], docs[2], s))
	t.given, t.noBase = [2]*core.Document{ours, theirs}, base == nil
	return t
}

func orEmpty(doc *core.Document) *core.Document {
	return cmp.Or(doc, core.NewDocument(nil, nil, core.Storage{}))
}

// SetResult takes the outcome of the present choices, or nil if that is no package.
func (t *ThreeWay) SetResult(doc *core.Document) {
	for i, given := range t.given {
		if doc == given && t.given != [2]*core.Document{} {
			t.columns[result] = t.columns[i]
			return
		}
	}
	d := t.columns[0].diff
	docs := graphdiff.UnifyPins(d.Old, alignedWith(orEmpty(doc), d.Schema(), d.New, t.columns[1].diff.New, d.Old))
	t.columns[result] = newColumn(graphdiff.CompareAligned(docs[0], docs[1], d.Schema()))
}

// alignedWith gives each object the handle that it has in the first of the others that has it.
func alignedWith(doc *core.Document, s *schema.Schema, others ...*core.Document) *core.Document {
	matching, taken, next := make(graphdiff.Matching, doc.Limit()), map[core.Ref]bool{}, core.Root
	for _, other := range others {
		for ref, to := range graphdiff.Match(other, doc, s) {
			if to != core.None && matching[ref] == core.None && !taken[to] {
				matching[ref], taken[to] = to, true
			}
		}
		next = max(next, other.Limit())
	}
	matching.Complete(doc, next)
	return matching.Apply(doc)
}

// having returns the first version that has an object.
func (t *ThreeWay) having(ref core.Ref) side {
	for _, s := range [...]side{t.columns[0].now, t.columns[1].now} {
		if s.doc.Object(ref).Exists() {
			return s
		}
	}
	return t.columns[0].was
}

// changedSites returns where either side has made an edit.
func (t *ThreeWay) changedSites() (sites []graphdiff.Site) {
	for _, c := range t.columns[:result] {
		for _, op := range c.diff.Changes {
			if isEdit(op) && c.now.doc.Asset() != core.None && op.Object != core.Root {
				sites = append(sites, graphdiff.Site{Object: op.Object, Path: op.Path})
			}
		}
	}
	return sites
}
