package layouts

import (
	"slices"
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
	layoutTags     core.Name = "Tags"     // nothing after the tags
	layoutUnknown  core.Name = "Unknown"  // opaque bytes after the GUID
	layoutOpaque   core.Name = "Opaque"   // opaque from the first byte
)

// Span is where an export's tags start and end, counted from its first byte.
type Span struct{ Start, End int64 }

// Export passes the body of a.Self into the current record. From 5.4 the export
// table states the span of its tags: the reader is given it, and the writer
// returns it.
func Export(a *stream, stated Span) Span {
	class := a.Objects().ClassName(a.Self)
	untagged := untaggedLayout(class)
	if a.Writing() {
		name, recorded := a.Claim(fieldLayout).(core.Name)
		switch {
		case name == layoutOpaque:
			return untaggedExport(a, stated, opaqueTail(""))
		case untagged != nil:
			return untaggedExport(a, stated, untagged)
		case !recorded:
			name = candidates(a, class)[0]
		}
		span := head(a)
		tail(a, name)
		opaqueTail("")(a)
		return span
	}
	failure := a.TryToEnd(func() {
		if untagged != nil {
			untaggedExport(a, stated, untagged)
			return
		}
		span := head(a)
		a.Expect(a.UE5 < versions.UE5ScriptOffsets || span == stated, "tags where the export table has them")
		readTail(a, class)
	})
	if failure != nil {
		a.Note(fieldLayout, layoutOpaque)
		untaggedExport(a, stated, opaqueTail(class.String()+": expected "+failure.Expected))
	}
	return stated
}

// untaggedLayout returns the layout of a class that writes no tags, or nil.
func untaggedLayout(class core.Name) archive.Layout {
	switch {
	case class == "RigVM":
		return sparse(archive.Struct("RigVM", rigProgram), "$Program")
	case class == "RigHierarchy":
		return rigHierarchy
	case class == "RigVMLink":
		return members(archive.String, "$SourcePin", "$TargetPin")
	case strings.HasPrefix(string(class), "Interchange") && strings.HasSuffix(string(class), "Node"):
		return interchangeNode
	}
	return nil
}

func opaqueTail(reason string) archive.Layout {
	return func(a *stream) { a.Field(core.FieldTail, archive.Opaque(reason)) }
}

// untaggedExport keeps what the export table says of the tags, as nothing else tells.
func untaggedExport(a *stream, span Span, body archive.Layout) Span {
	number := func(name core.Name, n int64) int64 {
		if n != 0 {
			a.Note(name, core.Int{N: n, Width: 64})
		}
		stored, _ := a.Claim(name).(core.Int)
		return stored.N
	}
	span = Span{number("$TagsStart", span.Start), number("$TagsEnd", span.End)}
	body(a)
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
	switch name {
	case layoutTags:
	case layoutDefaults:
		classDefaults(a)
	case layoutPlain, layoutUnknown:
		a.Optional("$Guid", archive.GUID)
	default:
		a.Optional("$Guid", archive.GUID)
		if layout := classLayout(name); layout != nil {
			layout(a)
		} else {
			a.Fail("a known layout, not " + name.String())
		}
	}
}

func readTail(a *stream, class core.Name) {
	names := candidates(a, class)
	if names[0] != class && slices.Contains(names[1:], layoutPlain) && names[0] != layoutDefaults {
		// A family's layout that reads no byte proves nothing, and would start to
		// write some if the package gained a custom version.
		if a.TryToEnd(func() { tail(a, layoutPlain) }) == nil {
			a.Note(fieldLayout, layoutPlain)
			return
		}
	}
	var first *archive.LayoutError
	for _, name := range names {
		failure := a.TryToEnd(func() { tail(a, name) })
		if failure == nil {
			if name != class || name != names[0] {
				a.Note(fieldLayout, name)
			}
			return
		}
		if first == nil {
			first = failure
		}
	}
	reason := "no layout is known for " + class.String()
	if names[0] == class {
		reason = class.String() + ": expected " + first.Expected
	}
	for _, name := range names {
		if a.Try(func() { tail(a, name); a.Expect(provesItself(a, name), "") }) == nil {
			a.Note(fieldLayout, name)
			opaqueTail("no layout is known for what " + class.String() + " adds to " + name.String())(a)
			return
		}
	}
	a.Note(fieldLayout, layoutUnknown)
	tail(a, layoutUnknown)
	opaqueTail(reason)(a)
}

// provesItself reports whether the fields just read can only be that layout's,
// though more bytes follow them. Each pin names its own node twice, and a class
// ends with an object of that class.
func provesItself(a *stream, layout core.Name) bool {
	switch layout {
	case "EdGraphNode":
		pins, _ := a.Get(core.FieldPins).(*core.List)
		for _, pin := range pins.Items() {
			if pin, _ := pin.(*core.Struct); pin.Get("Id") != nil && pin.Get("Owner") == nil {
				return true
			}
		}
	case "Class":
		defaults, _ := a.Get("$DefaultObject").(core.Ref)
		return a.Objects().Object(defaults).Fields.Ref(core.FieldClass) == a.Self
	}
	return false
}

var defaultsLayouts = []core.Name{layoutDefaults, layoutPlain, layoutTags}

// candidates returns the layouts that a.Self may have, likeliest first.
func candidates(a *stream, class core.Name) []core.Name {
	const defaultObjectFlag = 0x10
	self := a.Objects().Object(a.Self)
	switch {
	case classLayout(class) != nil:
		return append([]core.Name{class}, familyLayouts(a, class)...)
	case self.Fields.Int(core.FieldFlags)&defaultObjectFlag != 0 || a.Writing() && strings.HasPrefix(string(self.Name), "Default__"):
		return defaultsLayouts
	}
	return familyLayouts(a, class)
}

// classDefaults follows the tags of a class's default object.
func classDefaults(a *stream) {
	if !a.Has(versions.SparseClassData) {
		return
	}
	if kind, _ := a.Field("$SparseStruct", archive.Ref).(core.Ref); kind != core.None {
		a.Trailing("$SparseData", tagged(a.Objects().Object(kind).Name))
	}
}
