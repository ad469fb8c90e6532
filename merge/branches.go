package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// A behaviour tree runs a composite's children in the order of this list, which the
// editor makes from where their nodes stand, left to right.
const fieldBranches core.Name = "Children"

// branches reads the composites of one Document.
type branches struct {
	doc *core.Document
	// nodes gives the graph node of each task and composite.
	nodes map[core.Ref]core.Ref
}

func branchesOf(doc *core.Document) branches {
	b := branches{doc, map[core.Ref]core.Ref{}}
	for o := range doc.Exports() {
		if strings.HasPrefix(string(doc.ClassName(o.Ref)), "BehaviorTreeGraphNode") {
			b.nodes[o.Fields.Ref("NodeInstance")] = o.Ref
		}
	}
	return b
}

func (b branches) node(branch core.Value) core.Ref {
	fields, _ := branch.(*core.Struct)
	return b.nodes[cmp.Or(fields.Ref("ChildComposite"), fields.Ref("ChildTask"))]
}

func (b branches) leftToRight(x, y core.Value) int {
	return cmp.Compare(b.doc.Object(b.node(x)).Fields.Int("NodePosX"), b.doc.Object(b.node(y)).Fields.Int("NodePosX"))
}

// orderBranches makes each composite run its children as the merged graph shows them.
func (m *merger) orderBranches(doc *core.Document) {
	if !slices.ContainsFunc(doc.Children(core.None), func(ref core.Ref) bool { return doc.ClassName(ref) == "BehaviorTree" }) {
		return
	}
	merged, sides := branchesOf(doc), [2]branches{branchesOf(m.sides[0]), branchesOf(m.sides[1])}
	for o := range doc.Exports() {
		list := o.Fields.Items(fieldBranches)
		// A parallel node has a pin for each child instead.
		if slices.IsSortedFunc(list, merged.leftToRight) || doc.ClassName(o.Ref) == "BTComposite_SimpleParallel" ||
			slices.ContainsFunc(sides[:], func(b branches) bool {
				return !slices.IsSortedFunc(b.doc.Object(o.Ref).Fields.Items(fieldBranches), b.leftToRight)
			}) {
			continue
		}
		older := slices.DeleteFunc(slices.Clone(list), func(branch core.Value) bool { return !m.base.Object(merged.node(branch)).Exists() })
		site := graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(fieldBranches, 0)}}
		if !slices.IsSortedFunc(older, merged.leftToRight) {
			d := dispute{code: BothOrdered, site: site, orderOnly: true, message: "the sides' moves together would run the children in an order that neither has"}
			m.resolve(d, func(winner int) {
				for _, branch := range older {
					if node := merged.node(branch); m.sides[0].Object(node).Exists() && m.sides[1].Object(node).Exists() {
						m.agree(winner, graphdiff.Site{Object: node, Path: core.Path{core.FieldStep("NodePosX", 0)}})
					}
				}
			})
		}
		m.claimExactly(reason{rule: KeptSorted}, site)
		setField(doc, o.Ref, fieldBranches, core.NewList(slices.SortedStableFunc(slices.Values(list), merged.leftToRight)...))
	}
}
