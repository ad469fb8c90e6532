package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// mostContested is how many positions of a list of numbers can be a conflict each. With more, the list is one.
const mostContested = 256

func isNumber(v core.Value) bool {
	switch v.(type) {
	case core.Int, core.Float, core.Bool:
		return true
	}
	return false
}

// areTables reports whether three lists hold numbers, and equally many. Their positions then mean something.
func areTables(base *core.List, sides [2]*core.List) bool {
	return !slices.ContainsFunc([]*core.List{base, sides[0], sides[1]}, func(list *core.List) bool {
		return list.Len() != base.Len() || !isNumber(list.First())
	})
}

// numbers merges such lists by position. They can be very long, so it unpacks only what both sides changed.
func (c combiner) numbers(at place, base *core.List, sides [2]*core.List) core.Value {
	var fromSecond, contested []int
	for i := range base.Len() {
		switch {
		case base.EqualAt(i, sides[1], i) || sides[0].EqualAt(i, sides[1], i):
		case base.EqualAt(i, sides[0], i):
			fromSecond = append(fromSecond, i)
		case len(contested) == mostContested:
			return sides[c.contest(at, BothChanged, "both sides changed many of the same numbers in this list")]
		default:
			contested = append(contested, i)
		}
	}
	for _, i := range contested {
		pair := [2]core.Value{sides[0].At(i), sides[1].At(i)}
		if c.element(at, element{step: core.PositionStep(i), value: pair[0]}, base.At(i), pair) != pair[0] {
			fromSecond = append(fromSecond, i)
		}
	}
	return sides[0].Taking(sides[1], fromSecond)
}
