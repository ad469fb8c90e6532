package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// instancedStruct knows the structs that name the type of their own content.
func instancedStruct(name core.Name) archive.Layout {
	switch name {
	case "InstancedStruct":
		return structInstance
	case "InstancedStructContainer":
		return structContainer
	case "InstancedPropertyBag", "RigVMPropertyBag":
		return propertyBag
	case "InstancedOverridablePropertyBag":
		return func(a *stream) { propertyBag(a); a.Field("Overridden", archive.List(archive.GUID)) }
	}
	return nil
}

func structInstance(a *stream) {
	if !a.Has(versions.InstancedStructVersioned) {
		const mark = 0xABABABAB
		a.Expect(a.U32(mark) == mark, "the mark of an instanced struct")
		a.Field("Version", archive.Uint8)
	}
	kind, _ := a.Keep("Struct", archive.Ref).(core.Ref)
	a.Sized(func() { a.Trailing("Value", structNamed(a.Objects().Object(kind).Name)) })
}

// structNamed is a struct that fills its region, natively or as tags.
func structNamed(name core.Name) archive.Codec {
	return func(a *stream, v value) value {
		return a.OrOpaque(v, func(a *stream, v value) value {
			if a.Writing() {
				return structOf(name)(a, v)
			}
			return firstFit(a, structLayouts(a, name, true), func(c archive.Codec) value { return c(a, nil) })
		}, name.String())
	}
}

func structContainer(a *stream) {
	a.Field("Version", archive.Uint8)
	kinds := listItems(a, a.Field("Structs", archive.List(archive.Ref)))
	next := 0
	a.Field("Values", archive.Array(len(kinds), archive.Struct("InstancedValue", func(a *stream) {
		kind, _ := kinds[min(next, len(kinds)-1)].(core.Ref)
		next++
		a.Sized(func() { a.Trailing("Value", structNamed(a.Objects().Object(kind).Name)) })
	})))
}

// propertyBag declares its properties and then gives their values.
func propertyBag(a *stream) {
	if !a.Has(versions.BagContainers) {
		a.Field("Version", archive.Uint8)
	}
	if a.Flag(a.Get("Values") != nil) {
		a.Field("Properties", archive.List(archive.Struct("BagProperty", bagProperty)))
		a.Sized(func() { a.Keep("Values", tagged("")) })
	}
}

func bagProperty(a *stream) {
	a.Field("TypeObject", archive.Ref)
	a.Field("Id", archive.GUID)
	a.Field("Name", archive.Name)
	a.Field("Type", archive.Uint8)
	switch {
	case a.Has(versions.BagNestedContainers):
		a.Field("Containers", func(a *stream, v value) value {
			items := listItems(a, v)
			return a.NewList(a.Elements(items, int(a.U8(uint8(len(items)))), archive.Uint8))
		})
	case a.Has(versions.BagContainers):
		a.Field("Container", archive.Uint8)
	}
	a.Optional("MetaData", archive.Struct("BagMetaData", func(a *stream) {
		a.Field("Entries", archive.Map(archive.Name, archive.String))
		if a.Has(versions.BagMetaClass) {
			a.Field("MetaClass", archive.Ref)
		}
	}))
	if a.Has(versions.BagPropertyFlags) {
		a.Field("Flags", archive.Uint64)
	}
	if a.Has(versions.BagKeyTypes) {
		a.Field("KeyType", archive.Uint8)
		a.Field("KeyTypeObject", archive.Ref)
	}
}
