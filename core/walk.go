package core

import "slices"

// Walk calls visit for v and, each time that it returns true, for the values
// inside, map keys included.
func Walk(v Value, visit func(Value) bool) {
	if !visit(v) {
		return
	}
	switch v := v.(type) {
	case *Struct:
		fields := v.Fields()
		for i := range fields {
			Walk(fields[i].Value, visit)
		}
	case Text:
		for _, f := range v.Parts.Fields() {
			Walk(f.Value, visit)
		}
	case *List:
		walkAll(v.Items(), visit)
	case *Set:
		walkAll(v.Items(), visit)
		walkAll(v.Removed(), visit)
	case *Map:
		for _, e := range v.Entries() {
			Walk(e.Key, visit)
			Walk(e.Value, visit)
		}
		walkAll(v.Removed(), visit)
	}
}

func walkAll(values []Value, visit func(Value) bool) {
	for _, v := range values {
		Walk(v, visit)
	}
}

// Rewrite returns v with each value in it replaced by change's result, from
// the inside out. Whatever change leaves alone stays shared.
func Rewrite(v Value, change func(Value) Value) Value {
	switch x := v.(type) {
	case *Struct:
		if s := rewriteFields(x, change); s != x {
			v = s
		}
	case Text:
		if parts := rewriteFields(x.Parts, change); parts != x.Parts {
			v = Text{parts}
		}
	case *List:
		if items, changed := rewriteAll(x.Items(), change); changed {
			v = NewList(items...)
		}
	case *Set:
		items, changedItems := rewriteAll(x.Items(), change)
		removed, changedRemoved := rewriteAll(x.Removed(), change)
		if changedItems || changedRemoved {
			v = NewSet(items, removed)
		}
	case *Map:
		v = rewriteMap(x, change)
	}
	return change(v)
}

func rewriteFields(s *Struct, change func(Value) Value) *Struct {
	fields := s.Fields()
	var copied []Field
	for i := range fields {
		if v := Rewrite(fields[i].Value, change); v != fields[i].Value {
			if copied == nil {
				copied = slices.Clone(fields)
			}
			copied[i].Value = v
		}
	}
	if copied == nil {
		return s
	}
	return NewStruct(s.label, copied...)
}

func rewriteAll(values []Value, change func(Value) Value) (result []Value, changed bool) {
	result = values
	for i, old := range values {
		if v := Rewrite(old, change); v != old {
			if !changed {
				result, changed = slices.Clone(values), true
			}
			result[i] = v
		}
	}
	return result, changed
}

func rewriteMap(m *Map, change func(Value) Value) *Map {
	entries, copied := m.Entries(), false
	for i, old := range m.Entries() {
		if e := (Entry{Rewrite(old.Key, change), Rewrite(old.Value, change)}); e != old {
			if !copied {
				entries, copied = slices.Clone(entries), true
			}
			entries[i] = e
		}
	}
	removed, changed := rewriteAll(m.Removed(), change)
	if !copied && !changed {
		return m
	}
	return NewMap(entries, removed)
}
