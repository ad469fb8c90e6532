package merge

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// keepInStep returns the sides with one side's values in each group of fields that
// cannot be mixed. Merging them one by one, or choosing for each, could pair a time
// with another key's value.
func (c combiner) keepInStep(at place, owner core.Name, base *core.Struct, sides [2]*core.Struct) [2]*core.Struct {
	if c.quiet || at.role != core.Authored || sides[0] == nil || sides[1] == nil {
		return sides
	}
	for _, group := range append(c.parallelLists(owner, base, sides), schema.InStep(owner)) {
		differing := func(a, b *core.Struct) []core.Name {
			return slices.DeleteFunc(slices.Clone(group), func(name core.Name) bool {
				was, is := a.Get(name), b.Get(name)
				return near(was, is, 0) || len(c.authored(was, is, place{})) == 0
			})
		}
		disputed := differing(sides[0], sides[1])
		if len(disputed) == 0 {
			continue
		}
		changed := [2][]core.Name{differing(base, sides[0]), differing(base, sides[1])}
		alone := func(side int) bool {
			return slices.ContainsFunc(changed[side], func(name core.Name) bool { return slices.Contains(disputed, name) })
		}
		several := max(len(changed[0]), len(changed[1])) > 1 || schema.DescribesVariable(owner) && len(disputed) > 1
		if !alone(0) || !alone(1) || !several {
			continue
		}
		var others []string
		for _, name := range group {
			if name != disputed[0] && (slices.Contains(changed[0], name) || slices.Contains(changed[1], name)) {
				others = append(others, strings.TrimPrefix(string(name), "$"))
			}
		}
		winner := c.clash(at.then(core.FieldStep(disputed[0], 0), schema.Rule{}), BothChanged,
			"it must stay in step with "+strings.Join(others, " and ")+", and both sides changed them")
		for _, name := range group {
			if f := sides[winner].Field(name, 0); f.Value != nil {
				sides[1-winner] = sides[1-winner].With(f)
			} else {
				sides[1-winner] = sides[1-winner].Without(name)
			}
		}
	}
	return sides
}

// parallelLists finds lists with no key that grew or shrank together, and so are
// probably columns of one table.
func (c combiner) parallelLists(owner core.Name, base *core.Struct, sides [2]*core.Struct) (groups [][]core.Name) {
	var shapes [][3]int
	for side, s := range sides {
		for _, f := range s.Fields() {
			if _, isList := f.Value.(*core.List); !isList || f.Index != 0 || side == 1 && sides[0].Get(f.Name) != nil {
				continue
			}
			shape := [3]int{len(base.Items(f.Name)), len(sides[0].Items(f.Name)), len(sides[1].Items(f.Name))}
			rule := c.schema.Field(owner, f.Name, f.Value)
			unkeyed := rule.Combine == schema.ByMember || rule.Combine == schema.Whole || rule.Combine == schema.Ordered && len(rule.Key) == 0
			if !unkeyed || rule.Role != core.Authored || slices.Min(shape[:]) == slices.Max(shape[:]) {
				continue
			}
			if at := slices.Index(shapes, shape); at >= 0 {
				groups[at] = append(groups[at], f.Name)
			} else {
				shapes, groups = append(shapes, shape), append(groups, []core.Name{f.Name})
			}
		}
	}
	return slices.DeleteFunc(groups, func(group []core.Name) bool { return len(group) < 2 })
}
