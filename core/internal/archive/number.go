package archive

import (
	"fmt"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Bool is a truth value of 32 bits.
func Bool(a *Archive, v core.Value) core.Value {
	return core.Bool(a.Flag(bool(As[core.Bool](a, v, "true or false"))))
}

// Bool8 is a truth value of one byte.
func Bool8(a *Archive, v core.Value) core.Value {
	n := a.U8(bit(bool(As[core.Bool](a, v, "true or false"))))
	a.Expect(n <= 1, "a byte of 0 or 1")
	return core.Bool(n == 1)
}

// Int8 is a signed byte.
func Int8(a *Archive, v core.Value) core.Value {
	return a.integer(int64(int8(a.U8(uint8(a.fitted(v, 8, false))))), 8, false)
}

// Uint8 is a byte.
func Uint8(a *Archive, v core.Value) core.Value {
	return a.integer(int64(a.U8(uint8(a.fitted(v, 8, true)))), 8, true)
}

// Int16 is a signed 16-bit integer.
func Int16(a *Archive, v core.Value) core.Value {
	return a.integer(int64(int16(a.U16(uint16(a.fitted(v, 16, false))))), 16, false)
}

// Uint16 is an unsigned 16-bit integer.
func Uint16(a *Archive, v core.Value) core.Value {
	return a.integer(int64(a.U16(uint16(a.fitted(v, 16, true)))), 16, true)
}

// Int32 is a signed 32-bit integer.
func Int32(a *Archive, v core.Value) core.Value {
	return a.integer(int64(int32(a.U32(uint32(a.fitted(v, 32, false))))), 32, false)
}

// Uint32 is an unsigned 32-bit integer.
func Uint32(a *Archive, v core.Value) core.Value {
	return a.integer(int64(a.U32(uint32(a.fitted(v, 32, true)))), 32, true)
}

// Int64 is a signed 64-bit integer.
func Int64(a *Archive, v core.Value) core.Value {
	return a.integer(a.I64(a.fitted(v, 64, false)), 64, false)
}

// Uint64 is an unsigned 64-bit integer.
func Uint64(a *Archive, v core.Value) core.Value {
	return a.integer(a.I64(a.fitted(v, 64, true)), 64, true)
}

func (a *Archive) integer(n int64, width uint8, unsigned bool) core.Value {
	return shared(a, core.Int{N: n, Width: width, Unsigned: unsigned}, uint64(n)<<8+uint64(width)+uint64(bit(unsigned)))
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

var zeroGUID core.Value = core.GUID{}

func (a *Archive) fitted(v core.Value, width uint8, unsigned bool) int64 {
	if v == nil {
		return 0
	}
	n := As[core.Int](a, v, "a whole number")
	if !n.Fits(width, unsigned) {
		a.Fail(fmt.Sprintf("a number that fits %d bits, not %d", width, n.N))
	}
	return n.N
}

// Float32 is a single-precision number.
func Float32(a *Archive, v core.Value) core.Value {
	f := a.float(v)
	if f.Width == 64 {
		f = core.Float32(float32(f.Number()))
	}
	bits := uint64(a.U32(uint32(f.Bits)))
	return shared(a, core.Float{Bits: bits, Width: 32}, bits+2)
}

// Float64 is a double-precision number.
func Float64(a *Archive, v core.Value) core.Value {
	f := a.float(v)
	if f.Width == 32 {
		f = core.Float64(f.Number())
	}
	bits := uint64(a.I64(int64(f.Bits)))
	return shared(a, core.Float{Bits: bits, Width: 64}, bits>>32^bits+3)
}

// Real is a coordinate: single precision before 5.0, and double since.
func Real(a *Archive, v core.Value) core.Value {
	if a.UE5 >= versions.UE5LargeWorld {
		return Float64(a, v)
	}
	return Float32(a, v)
}

func (a *Archive) float(v core.Value) core.Float {
	if n, ok := v.(core.Int); ok {
		return core.Float64(float64(n.N))
	}
	return As[core.Float](a, v, "a number")
}

// GUID is four 32-bit words.
func GUID(a *Archive, v core.Value) core.Value {
	if id := a.GUID(As[core.GUID](a, v, "a GUID")); !id.IsZero() {
		return id
	}
	return zeroGUID
}

// GUID passes a GUID that is no field.
func (a *Archive) GUID(id core.GUID) core.GUID {
	for i := range id {
		id[i] = a.U32(id[i])
	}
	return id
}
