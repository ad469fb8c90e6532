package core

import "slices"

// Alike is [Equal] across engine versions and saves. It overlooks what a save
// changes without anyone's edit: the width of a number, whether a name is stored
// as a string, how much of a type the tag spells out, and a text's keys.
func Alike(a, b Value) bool {
	if a == b {
		return true
	}
	switch x := a.(type) {
	case Int:
		y, ok := b.(Int)
		return ok && x.N == y.N
	case Float:
		y, ok := b.(Float)
		return ok && x.Width != y.Width && x.Number() == y.Number()
	case String:
		y, ok := b.(Name)
		return ok && string(x) == y.String() || x == "\x00" && b == String("") || x == "" && b == String("\x00")
	case Name:
		y, ok := b.(String)
		return ok && x.String() == string(y)
	case Text:
		y, ok := b.(Text)
		return ok && (Equal(x, y) || x.SaysTheSame(y))
	case *Struct:
		y, ok := b.(*Struct)
		return ok && alikeFields(x, y)
	case *List:
		y, ok := b.(*List)
		return ok && sameItems(x, y, Alike)
	case *Set:
		y, ok := b.(*Set)
		return ok && slices.EqualFunc(x.Items(), y.Items(), Alike) && slices.EqualFunc(x.Removed(), y.Removed(), Alike)
	case *Map:
		y, ok := b.(*Map)
		return ok && slices.EqualFunc(x.Entries(), y.Entries(), alikeEntries) && slices.EqualFunc(x.Removed(), y.Removed(), Alike)
	}
	return Equal(a, b)
}

func alikeEntries(a, b Entry) bool { return Alike(a.Key, b.Key) && Alike(a.Value, b.Value) }

func alikeFields(a, b *Struct) bool {
	as, bs := a.Fields(), b.Fields()
	if len(as) != len(bs) {
		return false
	}
	for i := range as {
		at := findNear(b, as[i], i)
		if at < 0 || !as[i].Alike(bs[at]) {
			return false
		}
	}
	return true
}

// Alike reports whether two fields have values that are [Alike], of compatible types.
func (f Field) Alike(g Field) bool {
	return Alike(f.Value, g.Value) && (f.Value == nil || f.Type.Compatible(g.Type))
}
