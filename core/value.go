package core

import "math"

// Value is one of Bool, Int, Float, GUID, String, Name, Text, Ref, SoftPath,
// *Struct, *List, *Set, *Map, *Opaque and *Payload. Values are immutable and
// shared between Documents. A nil Value means absent.
type Value interface{ value() }

func (Bool) value()     {}
func (Int) value()      {}
func (Float) value()    {}
func (GUID) value()     {}
func (String) value()   {}
func (Name) value()     {}
func (Text) value()     {}
func (Ref) value()      {}
func (SoftPath) value() {}
func (*Struct) value()  {}
func (*List) value()    {}
func (*Set) value()     {}
func (*Map) value()     {}
func (*Opaque) value()  {}
func (*Payload) value() {}

// Bool is a truth value.
type Bool bool

// Int is an integer with its stored width.
type Int struct {
	// N is the number. An unsigned 64-bit number keeps its bits.
	N int64
	// Width is 8, 16, 32 or 64.
	Width    uint8
	Unsigned bool
}

// Int32 returns a signed 32-bit Int.
func Int32(n int32) Int { return Int{N: int64(n), Width: 32} }

// Uint32 returns an unsigned 32-bit Int.
func Uint32(n uint32) Int { return Int{N: int64(n), Width: 32, Unsigned: true} }

// Uint8 returns an unsigned 8-bit Int.
func Uint8(n uint8) Int { return Int{N: int64(n), Width: 8, Unsigned: true} }

// Fits reports whether i's number can be stored in the given width.
func (i Int) Fits(width uint8, unsigned bool) bool {
	if i.N < 0 && i.Unsigned {
		return unsigned && width == 64
	}
	if unsigned {
		return i.N >= 0 && (width == 64 || i.N>>width == 0)
	}
	high := i.N >> (width - 1)
	return high == 0 || high == -1
}

// Float is a floating-point number as its bits, so that every NaN and negative
// zero survives.
type Float struct {
	Bits uint64
	// Width is 32 or 64.
	Width uint8
}

// Float32 returns a single-precision Float.
func Float32(f float32) Float { return Float{Bits: uint64(math.Float32bits(f)), Width: 32} }

// Float64 returns a double-precision Float.
func Float64(f float64) Float { return Float{Bits: math.Float64bits(f), Width: 64} }

// Number returns the number that the bits stand for.
func (f Float) Number() float64 {
	if f.Width == 32 {
		return float64(math.Float32frombits(uint32(f.Bits)))
	}
	return math.Float64frombits(f.Bits)
}

// String is text in UTF-8. A UTF-16 surrogate without its partner is kept as
// its three-byte form (WTF-8), so a String is not always valid UTF-8.
type String string

// Ref is a handle to an object of one Document.
type Ref int32

const (
	// None is the null reference, and the outer of a top-level object.
	None Ref = 0
	// Root is the package itself. Its fields are the package's header.
	Root Ref = 1
)

// SoftPath names an object, often in another package, without loading it. The
// zero SoftPath names nothing.
type SoftPath struct {
	// Package is a long package name, such as /Game/Maps/Hub.
	Package Name
	// Asset is a top-level object of that package.
	Asset Name
	// Sub is the dotted path from the asset to an object inside it.
	Sub string
}

// String returns the path as Unreal writes it: Package.Asset:Sub.
func (p SoftPath) String() string {
	s := p.Package.String()
	if p.Asset != "" {
		s += "." + p.Asset.String()
	}
	if p.Sub != "" {
		s += ":" + p.Sub
	}
	return s
}
