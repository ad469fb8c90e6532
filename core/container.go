package core

import "slices"

// container gives structs, texts, lists, sets and maps one shape, so that a
// path and an operation treat them alike. Exactly one slice is in use.
type container struct {
	original Value
	fields   []Field
	items    []Value
	entries  []Entry
}

func containerOf(v Value) (container, bool) {
	c := container{original: v}
	switch v := v.(type) {
	case *Struct:
		c.fields = v.Fields()
	case Text:
		c.fields = v.Parts.Fields()
	case *List:
		c.items = v.Items()
	case *Set:
		c.items = v.Items()
	case *Map:
		c.entries = v.Entries()
	default:
		return c, false
	}
	return c, true
}

func (c container) size() int { return len(c.fields) + len(c.items) + len(c.entries) }

// accepts reports whether step is of a kind that can find a member.
func (c container) accepts(step Step) bool {
	switch c.original.(type) {
	case *Struct, Text:
		return step.Kind == StepField
	case *Map:
		return step.Kind == StepKey
	}
	return step.Kind == StepKey || step.Kind == StepMatch || step.Kind == StepPosition
}

// locate returns the position of the member that step finds, or -1.
func (c container) locate(step Step) int {
	switch {
	case !c.accepts(step):
		return -1
	case step.Kind == StepField:
		return slices.IndexFunc(c.fields, func(f Field) bool { return f.Name == step.Name && f.Index == step.Index })
	case step.Kind == StepPosition:
		if step.Index < 0 || int(step.Index) >= len(c.items) {
			return -1
		}
		return int(step.Index)
	case len(c.entries) > 0:
		m, _ := c.original.(*Map)
		return m.find(step.Key)
	}
	return slices.IndexFunc(c.items, step.Matches)
}

func (c container) member(at int) Field {
	switch {
	case len(c.fields) > 0:
		return c.fields[at]
	case len(c.entries) > 0:
		return Field{Value: c.entries[at].Value}
	}
	return Field{Value: c.items[at]}
}

// splice returns the container less drop members at a position, with the
// member that step names put there unless v is nil.
func (c container) splice(at, drop int, step Step, t *Type, v Value) Value {
	switch x := c.original.(type) {
	case *Struct:
		return NewStruct(x.Label(), spliced(c.fields, at, drop, Field{step.Name, step.Index, t, v}, v != nil)...)
	case Text:
		return Text{NewStruct(x.Parts.Label(), spliced(c.fields, at, drop, Field{step.Name, step.Index, t, v}, v != nil)...)}
	case *Set:
		return NewSet(spliced(c.items, at, drop, v, v != nil), x.Removed())
	case *Map:
		return NewMap(spliced(c.entries, at, drop, Entry{step.Key, v}, v != nil), x.Removed())
	}
	return NewList(spliced(c.items, at, drop, v, v != nil)...)
}

func spliced[S ~[]E, E any](old S, at, drop int, member E, put bool) S {
	result := append(make(S, 0, len(old)+1), old[:at]...)
	if put {
		result = append(result, member)
	}
	return append(result, old[at+drop:]...)
}
