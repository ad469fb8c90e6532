package core

import (
	"hash/maphash"
	"sync"
	"unicode/utf8"
)

// family indexes objects by outer. It is built on first use, and dropped when
// an object is added, removed, moved or renamed. Until then, clones share it.
type family struct {
	children [][]Ref
	named    sync.Once
	// byName goes by [family.slot].
	byName map[uint64]Ref
}

func (d *Document) relatives() *family {
	if f := d.family.Load(); f != nil {
		return f
	}
	f := &family{children: make([][]Ref, d.Limit())}
	counts, all := make([]int32, d.Limit()), make([]Ref, d.Limit())
	for o := range d.Objects() {
		if o.Outer >= 0 && o.Outer < d.Limit() {
			counts[o.Outer]++
		}
	}
	for outer, n := range counts {
		if n > 0 {
			f.children[outer], all = all[:0:n], all[n:]
		}
	}
	for o := range d.Objects() {
		if o.Outer >= 0 && o.Outer < d.Limit() {
			f.children[o.Outer] = append(f.children[o.Outer], o.Ref)
		}
	}
	d.family.Store(f)
	return f
}

// Children returns the objects directly inside outer, in the order of their
// handles. None's children are the top-level exports and the imported packages.
// The caller must not change the slice.
func (d *Document) Children(outer Ref) []Ref {
	if children := d.relatives().children; outer >= 0 && int(outer) < len(children) {
		return children[outer]
	}
	return nil
}

// Child returns the object of that name inside outer, ignoring case, or None.
func (d *Document) Child(outer Ref, name Name) Ref {
	f := d.relatives()
	f.named.Do(func() {
		f.byName = make(map[uint64]Ref, d.Limit())
		for o := range d.Objects() {
			f.byName[f.slot(d, o.Outer, o.Name)] = o.Ref
		}
	})
	return f.byName[f.slot(d, outer, name)]
}

var nameSeed = maphash.MakeSeed()

// slot is the hash of an outer and a folded name, or the next number that no other pair has taken.
// Keeping the folded names themselves would take most of the time that the index does.
func (f *family) slot(d *Document, outer Ref, name Name) uint64 {
	folded := append(make([]byte, 0, 128), name...)
	for i, c := range folded {
		if c >= utf8.RuneSelf {
			folded = []byte(name.Fold())
			break
		} else if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	for slot := maphash.Bytes(nameSeed, folded) + uint64(outer)<<32; ; slot++ {
		o := d.Object(f.byName[slot])
		if !o.Exists() || o.Outer == outer && (o.Name == name || o.Name.Fold() == name.Fold()) {
			return slot
		}
	}
}
