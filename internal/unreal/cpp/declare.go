package cpp

import (
	"slices"
	"strings"
)

// A symbol is a named constant: a GUID, an integer, an enumerator or a macro.
type symbol struct {
	expression // empty for an enumerator that counts on from previous
	name       []string
	// alias is an enumerator's name without its enum's.
	alias    []string
	previous *symbol
	// conditional is set for an enumerator that the preprocessor may drop.
	conditional bool
}

// An expression is source text with the place in which its names are looked up.
type expression struct {
	tokens []token
	scope  []string
	file   string
}

// A call is one registration's constructor call.
type call struct {
	line int
	args []expression
}

// A unit is what one source file declares.
type unit struct {
	file    string
	symbols []*symbol
	calls   []call
}

func isRegistration(word string) bool {
	return word == "FCustomVersionRegistration" || word == "FDevVersionRegistration"
}

func isConstantType(word string) bool {
	switch word {
	case "FGuid", "auto", "int", "int32", "uint32", "uint8", "int16", "uint16", "int64", "int32_t", "uint32_t":
		return true
	}
	return false
}

func parse(file, src string) *unit {
	tokens, defines := tokenize(src)
	u := &unit{file: file}
	for _, d := range defines {
		u.symbols = append(u.symbols, &symbol{name: []string{d[0].text}, expression: expression{tokens: d[1:], file: file}})
	}
	u.block(tokens, nil, 0)
	return u
}

// maxNesting bounds recursion on sources and definitions that never end.
const maxNesting = 64

// block collects the declarations in tokens, and in the blocks among them.
func (u *unit) block(tokens []token, scope []string, depth int) {
	if depth > maxNesting {
		return
	}
	for i := 0; i < len(tokens); i++ {
		word, rest := tokens[i].text, tokens[i+1:]
		switch {
		case word == "enum" || word == "namespace" || word == "struct" || word == "class":
			name, open := head(rest)
			if open < 0 {
				continue
			}
			inner := slices.Concat(scope, name)
			end := open + closing(rest[open:])
			if word == "enum" {
				u.enumerators(rest[open:], scope, inner)
			} else {
				u.block(rest[open+1:end], inner, depth+1)
			}
			i += end + 1
		case isRegistration(word):
			u.registration(tokens[i].line, rest, scope)
		case isConstantType(word):
			u.constant(rest, scope)
		}
	}
}

// head reads what lies between a keyword such as struct and its brace. open is
// negative if no body follows.
func head(tokens []token) (name []string, open int) {
	inherits := false
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.text == "{":
			return name, i
		case t.text == ";" || t.text == ")" || t.text == "=" || !inherits && (t.text == ">" || t.text == ","):
			return nil, -1
		case t.text == ":":
			inherits = true
		case t.text == "(":
			i += closing(tokens[i:])
		case !inherits && t.isWord() && t.text != "final" && t.text != "class":
			// The last name wins, since an export macro may come before it.
			var n int
			name, n = qualifiedName(tokens[i:])
			i += n - 1
		}
	}
	return nil, -1
}

func (u *unit) enumerators(body []token, outer, inner []string) {
	var previous *symbol
	for _, item := range arguments(body) {
		if len(item) == 0 {
			continue
		}
		s := &symbol{
			name:        slices.Concat(inner, []string{item[0].text}),
			alias:       slices.Concat(outer, []string{item[0].text}),
			expression:  expression{scope: inner, file: u.file},
			previous:    previous,
			conditional: item[0].branch != body[0].branch,
		}
		rest := withoutMarkup(item[1:])
		if len(rest) > 1 && rest[0].text == "=" {
			s.tokens = rest[1:]
		} else if len(rest) > 0 {
			// A macro that lists enumerators: there is no counting past it.
			s.conditional = true
		}
		u.symbols = append(u.symbols, s)
		previous = s
	}
}

// withoutMarkup drops the annotations that an enumerator may carry.
func withoutMarkup(tokens []token) []token {
	var kept []token
	for i := 0; i < len(tokens); i++ {
		switch text := tokens[i].text; {
		case text == "UMETA" || strings.HasPrefix(text, "UE_DEPRECATED"):
			i += 1 + closing(tokens[i+1:])
		case text == "[":
			i += closing(tokens[i:])
		default:
			kept = append(kept, tokens[i])
		}
	}
	return kept
}

// constant reads "Name = value;", "Name(values);" or "Name{values};".
func (u *unit) constant(tokens []token, scope []string) {
	if len(tokens) > 0 && tokens[0].text == "const" {
		tokens = tokens[1:]
	}
	name, n := qualifiedName(tokens)
	value := tokens[n:]
	end := slices.IndexFunc(value, func(t token) bool { return t.text == ";" })
	if len(name) == 0 || end < 2 {
		return
	}
	switch value = value[:end]; {
	case value[0].text == "=":
		value = value[1:]
	case len(arguments(value)) == 0 || closing(value) != len(value)-1:
		return
	}
	name = slices.Concat(scope, name)
	u.symbols = append(u.symbols, &symbol{name: name, expression: expression{value, name[:len(name)-1], u.file}})
}

// registration reads the constructor call that follows a registration's type.
func (u *unit) registration(line int, tokens []token, scope []string) {
	if len(tokens) > 0 && (tokens[0].text == ">" || tokens[0].text == "const") {
		tokens = tokens[1:]
	}
	name, n := qualifiedName(tokens)
	if tokens = tokens[n:]; len(tokens) > 0 && tokens[0].text == "=" {
		tokens = tokens[1:]
	}
	if len(name) > 1 {
		scope = slices.Concat(scope, name[:len(name)-1])
	}
	c := call{line: line}
	for _, arg := range arguments(tokens) {
		c.args = append(c.args, expression{arg, scope, u.file})
	}
	if len(c.args) >= 3 {
		u.calls = append(u.calls, c)
	}
}
