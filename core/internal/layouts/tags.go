package layouts

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// tag stands before each property's value. A bool has no value but its tag.
type tag struct {
	name   core.Name
	index  int
	kind   *core.Type
	truth  bool
	size   int
	sizeAt int
}

// Bits of a tag's flags, from 5.4.
const (
	tagHasIndex = 1 << iota
	tagHasGUID
	tagHasExtension
	tagIsNative
	tagIsTrue
	tagKnownFlags = tagIsTrue<<1 - 1
)

// properties passes the current record's tagged properties, up to the name None.
func properties(a *stream) {
	if a.Writing() {
		for i, f := range a.Fields() {
			if f.Type != nil && a.OK() {
				a.Use(i)
				writeProperty(a, f)
				a.Blame(f.Name)
			}
		}
		a.Name(archive.NoName)
		return
	}
	first := len(a.Fields())
	for a.OK() {
		t := tag{name: a.Name("")}
		if t.name == archive.NoName {
			break
		}
		if t.pass(a); a.OK() {
			readProperty(a, &t)
		}
	}
	a.Expect(distinct(a.Fields()[first:]), "each property once")
}

// distinct reports whether no two fields have one name and index, which a
// Document could not tell apart.
func distinct(fields []core.Field) bool {
	const fewFields = 48
	if len(fields) > fewFields {
		seen := make(map[core.Field]bool, len(fields))
		for _, f := range fields {
			seen[core.Field{Name: f.Name, Index: f.Index}] = true
		}
		return len(seen) == len(fields)
	}
	for i := range fields {
		for j := range i {
			if fields[i].Name == fields[j].Name && fields[i].Index == fields[j].Index {
				return false
			}
		}
	}
	return true
}

func readProperty(a *stream, t *tag) {
	field := core.Field{Name: t.name, Index: int32(t.index), Type: t.kind}
	if t.kind.Name == "BoolProperty" {
		a.Expect(t.size == 0, "a bool with no value but its tag")
		field.Value = core.Bool(t.truth)
		a.Put(field)
		return
	}
	a.Within(t.size, func() {
		field.Value = a.OrOpaque(nil, func(a *stream, _ value) value {
			v, kind := propertyValue(a, nil, t.name, t.kind)
			a.Expect(!nativeFlagged(a) || kind.Native || !holdsNative(v, kind), "a tag that marks its struct as native")
			if a.OK() && a.Left() == 0 {
				field.Type = kind
			}
			return v
		}, string(innermost(t.kind)))
	})
	a.Put(field)
}

func innermost(t *core.Type) core.Name {
	for t.Name == "ArrayProperty" && len(t.Params) > 0 {
		t = t.Params[0]
	}
	if t.Name == "StructProperty" && len(t.Params) > 0 {
		return t.Params[0].Name
	}
	return t.Name
}

func writeProperty(a *stream, f core.Field) {
	t := tag{name: a.Name(f.Name), index: int(f.Index), kind: f.Type, truth: f.Value == core.Bool(true)}
	a.Expect(f.Name != archive.NoName && f.Name != "", "a property with a name")
	if nativeFlagged(a) && !f.Type.Native && holdsNative(f.Value, f.Type) {
		flagged := *f.Type
		flagged.Native, t.kind = true, &flagged
	}
	t.pass(a)
	if f.Type.Name == "BoolProperty" {
		archive.As[core.Bool](a, f.Value, "true or false")
		return
	}
	start := a.Offset()
	a.OrOpaque(f.Value, func(a *stream, v value) value {
		v, _ = propertyValue(a, v, f.Name, f.Type)
		return v
	}, "")
	a.Patch32(t.sizeAt, a.Offset()-start)
}

func nativeFlagged(a *stream) bool { return a.UE5 >= versions.UE5CompleteTypeNames }

