package merge

import (
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// parameters returns a material's parameter nodes, by their class
// and name. Nodes that share both are one parameter.
func parameters(doc *core.Document) map[string][]core.Ref {
	nodes := map[string][]core.Ref{}
	for o := range doc.Exports() {
		if key, _ := typed.Of(doc, o.Ref).Parameter(); key != "" {
			nodes[key] = append(nodes[key], o.Ref)
		}
	}
	return nodes
}

// resolveParameters finds a material parameter that both sides introduced with
// different defaults. The material would use one of them in both places.
func (m *merger) resolveParameters() {
	first := parameters(m.sides[0])
	if len(first) == 0 {
		return
	}
	base, second := parameters(m.base), parameters(m.sides[1])
	for _, key := range slices.Sorted(maps.Keys(first)) {
		nodes := [2][]core.Ref{first[key], second[key]}
		if base[key] != nil || nodes[1] == nil || nodes[0][0] == nodes[1][0] {
			continue
		}
		_, fields := typed.Of(m.sides[0], nodes[0][0]).Parameter()
		for _, field := range fields {
			defaults := [2]core.Field{m.sides[0].Object(nodes[0][0]).Fields.Field(field, 0), m.sides[1].Object(nodes[1][0]).Fields.Field(field, 0)}
			if defaults[0].Alike(defaults[1]) {
				continue
			}
			c := dispute{
				code: BothAdded, site: graphdiff.Site{Object: nodes[0][0], Path: core.Path{core.FieldStep(field, 0)}},
				message: "both sides added a parameter of this name, with different defaults",
			}
			c.says[1] = m.titles(1).Shown(defaults[1])
			d := m.raise(c)
			winner := d.winner
			for _, ref := range nodes[1-winner] {
				m.claimExactly(reason{dispute: d}, graphdiff.Site{Object: ref, Path: c.site.Path})
				old := m.sides[1-winner].Object(ref)
				now := old
				if now.Fields = old.Fields.Without(field); defaults[winner].Value != nil {
					now.Fields = old.Fields.With(defaults[winner])
				}
				m.edit(1-winner, core.Replace(old, now))
			}
		}
	}
}
