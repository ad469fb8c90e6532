package literal

import (
	"encoding/base64"
	"encoding/hex"
	"io"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/zeebo/blake3"
)

// Printer appends values to byte slices. The zero Printer is exact, and writes
// a reference as its handle.
type Printer struct {
	// Ref appends a reference other than None, without the "@".
	Ref func(b []byte, ref core.Ref) []byte
	// Brief leaves out types, widths, labels and localization keys, and gives
	// bytes as a size and a hash. What it writes cannot be read back.
	Brief bool

	err error
}

// Brief returns a value on one line, for people. References are the paths of
// their objects in doc.
func Brief(doc *core.Document, v core.Value) string {
	p := Printer{Ref: NewRefs(doc).Append, Brief: true}
	return string(p.Append(nil, v, nil))
}

// Err returns the first failure to read a payload.
func (p *Printer) Err() error { return p.err }

// Append appends a value on one line. What the property type t implies, such
// as a number's width, is left out; t is nil for a native value.
func (p *Printer) Append(b []byte, v core.Value, t *core.Type) []byte {
	switch v := v.(type) {
	case core.Bool:
		return strconv.AppendBool(b, bool(v))
	case core.Int:
		return p.appendInt(b, v, t)
	case core.Float:
		return p.appendFloat(b, v, t)
	case core.GUID:
		return v.Append(b)
	case core.String:
		return AppendString(b, string(v))
	case core.Name:
		if p.Brief {
			v = core.Name(v.String())
		}
		return AppendName(b, v)
	case core.Ref:
		return p.appendRef(b, v)
	case core.SoftPath:
		return p.appendSoftPath(b, v)
	case core.Text:
		return p.appendText(b, v)
	case *core.Struct:
		return p.appendFields(p.appendLabel(b, v, t), v.Fields())
	case *core.List:
		return p.appendItems(append(b, '['), v.Items(), nil, t.Param(0))
	case *core.Set:
		return p.appendItems(append(b, "set["...), v.Items(), v.Removed(), t.Param(0))
	case *core.Map:
		return p.appendMap(b, v, t)
	case *core.Opaque:
		return p.appendOpaque(b, v)
	case *core.Payload:
		return p.appendPayload(b, v)
	}
	return append(b, Absent...)
}

// AppendField appends "Name: Type = value" on one line.
func (p *Printer) AppendField(b []byte, f core.Field) []byte {
	return p.Append(p.appendFieldHead(b, f), f.Value, f.Type)
}

func (p *Printer) appendFieldHead(b []byte, f core.Field) []byte {
	b = AppendFieldName(b, f.Name, f.Index)
	if f.Type != nil && !p.Brief {
		b = AppendType(append(b, ": "...), f.Type)
	}
	return append(b, " = "...)
}

func (p *Printer) appendRef(b []byte, ref core.Ref) []byte {
	switch {
	case ref == core.None:
		return append(b, "null"...)
	case ref == core.Root && p.Ref == nil:
		return append(b, "@."...)
	case p.Ref == nil:
		return appendHandle(append(b, '@'), ref)
	}
	return p.Ref(append(b, '@'), ref)
}

func (p *Printer) appendSoftPath(b []byte, path core.SoftPath) []byte {
	s := path.String()
	switch {
	case p.Brief:
		return AppendString(b, s)
	case ParseSoftPath(s) == path:
		return AppendString(append(b, "soft"...), s)
	}
	b = append(AppendName(append(b, "soft("...), path.Package), ", "...)
	b = append(AppendName(b, path.Asset), ", "...)
	return append(AppendString(b, path.Sub), ')')
}

// noHistory is the History of a text that is not localized.
const noHistory = -1

func (p *Printer) appendText(b []byte, text core.Text) []byte {
	source, hasSource := text.Parts.Get("Source").(core.String)
	if p.Brief {
		switch history := int8(text.Parts.Int("History")); {
		case history == noHistory && source != "":
			return append(AppendString(b, string(source)), " (not localized)"...)
		case history == 0 || history == noHistory:
			return AppendString(b, string(source))
		}
	}
	b = append(b, "text"...)
	rest := text.Parts
	if hasSource {
		b, rest = AppendString(b, string(source)), rest.Without("Source")
	}
	if p.Brief {
		rest = rest.Without("Flags").Without("History")
	}
	if hasSource && len(rest.Fields()) == 0 {
		return b
	}
	return p.appendFields(b, rest.Fields())
}

