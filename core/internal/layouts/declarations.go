package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

var oneElement value = core.Int{N: 1, Width: 32}

// declaredProperty declares a variable, a parameter or a struct's member, from 4.25.
func declaredProperty(a *stream, v value) value {
	return a.Struct("Property", v, func() {
		kind, _ := a.Keep("Type", archive.Name).(core.Name)
		if kind == archive.NoName {
			return
		}
		a.Expect(knownProperty(kind), "a known type of property")
		a.Keep("Name", archive.Name)
		a.Field("ObjectFlags", archive.Uint32)
		a.Optional("MetaData", archive.Map(archive.Name, archive.String))
		a.FieldOr("ArrayDim", archive.Int32, oneElement)
		a.Field("ElementSize", archive.Int32)
		a.Field("Flags", archive.Uint64)
		a.Field("RepIndex", archive.Uint16)
		a.Field("RepNotify", archive.Name)
		a.Field("RepCondition", archive.Uint8)
		switch kind {
		case "BoolProperty":
			sparse(archive.Uint8, "FieldSize", "ByteOffset", "ByteMask", "FieldMask", "BoolSize", "NativeBool")(a)
		case "FieldPathProperty":
			a.Field("FieldClass", archive.Name)
		}
		targets, inner := propertyParts(kind)
		for _, name := range targets {
			a.Field(name[1:], archive.Ref)
		}
		for _, name := range inner {
			a.Field(name[1:], declaredProperty)
		}
	})
}

// propertyExport is the same declaration before 4.25, when each is an export.
func propertyExport(a *stream, kind core.Name) {
	linkedField(a)
	a.FieldOr("$ArrayDim", archive.Int32, oneElement)
	a.Field("$PropertyFlags", archive.Uint64)
	a.Field("$RepNotify", archive.Name)
	if a.Has(versions.PropertyRepCondition) {
		a.Field("$RepCondition", archive.Uint8)
	}
	if kind == "BoolProperty" {
		sparse(archive.Uint8, "$BoolSize", "$NativeBool")(a)
	}
	targets, inner := propertyParts(kind)
	sparse(archive.Ref, targets...)(a)
	sparse(archive.Ref, inner...)(a)
}

// propertyParts names the objects that a type of property refers to, and the
// properties inside it.
func propertyParts(kind core.Name) (targets, inner []core.Name) {
	switch kind {
	case "ObjectProperty", "ObjectPtrProperty", "WeakObjectProperty", "LazyObjectProperty", "SoftObjectProperty", "AssetObjectProperty",
		"InterfaceProperty":
		return classParts[:1], nil
	case "ClassProperty", "ClassPtrProperty", "SoftClassProperty", "AssetClassProperty":
		return classParts, nil
	case "StructProperty":
		return structParts, nil
	case "ByteProperty":
		return enumParts, nil
	case "EnumProperty":
		return enumParts, innerParts
	case "DelegateProperty", "MulticastDelegateProperty", "MulticastInlineDelegateProperty", "MulticastSparseDelegateProperty":
		return delegateParts, nil
	case "ArrayProperty", "SetProperty", "OptionalProperty":
		return nil, innerParts
	case "MapProperty":
		return nil, mapParts
	}
	return nil, nil
}

var (
	classParts    = []core.Name{"$PropertyClass", "$MetaClass"}
	structParts   = []core.Name{"$Struct"}
	enumParts     = []core.Name{"$Enum"}
	delegateParts = []core.Name{"$Signature"}
	innerParts    = []core.Name{"$Inner"}
	mapParts      = []core.Name{"$Key", "$Value"}
)

func knownProperty(kind core.Name) bool {
	targets, inner := propertyParts(kind)
	return targets != nil || inner != nil || simpleProperty(kind) != nil
}
