package archive

import (
	"io"

	"github.com/git-nuif/git-nuif/core"
)

// Source is what a reading archive knows of its package.
type Source struct {
	// File holds the payloads.
	File io.ReaderAt
	// Tables turn indices into values.
	Tables *core.Tables
	// Names and SoftPaths are the tables' entries as values. A soft path that
	// repeats an earlier one is nil, since its index would not be written back.
	Names, SoftPaths []core.Value
	// Slots is not nil when the name table repeats entries, as early engines
	// do for each number that a name has. It collects the index of each name.
	Slots map[core.Name]int32
	// NamesReached is one more than the highest index of a name that was read.
	NamesReached int
	// Objects are the imports and exports, without their bodies.
	Objects *core.Document

	// BulkStart and BulkEnd bound the bulk data after the exports. BulkNext is
	// the first byte of it that no export has claimed, or 0 when none may.
	BulkStart, BulkEnd, BulkNext int64
	// HidesBulkOffset is set when opaque bytes hold BulkStart as a number.
	HidesBulkOffset bool
}

// Use is a set of the parts of a package that use a name.
type Use uint8

// The parts of a package.
const (
	InHeader Use = 1 << iota
	InExports
)

// Pinned is opaque bytes that may hold indices, and the object that has them.
type Pinned struct {
	Object core.Ref
	Opaque *core.Opaque
}

// Sink gives a writing archive its indices, and collects what the encoder must
// finish once sizes are known.
type Sink struct {
	// Tables grow by each name and soft path that they lack.
	Tables core.Tables
	// NameUses tells, for each of Tables.Names, where it was written.
	NameUses []Use
	// Slots give the index of a name whose entry the table repeats.
	Slots map[core.Name]int32
	// Part is what is being written.
	Part    Use
	Objects *core.Document

	// Bulk are the payloads that follow the exports, and BulkSize their total.
	Bulk     []*core.Payload
	BulkSize int64
	// BodyOffsets and BulkOffsets are the positions of 64-bit numbers that count
	// from the first export and from the bulk data, and must count from the
	// start of the file.
	BodyOffsets, BulkOffsets []int
	// ShortBodyOffsets are like BodyOffsets, for numbers of 32 bits.
	ShortBodyOffsets []int
	Pinned           []Pinned
	// Trail names the fields around a failure, innermost first.
	Trail []core.Name

	nameIndex   map[string]int32
	pathIndex   map[core.SoftPath]int32
	objectIndex []int32
}

// NewSink returns a sink that starts from tables, which it does not change.
// They must list each of doc's objects.
func NewSink(doc *core.Document, tables core.Tables) *Sink {
	s := &Sink{
		Tables:      tables,
		NameUses:    make([]Use, len(tables.Names)),
		Objects:     doc,
		nameIndex:   firstIndices(tables.Names),
		pathIndex:   firstIndices(tables.SoftPaths),
		objectIndex: make([]int32, doc.Limit()),
	}
	s.Tables.Names = tables.Names[:len(tables.Names):len(tables.Names)]
	s.Tables.SoftPaths = tables.SoftPaths[:len(tables.SoftPaths):len(tables.SoftPaths)]
	for i, ref := range tables.Imports {
		s.objectIndex[ref] = int32(-i - 1)
	}
	for i, ref := range tables.Exports {
		s.objectIndex[ref] = int32(i + 1)
	}
	return s
}

func firstIndices[T comparable](table []T) map[T]int32 {
	indices := make(map[T]int32, len(table))
	for i := len(table) - 1; i >= 0; i-- {
		indices[table[i]] = int32(i)
	}
	return indices
}

func (s *Sink) name(name core.Name, entry string) int32 {
	index, known := s.nameIndex[entry]
	if slot, ok := s.Slots[name]; ok && uint(slot) < uint(len(s.Tables.Names)) && s.Tables.Names[slot] == entry {
		index = slot
	}
	if !known {
		index = int32(len(s.Tables.Names))
		s.nameIndex[entry], s.Tables.Names, s.NameUses = index, append(s.Tables.Names, entry), append(s.NameUses, 0)
	}
	s.NameUses[index] |= s.Part
	return index
}

func (s *Sink) softPath(path core.SoftPath) int32 {
	index, known := s.pathIndex[path]
	if !known {
		index = int32(len(s.Tables.SoftPaths))
		s.pathIndex[path], s.Tables.SoftPaths = index, append(s.Tables.SoftPaths, path)
	}
	return index
}

// Objects returns the package's imports and exports, for a layout that depends
// on an object's name or class. When reading they have no bodies.
func (a *Archive) Objects() *core.Document {
	if a.Writing() {
		return a.sink.Objects
	}
	return a.source.Objects
}
