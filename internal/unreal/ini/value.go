package ini

import (
	"errors"
	"fmt"
	"strings"
)

// maxDepth is far beyond any real setting, and keeps a hostile one from exhausting the stack.
const maxDepth = 64

// Value is text, or a group in parentheses: a list (a,b) or a struct (Name=a,Other=b).
// Asset registry tags use the same notation.
type Value struct {
	// Name is the field's name when the value is a member of a struct.
	Name    string
	Text    string
	IsGroup bool
	Items   []Value
}

// Field returns the last member with the name, ignoring letter case.
func (v Value) Field(name string) (Value, bool) {
	for i := len(v.Items) - 1; i >= 0; i-- {
		if strings.EqualFold(v.Items[i].Name, name) {
			return v.Items[i], true
		}
	}
	return Value{}, false
}

// covers reports whether v says all that part says. It may have more fields.
func (v Value) covers(part Value) bool {
	if v.IsGroup != part.IsGroup || !strings.EqualFold(v.Text, part.Text) {
		return false
	}
	for i, item := range part.Items {
		mine, ok := v.Field(item.Name)
		if item.Name == "" {
			if len(v.Items) != len(part.Items) {
				return false
			}
			mine, ok = v.Items[i], true
		}
		if !ok || !mine.covers(item) {
			return false
		}
	}
	return true
}

// ParseValue reads a whole value.
func ParseValue(text string) (Value, error) {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "(") && !strings.HasPrefix(text, `"`) {
		return Value{Text: text}, nil
	}
	p := parser{text}
	v, err := p.value(0)
	if err != nil {
		return Value{}, err
	}
	if p.skipSpace(); p.rest != "" && !isComment(p.rest) {
		return Value{}, fmt.Errorf("unexpected %s after the value", p.excerpt())
	}
	return v, nil
}

type parser struct{ rest string }

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t") }

func (p *parser) take(prefix string) (ok bool) {
	p.skipSpace()
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *parser) excerpt() string { return fmt.Sprintf("%.24q", p.rest) }

func (p *parser) value(depth int) (Value, error) {
	switch {
	case depth > maxDepth:
		return Value{}, errors.New("parentheses nest too deeply")
	case p.take("("):
		return p.group(depth)
	case p.take(`"`):
		return p.quoted()
	}
	return p.bare()
}

func (p *parser) group(depth int) (Value, error) {
	group := Value{IsGroup: true}
	for !p.take(")") {
		if p.rest == "" {
			return Value{}, errors.New("a ( is never closed")
		}
		name := p.fieldName()
		item, err := p.value(depth + 1)
		if err != nil {
			return Value{}, err
		}
		item.Name = name
		group.Items = append(group.Items, item)
		if !p.take(",") && p.rest != "" && p.rest[0] != ')' {
			return Value{}, fmt.Errorf("expected , or ) before %s", p.excerpt())
		}
	}
	return group, nil
}

func (p *parser) fieldName() string {
	end := strings.IndexAny(p.rest, `=(),"'`)
	if end < 0 || p.rest[end] != '=' {
		return ""
	}
	name := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end+1:]
	return name
}

func (p *parser) quoted() (Value, error) {
	var text strings.Builder
	for i := 0; i < len(p.rest); i++ {
		c := p.rest[i]
		if c == '"' {
			p.rest = p.rest[i+1:]
			return Value{Text: text.String()}, nil
		}
		if c == '\\' && i+1 < len(p.rest) {
			if k := strings.IndexByte(`\"'nrt`, p.rest[i+1]); k >= 0 {
				c = "\\\"'\n\r\t"[k]
				i++
			}
		}
		text.WriteByte(c)
	}
	return Value{}, errors.New(`a " is never closed`)
}

// bare reads unquoted text, which may hold quotes and parentheses of its own: Class'"/Script/A.B"', INVTEXT("a,b").
func (p *parser) bare() (Value, error) {
	depth, quoted, end := 0, false, 0
scan:
	for ; end < len(p.rest); end++ {
		switch c := p.rest[end]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' && end+1 < len(p.rest) {
				end++
			}
		case c == '(':
			depth++
		case depth > 0 && c == ')':
			depth--
		case depth == 0 && c == '=':
			return Value{}, fmt.Errorf("a comma is missing in %.48q", p.rest[:end+1])
		case depth == 0 && (c == ',' || c == ')'):
			break scan
		}
	}
	if quoted {
		return Value{}, errors.New(`a " is never closed`)
	}
	text := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	return Value{Text: text}, nil
}
