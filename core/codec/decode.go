package codec

import (
	"bytes"
	"cmp"
	"crypto/subtle"
	"encoding/hex"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/layouts"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Decode reads a package. The Document's payloads are ranges of file, which must
// stay open and unchanged for as long as they are used.
func Decode(file io.ReaderAt, size int64) (*core.Document, error) {
	d, err := open(file, size)
	if err != nil {
		return nil, err
	}
	if err := d.checkEnd(); err != nil {
		return nil, err
	}
	if d.bulkStart > MaxExportsEnd {
		return nil, d.refuse(Unsupported, -1, "its objects take %d bytes, and the limit is %d", d.bulkStart, MaxExportsEnd)
	}
	if err := d.load(d.bulkStart); err != nil {
		return nil, err
	}
	d.source.File, d.source.BulkStart, d.source.BulkEnd = file, d.bulkStart, d.bulkEnd()
	header, depends, err := d.readSections()
	if err == nil {
		err = d.checkOuters()
	}
	if err != nil {
		return nil, err
	}
	d.source.Objects = core.NewDocument(nil, d.objects, core.Storage{})
	bulk, err := d.readBodies(depends)
	if err != nil {
		return nil, err
	}
	header = append(header, bulk...)
	if d.earlyTable != 0 {
		table, err := d.readEarlyPayloads()
		if err != nil {
			return nil, err
		}
		header = append(header, table)
	}
	if d.trailer > 0 {
		trailer, err := d.readTrailer()
		if err != nil {
			return nil, err
		}
		header = append(header, trailer)
	}
	if err := d.readStamps(); err != nil {
		return nil, err
	}
	storage := core.Storage{Tables: d.source.Tables, Stamps: core.NewStruct("", d.stamps...)}
	return core.NewDocument(core.NewStruct("", header...), d.objects, storage), nil
}

// DecodeBytes is Decode for a package in memory.
func DecodeBytes(data []byte) (*core.Document, error) {
	return Decode(bytes.NewReader(data), int64(len(data)))
}

// readBodies fills in the exports, and returns the header's fields for bulk data
// that they do not account for.
func (d *decoder) readBodies(depends []core.Value) ([]core.Field, error) {
	order, err := d.bodyOrder()
	if err != nil {
		return nil, err
	}
	d.source.BulkNext = d.bulkStart
	d.readEachBody(order, depends)
	if d.source.BulkNext == d.bulkEnd() {
		return nil, d.failure("exports")
	}
	if d.source.BulkNext != d.bulkStart {
		d.source.BulkNext = 0
		d.readEachBody(order, depends)
	}
	fields := []core.Field{{Name: core.HeaderBulkData, Value: core.NewPayload(d.file, d.bulkStart, d.bulkEnd()-d.bulkStart)}}
	if d.source.HidesBulkOffset {
		fields = append(fields, core.Field{Name: headerBulkDataAt, Value: core.Int{N: d.bulkStart, Width: 64}})
	}
	return fields, d.failure("exports")
}

func (d *decoder) readEachBody(order []int, depends []core.Value) {
	a, exports := d.a, d.exportRows()
	d.source.NamesReached = 0
	for _, i := range order {
		o, body := &exports[i], d.extents[i]
		a.Seek(int(body.offset), int(body.offset+body.size))
		a.Self = o.Ref
		o.Fields = a.Struct("", nil, func() {
			for _, field := range d.source.Objects.Object(o.Ref).Fields.Fields() {
				a.Put(field)
			}
			if list, _ := depends[i].(*core.List); len(list.Items()) > 0 {
				a.Note(core.FieldDepends, list)
			}
			layouts.Export(a, body.tags)
		})
	}
}

// bodyOrder returns the exports' positions in the order of their bodies, which
// must fill the file from the header to the bulk data.
func (d *decoder) bodyOrder() ([]int, error) {
	order := make([]int, len(d.extents))
	for i := range order {
		order[i] = i
	}
	byOffset := func(i, j int) int { return cmp.Compare(d.extents[i].offset, d.extents[j].offset) }
	if !slices.IsSortedFunc(order, byOffset) {
		slices.SortStableFunc(order, byOffset)
		refs := make([]core.Value, len(order))
		for at, i := range order {
			refs[at] = d.exportRows()[i].Ref
		}
		d.stamp(stampBodyOrder, core.NewList(refs...))
	}
	next := int64(d.headerSize)
	for _, i := range order {
		if d.extents[i].offset != next {
			return nil, d.refuse(Damaged, next, "expected the body of %s", d.exportRows()[i].Name)
		}
		next += d.extents[i].size
	}
	if next != cmp.Or(d.earlyTable, d.bulkStart) {
		return nil, d.refuse(Damaged, next, "expected the bulk data after the last export")
	}
	return order, nil
}

func (d *decoder) readStamps() error {
	hash, at, err := d.saveStamp(d.data[:d.bulkStart], core.NewPayload(d.file, d.bulkStart, d.bulkEnd()-d.bulkStart))
	if err != nil {
		return err
	}
	if stored := d.data[at : at+len(hash)]; !bytes.Equal(hash, stored) {
		subtle.XORBytes(hash, hash, stored)
		d.stamp(stampSave, core.String(hex.EncodeToString(hash)))
	}
	d.stampSlots()
	if d.packageSource != 0 {
		d.stamp(stampSource, core.Uint32(uint32(d.packageSource)))
	}
	if d.versions.UE5 >= versions.UE5NamesInExports {
		d.stamp(stampNamesUsed, core.Int32(int32(d.namesUsed)))
		if d.namesUsed < d.source.NamesReached {
			d.stamp(stampNamesReached, core.Int32(int32(d.source.NamesReached)))
		}
	}
	if !slices.Equal(d.generations, []table{{d.exports.count, d.names.count}}) {
		var counts []core.Value
		for _, generation := range d.generations {
			counts = append(counts, core.Int32(int32(generation.count)), core.Int32(int32(generation.offset)))
		}
		d.stamp(stampGenerations, core.NewList(counts...))
	}
	return nil
}
