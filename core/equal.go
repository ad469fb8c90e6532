package core

import (
	"bytes"
	"slices"
)

// Equal reports whether two values have the same content. References are
// compared as handles, so both values must use one Document's handles. The
// order of a struct's fields and its label do not count. A payload that cannot
// be read equals no other.
func Equal(a, b Value) bool {
	if a == b {
		return true
	}
	switch x := a.(type) {
	case *Struct:
		y, ok := b.(*Struct)
		return ok && equalFields(x, y)
	case Text:
		y, ok := b.(Text)
		return ok && equalFields(x.Parts, y.Parts)
	case *List:
		y, ok := b.(*List)
		return ok && sameItems(x, y, Equal)
	case *Set:
		y, ok := b.(*Set)
		return ok && slices.EqualFunc(x.Items(), y.Items(), Equal) && slices.EqualFunc(x.Removed(), y.Removed(), Equal)
	case *Map:
		y, ok := b.(*Map)
		return ok && slices.EqualFunc(x.Entries(), y.Entries(), equalEntries) && slices.EqualFunc(x.Removed(), y.Removed(), Equal)
	case *Opaque:
		y, ok := b.(*Opaque)
		return ok && x.means(y)
	case *Payload:
		y, ok := b.(*Payload)
		return ok && equalPayloads(x, y)
	}
	return false
}

func equalEntries(a, b Entry) bool { return Equal(a.Key, b.Key) && Equal(a.Value, b.Value) }

func equalFields(a, b *Struct) bool {
	as, bs := a.Fields(), b.Fields()
	if len(as) != len(bs) {
		return false
	}
	for i := range as {
		x, y := &as[i], &bs[i]
		if x.Name != y.Name || x.Index != y.Index {
			at := b.Find(x.Name, x.Index)
			if at < 0 {
				return false
			}
			y = &bs[at]
		}
		if !x.Type.Equal(y.Type) || !Equal(x.Value, y.Value) {
			return false
		}
	}
	return true
}

func equalPayloads(a, b *Payload) bool {
	if a.size != b.size {
		return false
	}
	x, errX := a.Hash()
	y, errY := b.Hash()
	return errX == nil && errY == nil && x == y
}

// means compares two regions by what they mean, so that a shifted table is no
// change.
func (o *Opaque) means(p *Opaque) bool {
	if len(o.Bytes) != len(p.Bytes) || !slices.Equal(o.Anchors, p.Anchors) {
		return false
	}
	if o.Tables == nil || p.Tables == nil || o.Tables == p.Tables {
		return bytes.Equal(o.Bytes, p.Bytes)
	}
	return sameMeaning(o, p)
}
