// Package archive is the two-way stream on which layouts are declared.
//
// A layout is one function that names its fields in stored order. The same
// function reads and writes, and every call returns the value that passed, so
// that later fields can depend on earlier ones:
//
//	a.Field("Category", archive.Name)
//	if a.Int("Container", archive.Uint8) == mapContainer {
//		a.Field("ValueType", terminalType)
//	}
//
// Reading is strict: whatever would not be written back as the same bytes, such
// as a flag that is neither 0 nor 1, is a failure. The first failure sticks and
// makes every later call do nothing, so layouts check no errors.
package archive

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Codec reads or writes one value and returns it. When reading, v is nil. When
// writing, a nil v stands for the zero value.
type Codec func(a *Archive, v core.Value) core.Value

// Layout reads or writes the fields of the current struct or object.
type Layout func(a *Archive)

// LayoutError says what was expected, and at which offset of the stream.
type LayoutError struct {
	Offset   int
	Expected string
}

func (f *LayoutError) Error() string {
	return fmt.Sprintf("expected %s at offset %d", f.Expected, f.Offset)
}

// Archive reads a package's bytes or writes them.
type Archive struct {
	// UE4 and UE5 are the file versions.
	UE4, UE5 int32
	// Self is the object whose body is passing.
	Self core.Ref

	custom  [versions.Subsystems]int32
	data    []byte
	at, end int
	failure *LayoutError
	// retries is what failed attempts may still read, in bytes. Guesses nest, so
	// without a bound a crafted file would take exponential time.
	retries int

	record record
	fields []core.Field // of the records being read
	used   []bool       // of the records being written
	depth  int

	types  typeCache
	memory memory
	source *Source
	sink   *Sink
}

// NewReader returns an archive over the start of a file.
func NewReader(data []byte, source *Source) *Archive {
	a := &Archive{source: source}
	a.Restart(data)
	return a
}

// Restart makes a reader one over more of its file, and forgets a failure.
func (a *Archive) Restart(data []byte) {
	const retriesPerByte, leastRetries = 32, 1 << 20
	a.data, a.at, a.end, a.failure, a.retries = data, 0, len(data), nil, retriesPerByte*len(data)+leastRetries
}

// NewWriter returns an empty archive that takes its indices from sink.
func NewWriter(sink *Sink, v core.Versions) *Archive {
	a := &Archive{sink: sink}
	a.SetVersions(v)
	return a
}

// Reuse makes a new writer write over an earlier one's bytes.
func (a *Archive) Reuse(buffer []byte) { a.data = buffer[:0] }

// MakeRoom doubles a writer's buffer when it is nearly full. Appending would
// grow a large one by only a quarter, and so copy it five times over.
func (a *Archive) MakeRoom() {
	if cap(a.data)-len(a.data) < len(a.data)/8 {
		a.data = slices.Grow(a.data, len(a.data))
	}
}

// SetVersions sets the versions that decide each layout.
func (a *Archive) SetVersions(v core.Versions) {
	a.UE4, a.UE5 = v.UE4, v.UE5
	for s := range versions.Subsystems {
		a.custom[s] = v.CustomNumber(s.ID())
	}
}

// Has reports whether the package was saved with a feature.
func (a *Archive) Has(f versions.Feature) bool { return a.custom[f.Subsystem()] >= f.Since() }

// Writing reports the direction.
func (a *Archive) Writing() bool { return a.sink != nil }

// Bytes returns what has been written.
func (a *Archive) Bytes() []byte { return a.data }

// Offset returns the position: in the file when reading, in Bytes when writing.
func (a *Archive) Offset() int {
	if a.Writing() {
		return len(a.data)
	}
	return a.at
}

// Left returns the number of bytes not yet read in the current region.
func (a *Archive) Left() int { return a.end - a.at }

// Seek makes the bytes from start to end the current region.
func (a *Archive) Seek(start, end int) {
	if start < 0 || start > end || end > len(a.data) {
		a.Fail("an offset inside the file")
	}
	if a.OK() {
		a.at, a.end = start, end
	}
}

