package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// column is a list with no key, as each side and then the base have it.
type column struct {
	name  core.Name
	lists [3]*core.List
}

// parallelLists finds lists with no key that changed together, and so are
// probably columns of one table.
func (c combiner) parallelLists(at place, owner core.Name, base *core.Struct, sides [2]*core.Struct) (groups [][]core.Name) {
	var leaders []column
	for side, s := range sides {
		for _, f := range s.Fields() {
			if _, isList := f.Value.(*core.List); !isList || f.Index != 0 || side == 1 && sides[0].Get(f.Name) != nil {
				continue
			}
			col := column{name: f.Name}
			for version, fields := range [...]*core.Struct{sides[0], sides[1], base} {
				col.lists[version], _ = fields.Get(f.Name).(*core.List)
			}
			if !col.changedBy(0) && !col.changedBy(1) {
				continue
			}
			rule := c.rule(at, owner, f)
			unkeyed := rule.Combine == schema.ByMember || rule.Combine == schema.Whole || rule.Combine == schema.Ordered && len(rule.Key) == 0
			if !unkeyed || rule.Role != core.Authored {
				continue
			}
			if at := slices.IndexFunc(leaders, col.goesWith); at >= 0 {
				groups[at] = append(groups[at], f.Name)
			} else {
				leaders, groups = append(leaders, col), append(groups, []core.Name{f.Name})
			}
		}
	}
	return slices.DeleteFunc(groups, func(group []core.Name) bool { return len(group) < 2 })
}

func (a column) changedBy(side int) bool { return !core.Alike(a.lists[side], a.lists[baseSide]) }

func (a column) growth() [2]int {
	return [2]int{a.lists[0].Len() - a.lists[baseSide].Len(), a.lists[1].Len() - a.lists[baseSide].Len()}
}

func (a column) goesWith(b column) bool {
	grew, apart := a.growth(), a.lists[baseSide].Len()-b.lists[baseSide].Len()
	switch {
	case grew != b.growth():
		return false
	case apart != 0:
		// One list may start with an element of its own, but that takes both sides to show.
		return apart*apart == 1 && grew[0] != 0 && grew[1] != 0
	}
	return grew != [2]int{} || a.shiftsUnder(b) || b.shiftsUnder(a)
}

// shiftsUnder reports whether a side that changed both lists moved an element of this one
// away from a position at which the other side edited the other list. All have one length.
func (a column) shiftsUnder(b column) bool {
	for side := range 2 {
		if !a.changedBy(side) || !b.changedBy(side) || !b.changedBy(1-side) {
			continue
		}
		numbered := tokens(a.lists[baseSide].Items(), a.lists[side].Items())
		was, is := b.lists[baseSide].Items(), b.lists[1-side].Items()
		origin := pair(numbered[0], numbered[1]).origin
		moved, edited := false, false
		for j, i := range origin {
			moved, edited = moved || i != j && i != added, edited || i != j && !core.Alike(was[j], is[j])
		}
		if moved && edited {
			return true
		}
	}
	return false
}
