package schema

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// The built-in entries are written with these, a line for each group of fields.

// A name that a project could give its own variable or column, such as ErrorType or
// Nodes, needs its owners: otherwise an edit to that one would pass for a resave.
func fields(owners string, rule Rule, names string) []Entry {
	entries := make([]Entry, 0, strings.Count(names, " ")+1)
	for owner := range strings.SplitSeq(owners, " ") {
		for name := range strings.FieldsSeq(names) {
			entries = append(entries, Entry{Owner: owner, Field: name, Rule: rule})
		}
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