// OK reports whether nothing has failed.
func (a *Archive) OK() bool { return a.failure == nil }

// Failure returns the first failure, or nil.
func (a *Archive) Failure() *LayoutError { return a.failure }

// Fail records what was expected at the current position.
func (a *Archive) Fail(expected string) {
	if a.failure == nil {
		a.failure = &LayoutError{a.Offset(), expected}
	}
	a.at = a.end
}

// Expect fails unless ok.
func (a *Archive) Expect(ok bool, expected string) {
	if !ok {
		a.Fail(expected)
	}
}

// Take reads n bytes. It returns nil when they are not there.
func (a *Archive) Take(n int) []byte {
	if n < 0 || n > a.end-a.at {
		a.Fail("more bytes")
		return nil
	}
	a.at += n
	return a.data[a.at-n : a.at : a.at]
}

// Peek returns the next 32-bit number without reading it.
func (a *Archive) Peek() int {
	n := a.I32(0)
	if a.OK() {
		a.at -= 4
	}
	return n
}

// Since returns the bytes that passed from an earlier offset on.
func (a *Archive) Since(offset int) []byte { return a.data[offset:a.Offset()] }

// Raw passes n bytes.
func (a *Archive) Raw(b []byte, n int) []byte {
	if !a.Writing() {
		return a.Take(n)
	}
	a.Expect(len(b) == n, "bytes of another length")
	a.data = append(a.data, b...)
	return b
}

// U8 passes a byte that is no field.
func (a *Archive) U8(n uint8) uint8 {
	if a.Writing() {
		a.data = append(a.data, n)
		return n
	}
	if b := a.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// U16 passes a 16-bit number that is no field.
func (a *Archive) U16(n uint16) uint16 {
	if a.Writing() {
		a.data = binary.LittleEndian.AppendUint16(a.data, n)
		return n
	}
	if b := a.Take(2); b != nil {
		return binary.LittleEndian.Uint16(b)
	}
	return 0
}

// U32 passes a 32-bit number that is no field.
func (a *Archive) U32(n uint32) uint32 {
	if a.Writing() {
		a.data = binary.LittleEndian.AppendUint32(a.data, n)
		return n
	}
	if a.end-a.at < 4 {
		a.Fail("more bytes")
		return 0
	}
	a.at += 4
	return binary.LittleEndian.Uint32(a.data[a.at-4:])
}

// I32 passes a signed 32-bit number that is no field.
func (a *Archive) I32(n int) int { return int(int32(a.U32(uint32(n)))) }

// I64 passes a signed 64-bit number that is no field.
func (a *Archive) I64(n int64) int64 {
	low := a.U32(uint32(n))
	return int64(a.U32(uint32(n>>32)))<<32 | int64(low)
}

// Flag passes a 32-bit truth value that is no field.
func (a *Archive) Flag(b bool) bool {
	n := a.U32(uint32(bit(b)))
	a.Expect(n <= 1, "a flag of 0 or 1")
	return n == 1
}

// Count passes the length of a sequence, which cannot exceed the bytes left.
func (a *Archive) Count(n int) int { return a.Bounded(a.I32(n)) }

// Bounded returns a length that was read elsewhere, or 0 when the bytes left
// cannot hold that many elements.
func (a *Archive) Bounded(n int) int {
	if !a.Writing() && (n < 0 || n > a.Left()) {
		a.Fail("a count that fits the bytes left")
		return 0
	}
	return n
}

// Constant passes a 32-bit number that always has one value.
func (a *Archive) Constant(n int, what string) { a.Expect(a.I32(n) == n, what) }

// Patch32 overwrites a number that was written earlier, such as a size.
func (a *Archive) Patch32(offset, n int) { binary.LittleEndian.PutUint32(a.data[offset:], uint32(n)) }

// Patch64 is Patch32 for a 64-bit number.
func (a *Archive) Patch64(offset int, n int64) {
	binary.LittleEndian.PutUint64(a.data[offset:], uint64(n))
}
