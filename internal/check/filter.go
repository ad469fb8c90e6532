package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Groups are a team's named filters.
type Groups map[string]string

const groupPrefix = "Group:"

func builtInGroups() map[string]Weight { return map[string]Weight{"Smoke": Smoke, "Stress": Stress} }

// Names returns the names of the built-in groups and these, sorted.
func (g Groups) Names() []string {
	names := slices.Collect(maps.Keys(g))
	for name := range builtInGroups() {
		if _, replaced := lookUp(g, name); !replaced {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func lookUp[V any](table map[string]V, name string) (V, bool) {
	for key, value := range table {
		if strings.EqualFold(key, name) {
			return value, true
		}
	}
	var none V
	return none, false
}

// Covers reports whether a dotted prefix covers a name: "Set.Sub" covers itself
// and "Set.Sub.One", but not "Set.Subway". Letter case does not count.
func Covers(prefix, name string) bool {
	prefix = strings.TrimSuffix(prefix, ".")
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) && (len(name) == len(prefix) || name[len(prefix)] == '.')
}

// Select returns the checks that a filter names, in their order. A filter is
// terms joined by "+": a name, a dotted prefix, or Group:Name. The empty filter
// names all. A term that names nothing is an error.
func Select(checks []Check, filter string, groups Groups) ([]Check, error) {
	if strings.TrimSpace(filter) == "" {
		return checks, nil
	}
	s := selection{checks: checks, groups: groups, chosen: map[string]bool{}, added: map[string]bool{}}
	if err := s.add(filter, nil); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(checks), func(c Check) bool { return !s.chosen[c.Name] }), nil
}

type selection struct {
	checks []Check
	groups Groups
	chosen map[string]bool
	// added holds the filters of finished groups, so that none is gone through twice.
	added map[string]bool
}

// add chooses a filter's checks. within lists the groups that led to it.
func (s *selection) add(filter string, within []string) error {
	for term := range strings.SplitSeq(filter, "+") {
		term = strings.TrimSpace(term)
		matches := func(c Check) bool { return Covers(term, c.Name) }
		if len(term) >= len(groupPrefix) && strings.EqualFold(term[:len(groupPrefix)], groupPrefix) {
			name := strings.TrimSpace(term[len(groupPrefix):])
			if members, ok := lookUp(s.groups, name); ok {
				if slices.ContainsFunc(within, func(outer string) bool { return strings.EqualFold(outer, name) }) {
					return diag.New(NoMatch, "the group %q contains itself", name).WithRemedy("correct [check.groups] in the configuration")
				}
				if s.added[members] {
					continue
				}
				if err := s.add(members, append(within, name)); err != nil {
					return err
				}
				s.added[members] = true
				continue
			}
			weight, ok := lookUp(builtInGroups(), name)
			if !ok {
				return diag.New(NoMatch, "there is no group %q", name).WithRemedy("choose from %s", strings.Join(s.groups.Names(), ", "))
			}
			matches = func(c Check) bool { return c.Weight == weight }
		}
		if !slices.ContainsFunc(s.checks, matches) {
			where := ""
			if len(within) > 0 {
				where = " in " + groupPrefix + within[len(within)-1]
			}
			unknown := diag.New(NoMatch, "%q%s matches no check", term, where)
			if slices.ContainsFunc(s.groups.Names(), func(name string) bool { return strings.EqualFold(name, term) }) {
				return unknown.WithRemedy("for the group, write %s%s", groupPrefix, term)
			}
			return unknown.WithRemedy("see `git nuif check --list`")
		}
		for _, c := range s.checks {
			s.chosen[c.Name] = s.chosen[c.Name] || matches(c)
		}
	}
	return nil
}
