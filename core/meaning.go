package core

import (
	"encoding/binary"
	"slices"
)

// sameMeaning compares two regions of one size that were read with different
// tables. Each byte that differs must lie in an index that stands for the same
// name, object or soft path in both. Equal bytes can differ too: an index may
// have stayed while its entry was replaced by a new one.
func sameMeaning(a, b *Opaque) bool {
	x, y := a.Bytes, b.Bytes
	explained := 0
	for at := range x {
		if x[at] == y[at] || at < explained {
			continue
		}
		start := max(explained, at-3)
		for ; start <= at; start++ {
			if start+4 <= len(x) && sameEntry(a.Tables, b.Tables, word(x, start), word(y, start)) {
				break
			}
		}
		if start > at {
			return false
		}
		explained = start + 4
	}
	for at := 0; at+4 <= len(x); at++ {
		if index := word(x, at); index != 0 && index == word(y, at) && replaced(a.Tables, b.Tables, index) {
			return false
		}
	}
	return true
}

func word(data []byte, at int) int32 { return int32(binary.LittleEndian.Uint32(data[at:])) }

func entry[T comparable](table []T, index int32) (T, bool) {
	if index < 0 || int(index) >= len(table) {
		var zero T
		return zero, false
	}
	return table[index], true
}

func sameIn[T comparable](a, b []T, i, j int32) bool {
	x, okX := entry(a, i)
	y, okY := entry(b, j)
	return okX && okY && x == y
}

func sameEntry(a, b *Tables, i, j int32) bool {
	return sameIn(a.Names, b.Names, i, j) || sameIn(a.SoftPaths, b.SoftPaths, i, j) ||
		sameIn(a.Exports, b.Exports, i-1, j-1) || sameIn(a.Imports, b.Imports, -i-1, -j-1)
}

// replacedIn reports whether the entry at index is one that only a has, in a
// slot where b has one that only b has.
func replacedIn[T comparable](a, b []T, index int32) bool {
	x, okX := entry(a, index)
	y, okY := entry(b, index)
	return okX && okY && x != y && !slices.Contains(b, x) && !slices.Contains(a, y)
}

func replaced(a, b *Tables, index int32) bool {
	return replacedIn(a.Names, b.Names, index) || replacedIn(a.SoftPaths, b.SoftPaths, index) ||
		replacedIn(a.Exports, b.Exports, index-1) || replacedIn(a.Imports, b.Imports, -index-1)
}

// MayHold reports whether any four bytes of the region equal index. When none
// do, the region provably does not use that index.
func (o *Opaque) MayHold(index int32) bool {
	if o.Tables == nil {
		return false
	}
	for at := 0; at+4 <= len(o.Bytes); at++ {
		if word(o.Bytes, at) == index {
			return true
		}
	}
	return false
}
