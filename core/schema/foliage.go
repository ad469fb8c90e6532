package schema

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// FieldFoliage is a foliage actor's map from each type to its instances.
const FieldFoliage core.Name = "$Foliage"

// OnlyResyncedFoliage reports whether two aligned versions of a foliage actor differ only in where
// its list says that the instances stand, while the meshes and actors stand where they did. That
// list is the editor's copy in world space, which it corrects by itself.
func OnlyResyncedFoliage(old, now *core.Document, actor core.Ref) bool {
	differs := func(ref core.Ref, fields ...core.Name) bool {
		before, after := old.Object(ref).Fields, now.Object(ref).Fields
		return (before == nil) != (after == nil) || slices.ContainsFunc(fields, func(name core.Name) bool { return !core.Alike(before.Get(name), after.Get(name)) })
	}
	moved := func(actor core.Value) bool {
		ref, _ := actor.(core.Ref)
		return differs(ref, "RootComponent") || differs(old.Object(ref).Fields.Ref("RootComponent"), "RelativeLocation", "RelativeRotation", "RelativeScale3D")
	}
	unplaced := func(instance core.Value) *core.Struct {
		fields, _ := instance.(*core.Struct)
		return fields.Without("Location").Without("Rotation")
	}
	was, is := old.Object(actor).Fields.Map(FieldFoliage), now.Object(actor).Fields.Map(FieldFoliage)
	edited := func(e core.Entry) bool {
		before, _ := e.Value.(*core.Struct)
		after, _ := is.Get(e.Key).(*core.Struct)
		if after == nil || !core.Alike(before.Without("Instances").Without("UpdateGuid"), after.Without("Instances").Without("UpdateGuid")) {
			return true
		}
		return !core.Alike(before.Get("Instances"), after.Get("Instances")) &&
			(differs(before.Ref("Component"), "$Instances") || slices.ContainsFunc(before.Items("Actors"), moved) ||
				!slices.EqualFunc(before.Items("Instances"), after.Items("Instances"), func(x, y core.Value) bool { return core.Alike(unplaced(x), unplaced(y)) }))
	}
	return !moved(actor) && len(was.Entries()) == len(is.Entries()) && !slices.ContainsFunc(was.Entries(), edited)
}
