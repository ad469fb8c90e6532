package literal

import (
	"strings"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/core"
)

// holdsProperties reports whether a type's parameters are property types, and
// not the names of a struct, an enum or a module.
func holdsProperties(name core.Name) bool {
	return name == core.ArrayProperty || name == core.SetProperty || name == core.MapProperty || name == core.OptionalProperty
}

// AppendType appends a property's type: ArrayProperty(StructProperty(Vector)).
func AppendType(b []byte, t *core.Type) []byte { return appendType(b, t, true) }

func appendType(b []byte, t *core.Type, property bool) []byte {
	if property && !strings.HasSuffix(string(t.Name), "Property") {
		// Bare, it would be read as a short form.
		b = appendQuoted(b, string(t.Name), '\'')
	} else {
		b = AppendName(b, t.Name)
	}
	if len(t.Params) > 0 {
		b = append(b, '(')
		for i, param := range t.Params {
			b = appendType(separate(b, i), param, property && holdsProperties(t.Name))
		}
		b = append(b, ')')
	}
	start := len(b)
	if t.Native {
		b = append(b, " Native"...)
	}
	if !t.StructID.IsZero() {
		b = t.StructID.Append(append(b, " StructID "...))
	}
	if !t.PropertyID.IsZero() {
		b = t.PropertyID.Append(append(b, " PropertyID "...))
	}
	if t.Extension != "" {
		b = AppendString(append(b, " Extension "...), t.Extension)
	}
	if len(b) > start {
		b[start] = '<'
		b = append(b, '>')
	}
	return b
}

// ParseType reads a text that holds one type.
func ParseType(text string) (*core.Type, error) {
	s := NewScanner(text)
	t := s.Type()
	return t, s.end()
}

// Type reads a property's type, in full or in a short form such as float,
// array(name), enum(EColor) or Vector.
func (s *Scanner) Type() *core.Type {
	start := s.Offset()
	t := s.typeTree(true)
	if s.err != nil {
		return t
	}
	spelled := s.text[start:s.at]
	if shared := s.types[spelled]; shared != nil {
		return shared
	}
	if s.types == nil {
		s.types = map[string]*core.Type{}
	}
	s.types[spelled] = t
	return t
}

func (s *Scanner) typeTree(property bool) *core.Type {
	if !s.enter() {
		return &core.Type{}
	}
	defer s.leave()
	bare := isWordByte(s.Peek()) || s.Peek() >= utf8.RuneSelf
	if !bare && s.Peek() != '\'' {
		s.Expected("a type, such as FloatProperty")
	}
	t := &core.Type{Name: s.Name()}
	if property && bare && !strings.HasSuffix(string(t.Name), "Property") {
		long := longName(t.Name)
		if long == "" {
			return core.NewType(core.StructProperty, t)
		}
		t.Name = long
	}
	if s.touches('(') {
		s.members("(", ")", Inline, func(int) {
			t.Params = append(t.Params, s.typeTree(property && holdsProperties(t.Name)))
		})
	}
	if s.touches('<') {
		s.at++
		s.typeFacts(t)
	}
	return t
}

func (s *Scanner) typeFacts(t *core.Type) {
	for s.err == nil && !s.Accept(">") {
		switch {
		case s.Keyword("Native"):
			t.Native = true
		case s.Keyword("StructID"):
			t.StructID = s.GUID()
		case s.Keyword("PropertyID"):
			t.PropertyID = s.GUID()
		case s.Keyword("Extension"):
			t.Extension = s.Quoted()
		default:
			s.Expected(`Native, StructID, PropertyID, Extension or ">"`)
		}
	}
}

// GUID reads 32 hexadecimal digits.
func (s *Scanner) GUID() core.GUID {
	start := s.Offset()
	id, err := core.ParseGUID(s.Word())
	if err != nil {
		s.Seek(start)
		s.Expected("a GUID of 32 hexadecimal digits")
	}
	return id
}

// longName returns the property type that a short form stands for, or "" for a
// word that names a struct.
func longName(short core.Name) core.Name {
	switch short {
	case "bool", "byte", "int", "int8", "int16", "int64", "float", "double", "name", "text", "object", "enum", "struct",
		"array", "set", "map", "optional":
		return core.Name(strings.ToUpper(string(short[:1]))) + short[1:] + "Property"
	case "uint16", "uint32", "uint64":
		return "UInt" + short[len("uint"):] + "Property"
	case "string":
		return core.StrProperty
	case "soft":
		return core.SoftObjectProperty
	}
	return ""
}
