package cpp

import (
	"slices"
	"strings"
)

// A token is a word, a number, a quoted literal or a piece of punctuation.
type token struct {
	text string
	line int
	// branch tells which #if block holds the token. Tokens that share it are
	// compiled together or not at all.
	branch int
}

func (t token) isWord() bool { return isWordByte(t.text[0]) && !isDigit(t.text[0]) }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// A lexer splits source into tokens. It drops comments and "#if 0" blocks,
// and sets #define lines aside.
type lexer struct {
	src  string
	pos  int
	line int

	open     []block
	branches int
}

// A block is one arm of an #if.
type block struct {
	branch int
	dead   bool // never compiled
	sure   bool // always compiled, so the arms after it are dead
}

func tokenize(src string) (tokens []token, defines [][]token) {
	// MSVC takes a no-break space, as code pasted from a web page has, for a space.
	l := lexer{src: strings.NewReplacer("\r\n", "\n", "\u00a0", " ").Replace(src), line: 1}
	for {
		t, ok := l.next(false)
		switch {
		case !ok:
			return tokens, defines
		case t.text == "#":
			if words := l.directive(); len(words) > 2 && words[0].text == "define" && !l.dead() {
				defines = append(defines, words[1:])
			}
		case !l.dead():
			tokens = append(tokens, t)
		}
	}
}

func (l *lexer) dead() bool {
	return slices.ContainsFunc(l.open, func(b block) bool { return b.dead })
}

func (l *lexer) branch() int {
	if len(l.open) == 0 {
		return 0
	}
	return l.open[len(l.open)-1].branch
}

// directive reads the rest of a preprocessor line and tracks conditionals.
func (l *lexer) directive() []token {
	var words []token
	for t, ok := l.next(true); ok; t, ok = l.next(true) {
		words = append(words, t)
	}
	if len(words) == 0 {
		return nil
	}
	enter := func(always, never bool) {
		b := block{branch: l.branch(), dead: never, sure: always}
		if !always {
			l.branches++
			b.branch = l.branches
		}
		l.open = append(l.open, b)
	}
	switch name := words[0].text; name {
	case "if", "ifdef", "ifndef":
		enter(len(words) == 2 && words[1].text == "1", len(words) == 2 && words[1].text == "0")
	case "else", "elif", "endif":
		if len(l.open) == 0 {
			break
		}
		last := l.open[len(l.open)-1]
		l.open = l.open[:len(l.open)-1]
		if name != "endif" {
			enter(last.sure || last.dead && name == "else", last.sure)
		}
	}
	return words
}

// next returns the next token, or false at the end of the source or, if
// oneLine is set, of the logical line.
func (l *lexer) next(oneLine bool) (token, bool) {
	for l.pos < len(l.src) {
		rest := l.src[l.pos:]
		switch c := rest[0]; {
		case c == '\n' && oneLine:
			return token{}, false
		case c <= ' ':
			l.take(1)
		case strings.HasPrefix(rest, "\\\n"):
			l.take(2)
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			l.take(len(comment))
		case strings.HasPrefix(rest, "/*"):
			l.take(lengthThrough(rest, 2, "*/"))
		default:
			line := l.line
			return token{text: l.take(tokenLength(rest)), line: line, branch: l.branch()}, true
		}
	}
	return token{}, false
}

func (l *lexer) take(n int) string {
	text := l.src[l.pos : l.pos+n]
	l.pos += n
	l.line += strings.Count(text, "\n")
	return text
}

func lengthThrough(s string, from int, end string) int {
	if i := strings.Index(s[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(s)
}

func tokenLength(s string) int {
	n := 1
	switch c := s[0]; {
	case strings.HasPrefix(s, `R"`) && strings.Contains(s, "("):
		return lengthThrough(s, 2, ")"+s[2:strings.IndexByte(s, '(')]+`"`)
	case c == '"' || c == '\'':
		for n < len(s) && s[n] != c && s[n] != '\n' {
			if s[n] == '\\' {
				n++
			}
			n++
		}
		if n < len(s) && s[n] == c {
			n++
		}
	case isWordByte(c):
		for n < len(s) && (isWordByte(s[n]) || isDigit(c) && s[n] == '\'') {
			n++
		}
	case strings.HasPrefix(s, "::"), strings.HasPrefix(s, "<<"):
		n = 2
	}
	return min(n, len(s))
}

// closing returns the index of the bracket that closes the one at tokens[0],
// or len(tokens) if none does.
func closing(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		switch t.text {
		case "(", "{", "[":
			depth++
		case ")", "}", "]":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(tokens)
}

// arguments splits the bracketed list that tokens starts with at its commas.
func arguments(tokens []token) [][]token {
	if len(tokens) == 0 || tokens[0].text != "(" && tokens[0].text != "{" {
		return nil
	}
	inside := tokens[1:closing(tokens)]
	var args [][]token
	start := 0
	for i := 0; i < len(inside); i++ {
		switch inside[i].text {
		case "(", "{", "[":
			i += closing(inside[i:])
		case ",":
			args = append(args, inside[start:i])
			start = i + 1
		}
	}
	if start < len(inside) {
		args = append(args, inside[start:])
	}
	return args
}

// qualifiedName reads A::B::C from the start of tokens, and says how many
// tokens that took.
func qualifiedName(tokens []token) (parts []string, n int) {
	if len(tokens) > 1 && tokens[0].text == "::" {
		n++
	}
	for n < len(tokens) && tokens[n].isWord() {
		parts = append(parts, tokens[n].text)
		n++
		if n+1 >= len(tokens) || tokens[n].text != "::" {
			break
		}
		n++
	}
	return parts, n
}
