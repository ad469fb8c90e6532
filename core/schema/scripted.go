package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// ScriptList returns the field in which a component lists what a construction script set. It may be absent.
func ScriptList(fields *core.Struct) core.Field {
	if older := fields.Field("UCSModifiedProperties", 0); older.Value != nil {
		return older
	}
	return fields.Field("$ModifiedProperties", 0)
}

// ListedByScript reports whether a component lists a field among those.
func ListedByScript(fields *core.Struct, field core.Name) bool {
	return slices.ContainsFunc(Found{Value: ScriptList(fields).Value}.Items(), func(item core.Value) bool {
		member, _ := item.(*core.Struct)
		return member.Get("MemberName") == propertyOf(field)
	})
}

// setByScript reports whether a component lists a property as one that its actor's construction
// script sets, which the editor does again each time that it runs the script. A root component
// lists its transform too, and that is where a person put the actor.
func (o Owner) setByScript(field core.Name) bool {
	if !ListedByScript(o.fields(), field) {
		return false
	}
	actor := o.doc.Object(o.doc.Object(o.ref).Outer).Fields
	// Where the actor does not name its root, any component may be it.
	isRoot := actor.Ref("RootComponent") == o.ref || actor.Get("RootComponent") == nil
	return !isRoot || !strings.HasPrefix(string(field), "Relative") && !strings.HasPrefix(string(field), "Attach")
}

// propertyOf returns the property that a native field is the storage of.
func propertyOf(field core.Name) core.Name {
	switch field {
	case "$Instances":
		return "PerInstanceSMData"
	case "$InstanceCustomData":
		return "PerInstanceSMCustomData"
	}
	return field
}
