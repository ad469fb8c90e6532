package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// propertyValue passes what follows a tag. It returns the type too, since an
// array of structs from before 5.4 names its struct in a second tag.
func propertyValue(a *stream, v value, name core.Name, t *core.Type) (value, *core.Type) {
	switch t.Name {
	case "ArrayProperty":
		return arrayProperty(a, v, name, t)
	case "SetProperty", "MapProperty", "OptionalProperty":
		return guessed(a, v, name, t), t
	case "StructProperty":
		if a.Writing() {
			return structOf(t.Param(0).Head())(a, v), t
		}
		return firstFit(a, structLayouts(a, t.Param(0).Head(), t.Native), func(c archive.Codec) value { return c(a, nil) }), t
	case "ByteProperty":
		if !a.Writing() && a.Left() == 1 {
			return archive.Uint8(a, nil), t
		}
		return byteOrName(a, v), t
	}
	if codec := simpleProperty(t.Name); codec != nil {
		return codec(a, v), t
	}
	a.Fail("a known type of property, not " + t.Name.String())
	return nil, t
}

// firstFit reads with each codec in turn, until one ends on the last byte.
func firstFit(a *stream, codecs []archive.Codec, read func(archive.Codec) value) (v value) {
	if len(codecs) == 1 {
		return read(codecs[0])
	}
	var first *archive.LayoutError
	for _, codec := range codecs {
		failure := a.TryToEnd(func() { v = read(codec) })
		if failure == nil {
			return v
		}
		if first == nil {
			first = failure
		}
	}
	if first == nil {
		a.Fail("a known type of property")
	} else {
		a.Fail(first.Expected)
	}
	return nil
}

// simpleProperty returns the codec of a type that has no parameter to look at.
func simpleProperty(kind core.Name) archive.Codec {
	switch kind {
	case "ObjectProperty", "ClassProperty", "WeakObjectProperty", "InterfaceProperty", "ObjectPtrProperty", "ClassPtrProperty":
		return archive.Ref
	case "NameProperty", "EnumProperty":
		return archive.Name
	case "StrProperty":
		return archive.String
	case "Utf8StrProperty", "AnsiStrProperty":
		return archive.RawString
	case "TextProperty":
		return Text
	case "SoftObjectProperty", "SoftClassProperty", "AssetObjectProperty", "AssetClassProperty":
		return archive.SoftPath
	case "LazyObjectProperty":
		return archive.GUID
	case "DelegateProperty":
		return delegate
	case "MulticastDelegateProperty", "MulticastInlineDelegateProperty", "MulticastSparseDelegateProperty":
		return archive.List(delegate)
	case "FieldPathProperty":
		return fieldPath
	}
	return numberProperty(kind)
}

func numberProperty(kind core.Name) archive.Codec {
	switch kind {
	case "BoolProperty":
		return archive.Bool8
	case "IntProperty":
		return archive.Int32
	case "FloatProperty":
		return archive.Float32
	case "DoubleProperty":
		return archive.Float64
	case "Int8Property":
		return archive.Int8
	case "Int16Property":
		return archive.Int16
	case "Int64Property":
		return archive.Int64
	case "UInt16Property":
		return archive.Uint16
	case "UInt32Property":
		return archive.Uint32
	case "UInt64Property":
		return archive.Uint64
	}
	return nil
}

// numberSize returns the size of a type that has a [numberProperty], and 0 for any other.
func numberSize(kind core.Name) int {
	switch kind {
	case "BoolProperty", "Int8Property":
		return 1
	case "Int16Property", "UInt16Property":
		return 2
	case "IntProperty", "UInt32Property", "FloatProperty":
		return 4
	case "DoubleProperty", "Int64Property", "UInt64Property":
		return 8
	}
	return 0
}

// byteOrName writes a byte property, which is a name when it has an enum.
func byteOrName(a *stream, v value) value {
	if _, isNumber := v.(core.Int); isNumber {
		return archive.Uint8(a, v)
	}
	return archive.Name(a, v)
}

func delegate(a *stream, v value) value {
	return a.Struct("Delegate", v, func() {
		a.Field("Object", archive.Ref)
		a.Field("Function", archive.Name)
	})
}

func fieldPath(a *stream, v value) value {
	return a.Struct("FieldPath", v, func() {
		a.Field("Path", archive.List(archive.Name))
		if a.Has(versions.FieldPathOwner) || a.Has(versions.FieldPathOwnerRelease) {
			a.Field("Owner", archive.Ref)
		}
	})
}
