package literal

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/core"
)

// Absent is how a value that is not there is written.
const Absent = "(default)"

const guidDigits = 32

func isDigit(c byte) bool { return c-'0' < 10 }

func isWordByte(c byte) bool {
	return c|0x20-'a' < 26 || isDigit(c) || c == '_' || c == '$' || c == '/'
}

// wordLength returns how much of s is a bare word. "::" joins an enum's name
// and its value, so it may stand inside one.
func wordLength(s string) int {
	n := 0
	for n < len(s) {
		switch {
		case isWordByte(s[n]):
			n++
		case n > 0 && n+2 < len(s) && s[n] == ':' && s[n+1] == ':' && isWordByte(s[n+2]):
			n += 3
		default:
			return n
		}
	}
	return n
}

func isGUID(word string) bool {
	if len(word) != guidDigits {
		return false
	}
	for i := range len(word) {
		if c := word[i]; !isDigit(c) && c|0x20-'a' >= 6 {
			return false
		}
	}
	return true
}

// isReserved reports whether a bare word would be read as something other
// than a name: a value, or the keyword that starts a line of the text form.
func isReserved(word string) bool {
	switch word {
	case "true", "false", "null", "inf", "inff", "infd", "nan", "text", "soft", "set", "map", "opaque", "payload",
		"object", "import", "graph", "node", "in", "out", "variable":
		return true
	}
	return isDigit(word[0]) || isGUID(word)
}

// AppendName appends a name: bare where it can be, otherwise in single quotes.
func AppendName(b []byte, name core.Name) []byte {
	if s := string(name); s != "" && wordLength(s) == len(s) && !isReserved(s) {
		return append(b, s...)
	}
	return appendQuoted(b, string(name), '\'')
}

// AppendString appends a string in double quotes. Whatever could steer a
// terminal, and each byte that is not UTF-8, is escaped as in Go.
func AppendString(b []byte, s string) []byte { return appendQuoted(b, s, '"') }

func appendQuoted(b []byte, s string, quote byte) []byte {
	b = append(b, quote)
	plain := 0
	for at := 0; at < len(s); {
		c := s[at]
		if c >= ' ' && c < 0x7f && c != quote && c != '\\' {
			at++
			continue
		}
		r, width := utf8.DecodeRuneInString(s[at:])
		if width > 1 && strconv.IsPrint(r) {
			at += width
			continue
		}
		b = append(b, s[plain:at]...)
		if c == quote {
			b = append(b, '\\', c)
		} else {
			start := len(b)
			b = strconv.AppendQuote(b, s[at:at+width])
			b = append(b[:start], b[start+1:len(b)-1]...)
		}
		at += width
		plain = at
	}
	return append(append(b, s[plain:]...), quote)
}

// AppendFieldName appends a field's name, and its place in a fixed-size array.
func AppendFieldName(b []byte, name core.Name, index int32) []byte {
	b = AppendName(b, name)
	if index != 0 {
		b = append(strconv.AppendInt(append(b, '('), int64(index), 10), ')')
	}
	return b
}

// ParseSoftPath splits Package.Asset:Sub.
func ParseSoftPath(s string) core.SoftPath {
	top, sub, _ := strings.Cut(s, ":")
	pkg, asset, _ := strings.Cut(top, ".")
	return core.SoftPath{Package: core.Name(pkg), Asset: core.Name(asset), Sub: sub}
}