// labelOf returns the label that a struct of type t has.
func labelOf(t *core.Type) core.Name {
	if t.Head() != core.StructProperty {
		return ""
	}
	return t.Param(0).Head()
}

func (p *Printer) appendLabel(b []byte, s *core.Struct, t *core.Type) []byte {
	if p.Brief || s.Label() == labelOf(t) {
		return b
	}
	return AppendName(b, s.Label())
}

func separate(b []byte, position int) []byte {
	if position > 0 {
		return append(b, ", "...)
	}
	return b
}

func (p *Printer) appendFields(b []byte, fields []core.Field) []byte {
	b = append(b, '{')
	for i := range fields {
		b = p.AppendField(separate(b, i), fields[i])
	}
	return append(b, '}')
}

func (p *Printer) appendItems(b []byte, items, removed []core.Value, element *core.Type) []byte {
	for i, item := range items {
		b = p.Append(separate(b, i), item, element)
	}
	return p.appendRemoved(b, removed, len(items), element)
}

func (p *Printer) appendRemoved(b []byte, removed []core.Value, before int, key *core.Type) []byte {
	for i, item := range removed {
		b = p.Append(append(separate(b, before+i), '!'), item, key)
	}
	return append(b, ']')
}

func (p *Printer) appendMap(b []byte, m *core.Map, t *core.Type) []byte {
	b = append(b, "map["...)
	for i, e := range m.Entries() {
		b = append(p.Append(separate(b, i), e.Key, t.Param(0)), " => "...)
		b = p.Append(b, e.Value, t.Param(1))
	}
	return p.appendRemoved(b, m.Removed(), len(m.Entries()), t.Param(0))
}

// shortHash is how many bytes of a hash stand for content in brief text.
const shortHash = 8

func appendDigest(b []byte, kind string, size int64, hash [32]byte) []byte {
	b = strconv.AppendInt(append(append(b, kind...), '('), size, 10)
	return append(hex.AppendEncode(append(b, " bytes, "...), hash[:shortHash]), ')')
}

func (p *Printer) appendOpaque(b []byte, o *core.Opaque) []byte {
	if p.Brief {
		return appendDigest(b, "opaque", int64(len(o.Bytes)), blake3.Sum256(o.Bytes))
	}
	b = append(base64.StdEncoding.AppendEncode(append(b, `opaque"`...), o.Bytes), '"')
	return p.appendOpaqueFacts(b, o)
}

func (p *Printer) appendOpaqueFacts(b []byte, o *core.Opaque) []byte {
	var facts []core.Field
	if o.Reason != "" {
		facts = append(facts, core.Field{Name: "Reason", Value: core.String(o.Reason)})
	}
	if o.Tables != nil {
		facts = append(facts, core.Field{Name: "Indices", Value: core.Bool(true)})
	}
	if len(o.Anchors) > 0 {
		anchors := make([]core.Value, len(o.Anchors))
		for i, at := range o.Anchors {
			anchors[i] = core.Int32(int32(at))
		}
		facts = append(facts, core.Field{Name: "Anchors", Value: core.NewList(anchors...)})
	}
	if facts == nil {
		return b
	}
	return p.appendFields(b, facts)
}

func (p *Printer) appendPayload(b []byte, payload *core.Payload) []byte {
	if p.Brief {
		hash, err := payload.Hash()
		p.fail(err)
		return appendDigest(b, "payload", payload.Size(), hash)
	}
	data := make([]byte, payload.Size())
	_, err := io.ReadFull(payload.Reader(), data)
	p.fail(err)
	return append(base64.StdEncoding.AppendEncode(append(b, `payload"`...), data), '"')
}

func (p *Printer) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}
