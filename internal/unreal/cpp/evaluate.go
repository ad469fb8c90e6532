package cpp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// lookup finds what a name means: in the innermost scope that has it, else
// anywhere, as after "using namespace".
func (s *sources) lookup(name []string, from expression) (*symbol, error) {
	candidates := s.symbols(name[len(name)-1])
	for n := len(from.scope); n >= -1; n-- {
		matches := func(declared []string) bool {
			if n < 0 {
				return len(declared) > len(name) && slices.Equal(declared[len(declared)-len(name):], name)
			}
			return slices.Equal(declared, slices.Concat(from.scope[:n], name))
		}
		var found []*symbol
		for _, c := range candidates {
			if matches(c.name) || matches(c.alias) {
				found = append(found, c)
			}
		}
		switch found = nearest(found, from.file); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return nil, fmt.Errorf("%s has several definitions", strings.Join(name, "::"))
		}
	}
	return nil, fmt.Errorf("%s is not defined in these sources", strings.Join(name, "::"))
}

// nearest keeps the symbols whose files share most of their path with file,
// which tells two copies of one plugin apart.
func nearest(symbols []*symbol, file string) []*symbol {
	var kept []*symbol
	best := 0
	want := strings.Split(file, "/")
	for _, s := range symbols {
		got, shared := strings.Split(s.file, "/"), 0
		for shared < min(len(got), len(want)) && got[shared] == want[shared] {
			shared++
		}
		if shared > best {
			kept, best = nil, shared
		}
		if shared == best {
			kept = append(kept, s)
		}
	}
	return kept
}

var errCircular = errors.New("its definition is circular")

// integer computes a sum of numbers and constants, with any casts among them.
func (s *sources) integer(e expression, depth int) (sum int64, err error) {
	if depth > maxNesting {
		return 0, errCircular
	}
	sign, wantTerm := int64(1), true
	for rest := withoutCasts(e.tokens); len(rest) > 0; {
		var term int64
		n := 1
		switch t := rest[0]; {
		case t.text == "+" || t.text == "-":
			if t.text == "-" {
				sign = -sign
			}
			rest, wantTerm = rest[1:], true
			continue
		case !wantTerm:
			return 0, fmt.Errorf("cannot compute %s", e)
		case len(arguments(rest)) == 1:
			n = min(closing(rest)+1, len(rest))
			term, err = s.integer(expression{arguments(rest)[0], e.scope, e.file}, depth+1)
		case isDigit(t.text[0]):
			term, err = strconv.ParseInt(strings.ReplaceAll(strings.TrimRight(t.text, "uUlL"), "'", ""), 0, 64)
		default:
			var name []string
			if name, n = qualifiedName(rest); len(name) == 0 {
				return 0, fmt.Errorf("cannot compute %s", e)
			}
			term, err = s.named(name, e, depth)
		}
		if err != nil {
			return 0, err
		}
		sum += sign * term
		sign, wantTerm, rest = 1, false, rest[n:]
	}
	if wantTerm {
		return 0, fmt.Errorf("cannot compute %s", e)
	}
	return sum, nil
}

// withoutCasts drops static_cast<T>, (int32) and the int32 of int32(x).
func withoutCasts(tokens []token) []token {
	var kept []token
	for i := 0; i < len(tokens); i++ {
		switch t, rest := tokens[i], tokens[i+1:]; {
		case t.text == "static_cast":
			i += 1 + slices.IndexFunc(rest, func(t token) bool { return t.text == ">" })
		case t.text == "(" && len(rest) > 1 && isConstantType(rest[0].text) && rest[1].text == ")":
			i += 2
		case !isConstantType(t.text):
			kept = append(kept, t)
		}
	}
	return kept
}

func (s *sources) named(name []string, from expression, depth int) (int64, error) {
	sym, err := s.lookup(name, from)
	if err != nil {
		return 0, err
	}
	for steps := int64(0); ; steps++ {
		switch {
		case sym.conditional:
			return 0, fmt.Errorf("%s depends on the preprocessor", strings.Join(name, "::"))
		case len(sym.tokens) > 0:
			value, err := s.integer(sym.expression, depth+1)
			return value + steps, err
		case sym.previous == nil:
			return steps, nil
		}
		sym = sym.previous
	}
}

// guid computes an FGuid from four words, a string, or another's name.
func (s *sources) guid(e expression, depth int) (words [4]uint32, err error) {
	if depth > maxNesting {
		return words, errCircular
	}
	tokens := e.tokens
	if len(tokens) > 0 && tokens[0].text == "FGuid" {
		tokens = tokens[1:]
	}
	if name, n := qualifiedName(tokens); len(name) > 0 && n == len(tokens) {
		sym, err := s.lookup(name, e)
		if err != nil {
			return words, err
		}
		return s.guid(sym.expression, depth+1)
	}
	args := arguments(tokens)
	digits := strings.Trim(strings.ReplaceAll(literal(tokens), "-", ""), "{}")
	switch {
	case len(args) == len(words):
		for i, arg := range args {
			word, err := s.integer(expression{arg, e.scope, e.file}, depth+1)
			if err != nil {
				return words, err
			}
			words[i] = uint32(word)
		}
		return words, nil
	case len(digits) == 32:
		for i := range words {
			word, err := strconv.ParseUint(digits[8*i:8*i+8], 16, 32)
			if err != nil {
				return words, fmt.Errorf("%q is not a GUID", digits)
			}
			words[i] = uint32(word)
		}
		return words, nil
	case len(args) == 1:
		return s.guid(expression{args[0], e.scope, e.file}, depth+1)
	}
	return words, fmt.Errorf("cannot compute the GUID %s", e)
}

// literal returns the first string literal among tokens.
func literal(tokens []token) string {
	for _, t := range tokens {
		if t.text[0] == '"' {
			return strings.Trim(t.text, `"`)
		}
	}
	return ""
}

func (e expression) String() string {
	var b strings.Builder
	for _, t := range e.tokens {
		b.WriteString(t.text)
	}
	return b.String()
}
