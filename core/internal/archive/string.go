package archive

import (
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/git-nuif/git-nuif/core"
)

// An engine string is a length that counts the terminator, negative for UTF-16.
// The engine uses UTF-16 exactly when the string is not ASCII. It writes the
// empty string as length 0, and now and then as a lone terminator, which is
// kept here as a string of one NUL.
const loneTerminator = "\x00"

// String is an engine string.
func String(a *Archive, v core.Value) core.Value {
	s := a.String(a.stringOf(v))
	if _, same := v.(core.String); same {
		return v // Making another Value would allocate.
	}
	return core.String(s)
}

// RawString is a length and that many bytes, with no terminator.
func RawString(a *Archive, v core.Value) core.Value { return core.String(a.RawString(a.stringOf(v))) }

// Hex is a hash of a fixed number of bytes, as a String of hexadecimal digits.
func Hex(size int) Codec {
	return func(a *Archive, v core.Value) core.Value {
		b := make([]byte, size)
		if digits := a.stringOf(v); digits != "" {
			var err error
			b, err = hex.DecodeString(digits)
			a.Expect(err == nil, "hexadecimal digits")
		}
		return core.String(hex.EncodeToString(a.Raw(b, size)))
	}
}

func (a *Archive) stringOf(v core.Value) string {
	if name, ok := v.(core.Name); ok {
		return name.String()
	}
	return string(As[core.String](a, v, "a string"))
}

// RawString passes a string without a terminator that is no field.
func (a *Archive) RawString(s string) string { return string(a.Raw([]byte(s), a.Count(len(s)))) }

// String passes an engine string that is no field.
func (a *Archive) String(s string) string {
	if a.Writing() {
		a.data = AppendString(a.data, s)
		return s
	}
	s, regular := a.AnyString()
	a.Expect(regular, "a string as the engine writes it")
	return s
}

// AnyString reads an engine string, and reports whether it would be written
// back as the same bytes.
func (a *Archive) AnyString() (s string, regular bool) {
	n := a.I32(0)
	if n == 0 {
		return "", true
	}
	if n < 0 {
		return a.wideString(-n)
	}
	b := a.Take(n)
	if b == nil || b[n-1] != 0 {
		a.Fail("a string's terminator")
		return "", false
	}
	if n == 1 {
		return loneTerminator, true
	}
	if s = a.memory.newString(b[:n-1]); IsASCII(s) {
		return s, s != loneTerminator
	}
	latin := make([]rune, n-1)
	for i := range latin {
		latin[i] = rune(b[i])
	}
	return string(latin), false
}

func (a *Archive) wideString(units int) (s string, regular bool) {
	b := a.Take(2 * units)
	if b == nil || b[len(b)-2]|b[len(b)-1] != 0 {
		a.Fail("a string's terminator")
		return "", false
	}
	s = DecodeUTF16(b[:len(b)-2])
	return s, len(s) != units-1
}

// DecodeUTF16 converts little-endian UTF-16, keeping lone surrogates.
func DecodeUTF16(b []byte) string {
	var out strings.Builder
	out.Grow(len(b)/2 + len(b)/8)
	// A Blueprint's search data is often tens of kilobytes, so it is written in runs.
	var run [256]byte
	n := 0
	for ; len(b) >= 2; b = b[2:] {
		if n > len(run)-utf8.UTFMax {
			out.Write(run[:n])
			n = 0
		}
		r := rune(binary.LittleEndian.Uint16(b))
		if r < utf8.RuneSelf {
			run[n] = byte(r)
			n++
			continue
		}
		if utf16.IsSurrogate(r) && len(b) >= 4 {
			if pair := utf16.DecodeRune(r, rune(binary.LittleEndian.Uint16(b[2:]))); pair != utf8.RuneError {
				r, b = pair, b[2:]
			}
		}
		if utf16.IsSurrogate(r) {
			n += copy(run[n:], []byte{0xE0 | byte(r>>12), 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
		} else {
			n += utf8.EncodeRune(run[n:], r)
		}
	}
	out.Write(run[:n])
	return out.String()
}

// AppendUTF16 is the inverse of DecodeUTF16.
func AppendUTF16(b []byte, s string) []byte {
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 && len(s) >= 3 && s[0] == 0xED {
			r, size = 0xD000|rune(s[1]&0x3F)<<6|rune(s[2]&0x3F), 3
		}
		if r > 0xFFFF {
			var high rune
			high, r = utf16.EncodeRune(r)
			b = binary.LittleEndian.AppendUint16(b, uint16(high))
		}
		b, s = binary.LittleEndian.AppendUint16(b, uint16(r)), s[size:]
	}
	return b
}

// AppendString appends an engine string.
func AppendString(b []byte, s string) []byte {
	switch {
	case s == "":
		return append(b, 0, 0, 0, 0)
	case s == loneTerminator:
		return append(b, 1, 0, 0, 0, 0)
	case IsASCII(s):
		return append(append(binary.LittleEndian.AppendUint32(b, uint32(len(s)+1)), s...), 0)
	}
	at := len(b)
	b = append(AppendUTF16(append(b, 0, 0, 0, 0), s), 0, 0)
	binary.LittleEndian.PutUint32(b[at:], uint32(-(len(b)-at-4)/2))
	return b
}

// IsASCII reports whether the engine stores s with one byte a character.
func IsASCII(s string) bool {
	var all uint64
	for ; len(s) >= 8; s = s[8:] {
		all |= binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	for i := range len(s) {
		all |= uint64(s[i])
	}
	return all&0x8080808080808080 == 0
}
