package merge

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// yieldResyncedFoliage takes back what the editor did by itself to a side's foliage, where
// the other side changed or removed that too.
func (m *merger) yieldResyncedFoliage() {
	foliage := func(doc *core.Document, actor core.Ref) core.Value {
		return doc.Object(actor).Fields.Get(schema.FieldFoliage)
	}
	for o := range m.base.Exports() {
		old := o.Fields.Get(schema.FieldFoliage)
		if old == nil || core.Alike(old, foliage(m.stated[0], o.Ref)) || core.Alike(old, foliage(m.stated[1], o.Ref)) {
			continue
		}
		for side, doc := range m.stated {
			if schema.OnlyResyncedFoliage(m.base, doc, o.Ref) {
				m.stated[side] = doc.Clone()
				setField(m.stated[side], o.Ref, schema.FieldFoliage, old)
				m.excused = append(m.excused, excuse{Upkeep, graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(schema.FieldFoliage, 0)}}})
				m.compare()
				break
			}
		}
	}
}
