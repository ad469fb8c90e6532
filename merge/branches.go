package merge

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// branches reads the composites of one Document.
type branches struct {
	doc *core.Document
	// nodes gives the graph node of each task and composite.
	nodes map[core.Ref]core.Ref
}

func branchesOf(doc *core.Document) branches {
	b := branches{doc, map[core.Ref]core.Ref{}}
	for o := range doc.Exports() {
		if instance := typed.Of(doc, o.Ref).Node().Instance(); instance.Exists() {
			b.nodes[instance.Ref] = o.Ref
		}
	}
	return b
}

func (b branches) node(branch core.Value) core.Ref { return b.nodes[typed.BranchOf(branch)] }

func (b branches) leftToRight(x, y core.Value) int {
	return cmp.Compare(b.doc.Object(b.node(x)).Fields.Int(typed.FieldNodeX), b.doc.Object(b.node(y)).Fields.Int(typed.FieldNodeX))
}

// orderBranches makes each composite run its children as the merged graph shows them.
func (m *merger) orderBranches(doc *core.Document) {
	composites := slices.DeleteFunc(slices.Clone(doc.Children(doc.Asset())), func(ref core.Ref) bool { return !typed.Of(doc, ref).RunsLeftToRight() })
	if len(composites) == 0 {
		return
	}
	merged, sides := branchesOf(doc), [2]branches{branchesOf(m.sides[0]), branchesOf(m.sides[1])}
	for _, ref := range composites {
		o := doc.Object(ref)
		list := o.Fields.Items(typed.FieldBranches)
		if slices.IsSortedFunc(list, merged.leftToRight) ||
			slices.ContainsFunc(sides[:], func(b branches) bool {
				return !slices.IsSortedFunc(b.doc.Object(o.Ref).Fields.Items(typed.FieldBranches), b.leftToRight)
			}) {
			continue
		}
		older := slices.DeleteFunc(slices.Clone(list), func(branch core.Value) bool { return !m.base.Object(merged.node(branch)).Exists() })
		site := graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(typed.FieldBranches, 0)}}
		if !slices.IsSortedFunc(older, merged.leftToRight) {
			d := dispute{code: BothOrdered, site: site, orderOnly: true, message: "the sides' moves together would run the children in an order that neither has"}
			m.resolve(d, func(winner int) {
				for _, branch := range older {
					if node := merged.node(branch); m.sides[0].Object(node).Exists() && m.sides[1].Object(node).Exists() {
						m.agree(winner, graphdiff.Site{Object: node, Path: core.Path{core.FieldStep(typed.FieldNodeX, 0)}})
					}
				}
			})
		}
		m.claimExactly(reason{rule: KeptSorted}, site)
		setField(doc, o.Ref, typed.FieldBranches, core.NewList(slices.SortedStableFunc(slices.Values(list), merged.leftToRight)...))
	}
}
