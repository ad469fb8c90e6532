package layouts

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// An export's body is its tagged properties, a GUID, and then what its class
// writes. Which class that is, the package often does not tell: it names a
// game's own class and not its parents. So the reader tries the layouts that the
// evidence allows, and records the one that fits in this field. Without the
// field, the writer takes the likeliest.
const fieldLayout core.Name = "$Layout"

// Layouts that belong to no class.
const (
	layoutPlain    core.Name = "Object"   // nothing after the GUID
	layoutDefaults core.Name = "Defaults" // a class's default object, which has no GUID
	layoutUnknown  core.Name = "Unknown"  // opaque bytes after the GUID
	layoutOpaque   core.Name = "Opaque"   // opaque from the first byte
)

// Span is where an export's tags start and end, counted from its first byte.
type Span struct{ Start, End int64 }

// Export passes the body of a.Self into the current record. From 5.4 the export
// table states the span of its tags: the reader is given it, and the writer
// returns it.
func Export(a *stream, stated Span) Span {
	if a.Writing() {
		name, recorded := a.Claim(fieldLayout).(core.Name)
		if !recorded {
			name = candidates(a)[0]
		}
		if name == layoutOpaque {
			return opaqueExport(a, stated, "")
		}
		span := head(a)
		tail(a, name)
		return span
	}
	failure := a.TryToEnd(func() {
		span := head(a)
		a.Expect(a.UE5 < versions.UE5ScriptOffsets || span == stated, "tags where the export table has them")
		readTail(a)
	})
	if failure != nil {
		a.Note(fieldLayout, layoutOpaque)
		opaqueExport(a, stated, "expected "+failure.Expected)
	}
	return stated
}

func opaqueExport(a *stream, span Span, reason string) Span {
	number := func(name core.Name, n int64) int64 {
		if n != 0 {
			a.Note(name, core.Int{N: n, Width: 64})
		}
		stored, _ := a.Claim(name).(core.Int)
		return stored.N
	}
	span = Span{number("$TagsStart", span.Start), number("$TagsEnd", span.End)}
	a.Field(core.FieldTail, archive.Opaque(reason))
	return span
}

// head passes an export up to the end of its tags.
func head(a *stream) Span {
	origin := a.Offset()
	if before := beforeTags(a); before != nil {
		before(a)
	}
	span := Span{Start: int64(a.Offset() - origin)}
	const hasOverride = 2
	if a.UE5 >= versions.UE5TagExtensions && a.Int("$Control", archive.Uint8)&hasOverride != 0 {
		a.Field("$Override", archive.Uint8)
	}
	properties(a)
	span.End = int64(a.Offset() - origin)
	return span
}

func tail(a *stream, name core.Name) {
	if name == layoutDefaults {
		classDefaults(a)
		return
	}
	a.Optional("$Guid", archive.GUID)
	switch layout := classLayout(name); {
	case name == layoutUnknown:
		a.Field(core.FieldTail, archive.Opaque(""))
	case layout != nil:
		layout(a)
	default:
		a.Expect(name == layoutPlain, "a known layout, not "+name.String())
	}
}

func readTail(a *stream) {
	class := a.Objects().ClassName(a.Self)
	var first *archive.Failure
	for _, name := range candidates(a) {
		failure := a.TryToEnd(func() { tail(a, name) })
		if failure == nil {
			if name != class {
				a.Note(fieldLayout, name)
			}
			return
		}
		if first == nil && name != layoutPlain {
			first = failure
		}
	}
	reason := "no layout is known for " + class.String()
	if first != nil {
		reason = class.String() + ": expected " + first.Expected
	}
	a.Note(fieldLayout, layoutUnknown)
	a.Optional("$Guid", archive.GUID)
	a.Field(core.FieldTail, archive.Opaque(reason))
}

// candidates returns the layouts that a.Self may have, likeliest first.
func candidates(a *stream) []core.Name {
	const defaultObjectFlag = 0x10
	doc := a.Objects()
	self, class := doc.Object(a.Self), doc.ClassName(a.Self)
	switch {
	case classLayout(class) != nil:
		return append([]core.Name{class}, familyLayouts(a, class)...)
	case self.Fields.Int(core.FieldFlags)&defaultObjectFlag != 0 || a.Writing() && strings.HasPrefix(string(self.Name), "Default__"):
		return []core.Name{layoutDefaults, layoutPlain}
	}
	return familyLayouts(a, class)
}

// classDefaults follows the tags of a class's default object.
func classDefaults(a *stream) {
	if a.Has(versions.SparseClassData) {
		if a.Field("$SparseStruct", archive.Ref) != core.None {
			a.Keep("$SparseData", tagged(""))
		}
	}
}
