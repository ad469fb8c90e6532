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
	entries              []Entry
	own                  int // how many of the first entries are a project's
	byField              map[core.Name][]int
	patterns             []int            // entries whose Field has a *
	objects              []int            // entries that give objects a role
	signs                map[string][]int // entries that tell a base class, by that class
	byStruct             map[core.Name]int
	identities           []core.Name // fields that may identify an object, the surest first
	builtFields          []core.Name // fields that a build may make
	traits               map[Trait][]*Entry
	groups, declarations []*Entry

	invariants       []Invariant
	inheritedByStart map[core.Name][]int
	invariantsByName *sync.Map
}

var builtIn = sync.OnceValue(func() *Schema {
	return index(slices.Concat(baseEntries(), packageEntries(), nativeEntries(), graphEntries(), blueprintEntries(), levelEntries(), assetEntries(),
		effectEntries(), valueEntries(), relationEntries()), 0, builtInInvariants())
})

// Default returns the built-in schema.
func Default() *Schema { return builtIn() }

// With returns a schema in which a project's entries outrank s's.
func (s *Schema) With(entries ...Entry) *Schema {
	if s = s.orDefault(); len(entries) == 0 {
		return s
	}
	return index(slices.Concat(entries, s.entries), s.own+len(entries), s.invariants)
}

func (s *Schema) orDefault() *Schema {
	if s == nil {
		return builtIn()
	}
	return s
}

func index(entries []Entry, own int, invariants []Invariant) *Schema {
	s := &Schema{
		entries: entries, own: own, byField: make(map[core.Name][]int, len(entries)), signs: map[string][]int{}, traits: map[Trait][]*Entry{}, byStruct: map[core.Name]int{},
		invariants: invariants, inheritedByStart: byStart(invariants), invariantsByName: &sync.Map{},
	}
	for i := range entries {
		e := &entries[i]
		switch {
		case e.Base != "":
			s.signs[e.Base] = append(s.signs[e.Base], i)
		case e.Trait != "":
			s.traits[e.Trait] = append(s.traits[e.Trait], e)
		case len(e.Group) > 0:
			s.groups = append(s.groups, e)
		case e.Declares.What != "":
			s.declarations = append(s.declarations, e)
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
			s.identities = append(s.identities, core.Name(e.Field))
		}
		if e.Build != "" && e.Field != "" && !slices.Contains(s.builtFields, core.Name(e.Field)) {
			s.builtFields = append(s.builtFields, core.Name(e.Field))
		}
	}
	return s
}

// Field returns the rule for a field that holds v, going by the name of its struct's type
// or its object's class alone, and so taking it for a subclass wherever an entry asks for one.
// [Schema.Object] and [Schema.Type] do not guess.
func (s *Schema) Field(owner, field core.Name, v core.Value) Rule {
	return s.guess(owner).Rule(core.Field{Name: field, Value: v})
}

func holdsTaggedStructs(v core.Value) bool {
	list, _ := v.(*core.List)
	first, _ := list.First().(*core.Struct)
	return len(first.Fields()) > 0 && first.Fields()[0].Type != nil
}

// Mentions reports whether any entry is about a field.
func (s *Schema) Mentions(owner, field core.Name) bool { return s.guess(owner).Mentions(field) }

// Value returns the rule for a value by its struct type alone, as for an
// element of a list or a map.
func (s *Schema) Value(v core.Value) Rule {
	list, isList := v.(*core.List)
	if list.Len() > 0 {
		v = list.First()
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
	var id core.GUID
	surer := s.identities
	for _, f := range doc.Object(ref).Fields.Fields() {
		if own, _ := f.Value.(core.GUID); !own.IsZero() && f.Index == 0 {
			if at := slices.Index(surer, f.Name); at >= 0 && s.Object(doc, ref).Rule(f).Identity {
				id, surer = own, surer[:at]
			}
		}
	}
	return id
}
