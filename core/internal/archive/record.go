package archive

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// record is the struct or object whose fields are passing.
type record struct {
	start  int          // in Archive.fields when reading, in Archive.used when writing
	fields []core.Field // when writing
	next   int          // where the next field probably is
}

// Struct is a struct with a layout.
func Struct(label core.Name, layout Layout) Codec {
	return func(a *Archive, v core.Value) core.Value { return a.Struct(label, v, func() { layout(a) }) }
}

// Struct passes a struct whose fields the function names. Writing a field that
// it does not name is a failure.
func (a *Archive) Struct(label core.Name, v core.Value, fields func()) *core.Struct {
	if a.depth >= core.MaxDepth {
		a.Fail("less deeply nested data")
	}
	if !a.OK() {
		return nil
	}
	outer := a.record
	a.depth++
	var s *core.Struct
	if a.Writing() {
		s = As[*core.Struct](a, v, "a struct")
		a.writeRecord(s, fields)
	} else {
		a.record = record{start: len(a.fields)}
		fields()
		s = a.memory.newStruct(label, a.fields[a.record.start:])
		a.fields = a.fields[:a.record.start]
	}
	a.depth--
	a.record = outer
	return s
}

func (a *Archive) writeRecord(s *core.Struct, fields func()) {
	start := len(a.used)
	a.record = record{start: start, fields: s.Fields()}
	a.used = append(a.used, make([]bool, len(s.Fields()))...)
	fields()
	if at := slices.Index(a.used[start:], false); at >= 0 {
		a.Fail("no field " + s.Fields()[at].Name.String() + ", for which this layout and version have no place")
	}
	a.used = a.used[:start]
}

// Fields returns the current record's fields: so far, when reading.
func (a *Archive) Fields() []core.Field {
	if a.Writing() {
		return a.record.fields
	}
	return a.fields[a.record.start:]
}

// Get returns an earlier field or tagged property of the current record, or nil.
func (a *Archive) Get(name core.Name) core.Value { return core.NewStruct("", a.Fields()...).Get(name) }

// Put adds a field to the record being read.
func (a *Archive) Put(field core.Field) { a.fields = append(a.fields, field) }

// Retain drops all native fields of the record being read but one.
func (a *Archive) Retain(name core.Name) {
	v := a.Get(name)
	a.fields = a.fields[:a.record.start]
	a.Note(name, v)
}

// Use marks one of Fields as written.
func (a *Archive) Use(i int) { a.used[a.record.start+i] = true }

// Claim returns a native field of the record being written, and marks it as
// written. When reading it returns nil.
func (a *Archive) Claim(name core.Name) core.Value {
	r := &a.record
	for range r.fields {
		if r.next == len(r.fields) {
			r.next = 0
		}
		r.next++
		if f := &r.fields[r.next-1]; f.Name == name && f.Type == nil && f.Index == 0 {
			a.Use(r.next - 1)
			return f.Value
		}
	}
	return nil
}

// Note sets a native field of the record being read. When writing it does nothing.
func (a *Archive) Note(name core.Name, v core.Value) {
	if !a.Writing() && v != nil {
		a.Put(core.Field{Name: name, Value: v})
	}
}

// Field passes a native field, which is absent when it is zero or empty.
func (a *Archive) Field(name core.Name, codec Codec) core.Value {
	v := a.pass(name, codec, nil)
	if !a.Writing() && !isZero(v) {
		a.Put(core.Field{Name: name, Value: v})
	}
	return v
}

// Keep passes a native field that is present even when it is zero.
func (a *Archive) Keep(name core.Name, codec Codec) core.Value {
	v := a.pass(name, codec, nil)
	a.Note(name, v)
	return v
}

// FieldOr passes a native field that is absent when it has its usual value.
func (a *Archive) FieldOr(name core.Name, codec Codec, usual core.Value) core.Value {
	v := a.pass(name, codec, usual)
	if v != usual {
		a.Note(name, v)
	}
	return v
}

func (a *Archive) pass(name core.Name, codec Codec, absent core.Value) core.Value {
	if !a.OK() {
		return nil
	}
	if !a.Writing() {
		return codec(a, nil)
	}
	v := a.Claim(name)
	if v == nil {
		v = absent
	}
	v = codec(a, v)
	a.Blame(name)
	return v
}

// Blame adds the name of the field that was being written to a failure.
func (a *Archive) Blame(name core.Name) {
	if !a.OK() {
		a.sink.Trail = append(a.sink.Trail, name)
	}
}

// Int is Field for an integer on which the layout depends.
func (a *Archive) Int(name core.Name, codec Codec) int64 {
	n, _ := a.Field(name, codec).(core.Int)
	return n.N
}

// Bool is Field for a 32-bit truth value on which the layout depends.
func (a *Archive) Bool(name core.Name) bool { return a.Field(name, Bool) == core.Bool(true) }

// Optional passes a 32-bit flag and, when it is set, a field.
func (a *Archive) Optional(name core.Name, codec Codec) {
	if a.Flag(a.Claim(name) != nil) {
		a.Keep(name, codec)
	}
}

// Trailing passes a field that the data may end before.
func (a *Archive) Trailing(name core.Name, codec Codec) {
	if a.Left() > 0 || a.Claim(name) != nil {
		a.Keep(name, codec)
	}
}

func isZero(v core.Value) bool {
	switch v := v.(type) {
	case nil:
		return true
	case core.Bool:
		return !bool(v)
	case core.Int:
		return v.N == 0
	case core.Float:
		return v.Bits == 0
	case core.GUID:
		return v.IsZero()
	case core.String:
		return v == ""
	case core.Name:
		return v == NoName
	case core.Ref:
		return v == core.None
	case core.SoftPath:
		return v == core.SoftPath{}
	case core.Text:
		return len(v.Parts.Fields()) == 1 && v.Parts.Int("History") == NoHistory
	case *core.Struct:
		return len(v.Fields()) == 0
	case *core.List:
		return v.Len() == 0
	case *core.Map:
		return len(v.Entries())+len(v.Removed()) == 0
	case *core.Payload:
		return v.Size() == 0
	}
	return false
}

// NoHistory is the history of the empty text.
const NoHistory = -1

// As returns the value to write, which must be of the given kind. Absent gives
// the zero value.
func As[T core.Value](a *Archive, v core.Value, expected string) T {
	typed, ok := v.(T)
	a.Expect(ok || v == nil, expected)
	return typed
}
