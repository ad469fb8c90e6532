package schema

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// The built-in entries are written with these, a line for each group of fields.

// fields gives a rule to some fields of some owners. A project can give its own property
// any name, so without an owner an edit to that one would pass for a resave.
func fields(owners string, rule Rule, names string) []Entry {
	entries := make([]Entry, 0, strings.Count(names, " ")+1)
	for owner := range strings.SplitSeq(owners, " ") {
		for name := range strings.FieldsSeq(names) {
			entries = append(entries, Entry{Owner: owner, Field: name, Rule: rule})
		}
	}
	return entries
}

// laidOut gives a rule to fields that a layout writes. Their names start with $, which no
// property's can, so the layout has already chosen their owner.
func laidOut(rule Rule, names string) []Entry { return fields("*", rule, names) }

// untagged narrows entries to a struct with a layout of its own. A project's struct may have its name.
func untagged(entries []Entry) []Entry {
	for i := range entries {
		entries[i].Native = true
	}
	return entries
}

func owners(rule Rule, names string) []Entry {
	entries := make([]Entry, 0, strings.Count(names, " ")+1)
	for name := range strings.FieldsSeq(names) {
		entries = append(entries, Entry{Owner: name, Rule: rule})
	}
	return entries
}

func keyed(key ...core.Name) Rule { return Rule{Combine: Keyed, Key: key} }

func ordered(key ...core.Name) Rule { return Rule{Combine: Ordered, Key: key} }

func (r Rule) as(role core.Role) Rule { r.Role = role; return r }

func (r Rule) inherited() Rule { r.Inherited = true; return r }

func (r Rule) built() Rule { r.Built = true; return r }

func (r Rule) madeBy(build string) Rule { r.Built, r.Build = true, build; return r }

func (r Rule) sorted() Rule { r.Sorted = true; return r }

var (
	cosmetic        = Rule{Role: core.Cosmetic}
	derived         = Rule{Role: core.Derived}
	derivedWhole    = Rule{Role: core.Derived, Combine: Whole}
	derivedSet      = Rule{Role: core.Derived, Combine: Set}
	cacheKey        = Rule{Role: core.CacheKey, Combine: Whole}
	counter         = Rule{Role: core.Derived, Combine: Counter}
	set             = Rule{Combine: Set}
	whole           = Rule{Combine: Whole}
	together        = Rule{Combine: Together}
	derivedTogether = Rule{Role: core.Derived, Combine: Together}
	identity        = Rule{Identity: true}
)
