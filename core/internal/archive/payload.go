package archive

import (
	"bytes"
	"encoding/binary"

	"github.com/git-nuif/git-nuif/core"
)

// PayloadSize returns the size of the payload that a field will write, and 0
// when reading.
func (a *Archive) PayloadSize(name core.Name) int64 {
	if payload, ok := a.Claim(name).(*core.Payload); ok {
		return payload.Size()
	}
	return 0
}

// Payload is a count of bytes and that much content, such as an image.
func Payload(a *Archive, v core.Value) core.Value {
	var size int
	if payload := As[*core.Payload](a, v, "a payload"); payload != nil {
		size = int(payload.Size())
	}
	return a.PayloadOf(v, a.Count(size))
}

// PayloadOf passes size bytes of content that holds no table index.
func (a *Archive) PayloadOf(v core.Value, size int) core.Value {
	if !a.Writing() {
		return core.PayloadOf(a.Take(size))
	}
	if payload := As[*core.Payload](a, v, "a payload"); payload != nil {
		buffer := bytes.NewBuffer(a.data)
		if _, err := payload.WriteTo(buffer); err != nil {
			a.Fail("a payload that can be read (" + err.Error() + ")")
		}
		a.data = buffer.Bytes()
	}
	return v
}

// OffsetOfNext passes the 64-bit file offset of the bytes that follow it, as an
// inline bulk data header ends with.
func (a *Archive) OffsetOfNext() {
	next := int64(a.Offset() + 8)
	if a.Writing() {
		a.sink.BodyOffsets = append(a.sink.BodyOffsets, a.Offset())
	}
	a.Expect(a.I64(next) == next, "the offset of inline bulk data")
}

// Bulk passes the 64-bit offset of size bytes that lie after the exports. The
// offset counts from the start of the file if absolute, and otherwise from the
// start of the bulk data.
//
// The bytes become the field Data when the exports claim all the bulk data, one
// after another. Otherwise it stays in one piece, and the fields are Offset and Size.
func (a *Archive) Bulk(size int64, absolute bool) {
	if a.Writing() {
		a.writeBulk(absolute)
		return
	}
	s := a.source
	start := a.I64(0)
	if !absolute {
		start += s.BulkStart
	}
	a.Expect(size == 0 || size > 0 && start >= s.BulkStart && start <= s.BulkEnd && size <= s.BulkEnd-start, "bulk data inside the file")
	if start != s.BulkNext || s.BulkNext == 0 {
		a.Note("Offset", core.Int{N: start - s.BulkStart, Width: 64})
		if size > 0 {
			a.Note("Size", core.Int{N: size, Width: 64})
			s.BulkNext = 0
		}
	} else if size > 0 {
		a.Note("Data", core.NewPayload(s.File, start, size))
		s.BulkNext += size
	}
}

// BulkSize returns the size that Bulk will write, and 0 when reading.
func (a *Archive) BulkSize() int64 {
	size, _ := a.Claim("Size").(core.Int)
	return size.N + a.PayloadSize("Data")
}

func (a *Archive) writeBulk(absolute bool) {
	s := a.sink
	if absolute {
		s.BulkOffsets = append(s.BulkOffsets, a.Offset())
	}
	if offset, ok := a.Claim("Offset").(core.Int); ok {
		a.I64(offset.N)
		return
	}
	a.I64(s.BulkSize)
	if payload := As[*core.Payload](a, a.Claim("Data"), "a payload"); payload != nil {
		s.Bulk, s.BulkSize = append(s.Bulk, payload), s.BulkSize+payload.Size()
	}
}

// CompressedBulk is Bulk for a compressed buffer, whose size only its own header
// tells. Its offset is absolute, or -1 when there is none.
func (a *Archive) CompressedBulk() {
	const none = -1
	if a.Writing() && a.Claim("Unstored") != nil {
		a.I64(none)
		return
	}
	var size int64
	if !a.Writing() {
		offset := a.I64(0)
		if offset == none {
			a.Note("Unstored", core.Bool(true))
			return
		}
		if a.OK() {
			a.at -= 8
		}
		size = a.compressedSize(offset)
	}
	a.BulkSize()
	a.Bulk(size, true)
}

func (a *Archive) compressedSize(offset int64) int64 {
	const magic, sizeAt = 0xB7756362, 24
	var header [sizeAt + 8]byte
	if offset < a.source.BulkStart || offset > a.source.BulkEnd {
		a.Fail("bulk data inside the file")
		return 0
	}
	_, err := a.source.File.ReadAt(header[:], offset)
	a.Expect(err == nil && binary.BigEndian.Uint32(header[:]) == magic, "a compressed buffer")
	return int64(binary.BigEndian.Uint64(header[sizeAt:]))
}

// BulkOffset is a 64-bit file offset that points into the bulk data. Its value
// counts from the start of the bulk data.
func BulkOffset(a *Archive, v core.Value) core.Value {
	if a.Writing() {
		a.sink.BulkOffsets = append(a.sink.BulkOffsets, a.Offset())
		return Int64(a, v)
	}
	return core.Int{N: a.I64(0) - a.source.BulkStart, Width: 64}
}

// Until passes the 32-bit file offset at which content ends, and then content.
func (a *Archive) Until(content func()) {
	if !a.Writing() {
		end := a.I32(0)
		a.Within(end-a.at, content)
		return
	}
	at := a.Offset()
	a.I32(0)
	content()
	a.Patch32(at, a.Offset())
	a.sink.ShortBodyOffsets = append(a.sink.ShortBodyOffsets, at)
}
