package codec

import (
	"bytes"
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/internal/layouts"
)

type encoder struct {
	directory
	doc      *core.Document
	versions core.Versions
	stamps   *core.Struct
	sink     *archive.Sink
	bodies   []byte
	drafted  drafted
	extents  []extent
	// earlyTableSize is that of the table of payloads which ends bodies, if any.
	earlyTableSize int
	// pinned is set when opaque bytes may hold indices, so tables only grow.
	pinned bool
	// hinted is set while the name table is the one that the storage gave.
	hinted bool
	// namesGrew is set when the draft of the header added names after it wrote their table.
	namesGrew bool
}

// Encode writes a Document as a package. A fault in the Document is an
// [*EncodeError], and is found before anything is written.
//
// The tables of the Document's storage are kept where they have all that it
// needs. Otherwise they are built afresh, unless opaque bytes may hold indices
// into them: then they only grow.
func Encode(w io.Writer, doc *core.Document) error {
	image, err := Build(doc)
	if err == nil {
		_, err = image.WriteTo(w)
	}
	return err
}

// Build is Encode to an Image, which can be read back before it is written.
func Build(doc *core.Document) (*Image, error) {
	e := &encoder{doc: doc, versions: doc.Versions(), stamps: doc.Storage().Stamps}
	if err := e.checkVersions(); err != nil {
		return nil, err
	}
	if err := e.chooseTables(); err != nil {
		return nil, err
	}
	trailer, err := e.trailerParts()
	if err != nil {
		return nil, err
	}
	bulk := e.sink.Bulk
	if whole, ok := doc.Header().Get(core.HeaderBulkData).(*core.Payload); ok {
		if len(bulk) > 0 {
			return nil, e.pinnedError(core.Root, "bulk data of unknown owners cannot be combined with other bulk data")
		}
		bulk = []*core.Payload{whole}
	}
	header, err := e.assemble(bulk, len(trailer) > 0)
	if err != nil {
		return nil, err
	}
	return newImage(e.sink.Tables, slices.Concat([]*core.Payload{core.PayloadOf(header), core.PayloadOf(e.bodies)}, bulk, []*core.Payload{core.PayloadOf(tagBytes())}, trailer)), nil
}

// EncodeBytes is Encode into memory.
func EncodeBytes(doc *core.Document) ([]byte, error) {
	var buffer bytes.Buffer
	err := Encode(&buffer, doc)
	return buffer.Bytes(), err
}

func (e *encoder) checkVersions() error {
	if err := (&decoder{versions: e.versions}).checkVersions(); err != nil || e.doc.Header().Int(core.HeaderFlags)&cookedFlags != 0 {
		v := e.versions
		return encodeError(e.doc, core.Root, fmt.Sprintf("the versions %d, %d and %d and the flags are not those of a package saved by a known editor",
			v.Legacy, v.UE4, v.UE5))
	}
	return nil
}

func (e *encoder) pinnedError(object core.Ref, reason string) error {
	err := encodeError(e.doc, object, reason)
	err.Pinned = true
	return err
}

// writeBodies writes the exports one after another, and notes where each lies.
func (e *encoder) writeBodies() error {
	a := archive.NewWriter(e.sink, e.versions)
	if size := min(e.doc.Storage().BodiesSize, MaxExportsEnd); e.bodies == nil && size > 0 {
		e.bodies = make([]byte, 0, size+size/4)
	}
	a.Reuse(e.bodies)
	e.sink.Part = archive.InExports
	e.extents = make([]extent, len(e.sink.Tables.Exports))
	for _, i := range e.bodyOrder() {
		o, start := e.doc.Object(e.sink.Tables.Exports[i]), a.Offset()
		a.Self = o.Ref
		a.MakeRoom()
		a.Struct("", o.Fields, func() {
			skipFields(a, inRow)
			a.Claim(core.FieldDepends)
			e.extents[i].tags = layouts.Export(a, layouts.Span{})
		})
		if err := writeFailure(a, e.sink, o.Ref); err != nil {
			return err
		}
		e.extents[i].offset, e.extents[i].size = int64(start), int64(a.Offset()-start)
	}
	if table := e.doc.Header().Get(headerEarlyPayloads); table != nil {
		start := a.Offset()
		earlyPayloads(a, table)
		e.earlyTableSize = a.Offset() - start
	}
	e.bodies = a.Bytes()
	return writeFailure(a, e.sink, core.Root)
}

