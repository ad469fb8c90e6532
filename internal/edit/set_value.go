package edit

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/textform"
)

// value returns the value that the user typed for a slot.
func (s *setter) value(at slot) (core.Value, error) {
	pin, _ := at.holder.(*core.Struct)
	if pin.Label() != typed.LabelPin || s.Value == literal.Absent {
		return s.parse(s.Value, at)
	}
	switch at.path[len(at.path)-1].Name {
	case typed.FieldPinDefault:
		text := unquoted(s.Value)
		return core.String(text), checkPinDefault(title.Category(pin.Struct(typed.FieldPinType)), text)
	case typed.FieldPinText:
		if at.old.Value == nil {
			at.old.Value = core.Text{}
		}
	case typed.FieldPinObject:
		at.old.Value = core.None
	}
	return s.parse(s.Value, at)
}

// defaultField returns the field in which a pin keeps its default.
func defaultField(pin *core.Struct, value string) core.Name {
	switch title.Category(pin.Struct(typed.FieldPinType)) {
	case "text":
		return typed.FieldPinText
	case "object", "class", "interface":
		return typed.FieldPinObject
	}
	if strings.HasPrefix(value, "@") && pin.Get(typed.FieldPinObject) != nil {
		return typed.FieldPinObject
	}
	return typed.FieldPinDefault
}

// checkPinDefault checks the string in which a pin keeps a value of its category.
func checkPinDefault(category, text string) error {
	var err error
	switch category {
	case "exec":
		return errors.New("an execution pin has no value")
	case "bool":
		if text != "true" && text != "false" {
			return errors.New("expected true or false")
		}
	case "int":
		_, err = strconv.ParseInt(text, 10, 32)
	case "int64":
		_, err = strconv.ParseInt(text, 10, 64)
	case "real", "float", "double":
		_, err = strconv.ParseFloat(text, 64)
	}
	if err != nil {
		return fmt.Errorf("expected a number that fits a pin of type %s", category)
	}
	return nil
}

// unquoted returns a string that was typed with or without its quotes, since a
// shell takes one pair away.
func unquoted(text string) string {
	if v, err := literal.Parse(text, nil, nil); err == nil && strings.HasPrefix(text, `"`) {
		s, _ := v.(core.String)
		return string(s)
	}
	return text
}

// parse reads a value of the slot's type, or of the kind of the value that is there.
func (s *setter) parse(text string, at slot) (core.Value, error) {
	like := at.old.Value
	if _, isOpaque := like.(*core.Opaque); like == nil || isOpaque {
		like = zeroOf(at.kind)
	}
	if text == literal.Absent {
		return nil, nil
	}
	if v, ok := spelledPlainly(text, like); ok {
		return v, checkEnum(v, like, at.kind)
	}
	if _, isRef := like.(core.Ref); isRef && text != "null" {
		return s.reference(strings.TrimPrefix(text, "@"))
	}
	v, err := literal.Parse(text, at.kind, s.resolve)
	if syntax, ok := errors.AsType[*literal.SyntaxError](err); ok {
		return nil, errors.New(syntax.Message)
	}
	return conform(v, like, at.kind)
}

// spelledPlainly reads a string, name, text or soft path that is typed as it stands.
func spelledPlainly(text string, like core.Value) (core.Value, bool) {
	if strings.HasPrefix(text, `text"`) || strings.HasPrefix(text, "text{") || strings.HasPrefix(text, `soft"`) || strings.HasPrefix(text, "'") {
		return nil, false
	}
	switch text = unquoted(text); old := like.(type) {
	case core.String:
		return core.String(text), true
	case core.Name:
		return withEnum(core.Name(text), old), text != ""
	case core.SoftPath:
		return literal.ParseSoftPath(text), true
	case core.Text:
		return withSource(old, text), true
	}
	return nil, false
}

// withEnum puts the enum's name before a value that was typed without it.
func withEnum(name, old core.Name) core.Name {
	if enum, _, scoped := strings.Cut(string(old), "::"); scoped && !strings.Contains(string(name), "::") {
		return core.Name(enum) + "::" + name
	}
	return name
}

