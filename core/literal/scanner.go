package literal

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/core"
)

// SyntaxError is a fault in a text. Line and Column count from 1.
type SyntaxError struct {
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
}

// Scanner reads values and indented lines from a text. It keeps the first
// error, after which it behaves as at the text's end.
type Scanner struct {
	// Resolve finds the object that a reference names. Without it a reference
	// is an error.
	Resolve func(ObjectPath) (core.Ref, error)
	// Tables is given to opaque bytes that may hold indices. Without it they are
	// an error.
	Tables *core.Tables

	text  string
	at    int
	depth int
	types map[string]*core.Type
	err   *SyntaxError
}

// NewScanner returns a Scanner at the start of text.
func NewScanner(text string) *Scanner { return &Scanner{text: text} }

// Err returns the first error, a [*SyntaxError].
func (s *Scanner) Err() error {
	if s.err == nil {
		return nil
	}
	return s.err
}

// Offset returns where the next token starts.
func (s *Scanner) Offset() int {
	// Chats and web pages turn the spaces of a pasted text into these.
	const noBreakSpace = "\u00a0"
	for s.at < len(s.text) {
		switch c := s.text[s.at]; {
		case c == ' ' || c == '\t' || c == '\r':
			s.at++
		case c == noBreakSpace[0] && strings.HasPrefix(s.text[s.at:], noBreakSpace):
			s.at += len(noBreakSpace)
		default:
			return s.at
		}
	}
	return s.at
}

// Seek goes to an earlier or later Offset, unless there has been an error.
func (s *Scanner) Seek(offset int) {
	if s.err == nil {
		s.at = offset
	}
}

// Position returns the line and column of an offset.
func (s *Scanner) Position(offset int) (line, column int) {
	before := s.text[:offset]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

// FailAt records an error at an offset, unless there is one already.
func (s *Scanner) FailAt(offset int, format string, args ...any) {
	if s.err == nil {
		s.err = &SyntaxError{Message: fmt.Sprintf(format, args...)}
		s.err.Line, s.err.Column = s.Position(offset)
	}
	s.at = len(s.text)
}

// Expected records that the next token is not what it should be.
func (s *Scanner) Expected(what string) {
	const shown = 24
	found := "the end of the line"
	if !s.AtLineEnd() {
		rest := s.text[s.at:min(len(s.text), s.at+shown)]
		if end := strings.IndexAny(rest, " \r\n"); end > 0 {
			rest = rest[:end]
		}
		found = strconv.Quote(rest)
	}
	s.FailAt(s.at, "expected %s, found %s", what, found)
}

// Peek returns the first byte of the next token, or a line feed at the end.
func (s *Scanner) Peek() byte {
	if s.Offset() == len(s.text) {
		return '\n'
	}
	return s.text[s.at]
}

// AtLineEnd reports whether nothing but a comment is left on the line.
func (s *Scanner) AtLineEnd() bool { c := s.Peek(); return c == '\n' || c == '#' }

// Accept reads a piece of punctuation if it is next.
func (s *Scanner) Accept(mark string) bool {
	if !strings.HasPrefix(s.text[s.Offset():], mark) {
		return false
	}
	s.at += len(mark)
	return true
}

// Expect reads a piece of punctuation.
func (s *Scanner) Expect(mark string) {
	if !s.Accept(mark) {
		s.Expected(strconv.Quote(mark))
	}
}

// touches reports whether c follows the last token with no space between.
func (s *Scanner) touches(c byte) bool { return s.at < len(s.text) && s.text[s.at] == c }

// Word reads a bare word, or nothing.
func (s *Scanner) Word() string {
	start := s.Offset()
	for {
		s.at += wordLength(s.text[s.at:])
		// A name in any script may be typed bare, though it is printed in quotes.
		r, width := utf8.DecodeRuneInString(s.text[s.at:])
		if r < utf8.RuneSelf || !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) {
			break
		}
		s.at += width
	}
	return s.text[start:s.at]
}

// Keyword reads the given bare word if it is next.
func (s *Scanner) Keyword(word string) bool {
	start := s.Offset()
	if s.Word() == word {
		return true
	}
	s.at = start
	return false
}

// Name reads a bare word, or a name in either kind of quotes.
func (s *Scanner) Name() core.Name {
	if c := s.Peek(); c == '\'' || c == '"' {
		return core.Name(s.quoted())
	}
	word := s.Word()
	if word == "" {
		s.Expected("a name")
	}
	return core.Name(word)
}

// Quoted reads a string in double quotes.
func (s *Scanner) Quoted() string {
	if s.Peek() != '"' {
		s.Expected("a string in double quotes")
		return ""
	}
	return s.quoted()
}

