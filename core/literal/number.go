package literal

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// numberOf returns the zero of a numeric property type, or nil for any other.
func numberOf(t *core.Type) core.Value {
	switch t.Head() {
	case core.IntProperty:
		return core.Int{Width: 32}
	case core.FloatProperty:
		return core.Float{Width: 32}
	case core.DoubleProperty:
		return core.Float{Width: 64}
	case core.ByteProperty:
		return core.Int{Width: 8, Unsigned: true}
	case "Int8Property":
		return core.Int{Width: 8}
	case "Int16Property":
		return core.Int{Width: 16}
	case "Int64Property":
		return core.Int{Width: 64}
	case "UInt16Property":
		return core.Int{Width: 16, Unsigned: true}
	case "UInt32Property":
		return core.Int{Width: 32, Unsigned: true}
	case "UInt64Property":
		return core.Int{Width: 64, Unsigned: true}
	}
	return nil
}

func appendDigits(b []byte, i core.Int) []byte {
	if i.Unsigned {
		return strconv.AppendUint(b, uint64(i.N), 10)
	}
	return strconv.AppendInt(b, i.N, 10)
}

func appendWidth(b []byte, i core.Int) []byte {
	letter := byte('i')
	if i.Unsigned {
		letter = 'u'
	}
	return strconv.AppendUint(append(b, letter), uint64(i.Width), 10)
}

func (p *Printer) appendInt(b []byte, i core.Int, t *core.Type) []byte {
	b = appendDigits(b, i)
	if p.Brief {
		return b
	}
	implied := numberOf(t)
	if implied == nil {
		implied = core.Int{Width: 32}
	}
	if implied == core.Value(core.Int{Width: i.Width, Unsigned: i.Unsigned}) {
		return b
	}
	return appendWidth(b, i)
}

func impliedFloatWidth(t *core.Type) uint8 {
	if t.Head() == core.FloatProperty {
		return 32
	}
	return 64
}

func (p *Printer) appendFloat(b []byte, f core.Float, t *core.Type) []byte {
	n := f.Number()
	switch size := math.Abs(n); {
	case math.IsNaN(n):
		// Its bits tell its width: a 64-bit NaN never fits in 32.
		return append(strconv.AppendUint(append(b, "nan(0x"...), f.Bits, 16), ')')
	case math.IsInf(n, 1):
		b = append(b, "inf"...)
	case math.IsInf(n, -1):
		b = append(b, "-inf"...)
	case size < 1e6 && n == math.Trunc(n) && f.Bits != 1<<(f.Width-1):
		b = append(strconv.AppendInt(b, int64(n), 10), ".0"...)
	case size != 0 && (size < 1e-5 || size >= 1e16):
		b = strconv.AppendFloat(b, n, 'e', -1, int(f.Width))
	default:
		start := len(b)
		if b = strconv.AppendFloat(b, n, 'f', -1, int(f.Width)); bytes.IndexByte(b[start:], '.') < 0 {
			b = append(b, ".0"...)
		}
	}
	switch _, wantsInt := numberOf(t).(core.Int); {
	case p.Brief || f.Width == impliedFloatWidth(t) && !wantsInt:
		return b
	case f.Width == 32:
		return append(b, 'f')
	}
	return append(b, 'd')
}

// number reads an integer or a float. Without a suffix, t decides its width.
func (s *Scanner) number(t *core.Type) core.Value {
	start, end := s.at, s.at+1
	for end < len(s.text) {
		c := s.text[end]
		if !isWordByte(c) && c != '.' && (c != '-' && c != '+' || s.text[end-1]|0x20 != 'e') {
			break
		}
		end++
	}
	token := s.text[start:end]
	v, problem := parseNumber(token, t)
	if problem != "" {
		s.Expected(problem)
		return nil
	}
	s.at = end
	return v
}

func parseNumber(token string, t *core.Type) (v core.Value, problem string) {
	body := strings.TrimLeft(token, "+-")
	hex := strings.HasPrefix(body, "0x")
	if at := strings.LastIndexAny(token, "iu"); at > 0 && !strings.HasPrefix(body, "inf") {
		width, err := strconv.ParseUint(token[at+1:], 10, 8)
		if err != nil || width != 8 && width != 16 && width != 32 && width != 64 {
			return nil, "a width of 8, 16, 32 or 64"
		}
		return parseInt(token[:at], hex, core.Int{Width: uint8(width), Unsigned: token[at] == 'u'})
	}
	implied := numberOf(t)
	if kind, isInt := implied.(core.Int); isInt && (hex || !strings.ContainsAny(body, "fd")) {
		return parseInt(token, hex, kind)
	}
	if !hex && (implied != nil || strings.ContainsAny(body, ".eEfd")) {
		return parseFloat(token, body, impliedFloatWidth(t))
	}
	for _, kind := range [...]core.Int{{Width: 32}, {Width: 64}, {Width: 64, Unsigned: true}} {
		if v, problem = parseInt(token, hex, kind); problem == "" {
			return v, ""
		}
	}
	return nil, "a number"
}

func parseInt(digits string, hex bool, kind core.Int) (v core.Value, problem string) {
	base := 10
	if hex {
		base = 0
	}
	var err error
	if kind.Unsigned {
		var n uint64
		n, err = strconv.ParseUint(digits, base, int(kind.Width))
		kind.N = int64(n)
	} else {
		kind.N, err = strconv.ParseInt(digits, base, int(kind.Width))
	}
	if err != nil {
		return nil, "a whole number that fits " + string(appendWidth(nil, kind))
	}
	return kind, ""
}

func parseFloat(token, body string, width uint8) (v core.Value, problem string) {
	if last := token[len(token)-1]; last == 'd' {
		token, width = token[:len(token)-1], 64
	} else if last == 'f' && body != "inf" {
		token, width = token[:len(token)-1], 32
	}
	n, err := strconv.ParseFloat(token, int(width))
	switch {
	case err != nil || math.IsNaN(n):
		return nil, "a number that fits a float of " + strconv.Itoa(int(width)) + " bits"
	case width == 32:
		return core.Float32(float32(n)), ""
	}
	return core.Float64(n), ""
}

// notANumber reads the bits that follow "nan".
func (s *Scanner) notANumber() core.Value {
	s.Expect("(")
	start := s.Offset()
	bits, err := strconv.ParseUint(s.Word(), 0, 64)
	f := core.Float{Bits: bits, Width: 64}
	if bits <= math.MaxUint32 {
		f.Width = 32
	}
	if err != nil || !math.IsNaN(f.Number()) {
		s.Seek(start)
		s.Expected("the bits of a NaN, such as 0x7fc00000")
	}
	s.Expect(")")
	return f
}
