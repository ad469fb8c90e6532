package core

import "slices"

// Walk calls visit for v and, each time that it returns true, for the values
// inside, map keys included.
func Walk(v Value, visit func(Value) bool) { walker{visit, true}.value(v) }

// WalkSymbols is Walk for a visitor that looks for names, texts, references or bytes.
// It does not enter a packed list, which has none.
func WalkSymbols(v Value, visit func(Value) bool) { walker{visit, false}.value(v) }

type walker struct {
	visit   func(Value) bool
	unpacks bool
}

func (w walker) value(v Value) {
	if !w.visit(v) {
		return
	}
	switch v := v.(type) {
	case *Struct:
		w.fields(v.Fields())
	case Text:
		w.fields(v.Parts.Fields())
	case *List:
		if !v.IsPacked() {
			w.all(v.Items())
		} else if w.unpacks {
			for item := range v.Each {
				w.value(item)
			}
		}
	case *Set:
		w.all(v.Items())
		w.all(v.Removed())
	case *Map:
		for _, e := range v.Entries() {
			w.value(e.Key)
			w.value(e.Value)
		}
		w.all(v.Removed())
	}
}

func (w walker) fields(fields []Field) {
	for i := range fields {
		w.value(fields[i].Value)
	}
}

func (w walker) all(values []Value) {
	for _, v := range values {
		w.value(v)
	}
}

// Rewrite returns v with each value in it replaced by change's result, from
// the inside out. Whatever change leaves alone stays shared.
func Rewrite(v Value, change func(Value) Value) Value { return rewriter{change, true}.value(v) }

// RewriteSymbols is to Rewrite what [WalkSymbols] is to Walk.
func RewriteSymbols(v Value, change func(Value) Value) Value { return rewriter{change, false}.value(v) }

type rewriter struct {
	change  func(Value) Value
	unpacks bool
}

func (r rewriter) value(v Value) Value {
	switch x := v.(type) {
	case *Struct:
		if s := r.fields(x); s != x {
			v = s
		}
	case Text:
		if parts := r.fields(x.Parts); parts != x.Parts {
			v = Text{parts}
		}
	case *List:
		if x.IsPacked() && !r.unpacks {
			break
		}
		if items, changed := r.all(x.Slice(0, x.Len())); changed {
			v = NewList(items...)
		}
	case *Set:
		items, changedItems := r.all(x.Items())
		removed, changedRemoved := r.all(x.Removed())
		if changedItems || changedRemoved {
			v = NewSet(items, removed)
		}
	case *Map:
		v = r.entries(x)
	}
	return r.change(v)
}

func (r rewriter) fields(s *Struct) *Struct {
	fields := s.Fields()
	var copied []Field
	for i := range fields {
		if v := r.value(fields[i].Value); v != fields[i].Value {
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

func (r rewriter) all(values []Value) (result []Value, changed bool) {
	result = values
	for i, old := range values {
		if v := r.value(old); v != old {
			if !changed {
				result, changed = slices.Clone(values), true
			}
			result[i] = v
		}
	}
	return result, changed
}

func (r rewriter) entries(m *Map) *Map {
	entries, copied := m.Entries(), false
	for i, old := range m.Entries() {
		if e := (Entry{r.value(old.Key), r.value(old.Value)}); e != old {
			if !copied {
				entries, copied = slices.Clone(entries), true
			}
			entries[i] = e
		}
	}
	removed, changed := r.all(m.Removed())
	if !copied && !changed {
		return m
	}
	return NewMap(entries, removed)
}
