package typed

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// ShortNumbers returns a pin's value with each decimal number in its shortest spelling:
// "(R=1.000000,G=0.500000)" gives "(R=1.0, G=0.5)". What is in quotes stays as it is.
func ShortNumbers(value string) string {
	var b []byte
	for value != "" {
		end := strings.IndexAny(value, `(),="`)
		if end < 0 {
			end = len(value)
		}
		word := strings.TrimSpace(value[:end])
		if number, err := strconv.ParseFloat(word, 64); err == nil && strings.Contains(word, ".") {
			// Adding zero turns a negative zero into zero.
			if word = strconv.FormatFloat(number+0, 'f', -1, 64); !strings.Contains(word, ".") {
				word += ".0"
			}
		}
		if b, value = append(b, word...), value[end:]; value == "" {
			break
		}
		end = 1
		if quoted, err := strconv.QuotedPrefix(value); err == nil {
			end = len(quoted)
		}
		if b = append(b, value[:end]...); value[0] == ',' {
			b = append(b, ' ')
		}
		value = value[end:]
	}
	return string(b)
}

// SameDefault reports whether two values of a pin differ at most in how their numbers are
// spelled, as 0.000000 and 0.0 do. It must not be asked of a string, a name or a text: see [PinType.IsTextual].
func SameDefault(a, b string) bool {
	if a == b {
		return true
	}
	whole := strings.NewReplacer(".0,", ",", ".0)", ")")
	return whole.Replace(ShortNumbers(a)+",") == whole.Replace(ShortNumbers(b)+",")
}

// Respells reports whether a pin has the same numbers as another version of it, in another spelling.
func (p Pin) Respells(other Pin) bool {
	return p.Fields.Label() == LabelPin && p.Default() != other.Default() && !p.Type().IsTextual() && !other.Type().IsTextual() &&
		SameDefault(p.Default(), other.Default())
}

// IsTextual reports whether each letter of a value of the type counts.
func (t PinType) IsTextual() bool {
	category := t.Category()
	return category == "string" || category == "text" || category == "name"
}

// IsZero reports whether a pin's value is the one that its type has by itself.
func IsZero(value string) bool {
	return strings.Trim(value, "0., ") == "" || value == "None" || value == "()" || strings.EqualFold(value, "false")
}

// HasFirstDefault reports whether the pin's value is still the one that it was made with.
func (p Pin) HasFirstDefault() bool {
	value, first := p.Default(), p.FirstDefault()
	switch {
	case p.DefaultObject() != core.None || p.DefaultText().Source() != "":
		return false
	case value == first:
		return true
	case p.Type().IsTextual():
		return first == "" && value == "None" && p.Type().Category() == "name"
	}
	return IsZero(first) && IsZero(value) || SameDefault(value, first)
}

// flag is a bit as the editor's details show it. A usual flag is named only where it is missing.
type flag struct {
	bit         uint64
	set, absent string
}

var variableFlags = []flag{
	{0x10000, "not Instance Editable", "Instance Editable"}, {0x1, "", "not Editable"}, {0x4, "", "not Blueprint Visible"},
	{0x10, "Blueprint Read Only", ""}, {0x1000000000000, "Expose on Spawn", ""}, {0x200000000, "Expose to Cinematics", ""},
	{0x20, "Replicated", ""}, {0x100000000, "RepNotify", ""}, {0x4000, "Config Variable", ""}, {0x2000, "Transient", ""},
	{0x1000000, "SaveGame", ""}, {0x40000000000, "Advanced Display", ""}, {0x20000000, "Deprecated", ""},
	{0x800, "no Default Value", ""}, {0x10000000, "Assignable", ""}, {0x100000000000, "Callable", ""},
}

var functionFlags = []flag{
	{0x4000000, "", ""}, {0x8000000, "", ""}, {0x20000, "", ""}, {0x80000, "Protected", ""}, {0x40000, "Private", ""},
	{0x10000000, "Pure", ""}, {0x40000000, "Const", ""}, {0x2000, "Static", ""}, {0x200, "Exec", ""},
	{0x40, "Replicated", ""}, {0x4000, "Multicast", ""}, {0x200000, "Run on Server", ""}, {0x1000000, "Run on owning Client", ""},
	{0x80, "Reliable", ""}, {0x4, "Authority Only", ""}, {0x8, "Cosmetic", ""},
}

// FlagNames returns the flags of a variable, a function or an event by name, and whether
// the field holds such flags. Bits that have no name are given as a number.
func FlagNames(f core.Field) (string, bool) {
	number, isInt := f.Value.(core.Int)
	flags := functionFlags
	switch {
	case isInt && f.Name == "PropertyFlags":
		flags = variableFlags
	case !isInt || f.Name != "ExtraFlags" && f.Name != "FunctionFlags":
		return "", false
	}
	var names []string
	rest := uint64(number.N) & (1<<number.Width - 1)
	for _, flag := range flags {
		name := flag.absent
		if rest&flag.bit != 0 {
			name = flag.set
		}
		if rest &^= flag.bit; name != "" {
			names = append(names, name)
		}
	}
	if rest != 0 {
		names = append(names, "0x"+strconv.FormatUint(rest, 16))
	}
	return strings.Join(names, ", "), true
}

// QueryDescription returns what a gameplay tag query says in words, or "" for another value.
func QueryDescription(v core.Value) string {
	if query, _ := v.(*core.Struct); query.Label() == "GameplayTagQuery" {
		return strings.TrimSpace(query.Text("UserDescription") + query.Text("AutoDescription"))
	}
	return ""
}

// IsQueryCode reports whether a field of a gameplay tag query is the encoded form of its description.
func IsQueryCode(field core.Name) bool {
	return field == "QueryTokenStream" || field == "TagDictionary"
}

var queryInPin = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\(TokenStreamVersion=\d+,.*?(?:UserDescription="([^"]*)",)?AutoDescription="([^"]+)"\)`)
})

// ShortQueries returns a pin's value with each gameplay tag query as its description.
func ShortQueries(value string) string {
	if !strings.Contains(value, "AutoDescription=") {
		return value
	}
	return strings.ReplaceAll(queryInPin().ReplaceAllString(value, `"$1$2"`), `" `, `"`)
}

// EnumeratorPrefix starts the stored name of each enumerator of a user-defined enum.
const EnumeratorPrefix = "NewEnumerator"

// IsUserEnum reports whether the object is an enum that was made in the editor, or an import of one.
func (o Object) IsUserEnum() bool { return o.Class() == "UserDefinedEnum" }

// DisplayNames returns the names that people gave the enumerators of a user-defined enum, by
// their stored names such as NewEnumerator3.
func (o Object) DisplayNames() map[string]string {
	names := map[string]string{}
	for _, e := range o.Fields.Map("DisplayNameMap").Entries() {
		stored, _ := e.Key.(core.Name)
		text, _ := e.Value.(core.Text)
		names[stored.String()] = text.Source()
	}
	return names
}