// Int reads a whole number.
func (s *Scanner) Int() int32 {
	start := s.Offset()
	s.Accept("-")
	s.Word()
	n, err := strconv.ParseInt(s.text[start:s.at], 10, 32)
	if err != nil {
		s.Seek(start)
		s.Expected("a whole number")
	}
	return int32(n)
}

func (s *Scanner) quoted() string {
	start, quote := s.at, s.text[s.at]
	var unescaped []byte
	plain := start + 1
	for at := plain; at < len(s.text) && s.text[at] != '\n'; {
		switch c := s.text[at]; {
		case c == quote:
			if s.at = at + 1; unescaped == nil {
				return s.text[plain:at]
			}
			return string(append(unescaped, s.text[plain:at]...))
		case c == '\\':
			r, multibyte, rest, err := strconv.UnquoteChar(s.text[at:], quote)
			if err != nil {
				s.FailAt(at, `expected an escape such as \\, \n or \%c after the backslash`, quote)
				return ""
			}
			if unescaped = append(unescaped, s.text[plain:at]...); multibyte {
				unescaped = utf8.AppendRune(unescaped, r)
			} else {
				unescaped = append(unescaped, byte(r))
			}
			at = len(s.text) - len(rest)
			plain = at
		case c < utf8.RuneSelf:
			at++
		default:
			_, width := utf8.DecodeRuneInString(s.text[at:])
			if width == 1 {
				s.FailAt(at, "expected UTF-8, found the byte 0x%02X: save the text as UTF-8", c)
				return ""
			}
			at += width
		}
	}
	s.FailAt(start, "expected a closing %c on this line", quote)
	return ""
}

// RestOfLine reads all that is left on the line, less the spaces around it.
func (s *Scanner) RestOfLine() string {
	start := s.Offset()
	if n := strings.IndexByte(s.text[start:], '\n'); n >= 0 {
		s.at += n
	} else {
		s.at = len(s.text)
	}
	return strings.TrimRight(s.text[start:s.at], " \t\r")
}

// tabWidth is how many spaces of indentation a tab counts as.
const tabWidth = 8

// nextLine goes from a line's end, or the text's start, to the next token on a
// line of its own, and returns its indentation, or -1 at the end of the text.
func (s *Scanner) nextLine() int {
	for {
		start := s.at
		if !s.AtLineEnd() {
			return utf8.RuneCountInString(s.text[start:s.at]) + (tabWidth-1)*strings.Count(s.text[start:s.at], "\t")
		}
		if s.RestOfLine(); s.at == len(s.text) {
			return -1
		}
		s.at++
	}
}

// top is the indentation under which a text's first lines stand.
const top = -1

// Document reads a whole text whose first line is some words, such as "nuif
// patch", and a version. It calls read at the start of each further line that is
// not indented.
func (s *Scanner) Document(words string, version int32, read func(indent int)) {
	first := fmt.Sprintf(`"%s %d" as the first line`, words, version)
	versioned := false
	s.Seek(0)
	s.Lines(top, func(indent int) {
		if versioned {
			read(indent)
			return
		}
		versioned = true
		start, matches := s.Offset(), true
		for word := range strings.FieldsSeq(words) {
			matches = matches && s.Keyword(word)
		}
		if !matches || !isDigit(s.Peek()) {
			s.Seek(start)
			s.Expected(first)
		}
		at := s.Offset()
		if stated := s.Int(); stated != version {
			s.FailAt(at, "the text has version %d, and this program reads version %d", stated, version)
		}
	})
	if !versioned {
		s.Expected(first)
	}
}

// Lines ends the current line, which has the given indentation, and calls read
// at the start of each line that is indented under it.
func (s *Scanner) Lines(indent int, read func(indent int)) {
	if !s.enter() {
		return
	}
	defer s.leave()
	for first := -1; s.err == nil; {
		if (indent != top || first >= 0) && !s.AtLineEnd() {
			s.Expected("the end of the line")
		}
		end := s.at
		inner := s.nextLine()
		if inner <= indent {
			s.Seek(end)
			return
		}
		if first < 0 {
			first = inner
		} else if inner != first {
			s.FailAt(s.at, "expected an indentation of %d, like the line's siblings, found %d", first, inner)
			return
		}
		read(inner)
	}
}

// Skip passes over the rest of the current line, and the lines under it.
func (s *Scanner) Skip(indent int) {
	for {
		s.RestOfLine()
		end := s.at
		if s.nextLine() <= indent {
			s.Seek(end)
			return
		}
	}
}

func (s *Scanner) enter() bool {
	if s.depth > 2*core.MaxDepth {
		s.FailAt(s.at, "the text nests too deeply")
		return false
	}
	s.depth++
	return true
}

func (s *Scanner) leave() { s.depth-- }

// end checks that the whole text has been read.
func (s *Scanner) end() error {
	if !s.AtLineEnd() || s.nextLine() >= 0 {
		s.Expected("nothing more")
	}
	return s.Err()
}
