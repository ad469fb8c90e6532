package title

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Pin returns a pin's name.
func Pin(pin *core.Struct) string { return Member(core.Name(typed.PinOf(pin).Name())) }

// PinLabel returns what the editor writes beside a pin.
func PinLabel(pin typed.Pin) string {
	words := []rune(Words(cmp.Or(pin.DisplayName(), Pin(pin.Fields))))
	if len(words) == 0 {
		return ""
	}
	return strings.ToUpper(string(words[:1])) + string(words[1:])
}

// IsOutput reports whether wires leave a pin.
func IsOutput(pin *core.Struct) bool { return typed.PinOf(pin).IsOutput() }

// PinDefault returns the value that an input takes without a wire, as the text
// form spells it, or "" when it has none.
func (t *Titles) PinDefault(fields *core.Struct) string {
	var parts []string
	pin := typed.PinOf(fields)
	if value := pin.Default(); value != "" {
		if strings.Trim(value, "0123456789.-") != "" && value != "true" && value != "false" {
			value = string(literal.AppendString(nil, value))
		}
		parts = append(parts, value)
	}
	if object := pin.DefaultObject(); object != core.None {
		parts = append(parts, t.Value(object))
	}
	if text := pin.DefaultText(); text.Parts != nil {
		if spelled := t.Value(text); spelled != `""` {
			parts = append(parts, spelled)
		}
	}
	return strings.Join(parts, " ")
}

// PinValue returns a pin's value that is neither an object nor a text as the editor shows
// it: short numbers, an enumerator with its enum, and a type's zero for none.
func (t *Titles) PinValue(pin typed.Pin) string {
	value, pinType := pin.Default(), pin.Type()
	switch category := pinType.Category(); {
	case pinType.Container() != typed.Single:
		return cmp.Or(value, "[]")
	case (category == "byte" || category == "enum") && pinType.Object() != core.None:
		return t.named(pinType.Object()) + "::" + cmp.Or(value[strings.LastIndexByte(value, ':')+1:], "0")
	case category == "bool":
		return cmp.Or(strings.ToLower(value), "false")
	case category == "real" || category == "float":
		return cmp.Or(typed.ShortNumbers(value), "0.0")
	case category == "int" || category == "int64" || category == "byte":
		return cmp.Or(value, "0")
	case category == "struct" && value == "":
		return t.named(pinType.Object()) + "()"
	case category == "struct" && value[0] != '(':
		return "(" + typed.ShortNumbers(value) + ")"
	case category == "struct":
		return typed.ShortNumbers(typed.ShortQueries(value))
	}
	return cmp.Or(value, "None")
}

// PinType returns the type of a pin or a variable: float, Actor[],
// class<Pawn>, map<name, int>, const Vector&.
func (t *Titles) PinType(fields *core.Struct) string {
	pinType := typed.PinType{Fields: fields}
	s := t.terminal(pinType)
	switch pinType.Container() {
	case typed.Array:
		s += "[]"
	case typed.Set:
		s = "set<" + s + ">"
	case typed.Map:
		s = "map<" + s + ", " + t.terminal(pinType.Value()) + ">"
	case typed.Single:
	}
	if pinType.IsReference() {
		s += "&"
	}
	if pinType.IsConst() {
		s = "const " + s
	}
	return s
}

// Category returns the category of a pin's type, such as exec or bool. It is in
// lower case, since a package keeps whichever spelling of a name it met first.
func Category(pinType *core.Struct) string { return typed.PinType{Fields: pinType}.Category() }

func (t *Titles) terminal(pinType typed.PinType) string {
	category, sub, object := pinType.Category(), pinType.SubCategory(), t.named(pinType.Object())
	switch {
	case category == "":
		return "none"
	case category == "real" && sub != "":
		return sub
	case object != "" && (category == "object" || category == "struct" || category == "byte" || category == "enum"):
		return object
	case object+sub != "":
		return category + "<" + strings.TrimSpace(sub+" "+object) + ">"
	}
	return category
}