// pass passes all of the tag after its name.
func (t *tag) pass(a *stream) {
	var kind core.Type
	if t.kind != nil {
		kind = *t.kind
	}
	if a.UE5 >= versions.UE5CompleteTypeNames {
		t.passComplete(a, &kind)
	} else {
		t.passShort(a, &kind)
	}
	a.Expect(strings.HasSuffix(string(kind.Name), "Property"), "a property's type")
	if !a.Writing() {
		t.kind = a.Intern(kind)
	}
}

func (t *tag) passComplete(a *stream, kind *core.Type) {
	if name := a.TypeName(t.kind); name != nil {
		kind.Name, kind.Params = name.Name, name.Params
	}
	t.sizeAt = a.Offset()
	t.size = a.I32(0)
	flags := a.U8(bit(t.index != 0, tagHasIndex) | bit(!kind.PropertyID.IsZero(), tagHasGUID) |
		bit(kind.Extension != "", tagHasExtension) | bit(kind.Native, tagIsNative) | bit(t.truth, tagIsTrue))
	kind.Native, t.truth = flags&tagIsNative != 0, flags&tagIsTrue != 0
	a.Expect(flags&^tagKnownFlags == 0 && (!t.truth || kind.Name == "BoolProperty"), "a tag's flags")
	if flags&tagHasIndex != 0 {
		t.index = a.I32(t.index)
		a.Expect(t.index > 0, "an array index")
	}
	if flags&tagHasGUID != 0 {
		passPropertyID(a, kind)
	}
	if flags&tagHasExtension != 0 {
		passExtension(a, kind)
	}
}

func (t *tag) passShort(a *stream, kind *core.Type) {
	kind.Name = a.Name(kind.Name)
	t.sizeAt = a.Offset()
	t.size = a.I32(0)
	t.index = a.I32(t.index)
	a.Expect(t.index >= 0, "an array index")
	var names [2]core.Name
	count := shortParams(a, kind.Name)
	for i := range count {
		names[i] = a.Name(kind.Param(i).Head())
	}
	if !a.Writing() {
		kind.Params = a.InternParams(names, count)
	}
	switch {
	case kind.Name == "StructProperty" && a.UE4 >= versions.UE4StructGUIDInTag:
		kind.StructID = a.GUID(kind.StructID)
	case kind.Name == "BoolProperty":
		t.truth = archive.Bool8(a, core.Bool(t.truth)) == core.Bool(true)
	}
	if a.UE4 >= versions.UE4PropertyGUIDInTag && archive.Bool8(a, core.Bool(!kind.PropertyID.IsZero())) == core.Bool(true) {
		passPropertyID(a, kind)
	}
	if a.UE5 >= versions.UE5TagExtensions {
		const none = "\x00"
		if kind.Extension == "" {
			kind.Extension = none
		}
		if passExtension(a, kind); kind.Extension == none {
			kind.Extension = ""
		}
	}
}

// shortParams returns how many names follow a type's in a tag from before 5.4.
func shortParams(a *stream, kind core.Name) int {
	switch {
	case slices.Contains([]core.Name{"StructProperty", "ByteProperty", "EnumProperty", "OptionalProperty"}, kind),
		kind == "ArrayProperty" && a.UE4 >= versions.UE4ArrayInnerType,
		kind == "SetProperty" && a.UE4 >= versions.UE4SetAndMapTags:
		return 1
	case kind == "MapProperty" && a.UE4 >= versions.UE4SetAndMapTags:
		return 2
	}
	return 0
}

func passPropertyID(a *stream, kind *core.Type) {
	kind.PropertyID = a.GUID(kind.PropertyID)
	a.Expect(!kind.PropertyID.IsZero(), "a property's GUID")
}

func passExtension(a *stream, kind *core.Type) {
	const overridable, overrideSize = 2, 5
	if a.Writing() {
		a.Raw([]byte(kind.Extension), len(kind.Extension))
		return
	}
	start := a.Offset()
	flags := a.U8(0)
	a.Expect(flags&^overridable == 0, "a known extension of a tag")
	if flags&overridable != 0 {
		a.Take(overrideSize)
	}
	kind.Extension = string(a.Since(start))
}

func bit(set bool, mask uint8) uint8 {
	if set {
		return mask
	}
	return 0
}