// checkEnum checks what can be known of an enum's value: that it is an
// identifier, and of the same enum. A package does not list the values.
func checkEnum(v, like core.Value, t *core.Type) error {
	name, isName := v.(core.Name)
	if !isName || t.Head() != core.EnumProperty && t.Head() != core.ByteProperty {
		return nil
	}
	old, _ := like.(core.Name)
	enum, _, scoped := strings.Cut(string(old), "::")
	if literal.NewScanner(string(name)).Word() != string(name) || strings.Trim(string(name), "0123456789") == "" ||
		scoped && !strings.HasPrefix(string(name.Fold()), strings.ToLower(enum)+"::") {
		return fmt.Errorf("expected the name of a value of %s", t.Param(0).Head())
	}
	return nil
}

// withSource gives a text another string. It keeps its localization key, as it
// does in the editor, and one that had none gets a key from its content.
func withSource(old core.Text, source string) core.Text {
	parts := old.Parts
	if parts.Get("Source") == nil {
		parts = core.NewStruct("", core.Field{Name: "Key", Value: core.String(core.DeriveGUID([]byte(source)).String())})
	}
	return core.Text{Parts: parts.WithValue("Source", core.String(source))}
}

// zeroOf returns a value of the kind that a property type has, or nil where the
// type allows several.
func zeroOf(t *core.Type) core.Value {
	switch t.Head() {
	case core.BoolProperty:
		return core.Bool(false)
	case core.StrProperty:
		return core.String("")
	case core.NameProperty:
		return core.Name("")
	case core.EnumProperty:
		return t.Param(0).Head() + "::"
	case core.TextProperty:
		return core.Text{}
	case core.ObjectProperty, core.ClassProperty:
		return core.None
	case core.SoftObjectProperty, core.SoftClassProperty:
		return core.SoftPath{}
	}
	return nil
}

// conform gives a value the widths, labels and types of the one that it
// replaces. Whether the rest fits the type, the encoder tells.
func conform(v, like core.Value, t *core.Type) (core.Value, error) {
	switch old := like.(type) {
	case core.Int:
		n, ok := v.(core.Int)
		if !ok || !n.Fits(old.Width, old.Unsigned) {
			return nil, fmt.Errorf("expected a whole number that fits %d bits", old.Width)
		}
		old.N = n.N
		return old, nil
	case core.Float:
		return conformFloat(v, old.Width)
	case core.Bool:
		if _, ok := v.(core.Bool); !ok {
			return nil, errors.New("expected true or false")
		}
	case *core.Struct:
		return conformStruct(v, old)
	}
	if t == nil || v == nil {
		return v, nil
	}
	typed, err := textform.Typed(core.Field{Name: "the value", Type: t, Value: v})
	return typed.Value, errors.Unwrap(err)
}

func conformFloat(v core.Value, width uint8) (core.Value, error) {
	var number float64
	switch n := v.(type) {
	case core.Int:
		number = float64(n.N)
	case core.Float:
		number = n.Number()
	default:
		return nil, errors.New("expected a number")
	}
	if width == 32 {
		return core.Float32(float32(number)), nil
	}
	return core.Float64(number), nil
}

// conformStruct sets the members that v gives, and keeps the others.
func conformStruct(v core.Value, old *core.Struct) (core.Value, error) {
	given, ok := v.(*core.Struct)
	if !ok {
		return nil, errors.New("expected members in braces, as in {X = 1.0}")
	}
	result := old
	for _, f := range given.Fields() {
		was := old.Field(f.Name, f.Index)
		var err error
		switch text, isString := f.Value.(core.String); {
		case was.Value != nil && f.Type == nil && isString:
			f.Type = was.Type
			if f.Value, ok = spelledPlainly(string(literal.AppendString(nil, string(text))), was.Value); !ok {
				err = errors.New("expected no string")
			}
		case was.Value != nil && f.Type == nil:
			f.Type = was.Type
			f.Value, err = conform(f.Value, was.Value, was.Type)
		case !isNative(old):
			f, err = textform.Typed(f)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		result = result.With(f)
	}
	return result, nil
}
