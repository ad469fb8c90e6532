package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// nativeStruct returns the codec of a struct that has a layout of its own, or
// nil. Each gives a struct of untyped fields labelled with that name, or a GUID
// or a soft path.
func nativeStruct(name core.Name) archive.Codec {
	switch name {
	case "Guid":
		return archive.GUID
	case "SoftObjectPath", "SoftClassPath", "StringAssetReference", "StringClassReference":
		return archive.SoftPath
	case "EdGraphPinType":
		return pinType
	}
	for _, family := range [...]func(core.Name) archive.Layout{
		mathStruct, engineStruct, materialStruct, sequenceStruct, effectStruct, animationStruct, instancedStruct, proceduralStruct, clothStruct,
	} {
		if layout := family(name); layout != nil {
			return archive.Struct(name, layout)
		}
	}
	return nil
}

// tagged is a struct of tagged properties.
func tagged(label core.Name) archive.Codec { return archive.Struct(label, properties) }

// structLayouts returns the codecs to try on a struct of a known name. From 5.4
// the tag tells whether the struct may be native.
func structLayouts(a *stream, name core.Name, flagged bool) []archive.Codec {
	codecs := a.Remember(name, func() []archive.Codec {
		if native := nativeStruct(name); native != nil {
			return []archive.Codec{tagged(name), unambiguous(native), taggedInstead(name)}
		}
		return []archive.Codec{tagged(name)}
	})
	if len(codecs) > 1 && (flagged || !nativeFlagged(a)) {
		return codecs[1:]
	}
	return codecs[:1]
}

// A struct with a native layout can also be stored as tags: by older engines, or
// because it declines its own layout. Where the writer would take such a value
// for a native one, as when it has no property at all, it carries this mark.
const fieldOnlyTags core.Name = "$Tagged"

func taggedInstead(name core.Name) archive.Codec {
	return func(a *stream, v value) value {
		return a.Struct(name, v, func() {
			a.Claim(fieldOnlyTags)
			if properties(a); len(a.Fields()) == 0 || nativeHoldsTags(name) {
				a.Note(fieldOnlyTags, core.Bool(true))
			}
		})
	}
}

// unambiguous refuses a native struct that the writer would take for a tagged one.
func unambiguous(native archive.Codec) archive.Codec {
	return func(a *stream, v value) value {
		v = native(a, v)
		if s, ok := v.(*core.Struct); ok {
			a.Expect(isNative(s, s.Label()), "a native struct that does not look like a tagged one")
		}
		return v
	}
}

// isNative reports whether a struct is written with the native layout of the
// given name, where there is one.
func isNative(s *core.Struct, name core.Name) bool {
	fields := s.Fields()
	if s.Get(fieldOnlyTags) != nil {
		return false
	}
	return len(fields) == 0 || fields[0].Type == nil || nativeHoldsTags(name)
}

// structOf writes a struct whose type's name may be unknown, going by the value.
func structOf(name core.Name) archive.Codec {
	return func(a *stream, v value) value {
		switch s := v.(type) {
		case core.GUID:
			return archive.GUID(a, v)
		case core.SoftPath:
			return archive.SoftPath(a, v)
		case *core.Struct:
			label := name
			if label == "" {
				label = s.Label()
			}
			if native := nativeStruct(label); native != nil && isNative(s, label) {
				return native(a, v)
			}
		}
		return taggedInstead(name)(a, v)
	}
}

// holdsNative reports whether a property's value is, or is a container of, a
// struct with a native layout. From 5.4 its tag must say so.
func holdsNative(v value, t *core.Type) bool {
	switch v := v.(type) {
	case core.GUID, core.SoftPath:
		return t.Head() == "StructProperty"
	case *core.Struct:
		name := t.Param(0).Head()
		return t.Head() == "StructProperty" && isNative(v, name) && nativeStruct(name) != nil
	case *core.List:
		return !v.IsPacked() && holdsNative(v.First(), t.Param(0))
	case *core.Set:
		return len(v.Items()) > 0 && holdsNative(v.Items()[0], t.Param(0))
	case *core.Map:
		entries := v.Entries()
		return len(entries) > 0 && (holdsNative(entries[0].Key, t.Param(0)) || holdsNative(entries[0].Value, t.Param(1)))
	}
	return false
}

// unnamedStructLayouts returns the codecs to try on a struct that its tag does
// not name. Tags check themselves and a soft path holds an index, so those come
// first. Of two layouts of one size that hold no index either keeps the bytes,
// so only the likelier is listed.
func unnamedStructLayouts(a *stream, property core.Name) []archive.Codec {
	codecs := []archive.Codec{tagged("")}
	for _, name := range append(structsInside(a, property), "Guid", "SoftObjectPath", "Vector", "IntPoint", "Color", "Vector4") {
		codecs = append(codecs, unambiguous(nativeStruct(name)))
	}
	return codecs
}
