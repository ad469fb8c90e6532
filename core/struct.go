package core

import (
	"slices"
	"sync/atomic"
)

// Field is a named value of an object or a struct.
type Field struct {
	Name Name
	// Index is the position in a fixed-size array property, otherwise 0.
	Index int32
	// Type is the full type of a tagged property, and nil for a native field.
	Type  *Type
	Value Value
}

// Struct is a sequence of fields. A nil *Struct is empty, so lookups chain.
type Struct struct {
	label  Name
	fields []Field
	links  atomic.Pointer[links]
}

// NewStruct returns a struct that owns fields. The label is the name of the
// struct's type, or empty where the package does not tell.
func NewStruct(label Name, fields ...Field) *Struct { return &Struct{label: label, fields: fields} }

// Label returns the name of the struct's type, such as Vector or Pin.
func (s *Struct) Label() Name {
	if s == nil {
		return ""
	}
	return s.label
}

// Fields returns the fields in stored order. The caller must not change them.
func (s *Struct) Fields() []Field {
	if s == nil {
		return nil
	}
	return s.fields
}

// Find returns the position of a field in Fields, or -1.
func (s *Struct) Find(name Name, index int32) int {
	fields := s.Fields()
	for i := range fields {
		if fields[i].Name == name && fields[i].Index == index {
			return i
		}
	}
	return -1
}

// Field returns a field. Its Value is nil when it is absent.
func (s *Struct) Field(name Name, index int32) Field {
	if at := s.Find(name, index); at >= 0 {
		return s.fields[at]
	}
	return Field{Name: name, Index: index}
}

// Get returns a field's value, or nil when it is absent.
func (s *Struct) Get(name Name) Value {
	if at := s.Find(name, 0); at >= 0 {
		return s.fields[at].Value
	}
	return nil
}

// With returns a copy in which field replaces its namesake, or is added last.
func (s *Struct) With(field Field) *Struct {
	fields := slices.Clone(s.Fields())
	if at := s.Find(field.Name, field.Index); at >= 0 {
		fields[at] = field
	} else {
		fields = append(fields, field)
	}
	return NewStruct(s.Label(), fields...)
}

// WithValue returns a copy in which a field has another value and keeps its
// type. An absent field is added as a native one.
func (s *Struct) WithValue(name Name, v Value) *Struct {
	field := s.Field(name, 0)
	field.Value = v
	return s.With(field)
}

// Without returns the struct less one field.
func (s *Struct) Without(name Name) *Struct {
	at := s.Find(name, 0)
	if at < 0 {
		return s
	}
	return NewStruct(s.label, slices.Delete(slices.Clone(s.fields), at, at+1)...)
}

// The typed getters give the zero value for a field that is absent or of
// another kind.

// Struct returns a struct field.
func (s *Struct) Struct(name Name) *Struct { v, _ := s.Get(name).(*Struct); return v }

// Ref returns a reference field.
func (s *Struct) Ref(name Name) Ref { v, _ := s.Get(name).(Ref); return v }

// GUID returns a GUID field.
func (s *Struct) GUID(name Name) GUID { v, _ := s.Get(name).(GUID); return v }

// Int returns an integer field's number.
func (s *Struct) Int(name Name) int64 { v, _ := s.Get(name).(Int); return v.N }

// Float returns a floating-point field's number.
func (s *Struct) Float(name Name) float64 { v, _ := s.Get(name).(Float); return v.Number() }

// Bool returns a bool field.
func (s *Struct) Bool(name Name) bool { v, _ := s.Get(name).(Bool); return bool(v) }

// Map returns a map field.
func (s *Struct) Map(name Name) *Map { v, _ := s.Get(name).(*Map); return v }

// Items returns the elements of a list or set field.
func (s *Struct) Items(name Name) []Value {
	switch v := s.Get(name).(type) {
	case *List:
		return v.Items()
	case *Set:
		return v.Items()
	}
	return nil
}

// Len returns the number of elements of a list or set field, without unpacking them.
func (s *Struct) Len(name Name) int {
	if list, isList := s.Get(name).(*List); isList {
		return list.Len()
	}
	return len(s.Items(name))
}

// Text returns what a string, name, text or soft path field says.
func (s *Struct) Text(name Name) string {
	switch v := s.Get(name).(type) {
	case String:
		return string(v)
	case Name:
		return v.String()
	case Text:
		return v.Source()
	case SoftPath:
		return v.String()
	}
	return ""
}
