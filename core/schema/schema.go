// Package schema holds, as data, all that is particular to a class: what makes
// two things the same across saves, which data is authored, and how values
// combine. Whatever it does not mention is authored and goes by member.
package schema

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// Schema is an indexed list of entries, of which the first that matches wins.
// It is immutable. A nil *Schema is the built-in one.
type Schema struct {
	entries    []Entry
	byField    map[core.Name][]int
	patterns   []int // entries whose Field has a *
	objects    []int // entries that give objects a role
	byStruct   map[core.Name]int
	identities []int
}

var builtIn = sync.OnceValue(func() *Schema {
	return index(slices.Concat(packageEntries(), nativeEntries(), graphEntries(), blueprintEntries(), levelEntries(), assetEntries(), effectEntries(), valueEntries()))
})

// Default returns the built-in schema.
func Default() *Schema { return builtIn() }

// With returns a schema in which a project's entries outrank s's.
func (s *Schema) With(entries ...Entry) *Schema {
	if len(entries) == 0 {
		return s.orDefault()
	}
	return index(slices.Concat(entries, s.orDefault().entries))
}

func (s *Schema) orDefault() *Schema {
	if s == nil {
		return builtIn()
	}
	return s
}

func index(entries []Entry) *Schema {
	s := &Schema{entries: entries, byField: make(map[core.Name][]int, len(entries)), byStruct: map[core.Name]int{}}
	for i := range entries {
		e := &entries[i]
		switch {
		case strings.Contains(e.Field, "*"):
			s.patterns = append(s.patterns, i)
		case e.Field != "":
			s.byField[core.Name(e.Field)] = append(s.byField[core.Name(e.Field)], i)
		case e.Combine == ByMember:
			s.objects = append(s.objects, i)
		default:
			if _, taken := s.byStruct[core.Name(e.Owner)]; !taken {
				s.byStruct[core.Name(e.Owner)] = i
			}
		}
		if e.Identity {
			s.identities = append(s.identities, i)
		}
	}
	return s
}

// Field returns the rule for a field that holds v. The owner is the object's
// class, or the label of the struct that has the field. Where no entry says how
// the field combines, the entry for v's struct type, or that of its elements, does.
func (s *Schema) Field(owner, field core.Name, v core.Value) Rule {
	s = s.orDefault()
	var rule Rule
	if best := s.find(owner, field); best < len(s.entries) {
		rule = s.entries[best].Rule
	}
	if rule.Combine == Ordered && len(rule.Key) == 0 && holdsTaggedStructs(v) {
		// An edit to such an element would make it another.
		rule.Combine = ByMember
	}
	if rule.Combine == ByMember {
		own := s.Value(v)
		rule.Combine, rule.Key, rule.Sorted, rule.Inherited = own.Combine, own.Key, own.Sorted, own.Inherited
	}
	return rule
}

func holdsTaggedStructs(v core.Value) bool {
	list, _ := v.(*core.List)
	if len(list.Items()) == 0 {
		return false
	}
	first, _ := list.Items()[0].(*core.Struct)
	return len(first.Fields()) > 0 && first.Fields()[0].Type != nil
}

// Mentions reports whether any entry is about a field.
func (s *Schema) Mentions(owner, field core.Name) bool {
	s = s.orDefault()
	return s.find(owner, field) < len(s.entries)
}

func (s *Schema) find(owner, field core.Name) int {
	best := len(s.entries)
	for _, i := range s.byField[field] {
		if matches(s.entries[i].Owner, owner) {
			best = i
			break
		}
	}
	for _, i := range s.patterns {
		if e := &s.entries[i]; i < best && matches(e.Field, field) && matches(e.Owner, owner) {
			best = i
		}
	}
	return best
}

// Value returns the rule for a value by its struct type alone, as for an
// element of a list or a map.
func (s *Schema) Value(v core.Value) Rule {
	list, isList := v.(*core.List)
	if items := list.Items(); len(items) > 0 {
		v = items[0]
	}
	fields, isStruct := v.(*core.Struct)
	if !isStruct {
		return Rule{}
	}
	s = s.orDefault()
	if i, known := s.byStruct[fields.Label()]; known && isList == (s.entries[i].Combine != Whole) {
		return s.entries[i].Rule
	}
	return Rule{}
}

// Identity returns the GUID that identifies an object among its siblings, or
// the zero GUID. It counts only where no sibling has the same.
func (s *Schema) Identity(doc *core.Document, ref core.Ref) core.GUID {
	s = s.orDefault()
	fields := doc.Object(ref).Fields
	for _, i := range s.identities {
		field := core.Name(s.entries[i].Field)
		if id := fields.GUID(field); !id.IsZero() && s.Field(doc.ClassName(ref), field, id).Identity {
			return id
		}
	}
	return core.GUID{}
}
