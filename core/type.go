package core

import "slices"

// Type is the full type of a tagged property, as a tree of names:
// ArrayProperty(StructProperty(Vector(/Script/CoreUObject))). Packages from
// before 5.4 store less of the tree, and a Type holds only what is stored.
// Types are immutable and shared.
type Type struct {
	Name   Name
	Params []*Type
	// StructID is the GUID that a tag from before 5.4 stores beside a
	// user-defined struct's name. It stands on the StructProperty.
	StructID GUID
	// PropertyID identifies a Blueprint variable across renames.
	PropertyID GUID
	// Native is the tag's flag, from 5.4, for a struct with a layout of its own.
	Native bool
	// Extension holds the bytes of the tag's extension, from 5.4, which
	// records how the property overrides its parent's.
	Extension string
}

// The names of the common types.
const (
	ArrayProperty      Name = "ArrayProperty"
	BoolProperty       Name = "BoolProperty"
	ByteProperty       Name = "ByteProperty"
	ClassProperty      Name = "ClassProperty"
	DoubleProperty     Name = "DoubleProperty"
	EnumProperty       Name = "EnumProperty"
	FloatProperty      Name = "FloatProperty"
	IntProperty        Name = "IntProperty"
	MapProperty        Name = "MapProperty"
	NameProperty       Name = "NameProperty"
	ObjectProperty     Name = "ObjectProperty"
	OptionalProperty   Name = "OptionalProperty"
	SetProperty        Name = "SetProperty"
	SoftClassProperty  Name = "SoftClassProperty"
	SoftObjectProperty Name = "SoftObjectProperty"
	StrProperty        Name = "StrProperty"
	StructProperty     Name = "StructProperty"
	TextProperty       Name = "TextProperty"
)

// NewType returns a type with parameters.
func NewType(name Name, params ...*Type) *Type { return &Type{Name: name, Params: params} }

// Param returns a parameter, or nil when the type has no such one.
func (t *Type) Param(i int) *Type {
	if t == nil || i >= len(t.Params) {
		return nil
	}
	return t.Params[i]
}

// Head returns the type's name, or "" for nil.
func (t *Type) Head() Name {
	if t == nil {
		return ""
	}
	return t.Name
}

// Equal reports whether two types are stored alike.
func (t *Type) Equal(u *Type) bool {
	if t == u || t == nil || u == nil {
		return t == u
	}
	return t.Name == u.Name && t.StructID == u.StructID && t.PropertyID == u.PropertyID &&
		t.Native == u.Native && t.Extension == u.Extension && slices.EqualFunc(t.Params, u.Params, (*Type).Equal)
}

// Compatible reports whether a value of type t means the same under u. It
// ignores what only one of them tells, since older tags tell less.
func (t *Type) Compatible(u *Type) bool {
	if t == u || t == nil || u == nil {
		return t == u
	}
	if t.Name != u.Name && t.Name.Fold() != u.Name.Fold() {
		return successor(t.Name) == successor(u.Name)
	}
	for i := range min(len(t.Params), len(u.Params)) {
		if !t.Params[i].Compatible(u.Params[i]) {
			return false
		}
	}
	return true
}

// successor returns the type that later engines give a property of this one
// when they load it.
func successor(name Name) Name {
	switch name {
	case FloatProperty:
		return DoubleProperty
	case ByteProperty:
		return EnumProperty
	case "AssetObjectProperty":
		return SoftObjectProperty
	}
	return name
}
