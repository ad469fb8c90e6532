package core

import "slices"

// StepKind is the way in which a Step finds a value inside another.
type StepKind uint8

const (
	// StepField finds a struct's or a text's field by Name and Index.
	StepField StepKind = iota + 1
	// StepKey finds a map's value by its key, or the element of a list or set
	// that equals Key.
	StepKey
	// StepMatch finds the struct in a list whose members equal those of Key, a
	// *Struct. A member with a nil Value must be absent.
	StepMatch
	// StepPosition finds a list's element by Index. It serves only lists whose
	// elements have no identity.
	StepPosition
)

// Step is one part of a Path. The zero Step finds nothing.
type Step struct {
	Kind  StepKind
	Index int32
	Name  Name
	Key   Value
}

// FieldStep returns the step to a field.
func FieldStep(name Name, index int32) Step { return Step{Kind: StepField, Name: name, Index: index} }

// KeyStep returns the step to a map's value, or to an element that equals key.
func KeyStep(key Value) Step { return Step{Kind: StepKey, Key: key} }

// MatchStep returns the step to the element that has the same members as item.
func MatchStep(item *Struct, members ...Name) Step {
	fields := make([]Field, len(members))
	for i, name := range members {
		fields[i] = Field{Name: name, Value: item.Get(name)}
	}
	return Step{Kind: StepMatch, Key: NewStruct("", fields...)}
}

// PositionStep returns the step to a list's element.
func PositionStep(index int) Step { return Step{Kind: StepPosition, Index: int32(index)} }

// Path leads from an object's fields to a value.
type Path []Step

// Then returns a longer path that shares nothing with p.
func (p Path) Then(step Step) Path { return append(slices.Clip(p), step) }

// Find returns the field that the path leads to from v. Its Value is nil when
// there is none, and its Type is set only for a tagged property.
func (p Path) Find(v Value) Field {
	found := Field{Value: v}
	for _, step := range p {
		if list, _ := found.Value.(*List); list.IsPacked() && step.Kind == StepPosition {
			if found = (Field{}); step.Index >= 0 && int(step.Index) < list.Len() {
				found.Value = list.At(int(step.Index))
			}
			continue
		}
		c, ok := containerOf(found.Value)
		if !ok {
			return Field{}
		}
		at := c.locate(step)
		if at < 0 {
			return Field{}
		}
		found = c.member(at)
	}
	return found
}

// Matches reports whether a StepKey or StepMatch finds this element.
func (s Step) Matches(item Value) bool {
	if s.Kind == StepKey {
		return Equal(item, s.Key)
	}
	pattern, isPattern := s.Key.(*Struct)
	fields, isStruct := item.(*Struct)
	if s.Kind != StepMatch || !isPattern || !isStruct {
		return false
	}
	for _, member := range pattern.Fields() {
		if !Equal(fields.Get(member.Name), member.Value) {
			return false
		}
	}
	return true
}
