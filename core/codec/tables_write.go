package codec

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// chooseTables fills the tables, and writes the bodies with them.
func (e *encoder) chooseTables() error {
	hint := e.doc.Storage().Tables
	if err := e.draft(hint); err != nil {
		return err
	}
	if hint == nil && len(e.sink.Pinned) > 0 {
		hint = e.sink.Pinned[0].Opaque.Tables
		if err := e.draft(hint); err != nil {
			return err
		}
	}
	e.pinned = len(e.sink.Pinned) > 0
	e.hinted = e.pinned || e.doc.Storage().KeepNames || hint != nil && len(hint.Names) == len(e.sink.Tables.Names) && len(hint.SoftPaths) == len(e.sink.Tables.SoftPaths)
	if e.hinted {
		return e.checkPinned()
	}
	if hint != nil && len(hint.SoftPaths) > 0 {
		// Soft paths that are no longer used would keep their names alive.
		if err := e.draft(&core.Tables{Imports: hint.Imports, Exports: hint.Exports}); err != nil {
			return err
		}
	}
	fresh := e.sink.Tables
	fresh.Names = sortedNames(fresh.Names, e.sink.NameUses, e.versions.UE5 != 0)
	return e.draft(&fresh)
}

// draft writes everything once, which makes the tables complete.
func (e *encoder) draft(hint *core.Tables) error {
	var tables core.Tables
	if hint != nil {
		tables = *hint
	}
	tables.Imports, tables.Exports = e.slots(tables.Imports, true), e.slots(tables.Exports, false)
	const usualRow, usualName = 160, 40
	e.sink, e.drafted = archive.NewSink(e.doc, tables), drafted{size: max(e.drafted.size, usualRow*len(tables.Exports)+usualName*len(tables.Names))}
	e.sink.Slots = e.nameSlots()
	if err := e.writeBodies(); err != nil {
		return err
	}
	for paths := -1; paths != len(e.sink.Tables.SoftPaths); {
		paths = len(e.sink.Tables.SoftPaths)
		names := len(e.sink.Tables.Names)
		if _, err := e.writeHeader(); err != nil {
			return err
		}
		e.namesGrew = names != len(e.sink.Tables.Names)
	}
	return nil
}

// slots returns the import or export table. Objects keep their places in the
// stored one as far as they can: a removed object's slot goes to a new object,
// or else to the last.
func (e *encoder) slots(stored []core.Ref, imports bool) []core.Ref {
	placed := make([]bool, e.doc.Limit())
	table := slices.Repeat([]core.Ref{core.None}, len(stored))
	for i, ref := range stored {
		if o := e.doc.Object(ref); o.Exists() && ref != core.Root && o.Import == imports && !placed[ref] {
			table[i], placed[ref] = ref, true
		}
	}
	for o := range e.doc.Objects() {
		if o.Import == imports && !placed[o.Ref] {
			table = append(table, o.Ref)
		}
	}
	for i := 0; i < len(table); i++ {
		for i < len(table) && table[i] == core.None {
			table[i], table = table[len(table)-1], table[:len(table)-1]
		}
	}
	return table
}

// sortedNames returns the names that are in use, as the engine orders them: by
// lower case, and from 5.0 those that exports use first.
func sortedNames(names []string, uses []archive.Use, twoRuns bool) []string {
	type entry struct {
		run          int
		folded, name string
	}
	entries := make([]entry, 0, len(names))
	for i, name := range names {
		switch {
		case uses[i] == 0:
		case twoRuns && uses[i]&archive.InExports == 0:
			entries = append(entries, entry{1, strings.ToLower(name), name})
		default:
			entries = append(entries, entry{0, strings.ToLower(name), name})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(a.run-b.run, strings.Compare(a.folded, b.folded), strings.Compare(a.name, b.name))
	})
	entries = slices.CompactFunc(entries, func(a, b entry) bool { return a.name == b.name })
	sorted := make([]string, len(entries))
	for i := range entries {
		sorted[i] = entries[i].name
	}
	return sorted
}

// checkPinned makes sure that any four opaque bytes that could be an index into
// the tables that they were read with stand for the same in the new ones.
func (e *encoder) checkPinned() error {
	moved := map[*core.Tables]map[int32]bool{}
	for _, pinned := range e.sink.Pinned {
		old := pinned.Opaque.Tables
		if moved[old] == nil {
			moved[old] = movedIndices(old, &e.sink.Tables)
		}
		data := pinned.Opaque.Bytes
		for at := 0; len(moved[old]) > 0 && at+4 <= len(data); at++ {
			if moved[old][int32(binary.LittleEndian.Uint32(data[at:]))] {
				return e.pinnedError(pinned.Object, "its undecoded bytes may hold an index that would now mean something else ("+pinned.Opaque.Reason+")")
			}
		}
	}
	return nil
}

func movedIndices(old, now *core.Tables) map[int32]bool {
	moved := map[int32]bool{}
	markMoved(moved, old.Names, now.Names, 0, 1)
	markMoved(moved, old.SoftPaths, now.SoftPaths, 0, 1)
	markMoved(moved, old.Exports, now.Exports, 1, 1)
	markMoved(moved, old.Imports, now.Imports, -1, -1)
	return moved
}

func markMoved[T comparable](moved map[int32]bool, old, now []T, first, step int32) {
	for i, entry := range old {
		if i >= len(now) || now[i] != entry {
			moved[first+step*int32(i)] = true
		}
	}
}
