package merge

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// keepBindings brings back what says which actor or widget a sequence's tracks
// animate, where a conflict kept tracks that one side had removed. Only a GUID ties
// them together.
func (m *merger) keepBindings(doc *core.Document) {
	if len(m.conflicts) == 0 {
		return
	}
	for scene := range doc.Exports() {
		for _, item := range scene.Fields.Items(typed.FieldTrackBindings) {
			binding, _ := item.(*core.Struct)
			id := binding.GUID(typed.FieldTrackBindingID)
			d := m.disputeAt(graphdiff.Site{Object: scene.Ref, Path: core.Path{core.FieldStep(typed.FieldTrackBindings, 0), core.MatchStep(binding, typed.FieldTrackBindingID)}})
			for _, track := range references(doc, binding) {
				d = cmp.Or(d, m.disputeAt(graphdiff.Site{Object: track}))
			}
			if d != nil {
				m.within(d, func(int) {
					m.keepElement(doc, scene.Ref, typed.FieldBoundObjects, typed.FieldBoundObjectID, id)
					m.keepElement(doc, scene.Outer, typed.FieldBoundWidgets, typed.FieldBoundWidgetID, id)
				})
			}
		}
	}
}

// keepElement copies a list's element from a side, unless the result has it.
func (m *merger) keepElement(doc *core.Document, owner core.Ref, list, key core.Name, id core.GUID) {
	wanted := func(item core.Value) bool {
		fields, _ := item.(*core.Struct)
		return fields.GUID(key) == id
	}
	old := doc.Object(owner)
	if !old.Exists() || slices.ContainsFunc(old.Fields.Items(list), wanted) {
		return
	}
	for _, side := range m.sides {
		from := side.Object(owner).Fields
		if at := slices.IndexFunc(from.Items(list), wanted); at >= 0 {
			kept, _ := from.Items(list)[at].(*core.Struct)
			m.claim(graphdiff.Site{Object: owner, Path: core.Path{core.FieldStep(list, 0), core.MatchStep(kept, key)}})
			now, field := old, from.Field(list, 0)
			field.Value = core.NewList(append(slices.Clone(old.Fields.Items(list)), from.Items(list)[at])...)
			now.Fields = old.Fields.With(field)
			apply(doc, core.Replace(old, now))
			return
		}
	}
}
