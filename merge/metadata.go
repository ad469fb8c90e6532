package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// forgetStaleMetaData takes from the base each entry that outlived its object, where a side
// has a new object of that name. The entry of that one is the side's addition.
func (m *merger) forgetStaleMetaData() {
	stale := func(e core.Entry) bool {
		return m.diffs[0].OldRoles.OfKey(e.Key).Folded() && !min(m.diffs[0].NewRoles.OfKey(e.Key), m.diffs[1].NewRoles.OfKey(e.Key)).Folded()
	}
	forget := func(ref core.Ref, field core.Name) {
		if tags := m.base.Object(ref).Fields.Map(field); slices.ContainsFunc(tags.Entries(), stale) {
			setField(m.base, ref, field, core.NewMap(slices.DeleteFunc(slices.Clone(tags.Entries()), stale), nil))
		}
	}
	forget(core.Root, core.HeaderMetaData)
	for _, ref := range m.base.Children(core.None) {
		if typed.Of(m.base, ref).IsMetaData() {
			forget(ref, typed.FieldMetaData)
		}
	}
}
