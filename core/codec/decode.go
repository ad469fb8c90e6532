package codec

import (
	"bytes"
	"crypto/subtle"
	"encoding/hex"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Decode reads a package. The Document's payloads are ranges of file, which must
// stay open and unchanged for as long as they are used.
func Decode(file io.ReaderAt, size int64) (*core.Document, error) {
	d, err := open(file, size, nil)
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
	var hash []byte
	var hashAt int
	hashed := ahead.Start(func() (err error) {
		hash, hashAt, err = d.saveStamp(d.data[:d.headerSize], d.data[d.headerSize:d.bulkStart], core.NewPayload(file, d.bulkStart, d.bulkEnd()-d.bulkStart))
		return err
	})
	// The file may be closed on return.
	defer func() { _ = hashed() }()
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
	if err := hashed(); err != nil {
		return nil, err
	}
	d.readStamps(hash, hashAt)
	storage := core.Storage{Tables: d.source.Tables, Stamps: core.NewStruct("", d.stamps...), BodiesSize: int(d.bulkStart) - d.headerSize}
	return core.NewDocument(core.NewStruct("", header...), d.objects, storage), nil
}

// DecodeBytes is Decode for a package in memory.
func DecodeBytes(data []byte) (*core.Document, error) {
	return Decode(bytes.NewReader(data), int64(len(data)))
}

func (d *decoder) readStamps(hash []byte, at int) {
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
}
