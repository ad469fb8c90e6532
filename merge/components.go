package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// holder is a construction script and its roots, or one of its nodes and its children.
type holder struct {
	object core.Ref
	list   core.Field
}

func componentHolders(doc *core.Document) map[core.Ref]holder {
	holders := map[core.Ref]holder{}
	for o := range doc.Exports() {
		for _, list := range typed.Of(doc, o.Ref).ComponentLists() {
			for _, item := range o.Fields.Items(list) {
				ref, _ := item.(core.Ref)
				holders[ref] = holder{o.Ref, o.Fields.Field(list, 0)}
			}
		}
	}
	delete(holders, core.None)
	return holders
}

// adoptComponents hangs a component whose parent a conflict removed from the nearest
// one above, as the editor does. Outside the tree nobody could see or delete it.
func (m *merger) adoptComponents(doc *core.Document) {
	if len(m.conflicts) == 0 {
		return
	}
	now := componentHolders(doc)
	for _, diff := range m.diffs {
		before := componentHolders(diff.New)
		for o := range doc.Exports() {
			place, held := before[o.Ref]
			if !held || now[o.Ref].object != core.None || doc.Object(place.object).Exists() {
				continue
			}
			d := m.disputeAt(graphdiff.Site{Object: place.object})
			for depth := 0; held && !doc.Object(place.object).Exists() && depth < core.MaxDepth; depth++ {
				place, held = before[place.object]
			}
			if parent := doc.Object(place.object); parent.Exists() && d != nil {
				list := graphdiff.Site{Object: parent.Ref, Path: core.Path{core.FieldStep(place.list.Name, 0)}}
				m.claimExactly(reason{dispute: d}, graphdiff.Site{Object: list.Object, Path: list.Path.Then(core.KeyStep(o.Ref))})
				adopted := parent
				place.list.Value = core.NewList(append(slices.Clone(parent.Fields.Items(place.list.Name)), o.Ref)...)
				adopted.Fields, now[o.Ref] = parent.Fields.With(place.list), place
				apply(doc, core.Replace(parent, adopted))
			}
		}
	}
}
