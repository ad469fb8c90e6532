package literal

import (
	"encoding/base64"

	"github.com/git-nuif/git-nuif/core"
)

// Parse reads a text that holds one value of the property type t, which may be
// nil. resolve finds the objects that references name.
func Parse(text string, t *core.Type, resolve func(ObjectPath) (core.Ref, error)) (core.Value, error) {
	s := NewScanner(text)
	s.Resolve = resolve
	v := s.Value(t, 0)
	return v, s.end()
}

// Inline is the indentation to give for a value that cannot be a block.
const Inline = -2

// Value reads a value of the property type t, which may be nil. indent is that
// of the current line, under which the members of a block stand.
func (s *Scanner) Value(t *core.Type, indent int) core.Value {
	if !s.enter() {
		return nil
	}
	defer s.leave()
	start := s.Offset()
	switch c := s.Peek(); c {
	case '"':
		return core.String(s.quoted())
	case '\'':
		return s.named(core.Name(s.quoted()), indent)
	case '@':
		s.at++
		return s.Ref()
	case '{':
		return s.structure(labelOf(t), indent)
	case '[':
		items, _ := s.elements(t.Param(0), indent, false)
		return core.NewList(items...)
	case '-', '+':
		return s.number(t)
	}
	if s.Accept(Absent) {
		return nil
	}
	word := s.Word()
	switch {
	case word == "":
		s.Expected("a value")
		return nil
	case isGUID(word):
		id, _ := core.ParseGUID(word)
		return id
	case isDigit(word[0]) || word == "inf" || word == "inff" || word == "infd":
		s.at = start
		return s.number(t)
	}
	return s.afterWord(word, t, indent)
}

func (s *Scanner) afterWord(word string, t *core.Type, indent int) core.Value {
	switch word {
	case "true", "false":
		return core.Bool(word == "true")
	case "null":
		return core.None
	case "nan":
		return s.notANumber()
	case "text":
		return s.localized()
	case "soft":
		return s.softPath()
	case "set":
		return core.NewSet(s.elements(t.Param(0), indent, true))
	case "map":
		return s.pairs(t, indent)
	case "opaque":
		return s.opaque(indent)
	case "payload":
		data, block := s.inlineData()
		if block {
			data = s.dataLines(indent)
		}
		return core.PayloadOf(data)
	}
	return s.named(core.Name(word), indent)
}

func (s *Scanner) named(name core.Name, indent int) core.Value {
	if s.touches('{') {
		return s.structure(name, indent)
	}
	return name
}

// members reads what stands between two brackets, or in a block for "...".
func (s *Scanner) members(open, closing string, indent int, member func(indent int)) {
	s.Expect(open)
	if indent != Inline && s.Accept("...") {
		s.Expect(closing)
		s.Lines(indent, member)
		return
	}
	for s.err == nil && !s.Accept(closing) {
		member(Inline)
		if s.Peek() != closing[0] && !s.Accept(",") {
			s.Expected(`"," or "` + closing + `"`)
		}
	}
}

// FieldName reads a field's name, and its place in a fixed-size array.
func (s *Scanner) FieldName() (name core.Name, index int32) {
	if name = s.Name(); s.touches('(') {
		s.at++
		index = s.Int()
		s.Expect(")")
	}
	return name, index
}

// Field reads "Name: Type = value", in which the type is optional.
func (s *Scanner) Field(indent int) core.Field {
	var f core.Field
	if f.Name, f.Index = s.FieldName(); s.Accept(":") {
		f.Type = s.Type()
	}
	s.Expect("=")
	f.Value = s.Value(f.Type, indent)
	return f
}

func (s *Scanner) structure(label core.Name, indent int) *core.Struct {
	var fields []core.Field
	s.members("{", "}", indent, func(indent int) {
		if f := s.Field(indent); f.Value != nil {
			fields = append(fields, f)
		}
	})
	return core.NewStruct(label, fields...)
}

