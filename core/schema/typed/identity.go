package typed

import "github.com/git-nuif/git-nuif/core"

// LentIDs returns a GUID for each object that has none of its own, but is known by another's:
// a behaviour tree's task or decorator by that of its graph node, and a widget by the one that
// its Blueprint keeps for it from 5.5. Such a GUID outlasts the object's name.
func LentIDs(doc *core.Document) map[core.Ref]core.GUID {
	ids := map[core.Ref]core.GUID{}
	for export := range doc.Exports() {
		if instance := export.Fields.Ref("NodeInstance"); instance != core.None {
			ids[instance] = export.Fields.GUID(FieldNodeID)
		}
		if export.Outer != core.None {
			continue
		}
		for _, e := range export.Fields.Map("WidgetVariableNameToGuidMap").Entries() {
			name, _ := e.Key.(core.Name)
			ids[doc.Child(export.Fields.Ref("WidgetTree"), name)], _ = e.Value.(core.GUID)
		}
	}
	delete(ids, core.None)
	return ids
}
