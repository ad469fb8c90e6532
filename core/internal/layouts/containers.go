package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// An array of more bytes than this is data that some class packed, and no list
// that a person edits.
const longestByteList = 64

func arrayProperty(a *stream, v value, name core.Name, t *core.Type) (value, *core.Type) {
	element := t.Param(0)
	if !a.Writing() && element.Head() == "ByteProperty" && a.Left() > 4+longestByteList && a.Peek() == a.Left()-4 {
		return a.OpaqueOf(nil, a.Left(), "an array of bytes", false), t
	}
	if size := numberSize(element.Head()); size > 0 {
		numbers := archive.Numeric{Name: element.Name, Size: size, Codec: numberProperty(element.Name), Flags: element.Name == core.BoolProperty}
		return numbers.List(a, v), t
	}
	items := archive.As[*core.List](a, v, "a list").Items()
	count := a.Count(len(items))
	elements := func() {
		v = firstFit(a, elementLayouts(a, element, name, t.Native), func(c archive.Codec) value {
			return a.NewList(a.Elements(items, count, c))
		})
	}
	if element.Head() != "StructProperty" || a.UE4 < versions.UE4InnerArrayTag || a.UE5 >= versions.UE5CompleteTypeNames {
		elements()
		return v, t
	}
	// The second tag nearly always repeats the array's name. Another name is
	// kept as the array's second parameter.
	inner := tag{name: name, kind: element}
	if len(t.Params) > 1 {
		inner.name = t.Params[1].Name
	}
	inner.name = a.Name(inner.name)
	inner.pass(a)
	start := a.Offset()
	element = inner.kind
	a.Expect(element.Head() == "StructProperty" && inner.index == 0 && (a.Writing() || inner.size == a.Left()), "the tag of an array's struct")
	if elements(); a.Writing() {
		a.Patch32(inner.sizeAt, a.Offset()-start)
		return v, t
	}
	full := *t
	if full.Params = []*core.Type{element}; inner.name != name {
		full.Params = append(full.Params, core.NewType(inner.name))
	}
	return v, &full
}

// elementLayouts returns the codecs that a container's element may have. When
// writing there is one, which goes by the value.
func elementLayouts(a *stream, t *core.Type, property core.Name, native bool) []archive.Codec {
	label := t.Param(0).Head()
	switch {
	case t.Head() == "StructProperty" && a.Writing():
		return []archive.Codec{structOf(label)}
	case t.Head() == "StructProperty" && label == "":
		return unnamedStructLayouts(a, property)
	case t.Head() == "StructProperty":
		return structLayouts(a, label, native)
	case t.Head() == "ByteProperty" && a.Writing():
		return []archive.Codec{byteOrName}
	case t.Head() == "ByteProperty" && label == "":
		return []archive.Codec{archive.Name, archive.Uint8}
	case t.Head() == "ByteProperty":
		return []archive.Codec{archive.Name}
	}
	if codec := simpleProperty(t.Head()); codec != nil {
		return []archive.Codec{codec}
	}
	if t.Head() == "ArrayProperty" && t.Param(0) != nil {
		var lists []archive.Codec
		for _, codec := range elementLayouts(a, t.Param(0), property, native) {
			lists = append(lists, archive.List(codec))
		}
		return lists
	}
	return nil
}

// guessed passes a set, a map or an optional value. Before 5.4 their tags do not
// name the structs inside, so each known layout is tried.
func guessed(a *stream, v value, name core.Name, t *core.Type) value {
	if name == "PropertyGuids" && t.Name == "MapProperty" && len(t.Params) == 0 {
		// Before 4.15 the tag of a map names no types, and every Blueprint has this one.
		return deltaMap(archive.Name, archive.GUID)(a, v)
	}
	var codecs []archive.Codec
	for _, first := range elementLayouts(a, t.Param(0), name, t.Native) {
		switch t.Name {
		case "SetProperty":
			codecs = append(codecs, set(first))
		case "OptionalProperty":
			codecs = append(codecs, optional(first))
		default:
			for _, second := range elementLayouts(a, t.Param(1), name, t.Native) {
				codecs = append(codecs, deltaMap(first, second))
			}
		}
	}
	return firstFit(a, codecs, func(c archive.Codec) value { return c(a, v) })
}

func set(element archive.Codec) archive.Codec {
	return func(a *stream, v value) value {
		s := archive.As[*core.Set](a, v, "a set")
		removed := a.Counted(s.Removed(), element)
		return core.NewSet(a.Counted(s.Items(), element), removed)
	}
}

func deltaMap(key, element archive.Codec) archive.Codec {
	return func(a *stream, v value) value {
		m := archive.As[*core.Map](a, v, "a map")
		removed := a.Counted(m.Removed(), key)
		return core.NewMap(a.Pairs(m.Entries(), a.Count(len(m.Entries())), key, element), removed)
	}
}

// optional is a list of at most one element.
func optional(element archive.Codec) archive.Codec {
	return func(a *stream, v value) value {
		items := a.Counted(archive.As[*core.List](a, v, "a list of at most one element").Items(), element)
		a.Expect(len(items) <= 1, "at most one element")
		return core.NewList(items...)
	}
}

func listItems(a *stream, v value) []value { return archive.As[*core.List](a, v, "a list").Items() }
