package account

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Lists of numbers can have millions of elements, so these checks look at no more of them than they must.

const manyNumbers = 256

// areLongTables reports whether four lists hold many numbers, and equally many.
func areLongTables(rule schema.Rule, lists [versions]*core.List) bool {
	return !rule.Identifies() && lists[base].Len() > manyNumbers && !slices.ContainsFunc(lists[:], func(list *core.List) bool {
		switch list.First().(type) {
		case core.Int, core.Float, core.Bool:
			return list.Len() != lists[base].Len()
		}
		return true
	})
}

// longTables checks such lists by position. It reports false where so many positions are in doubt that they count as one value.
func (a *accountant) longTables(at place, lists [versions]*core.List) bool {
	var doubtful []int
	for i := range lists[base].Len() {
		same := func(v, w int) bool { return lists[v].EqualAt(i, lists[w], i) }
		if same(result, 0) && (same(base, 1) || same(0, 1)) || same(result, 1) && same(base, 0) {
			continue
		} else if len(doubtful) == manyNumbers {
			return false
		}
		doubtful = append(doubtful, i)
	}
	for _, i := range doubtful {
		a.value(at.into(core.PositionStep(i), schema.Rule{}), each(lists, func(list *core.List) core.Value { return list.At(i) }))
	}
	return true
}

// isBlock reports whether some versions are packed numbers that can only come from one side whole.
func isBlock(rule schema.Rule, values ...core.Value) bool {
	return rule.Combine == schema.Together && slices.ContainsFunc(values, func(v core.Value) bool { list, _ := v.(*core.List); return list.IsPacked() })
}
