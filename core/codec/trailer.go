package codec

import (
	"encoding/binary"
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// The trailer is a table, the payloads that it lists, and a footer. Offsets in
// it count from the end of the table, so it moves freely.
const (
	trailerTag        = 0xD1C43B2E80A5F697
	trailerFooterTag  = 0x29BFCA045138DE76
	trailerVersion    = 2
	trailerFixedSize  = 28
	trailerFooterSize = 20
	payloadIDSize     = 20
)

// trailerTable passes the table. When reading, file holds the payloads from
// offset start on. It returns the payloads and their total size.
func trailerTable(a *archive.Archive, payloads []core.Value, file io.ReaderAt, start int64) ([]core.Value, int64) {
	var next int64
	row := func(a *archive.Archive) {
		a.Field("Id", archive.Hex(payloadIDSize))
		offset := next
		if a.Writing() && a.Claim("Data") == nil {
			offset = -1
		}
		offset, size := a.I64(offset), a.PayloadSize("Data")
		if offset == -1 {
			// The payload is virtualized: it is stored elsewhere, under its id.
			a.Field("StoredSize", archive.Int64)
		} else {
			size = a.I64(size)
			a.Expect(offset == next && size >= 0 && next+size >= 0, "each payload after the one before")
			a.Note("Data", core.NewPayload(file, start+next, size))
			next += size
		}
		a.Field("RawSize", archive.Int64)
		a.Field("Flags", archive.Uint16)
		a.Field("Filter", archive.Uint16)
		a.Field("Access", archive.Uint8)
	}
	tag := uint64(trailerTag)
	a.Expect(uint64(a.I64(int64(tag))) == tag, "the trailer's tag")
	a.Constant(trailerVersion, "a known version of the trailer")
	tableSize, dataSize := a.I32(0), a.I64(0)
	payloads = a.Counted(payloads, archive.Struct("Payload", row))
	if a.Writing() {
		a.Patch32(12, a.Offset())
		a.Patch64(16, next)
	} else {
		a.Expect(tableSize == a.Offset() && dataSize == next, "the trailer's sizes")
	}
	return payloads, next
}

func trailerFooter(size int64) []byte {
	footer := binary.LittleEndian.AppendUint64(nil, trailerFooterTag)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(footer, uint64(size)), packageTag)
}

// readTrailer returns the header field that the trailer becomes.
func (d *decoder) readTrailer() (core.Field, error) {
	size := d.size - d.trailer
	whole := core.Field{Name: headerTrailer, Value: core.NewPayload(d.file, d.trailer, size)}
	fixed, err := d.readAt(d.trailer, trailerFixedSize)
	if err != nil {
		return whole, err
	}
	tableSize := int64(binary.LittleEndian.Uint32(fixed[12:]))
	if tableSize > min(size, MaxHeaderSize) {
		return whole, nil
	}
	table, err := d.readAt(d.trailer, tableSize)
	if err != nil {
		return whole, err
	}
	a := archive.NewReader(table, &archive.Source{})
	payloads, dataSize := trailerTable(a, nil, d.file, d.trailer+tableSize)
	if !a.OK() || dataSize != size-tableSize-trailerFooterSize {
		return whole, nil
	}
	return core.Field{Name: core.HeaderPayloads, Value: core.NewList(payloads...)}, nil
}

// trailerParts returns the trailer's bytes in pieces, or none when the package
// has no trailer.
func (e *encoder) trailerParts() ([]*core.Payload, error) {
	header := e.doc.Header()
	if whole, ok := header.Get(headerTrailer).(*core.Payload); ok {
		return []*core.Payload{whole}, nil
	}
	if header.Get(core.HeaderPayloads) == nil {
		return nil, nil
	}
	a := archive.NewWriter(e.sink, e.versions)
	payloads, dataSize := trailerTable(a, header.Items(core.HeaderPayloads), nil, 0)
	parts := []*core.Payload{core.PayloadOf(a.Bytes())}
	for _, payload := range payloads {
		fields, _ := payload.(*core.Struct)
		if data, ok := fields.Get("Data").(*core.Payload); ok {
			parts = append(parts, data)
		}
	}
	footer := trailerFooter(int64(a.Offset()) + dataSize + trailerFooterSize)
	return append(parts, core.PayloadOf(footer)), writeFailure(a, e.sink, core.Root)
}
