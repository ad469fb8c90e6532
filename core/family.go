package core

import "sync"

// family indexes objects by outer. It is built on first use, and dropped when
// an object is added, removed, moved or renamed. Until then, clones share it.
type family struct {
	children [][]Ref
	named    sync.Once
	byName   map[childName]Ref
}

type childName struct {
	outer Ref
	name  Name
}

func (d *Document) relatives() *family {
	if f := d.family.Load(); f != nil {
		return f
	}
	f := &family{children: make([][]Ref, d.Limit())}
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
		f.byName = make(map[childName]Ref, d.Limit())
		for o := range d.Objects() {
			f.byName[childName{o.Outer, o.Name.Fold()}] = o.Ref
		}
	})
	return f.byName[childName{outer, name.Fold()}]
}
