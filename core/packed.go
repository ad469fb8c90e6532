package core

import (
	"bytes"
	"slices"
	"sync"
)

// Packing is a way to store a list's elements as bytes. They have one size and hold
// only numbers, truth values and GUIDs, and two are equal exactly when their bytes are.
type Packing struct {
	// Format is the same for packings that give the same bytes the same meaning.
	Format string
	// Size is that of one element.
	Size int
	// Unpack returns the elements in some bytes.
	Unpack func(data []byte) []Value
}

// packed is the content of a List that is still bytes. As values, the instances of a
// mesh would take ten times the memory, and most work never looks at them.
type packed struct {
	Packing
	data  []byte
	items func() []Value
	// first tells the kind of the elements, for which many ask.
	first func() Value
}

// NewPackedList returns a list that owns data, and unpacks it only when asked for elements.
func NewPackedList(p Packing, data []byte) *List {
	return &List{packed: &packed{
		Packing: p, data: data,
		items: sync.OnceValue(func() []Value { return p.Unpack(data) }),
		first: sync.OnceValue(func() Value { return p.Unpack(data[:p.Size])[0] }),
	}}
}

// Packed returns the format and the bytes of a packed list, and nothing for any other.
// The caller must not change them.
func (l *List) Packed() (format string, data []byte) {
	if !l.IsPacked() {
		return "", nil
	}
	return l.packed.Format, l.packed.data
}

// IsPacked reports whether the list came from [NewPackedList].
func (l *List) IsPacked() bool { return l != nil && l.packed != nil }

// Len returns the number of elements, without unpacking them.
func (l *List) Len() int {
	if l.IsPacked() {
		return len(l.packed.data) / l.packed.Size
	}
	return len(l.Items())
}

// Slice is Items()[from:to], and unpacks no other element.
func (l *List) Slice(from, to int) []Value {
	switch {
	case from == to:
		return nil
	case l.IsPacked():
		return l.packed.Unpack(l.packed.part(from, to))
	}
	return l.Items()[from:to]
}

// At is Items()[i], and unpacks no other element.
func (l *List) At(i int) Value { return l.Slice(i, i+1)[0] }

// Taking returns a copy that has another list's elements at some positions. It is packed if both are, alike.
func (l *List) Taking(other *List, positions []int) *List {
	if l.PackedLike(other) {
		data := slices.Clone(l.packed.data)
		for _, i := range positions {
			copy(data[i*l.packed.Size:], other.packed.part(i, i+1))
		}
		return NewPackedList(l.packed.Packing, data)
	}
	items := slices.Clone(l.Items())
	for _, i := range positions {
		items[i] = other.Items()[i]
	}
	return NewList(items...)
}

// Each yields the elements. Of a packed list it keeps none.
func (l *List) Each(yield func(Value) bool) {
	for from := 0; from < l.Len(); from += batchSize {
		for _, item := range l.batch(from) {
			if !yield(item) {
				return
			}
		}
	}
}

// First returns the first element, or nil.
func (l *List) First() Value {
	switch {
	case l.Len() == 0:
		return nil
	case l.IsPacked():
		return l.packed.first()
	}
	return l.items[0]
}

// EqualAt reports whether an element equals one of another list. It unpacks neither, if they are packed alike.
func (l *List) EqualAt(i int, other *List, j int) bool {
	if l.PackedLike(other) {
		return bytes.Equal(l.packed.part(i, i+1), other.packed.part(j, j+1))
	}
	return Equal(l.Items()[i], other.Items()[j])
}

// PackedLike reports whether both lists are packed, in one format.
func (l *List) PackedLike(other *List) bool {
	return l.IsPacked() && other.IsPacked() && l.packed.Format == other.packed.Format
}

func (p *packed) part(from, to int) []byte { return p.data[from*p.Size : to*p.Size] }

// batchSize is how many elements are unpacked at a time by code that keeps none of them.
const batchSize = 256

func (l *List) batch(from int) []Value { return l.Slice(from, min(from+batchSize, l.Len())) }

func sameItems(a, b *List, same func(a, b Value) bool) bool {
	switch {
	case !a.IsPacked() && !b.IsPacked():
		return slices.EqualFunc(a.Items(), b.Items(), same)
	case a.PackedLike(b):
		return bytes.Equal(a.packed.data, b.packed.data)
	}
	equal := a.Len() == b.Len()
	for from := 0; equal && from < a.Len(); from += batchSize {
		equal = slices.EqualFunc(a.batch(from), b.batch(from), same)
	}
	return equal
}
