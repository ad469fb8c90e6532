package merge

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
)

// returnOnly is the bytecode of a function that does nothing. The editor compiles
// a Blueprint when it loads it, so stale bytecode needs only to load.
func returnOnly() core.Value { return codec.ReturnOnlyScript(core.Versions{}) }

// mendScripts replaces bytecode that names a variable which its function or class
// no longer declares.
func (m *merger) mendScripts(doc *core.Document) {
	type variable struct {
		owner core.Ref
		name  core.Value
	}
	declared, listed := map[variable]bool{}, map[core.Ref]bool{}
	exists := func(path *core.Struct) bool {
		owner, names := doc.Object(path.Ref("Owner")), path.Items("Path")
		if !owner.Exists() || owner.Import || len(names) == 0 {
			return true
		}
		if !listed[owner.Ref] {
			listed[owner.Ref] = true
			for _, item := range owner.Fields.Items("$Properties") {
				property, _ := item.(*core.Struct)
				declared[variable{owner.Ref, property.Get("Name")}] = true
			}
		}
		return declared[variable{owner.Ref, names[len(names)-1]}]
	}
	var ops []core.Operation
	for o := range doc.Exports() {
		sound := true
		core.Walk(o.Fields.Get("$Script"), func(v core.Value) bool {
			if path, ok := v.(*core.Struct); ok && path.Label() == "FieldPath" {
				sound = sound && exists(path)
				return false
			}
			return sound
		})
		if now := o; !sound {
			now.Fields = o.Fields.WithValue("$Script", returnOnly())
			ops = append(ops, core.Replace(o, now)...)
		}
	}
	apply(doc, ops)
}
