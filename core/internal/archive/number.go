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
	var n uint8
	if As[core.Bool](a, v, "true or false") {
		n = 1
	}
	n = a.U8(n)
	a.Expect(n <= 1, "a byte of 0 or 1")
	return core.Bool(n == 1)
}

// Int8 is a signed byte.
func Int8(a *Archive, v core.Value) core.Value {
	return core.Int{N: int64(int8(a.U8(uint8(a.fitted(v, 8, false))))), Width: 8}
}

// Uint8 is a byte.
func Uint8(a *Archive, v core.Value) core.Value {
	if n := a.U8(uint8(a.fitted(v, 8, true))); n != 0 {
		return core.Uint8(n)
	}
	return zeroUint8
}

// Int16 is a signed 16-bit integer.
func Int16(a *Archive, v core.Value) core.Value {
	return core.Int{N: int64(int16(a.U16(uint16(a.fitted(v, 16, false))))), Width: 16}
}

// Uint16 is an unsigned 16-bit integer.
func Uint16(a *Archive, v core.Value) core.Value {
	return core.Int{N: int64(a.U16(uint16(a.fitted(v, 16, true)))), Width: 16, Unsigned: true}
}

// Int32 is a signed 32-bit integer.
func Int32(a *Archive, v core.Value) core.Value {
	if n := a.U32(uint32(a.fitted(v, 32, false))); n != 0 {
		return core.Int32(int32(n))
	}
	return zeroInt32
}

// Uint32 is an unsigned 32-bit integer.
func Uint32(a *Archive, v core.Value) core.Value {
	if n := a.U32(uint32(a.fitted(v, 32, true))); n != 0 {
		return core.Uint32(n)
	}
	return zeroUint32
}

// Int64 is a signed 64-bit integer.
func Int64(a *Archive, v core.Value) core.Value {
	return core.Int{N: a.I64(a.fitted(v, 64, false)), Width: 64}
}

// Uint64 is an unsigned 64-bit integer.
func Uint64(a *Archive, v core.Value) core.Value {
	return core.Int{N: a.I64(a.fitted(v, 64, true)), Width: 64, Unsigned: true}
}

// Most native fields are zero, and these spare an allocation for each.
var (
	zeroUint8  core.Value = core.Int{Width: 8, Unsigned: true}
	zeroInt32  core.Value = core.Int{Width: 32}
	zeroUint32 core.Value = core.Int{Width: 32, Unsigned: true}
	zeroGUID   core.Value = core.GUID{}
)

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
	return core.Float{Bits: uint64(a.U32(uint32(f.Bits))), Width: 32}
}

// Float64 is a double-precision number.
func Float64(a *Archive, v core.Value) core.Value {
	f := a.float(v)
	if f.Width == 32 {
		f = core.Float64(f.Number())
	}
	return core.Float{Bits: uint64(a.I64(int64(f.Bits))), Width: 64}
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
