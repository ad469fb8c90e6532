package schema

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// These functions know only the built-in schema, and only an object's class.

// Remade reports whether a class has [TraitRemade].
//
// Deprecated: Use [Owner.Has].
func Remade(class core.Name) bool { return Default().guess(class).Has(TraitRemade) }

// ComponentTemplate reports whether an object of this name has [TraitTemplate].
//
// Deprecated: Use [Owner.Has].
func ComponentTemplate(name core.Name) bool {
	return slices.ContainsFunc(Default().traits[TraitTemplate], func(e *Entry) bool { return matches(e.Name, name) })
}

// OnePerLevel reports whether a class has [TraitOnePerLevel].
//
// Deprecated: Use [Owner.Has].
func OnePerLevel(class core.Name) bool { return Default().guess(class).Has(TraitOnePerLevel) }

// InStep returns the first group of a class's or a struct type's fields.
//
// Deprecated: Use [Owner.Groups].
func InStep(owner core.Name) []core.Name { return slices.Clone(Default().guess(owner).Groups()[0]) }

// DescribesVariable reports whether a struct type has [TraitDescribesVariable].
//
// Deprecated: Use [Owner.Has].
func DescribesVariable(label core.Name) bool {
	return Default().guess(label).Has(TraitDescribesVariable)
}

// OnlyChildSlot reports whether a class has [TraitOnlyChild].
//
// Deprecated: Use [Owner.Has].
func OnlyChildSlot(class core.Name) bool { return Default().guess(class).Has(TraitOnlyChild) }

// CopiesKeepID reports whether a class has [TraitCopiesKeepID].
//
// Deprecated: Use [Owner.Has].
func CopiesKeepID(class core.Name) bool { return Default().guess(class).Has(TraitCopiesKeepID) }

// KindField returns the member of a struct type that has [TraitDecidesKind], or "".
//
// Deprecated: Use [Owner.FieldsWith].
func KindField(label core.Name) core.Name {
	return append(Default().guess(label).FieldsWith(TraitDecidesKind), "")[0]
}

// Holding is a list that holds objects of which each has one place.
//
// Deprecated: Use the invariants of kind [OneOwner].
type Holding struct {
	// Owner, when set, is the only class in which the field is such a list.
	Owner, Field core.Name
	// Family names the lists among which an object has that one place.
	Family string
	// Needs, when set, is a field of the objects inside the list's owner that
	// must then be in the list.
	Needs core.Name
}

// Holdings returns some of the lists that hold objects.
//
// Deprecated: Use the invariants of kind [OneOwner].
func Holdings() []Holding {
	return []Holding{
		{"", "Nodes", "graph", core.FieldPins},
		{"", "$Actors", "level", "ActorLabel"},
		{"", "AllNodes", "construction script", "InternalVariableName"},
		{"", "RootNodes", "component tree", ""},
		{"SCS_Node", "ChildNodes", "component tree", ""},
		{"", "Slots", "panel", "Content"},
		{"", "Content", "widget tree", ""},
		{"", "$Children", "class", "$Script"},
	}
}

// ParentFields name the object that another hangs from.
//
// Deprecated: Use the invariants of kind [NoCycle].
func ParentFields() []core.Name { return []core.Name{"AttachParent", "Slot", "Parent"} }

// Governs reports whether a class's field has [TraitGoverns].
//
// Deprecated: Use [Owner.FieldHas].
func Governs(class, field core.Name) bool {
	return Default().guess(class).FieldHas(field, TraitGoverns) && (field == "RowStruct" || matches("*Blueprint", class))
}

// IndexesNodes reports whether a class has [TraitIndexesNodes].
//
// Deprecated: Use [Owner.Has].
func IndexesNodes(class core.Name) bool { return Default().guess(class).Has(TraitIndexesNodes) }

// NumberedByCompiler reports whether a property has [TraitNumbered].
//
// Deprecated: Use [Owner.FieldHas].
func NumberedByCompiler(property core.Name) bool {
	return Default().guess("").FieldHas(property, TraitNumbered)
}

// NeedsEngine reports whether any owner's field of this name has [TraitNeedsEngine].
//
// Deprecated: Use [Owner.FieldHas].
func NeedsEngine(name string) bool {
	return slices.ContainsFunc(Default().traits[TraitNeedsEngine], func(e *Entry) bool { return e.Field == name })
}

// TakesOneWire reports whether the editor allows at most one wire on a pin.
//
// Deprecated: Use [Owner.TakesOneWire].
func TakesOneWire(class core.Name, pin *core.Struct) bool {
	return Default().guess(class).TakesOneWire(pin)
}

// Members returns what an object declares.
//
// Deprecated: Use [Schema.Members].
func Members(doc *core.Document, o core.Object) []Member { return Default().Members(doc, o) }

// Uses returns the keys of the members that an object names.
//
// Deprecated: Use [Schema.Uses].
func Uses(doc *core.Document, o core.Object) []string { return Default().Uses(doc, o) }

// Respell returns an object's fields with another name in each use of a member.
//
// Deprecated: Use [Schema.Respell].
func Respell(doc *core.Document, o core.Object, member Member, to core.Name) *core.Struct {
	return Default().Respell(doc, o, member, to)
}
