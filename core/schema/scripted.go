package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// scriptLists are where a component, in newer and older engines, lists what a construction script set.
var scriptLists = [...]core.Name{"$ModifiedProperties", "UCSModifiedProperties"}

// naming returns a test for the element of such a list that is about a field.
func naming(field core.Name) func(core.Value) bool {
	return func(item core.Value) bool {
		member, _ := item.(*core.Struct)
		return member.Get("MemberName") == propertyOf(field)
	}
}

// WithScriptLists returns a merged component that lists each value as the side does from which
// it came. What a script set would otherwise pass for a person's edit, or the reverse.
func WithScriptLists(merged *core.Struct, sides [2]*core.Struct) *core.Struct {
	for _, list := range scriptLists {
		if core.Equal(sides[0].Get(list), sides[1].Get(list)) {
			continue
		}
		for _, f := range slices.Concat(sides[0].Fields(), sides[1].Fields()) {
			from := slices.IndexFunc(sides[:], func(side *core.Struct) bool { return core.Equal(side.Get(f.Name), merged.Get(f.Name)) })
			if from < 0 || core.Equal(sides[0].Get(f.Name), sides[1].Get(f.Name)) {
				continue
			}
			items, at := merged.Items(list), slices.IndexFunc(sides[from].Items(list), naming(f.Name))
			switch listed := slices.ContainsFunc(items, naming(f.Name)); {
			case at >= 0 && !listed:
				items = append(slices.Clip(items), sides[from].Items(list)[at])
			case at < 0 && listed:
				items = slices.DeleteFunc(slices.Clone(items), naming(f.Name))
			default:
				continue
			}
			holder := core.Field{Name: list, Type: cmp.Or(sides[0].Field(list, 0).Type, sides[1].Field(list, 0).Type)}
			if holder.Value = core.NewList(items...); len(items) > 0 {
				merged = merged.With(holder)
			} else {
				merged = merged.Without(list)
			}
		}
	}
	return merged
}

// setByScript reports whether a component lists a property as one that its actor's construction
// script sets, which the editor does again each time that it runs the script. A root component
// lists its transform too, and that is where a person put the actor.
func (o Owner) setByScript(field core.Name) bool {
	fields := o.fields()
	if !slices.ContainsFunc(scriptLists[:], func(list core.Name) bool { return slices.ContainsFunc(fields.Items(list), naming(field)) }) {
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
