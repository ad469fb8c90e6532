package schema

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Combine is the way in which two changes to one value come together.
type Combine uint8

const (
	// ByMember is the default: a struct by field, a map by key, a set by
	// element, and a list with no identity by position where that is certain.
	ByMember Combine = iota
	// Whole is one indivisible value, such as a vector or a colour.
	Whole
	// Set is a list whose elements are their own identity, and whose order
	// means nothing.
	Set
	// Keyed is a list of structs that Key identifies. Its order is cosmetic.
	Keyed
	// Ordered is a list whose order is authored. Key identifies the elements;
	// without one they are their own identity.
	Ordered
	// Positional is a list of slots, in which a missing slot is an empty one.
	Positional
	// Counter is a number that only grows: the larger wins.
	Counter
	// Together is a field of an object that comes from the same side as the
	// object's other such fields. Native fields with no entry do too.
	Together
	// Wires is a pin's links.
	Wires
)

var combineNames = [...]string{"by-member", "whole", "set", "keyed", "ordered", "positional", "counter", "together", "wires"}

// String returns the name used in configuration.
func (c Combine) String() string { return combineNames[c] }

// MarshalText implements encoding.TextMarshaler.
func (c Combine) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Combine) UnmarshalText(text []byte) error {
	at := slices.Index(combineNames[:Wires], string(text))
	if at < 0 {
		return fmt.Errorf("unknown way to combine %q: expected one of %s", text, strings.Join(combineNames[:Wires], ", "))
	}
	*c = Combine(at)
	return nil
}

// Rule is what the schema says of one field. The zero Rule is that of a field
// which the schema does not mention.
type Rule struct {
	Role    core.Role
	Combine Combine
	// Key names the members that identify a list's elements.
	Key []core.Name
	// Sorted means that the list is kept in rising order of its first key.
	Sorted bool
	// Inherited means that an absent list is its parent's, and not an empty one.
	Inherited bool
	// Built means that derived data comes from a build, a compile or a construction
	// script, and not from each save, so one side's is worth keeping.
	Built bool
	// Build names the editor's command that makes the data, such as "geometry". All that one
	// build makes comes from one side.
	Build string
	// Noise is what changes in the value with no edit.
	Noise Noise
	// RoleOfKey gives each entry of a map the role of the object that its key names.
	RoleOfKey bool
	// Identity means that the field, a GUID, identifies its object among its siblings.
	Identity bool
}

// Entry is one statement of the schema. Its patterns are names, with an
// optional * at the start, the end or both; an empty pattern matches anything.
// In Owner and Outer, a + before a class's name takes in its subclasses.
//
// With a Field, the entry is about that field of each object whose class, or
// each struct whose type, matches Owner. Without one it is about those objects
// and structs themselves.
type Entry struct {
	Owner, Field string
	// Name and Outer narrow an entry to the objects with a matching name, and
	// those whose outer's class matches.
	Name, Outer string
	// Has narrows an entry to the objects from which this route leads to something that is
	// not zero, and HeldAt to those which this route leads to from their outer.
	Has, HeldAt Route
	// Native narrows an entry to fields that a layout wrote, and that are no tagged properties.
	Native bool
	// Trait, Group and Declares each make the entry a statement of that alone: a trait of the
	// owner or the field, fields that make sense only together, or a member that the owner declares.
	Trait    Trait
	Group    []core.Name
	Declares Declaration
	// Base makes the entry a sign: the objects that it matches are of this class or a
	// subclass. A package names a class that it does not hold, but not its parents.
	Base string
	// Inside extends an object's role to all the objects inside it.
	Inside bool
	// OwnClass narrows an entry about objects to those whose class the package
	// itself holds.
	OwnClass bool
	Rule
}

// Check reports what is wrong with an entry that a project wrote.
func (e Entry) Check() error {
	if err := checkPatterns(e.Owner, e.Field, e.Name, e.Outer); err != nil {
		return err
	}
	switch {
	case e.Owner == "" && e.Field == "" && e.Name == "" && e.Has == "":
		return errors.New("it needs an owner, a field or a name")
	case e.Field != "" && e.Inside:
		return errors.New("inside is for objects, so it cannot go with a field")
	case e.Base != "" && (e.Field != "" || strings.HasPrefix(e.Owner, "+") || strings.HasPrefix(e.Outer, "+")):
		return errors.New("a base goes with no field, and with an owner and an outer that have no +")
	case len(e.Group) > 0 && (e.Field != "" || len(e.Group) < 2):
		return errors.New("a group names two or more fields, in place of one field")
	case e.Build != "" && e.Role != core.Derived:
		return errors.New("what a build makes is derived, and needs that role")
	case e.statements() > 1:
		return errors.New("a base, a trait, a group, a declaration and a rule each need an entry of their own")
	case e.Combine == Keyed && len(e.Key) == 0:
		return errors.New("a keyed list needs a key")
	case len(e.Key) > 0 && e.Combine != Keyed && e.Combine != Ordered:
		return errors.New("a key goes with a keyed or an ordered list")
	case e.Identity && (e.Field == "" || strings.Contains(e.Field, "*")):
		return errors.New("an identity needs the exact name of a field")
	}
	return e.checkTrait()
}

// statements counts the different things that an entry says.
func (e Entry) statements() (n int) {
	hasRule := e.Role != core.Authored || e.Combine != ByMember || e.Identity || e.Inherited || e.Build != ""
	for _, says := range [...]bool{e.Base != "", e.Trait != "", len(e.Group) > 0, e.Declares.What != "", hasRule} {
		if says {
			n++
		}
	}
	return n
}

func checkPatterns(patterns ...string) error {
	for _, pattern := range patterns {
		if strings.Contains(strings.Trim(strings.TrimPrefix(pattern, "+"), "*"), "*") {
			return fmt.Errorf("in %q, * may stand only at the start and the end", pattern)
		}
	}
	return nil
}

func matches(pattern string, name core.Name) bool {
	if pattern == "" || pattern == "*" {
		return true
	}
	last := len(pattern) - 1
	switch {
	case pattern[0] == '*' && pattern[last] == '*':
		return strings.Contains(string(name), pattern[1:last])
	case pattern[0] == '*':
		return strings.HasSuffix(string(name), pattern[1:])
	case pattern[last] == '*':
		return strings.HasPrefix(string(name), pattern[:last])
	}
	return pattern == string(name)
}
