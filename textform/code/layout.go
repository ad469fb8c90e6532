package code

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
)

// A line's text carries marks that say where it may be broken. They are control
// characters, which nothing from a package has once it is escaped.
const (
	// openBracket starts a group whose first item goes on a new row, and openPlain one whose first item stays.
	openBracket = '\x01'
	openPlain   = '\x02'
	// gap is a space, or a new row if its group does not fit.
	gap        = '\x03'
	closeGroup = '\x04'
)

const (
	width = 110
	// narrowest is the room that a row has however far it is indented.
	narrowest = 60
	// hang is the indentation, in levels, of the rows that go on from a line.
	hang = 2
	// deepest bounds that indentation, so that the text grows no faster than the graph.
	deepest = 40
)

// Text returns the line in one piece, without its indentation. It is safe to print.
func (l Line) Text() string {
	b := make([]byte, 0, len(l.text))
	for i := range len(l.text) {
		if c := l.text[i]; c == gap {
			b = append(b, ' ')
		} else if c > closeGroup {
			b = append(b, c)
		}
	}
	return string(b)
}

// Rows yields the line, broken where it is too long, with the depth of each row.
func (l Line) Rows(yield func(depth int, text string) bool) {
	if len(l.text) <= width {
		yield(l.Depth, l.Text())
		return
	}
	type group struct {
		broken bool
		depth  int
	}
	widths, open := groupWidths(l.text), []group{{}}
	var row []byte
	depth, stopped := 0, false
	breakRow := func(next int) {
		stopped = stopped || !yield(l.Depth+depth, string(row))
		row, depth = row[:0], next
	}
	for i := 0; i < len(l.text) && !stopped; i++ {
		switch c, inner := l.text[i], open[len(open)-1]; {
		case c == openBracket || c == openPlain:
			const shortGroup = 24
			g := group{widths[i] > shortGroup && len(row)+widths[i] > max(width-2*depth, narrowest), min(depth+hang, deepest)}
			if open = append(open, g); g.broken && c == openBracket {
				breakRow(g.depth)
			}
		case c == closeGroup:
			open = open[:len(open)-1]
		case c == gap && inner.broken:
			breakRow(inner.depth)
		case c == gap:
			row = append(row, ' ')
		default:
			row = append(row, c)
		}
	}
	breakRow(0)
}

// groupWidths returns the width in one piece of the group that starts at each position.
func groupWidths(text string) map[int]int {
	widths := map[int]int{}
	var open []int
	column := 0
	for i := range len(text) {
		switch text[i] {
		case openBracket, openPlain:
			open, widths[i] = append(open, i), column
		case closeGroup:
			start := open[len(open)-1]
			open, widths[start] = open[:len(open)-1], column-widths[start]
		default:
			column++
		}
	}
	return widths
}

// appendSyntax appends text of our own, in which brackets make groups and commas gaps.
// A comma or a space that would stand beside something empty is left out.
func appendSyntax(b []byte, text string) []byte {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '(' || c == '[':
			b = append(b, c, openBracket)
		case c == ')' || c == ']':
			b = append(trimSeparator(b), closeGroup, c)
		case strings.HasPrefix(text[i:], ", "):
			if i++; len(b) > 0 && b[len(b)-1] != openBracket && b[len(b)-1] != gap {
				b = append(b, ',', gap)
			}
		default:
			b = append(b, c)
		}
	}
	return b
}

func trimSeparator(b []byte) []byte { return bytes.TrimSuffix(b, []byte{',', gap}) }

// appendWord appends a name, in quotes unless it is a plain identifier.
func appendWord(b []byte, word string) []byte {
	if strings.ContainsFunc(word, func(r rune) bool { return r != '_' && r != '?' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) || word == "" {
		return literal.AppendName(b, core.Name(word))
	}
	return append(b, word...)
}

// appendBare appends text without quotes, unless it has something to escape.
func appendBare(b []byte, text string) []byte {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return literal.AppendString(b, text)
	}
	return append(b, text...)
}

// appendQuoted appends a string, one of several lines as a row for each.
func appendQuoted(b []byte, text string) []byte {
	if !strings.Contains(text, "\n") {
		return literal.AppendString(b, text)
	}
	b = append(b, openPlain)
	for line := range strings.Lines(text) {
		b = append(literal.AppendString(b, line), gap)
	}
	return append(b[:len(b)-1], closeGroup)
}