// bodyOrder returns the exports' positions in the order of their bodies.
func (e *encoder) bodyOrder() []int {
	exports := e.sink.Tables.Exports
	order := make([]int, len(exports))
	for i := range order {
		order[i] = i
	}
	if stored := e.stamps.Items(stampBodyOrder); len(stored) > 0 {
		rank := make(map[core.Value]int, len(stored))
		for i, ref := range stored {
			rank[ref] = i - len(stored)
		}
		slices.SortStableFunc(order, func(i, j int) int { return rank[exports[i]] - rank[exports[j]] })
	}
	return order
}

// assemble returns the header, and puts the offsets into the bodies.
func (e *encoder) assemble(bulk []*core.Payload, hasTrailer bool) ([]byte, error) {
	// The draft found where each section lies, and the next run states it.
	if e.namesGrew {
		if _, err := e.writeHeader(); err != nil {
			return nil, err
		}
	}
	e.bulkStart = int64(e.headerSize + len(e.bodies))
	if at, ok := e.doc.Header().Get(headerBulkDataAt).(core.Int); ok && at.N != e.bulkStart {
		return nil, e.pinnedError(core.Root, "opaque bytes hold the offset of the bulk data, which would move")
	}
	if e.bulkStart > MaxExportsEnd {
		return nil, encodeError(e.doc, core.Root, "the objects are too large for one package")
	}
	e.fillSummary(bulk, hasTrailer)
	header, err := e.writeHeader()
	if err != nil {
		return nil, err
	}
	shift(e.bodies, e.sink.BodyOffsets, int64(e.headerSize))
	for _, at := range e.sink.ShortBodyOffsets {
		binary.LittleEndian.PutUint32(e.bodies[at:], binary.LittleEndian.Uint32(e.bodies[at:])+uint32(e.headerSize))
	}
	shift(e.bodies, e.sink.BulkOffsets, e.bulkStart)
	hash, at, err := e.saveStamp(header, e.bodies, bulk...)
	if err != nil {
		return nil, err
	}
	if stamp, err := hex.DecodeString(e.stamps.Text(stampSave)); err == nil {
		subtle.XORBytes(hash, hash, stamp)
	}
	copy(header[at:], hash)
	return header, nil
}

func shift(data []byte, positions []int, by int64) {
	for _, at := range positions {
		binary.LittleEndian.PutUint64(data[at:], binary.LittleEndian.Uint64(data[at:])+uint64(by))
	}
}

// fillSummary sets the numbers that follow from where the sections lie.
func (e *encoder) fillSummary(bulk []*core.Payload, hasTrailer bool) {
	for _, number := range e.emptyOffsets(e.versions.UE4, e.versions.UE5) {
		*number.stored = int(e.unusual(number.name, int64(number.usual)))
	}
	if e.trailer = e.unusual(trailerOffset, noTrailer(e.versions.UE5)); hasTrailer {
		e.trailer = e.bulkStart + tagSize
		for _, payload := range bulk {
			e.trailer += payload.Size()
		}
	}
	if e.earlyTableSize != 0 && !hasTrailer {
		e.trailer = e.bulkStart - int64(e.earlyTableSize)
	}
	e.packageSource = int(e.stamps.Int(stampSource))
	e.namesUsed = e.countNamesUsed()
}

// countNamesUsed returns how many of the first names cover those that exports use.
func (e *encoder) countNamesUsed() (used int) {
	stated, isStated := e.stamps.Get(stampNamesUsed).(core.Int)
	for i, use := range e.sink.NameUses {
		if use&archive.InExports != 0 || e.pinned && !isStated {
			used = i + 1
		}
	}
	if e.hinted && isStated && int64(used) <= max(stated.N, e.stamps.Int(stampNamesReached)) {
		return int(stated.N)
	}
	return used
}

// unusual returns a number of the summary, which the stamps may give.
func (e *encoder) unusual(name string, usual int64) int64 {
	if n, ok := e.stamps.Map(stampOffsets).Get(core.String(name)).(core.Int); ok {
		return n.N
	}
	return usual
}