func (s *Scanner) present(t *core.Type, indent int) core.Value {
	start := s.Offset()
	v := s.Value(t, indent)
	if v == nil {
		s.FailAt(start, "expected a value: only a field can be %s", Absent)
	}
	return v
}

func (s *Scanner) elements(t *core.Type, indent int, removes bool) (items, removed []core.Value) {
	s.members("[", "]", indent, func(indent int) {
		if removes && s.Accept("!") {
			removed = append(removed, s.present(t, indent))
			return
		}
		if indent != Inline && !s.bullet() {
			s.Expected(`"- " and an element`)
		}
		items = append(items, s.present(t, indent))
	})
	return items, removed
}

// bullet reads a "-" that is not the sign of a number.
func (s *Scanner) bullet() bool {
	start := s.Offset()
	if s.Accept("-") && s.Offset() > start+1 {
		return true
	}
	s.Seek(start)
	return false
}

func (s *Scanner) pairs(t *core.Type, indent int) *core.Map {
	var entries []core.Entry
	var removed []core.Value
	s.members("[", "]", indent, func(indent int) {
		if s.Accept("!") {
			removed = append(removed, s.present(t.Param(0), indent))
			return
		}
		key := s.present(t.Param(0), Inline)
		s.Expect("=>")
		entries = append(entries, core.Entry{Key: key, Value: s.present(t.Param(1), indent)})
	})
	return core.NewMap(entries, removed)
}

func (s *Scanner) localized() core.Text {
	if !s.touches('"') {
		return core.Text{Parts: s.structure("", Inline)}
	}
	source := core.Field{Name: "Source", Value: core.String(s.quoted())}
	var parts *core.Struct
	if s.touches('{') {
		parts = s.structure("", Inline)
	}
	return core.Text{Parts: parts.With(source)}
}

func (s *Scanner) softPath() core.SoftPath {
	if !s.Accept("(") {
		return ParseSoftPath(s.Quoted())
	}
	path := core.SoftPath{Package: s.Name()}
	s.Expect(",")
	path.Asset = s.Name()
	s.Expect(",")
	path.Sub = s.Quoted()
	s.Expect(")")
	return path
}

func (s *Scanner) opaque(indent int) *core.Opaque {
	start := s.Offset()
	data, block := s.inlineData()
	var facts *core.Struct
	if s.touches('{') {
		facts = s.structure("", Inline)
	}
	if block {
		data = s.dataLines(indent)
	}
	o := &core.Opaque{Bytes: data, Reason: facts.Text("Reason")}
	if facts.Bool("Indices") {
		if o.Tables = s.Tables; o.Tables == nil {
			s.FailAt(start, "these bytes may hold indices, so they need the tables that they were read with")
		}
	}
	const offsetSize = 8
	for _, anchor := range facts.Items("Anchors") {
		at, ok := anchor.(core.Int)
		if !ok || at.N < 0 || at.N > int64(len(data))-offsetSize {
			s.FailAt(start, "expected each anchor to be the position of %d of the bytes", offsetSize)
		}
		o.Anchors = append(o.Anchors, int(at.N))
	}
	return o
}

func (s *Scanner) inlineData() (data []byte, block bool) {
	start := s.Offset()
	encoded := s.Quoted()
	if encoded == "..." {
		return nil, true
	}
	return s.appendDecoded(nil, encoded, start), false
}

func (s *Scanner) dataLines(indent int) (data []byte) {
	if indent == Inline {
		s.FailAt(s.at, "expected the bytes between the quotes")
	}
	s.Lines(indent, func(int) {
		start := s.Offset()
		data = s.appendDecoded(data, s.RestOfLine(), start)
	})
	return data
}

func (s *Scanner) appendDecoded(data []byte, encoded string, offset int) []byte {
	data, err := base64.StdEncoding.AppendDecode(data, []byte(encoded))
	if err != nil {
		s.FailAt(offset, "expected base64: %v", err)
	}
	return data
}
