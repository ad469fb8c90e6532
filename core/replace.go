package core

// Replace returns the operations that make one state of an object into another,
// a whole field at a time. The zero Object stands for one that does not exist.
func Replace(old, now Object) []Operation {
	switch {
	case !old.Exists() && !now.Exists():
		return nil
	case !old.Exists():
		return []Operation{{Kind: OpInsert, Object: now.Ref, New: now.Fields, Place: now.Place()}}
	case !now.Exists():
		return []Operation{{Kind: OpRemove, Object: old.Ref, Old: old.Fields, Place: old.Place()}}
	}
	var ops []Operation
	if old.Outer != now.Outer {
		ops = append(ops, Operation{Kind: OpMove, Object: old.Ref, Old: old.Outer, New: now.Outer})
	}
	if old.Name != now.Name {
		ops = append(ops, Operation{Kind: OpRename, Object: old.Ref, Old: old.Name, New: now.Name})
	}
	if old.Fields == now.Fields {
		return ops
	}
	for was, is := range PairFields(old.Fields, now.Fields) {
		if was.Value != is.Value || was.Type != is.Type {
			ops = append(ops, SetField(old.Ref, nil, was, is))
		}
	}
	return ops
}

// Place returns where the object stands in the tree.
func (o Object) Place() Place { return Place{o.Outer, o.Name, o.Import} }

// PlacedField is a field, which may be absent, and the step to the one before it.
type PlacedField struct {
	Field
	After Step
}

// PairFields yields each field of two structs with its namesake in the other:
// first those that only old has, from the last, and then now's in order. So
// operations made from the pairs find their anchors, and so do their inverses.
func PairFields(old, now *Struct) func(yield func(was, is PlacedField) bool) {
	return func(yield func(was, is PlacedField) bool) {
		before, after := old.Fields(), now.Fields()
		for i := len(before) - 1; i >= 0; i-- {
			if f := before[i]; findNear(now, f, i) < 0 && !yield(placed(before, i), PlacedField{Field: Field{Name: f.Name, Index: f.Index}}) {
				return
			}
		}
		for i, f := range after {
			was := PlacedField{Field: Field{Name: f.Name, Index: f.Index}}
			if at := findNear(old, f, i); at >= 0 {
				was = placed(before, at)
			}
			if !yield(was, placed(after, i)) {
				return
			}
		}
	}
}

// findNear is Find for a field that is probably at a known position.
func findNear(s *Struct, f Field, guess int) int {
	if fields := s.Fields(); guess < len(fields) && fields[guess].Name == f.Name && fields[guess].Index == f.Index {
		return guess
	}
	return s.Find(f.Name, f.Index)
}

func placed(fields []Field, i int) PlacedField {
	if i == 0 {
		return PlacedField{Field: fields[0]}
	}
	return PlacedField{fields[i], FieldStep(fields[i-1].Name, fields[i-1].Index)}
}

// SetField returns the operation that changes a field of the struct at a path.
func SetField(object Ref, path Path, was, is PlacedField) Operation {
	return Operation{
		Kind: OpSet, Object: object, Path: path.Then(FieldStep(is.Name, is.Index)),
		Old: was.Value, New: is.Value, OldType: was.Type, NewType: is.Type, After: is.After, WasAfter: was.After,
	}
}
