package archive

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// NoName is the name that stands for none.
const NoName core.Name = "None"

// Name is an index into the name table, and a number.
func Name(a *Archive, v core.Value) core.Value {
	if a.Writing() {
		if s, ok := v.(core.String); ok {
			v = core.Name(s)
		}
		name := As[core.Name](a, v, "a name")
		if name == "" {
			name = NoName
		}
		entry, number := name.Split()
		a.U32(uint32(a.sink.name(name, entry)))
		a.U32(uint32(number))
		if v == nil {
			return NoName
		}
		return v
	}
	index, number := a.U32(0), int32(a.U32(0))
	if !a.OK() || uint(index) >= uint(len(a.source.Names)) || number < 0 {
		a.Fail("a name")
		return NoName
	}
	a.source.NamesReached = max(a.source.NamesReached, int(index)+1)
	if v = a.source.Names[index]; number != 0 {
		v = core.MakeName(a.source.Tables.Names[index], number)
	}
	if a.source.Slots != nil {
		a.noteSlot(As[core.Name](a, v, ""), int32(index))
	}
	return v
}

func (a *Archive) noteSlot(name core.Name, index int32) {
	if slot, ok := a.source.Slots[name]; ok {
		a.Expect(slot == index, "a name that keeps to one entry of the table")
	} else {
		a.source.Slots[name] = index
	}
}

// Name passes a name that is no field.
func (a *Archive) Name(name core.Name) core.Name {
	if a.Writing() {
		Name(a, name)
		return name
	}
	name, _ = Name(a, nil).(core.Name)
	return name
}

// Ref is an object: 0 for none, above 0 an export, and below 0 an import.
func Ref(a *Archive, v core.Value) core.Value {
	ref := a.Ref(As[core.Ref](a, v, "a reference"))
	return shared(a, ref, uint64(ref)<<8+4)
}

// Ref passes a reference that is no field.
func (a *Archive) Ref(ref core.Ref) core.Ref {
	if a.Writing() {
		var index int32
		if ref > 0 && int(ref) < len(a.sink.objectIndex) {
			index = a.sink.objectIndex[ref]
		}
		a.Expect(index != 0 || ref == core.None, "a reference to an object that the package has")
		a.U32(uint32(index))
		return ref
	}
	index, tables := a.I32(0), a.source.Tables
	switch {
	case index > 0 && index <= len(tables.Exports):
		return tables.Exports[index-1]
	case index < 0 && -index <= len(tables.Imports):
		return tables.Imports[-index-1]
	}
	a.Expect(index == 0, "a reference")
	return core.None
}

// SoftPath is a soft object path: from 5.1 an index into their table.
func SoftPath(a *Archive, v core.Value) core.Value {
	if a.UE5 < versions.UE5SoftPathTable {
		return SpelledPath(a, v)
	}
	if a.Writing() {
		path := As[core.SoftPath](a, v, "a soft path")
		a.U32(uint32(a.sink.softPath(path)))
		return path
	}
	index := a.U32(0)
	if uint(index) >= uint(len(a.source.SoftPaths)) || a.source.SoftPaths[index] == nil {
		a.Fail("a soft path")
		return core.SoftPath{}
	}
	return a.source.SoftPaths[index]
}

// SpelledPath is a soft object path in full.
func SpelledPath(a *Archive, v core.Value) core.Value {
	path := As[core.SoftPath](a, v, "a soft path")
	switch {
	case a.UE4 < versions.UE4SoftObjectPath:
		s := a.String(path.String())
		top, sub, _ := strings.Cut(s, ":")
		if path = splitTopLevel(top); sub != "" {
			path.Sub = sub
		}
		a.Expect(path.String() == s, "a soft path")
		return path
	case a.UE5 < versions.UE5TopLevelAssetPath:
		top := path.Package
		if path.Asset != "" {
			top = core.Name(top.String()) + "." + path.Asset
		}
		split := splitTopLevel(string(a.optionalName(top)))
		path.Package, path.Asset = split.Package, split.Asset
	default:
		path.Package = a.optionalName(path.Package)
		path.Asset = a.optionalName(path.Asset)
	}
	if a.Has(versions.SoftPathUTF8) {
		path.Sub = a.RawString(path.Sub)
	} else {
		path.Sub = a.String(path.Sub)
	}
	return path
}

func (a *Archive) optionalName(name core.Name) core.Name {
	if name = a.Name(name); name == NoName {
		return ""
	}
	return name
}

func splitTopLevel(s string) core.SoftPath {
	if pkg, asset, _ := strings.Cut(s, "."); asset != "" {
		return core.SoftPath{Package: core.Name(pkg), Asset: core.Name(asset)}
	}
	return core.SoftPath{Package: core.Name(s)}
}
