package schema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Noise is the part of an authored value that changes with no edit.
type Noise uint8

const (
	// NoNoise means that each difference is an edit.
	NoNoise Noise = iota
	// NoisyElements is a list whose elements the editor adds and removes, and a person orders.
	NoisyElements
	// NoisyTimestamps is a record of imported files. Importing the same file again, or on
	// another machine, changes its time and leaves its hash.
	NoisyTimestamps
)

var timestamp = regexp.MustCompile(`"Timestamp"\s*:\s*"[^"]*"`)

// OnlyNoise reports whether two values, of which one may be absent, differ in nothing but
// the rule's noise. Such a change is derived.
func (r Rule) OnlyNoise(a, b core.Value) bool {
	switch r.Noise {
	case NoisyElements:
		shared := func(of, with core.Value) []core.Value {
			return slices.DeleteFunc(slices.Clone(Found{Value: of}.Items()), func(item core.Value) bool {
				return !slices.ContainsFunc(Found{Value: with}.Items(), core.KeyStep(item).Matches)
			})
		}
		return slices.EqualFunc(shared(a, b), shared(b, a), core.Equal)
	case NoisyTimestamps:
		return timestamp.ReplaceAllString(Word(a), "") == timestamp.ReplaceAllString(Word(b), "")
	case NoNoise:
	}
	return false
}

// setByScript reports whether a component lists a property as one that its actor's construction
// script sets, which the editor does again each time that it runs the script. A root component
// lists its transform too, and that is where a person put the actor.
func (o Owner) setByScript(field core.Name) bool {
	isListed := func(item core.Value) bool {
		member, _ := item.(*core.Struct)
		return member.Get("MemberName") == propertyOf(field)
	}
	fields := o.fields()
	if !slices.ContainsFunc(fields.Items("$ModifiedProperties"), isListed) && !slices.ContainsFunc(fields.Items("UCSModifiedProperties"), isListed) {
		return false
	}
	actor := o.doc.Object(o.doc.Object(o.ref).Outer).Fields
	// Where the actor does not name its root, any component may be it.
	isRoot := actor.Ref("RootComponent") == o.ref || actor.Get("RootComponent") == nil
	return !isRoot || !strings.HasPrefix(string(field), "Relative") && !strings.HasPrefix(string(field), "Attach")
}

// Holds reports whether a field's value says anything: it is there, and is no list of nulls alone.
func Holds(v core.Value) bool {
	list, isList := v.(*core.List)
	return v != nil && (!isList || list.First() != core.None || slices.ContainsFunc(list.Items(), func(item core.Value) bool { return item != core.None }))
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
