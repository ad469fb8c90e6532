package core

import (
	"slices"
	"strings"
)

// links are the values in a struct that lead somewhere else. A merge asks for each object's
// a dozen times, and its versions share most objects, so the struct remembers them.
type links struct {
	refs    []Ref
	outward []Value
}

// References returns the objects that the fields refer to, in stored order and with repeats.
// It leaves out None, and [FieldDepends]. The caller must not change the slice.
func (s *Struct) References() []Ref { return s.linked().refs }

// Outward returns the values among the fields that may name something other than by a Ref: soft
// paths, texts, opaque bytes, and strings that start as a path does or are as long as a hash.
// The caller must not change the slice.
func (s *Struct) Outward() []Value { return s.linked().outward }

var noLinks links

func (s *Struct) linked() *links {
	if s == nil {
		return &noLinks
	}
	if known := s.links.Load(); known != nil {
		return known
	}
	const hashDigits = 40
	var outward []Value
	refs := make([]Ref, 0, 64)
	visit := func(v Value) bool {
		switch x := v.(type) {
		case Ref:
			if x != None {
				refs = append(refs, x)
			}
		case SoftPath, Text, *Opaque:
			outward = append(outward, v)
		case String:
			if len(x) == hashDigits || strings.HasPrefix(string(x), "/") {
				outward = append(outward, v)
			}
		}
		return true
	}
	for i := range s.fields {
		if s.fields[i].Name != FieldDepends {
			WalkSymbols(s.fields[i].Value, visit)
		}
	}
	found := &links{slices.Clip(append([]Ref(nil), refs...)), slices.Clip(outward)}
	s.links.Store(found)
	return found
}
