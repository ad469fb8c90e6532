package search

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// BadPattern is the code for a regular expression that cannot be read.
const BadPattern diag.Code = "search.bad-pattern"

// Syntax is how a pattern is read.
type Syntax uint8

// The syntaxes, as in `git grep`.
const (
	// Basic takes ( ) { } | + and ? for themselves, unless a backslash comes first.
	Basic Syntax = iota
	Extended
	Fixed
)

// Matching says how patterns match.
type Matching struct {
	Syntax                Syntax
	IgnoreCase, WholeWord bool
}

// Pattern matches the lines that any of some patterns does.
type Pattern struct {
	expression *regexp.Regexp
	// needles are texts in lower case, of which each match has one. To look for those
	// first is many times quicker. With none, every line is tried.
	needles [][]byte
	folds   bool
}

// Compile reads patterns.
func Compile(patterns []string, m Matching) (*Pattern, error) {
	var choices []string
	for _, pattern := range patterns {
		switch m.Syntax {
		case Fixed:
			pattern = regexp.QuoteMeta(pattern)
		case Basic:
			pattern = fromBasic(pattern)
		case Extended:
		}
		if _, err := regexp.Compile(pattern); err != nil {
			return nil, diag.New(BadPattern, "%w", err).WithRemedy("add -F to search for the text as it is")
		}
		choices = append(choices, "(?:"+pattern+")")
	}
	source := strings.Join(choices, "|")
	if m.WholeWord {
		source = `(?:^|\W)(?:` + source + `)(?:\W|$)`
	}
	if m.IgnoreCase {
		source = "(?i)" + source
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, diag.New(BadPattern, "%w", err)
	}
	p := &Pattern{expression: regexp.MustCompile(source), folds: strings.Contains(tree.String(), "(?i") || m.IgnoreCase}
	p.needles = p.required(tree)
	return p, nil
}

func fromBasic(pattern string) string {
	const special = "(){}|+?"
	var b strings.Builder
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			if i++; pattern[i] == '<' || pattern[i] == '>' {
				b.WriteString(`\b`)
			} else if strings.IndexByte(special, pattern[i]) >= 0 {
				b.WriteByte(pattern[i])
			} else {
				b.WriteString(pattern[i-1 : i+1])
			}
		case strings.IndexByte(special, c) >= 0 || c == '*' && i == 0:
			b.WriteString(`\` + pattern[i:i+1])
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

// required returns texts of which every match has one, or nil.
func (p *Pattern) required(r *syntax.Regexp) (needles [][]byte) {
	shortest := func(list [][]byte) int {
		if list == nil {
			return 0
		}
		return len(slices.MinFunc(list, func(a, b []byte) int { return len(a) - len(b) }))
	}
	switch r.Op {
	case syntax.OpLiteral:
		text := []byte(string(r.Rune))
		if !p.folds && r.Flags&syntax.FoldCase == 0 {
			return [][]byte{text}
		}
		if p.folds && !slices.ContainsFunc(text, func(c byte) bool { return c >= utf8.RuneSelf }) {
			return [][]byte{appendFolded(nil, text)}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return p.required(r.Sub[0])
	case syntax.OpConcat:
		for _, part := range r.Sub {
			if found := p.required(part); shortest(found) > shortest(needles) {
				needles = found
			}
		}
	case syntax.OpAlternate:
		for _, choice := range r.Sub {
			found := p.required(choice)
			if found == nil {
				return nil
			}
			needles = append(needles, found...)
		}
	}
	return needles
}

// appendFolded appends text with its ASCII capitals in lower case, so that each offset stays.
func appendFolded(b, text []byte) []byte {
	b = append(b, text...)
	for i, c := range b {
		if c-'A' < 26 {
			b[i] = c | 0x20
		}
	}
	return b
}

// lines returns the offsets of the lines that match, in order.
func (p *Pattern) lines(text []byte, b *buffers) (starts []int) {
	haystack, needles := text, p.needles
	if needles == nil {
		needles = [][]byte{nil}
	} else if p.folds {
		b.folded = appendFolded(b.folded[:0], text)
		haystack = b.folded
	}
	for _, needle := range needles {
		for at := 0; at < len(text); {
			found := bytes.Index(haystack[at:], needle)
			if found < 0 {
				break
			}
			start := bytes.LastIndexByte(text[:at+found], '\n') + 1
			line := lineAt(text, start)
			if at = start + len(line) + 1; p.expression.Match(line) {
				starts = append(starts, start)
			}
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func lineAt(text []byte, start int) []byte {
	line, _, _ := bytes.Cut(text[start:], []byte{'\n'})
	return line
}
