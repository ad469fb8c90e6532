package merge

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// element is a member of a list, set or map, with what identifies it in all three.
type element struct {
	key   string
	step  core.Step
	value core.Value
	// clings means that nothing of the other side's may come between it and the one before.
	clings bool
}

// elements are the base's, and each side's.
type elements struct {
	base  []element
	sides [2][]element
}

func values(list []element) []core.Value {
	items := make([]core.Value, len(list))
	for i, e := range list {
		items[i] = e.value
	}
	return items
}

// identified returns the three lists' elements, and whether their keys are unique.
// Equal elements of a set, such as nulls, count by their number.
func identified(rule schema.Rule, base []core.Value, sides [2][]core.Value) (elements, bool) {
	usable := true
	of := func(items []core.Value) []element {
		keys, unique := rule.Keys(items)
		if usable = usable && (unique || len(rule.Key) == 0 && rule.Combine != schema.Ordered); !unique {
			numberRepeats(keys)
		}
		list := make([]element, len(items))
		for i, item := range items {
			list[i] = element{key: keys[i], step: rule.Step(item), value: item}
		}
		return list
	}
	return elements{of(base), [2][]element{of(sides[0]), of(sides[1])}}, usable
}

func numberRepeats(keys []string) {
	seen := map[string]int{}
	for i, key := range keys {
		if seen[key]++; seen[key] > 1 {
			keys[i] += "#" + strconv.Itoa(seen[key])
		}
	}
}

func (c combiner) lists(at place, base *core.List, sides [2]*core.List) (core.Value, bool) {
	if !at.rule.Identifies() && at.rule.Combine != schema.Positional && areTables(base, sides) {
		if at.role.Folded() {
			return nil, false
		}
		return c.numbers(at, base, sides), true
	}
	items := [2][]core.Value{sides[0].Items(), sides[1].Items()}
	absent := base == nil || sides[0] == nil || sides[1] == nil
	if at.rule.Combine == schema.Positional {
		return core.NewList(c.slots(at, base.Items(), items)...), true
	}
	if !at.rule.Identifies() && len(items[0])+len(items[1]) > 0 && schema.OwnObjects(c.sides[0], items[0]) && schema.OwnObjects(c.sides[1], items[1]) {
		at.rule, at.instanced = schema.Rule{Combine: schema.Ordered}, true
	}
	if absent && at.tagged && (at.rule.Inherited || !at.rule.Identifies()) {
		return nil, false
	}
	all, ok := identified(at.rule, base.Items(), items)
	if !ok || !at.rule.Identifies() {
		if at.role.Folded() || absent && len(base.Items()) > 0 {
			return nil, false
		}
		if all, ok = byContent(base.Items(), items); !ok {
			if _, decided := c.tie(at, base, [2]core.Value{sides[0], sides[1]}); decided || absent {
				return nil, false
			}
			return sides[c.contest(at, BothChanged, "both sides changed this list, and its elements cannot be matched up for certain")], true
		}
		at.rule = schema.Rule{Combine: schema.Ordered, Sorted: at.rule.Sorted, Key: at.rule.Key}
		all = c.dropRivals(at, all)
	}
	merged := values(c.elements(at, all))
	if at.rule.Sorted {
		slices.SortStableFunc(merged, func(a, b core.Value) int {
			x, _ := a.(*core.Struct)
			y, _ := b.(*core.Struct)
			return cmp.Compare(x.Float(at.rule.Key[0]), y.Float(at.rule.Key[0]))
		})
	}
	if len(merged) == 0 && (sides[0] == nil || sides[1] == nil) {
		return nil, true
	}
	return core.NewList(merged...), true
}

// slots merges lists in which the position is the identity, and a missing slot is
// an empty one.
func (c combiner) slots(at place, base []core.Value, sides [2][]core.Value) []core.Value {
	slot := func(items []core.Value, i int) core.Value {
		if i < len(items) && items[i] != core.None {
			return items[i]
		}
		return nil
	}
	length := len(sides[0])
	if length == len(base) {
		length = len(sides[1])
	}
	merged := make([]core.Value, max(len(sides[0]), len(sides[1])))
	for i := range merged {
		pair := [2]core.Value{slot(sides[0], i), slot(sides[1], i)}
		if merged[i] = c.value(at.then(core.PositionStep(i), c.schema.Value(pair[0])), slot(base, i), pair); merged[i] != nil {
			length = max(length, i+1)
		} else {
			merged[i] = core.None
		}
	}
	return merged[:length]
}

func (c combiner) sets(at place, base *core.Set, sides [2]*core.Set) core.Value {
	items := c.unordered(at, base.Items(), [2][]core.Value{sides[0].Items(), sides[1].Items()})
	removed := c.unordered(at, base.Removed(), [2][]core.Value{sides[0].Removed(), sides[1].Removed()})
	return core.NewSet(items, removed)
}

func (c combiner) unordered(at place, base []core.Value, sides [2][]core.Value) []core.Value {
	at.rule = schema.Rule{Combine: schema.Set}
	all, _ := identified(at.rule, base, sides)
	return values(c.elements(at, all))
}

func (c combiner) maps(at place, base *core.Map, sides [2]*core.Map) (core.Value, bool) {
	unique := true
	// An enum's values are its entries' positions, and follow from their order.
	counted := at.rule.Combine == schema.Ordered && countsUp(base) && countsUp(sides[0]) && countsUp(sides[1])
	of := func(m *core.Map) []element {
		entries := at.rule.Live(m.Entries())
		keys := make([]core.Value, len(entries))
		for i, e := range entries {
			keys[i] = e.Key
		}
		spelled, distinct := schema.Rule{}.Keys(keys)
		unique = unique && distinct
		list := make([]element, len(keys))
		for i, e := range entries {
			if list[i] = (element{key: spelled[i], step: core.KeyStep(e.Key), value: e.Value}); counted {
				list[i].value = entries[0].Value
			}
		}
		return list
	}
	all := elements{of(base), [2][]element{of(sides[0]), of(sides[1])}}
	if !unique {
		return nil, false
	}
	removed := c.unordered(at, base.Removed(), [2][]core.Value{sides[0].Removed(), sides[1].Removed()})
	at.entries = true
	merged, ok := c.elements(at, all), true
	entries := make([]core.Entry, len(merged))
	for i, e := range merged {
		// An inherited entry that one side removes and the other overrides.
		ok = ok && !slices.ContainsFunc(removed, e.step.Matches)
		if n, _ := e.value.(core.Int); counted {
			n.N = int64(i)
			e.value = n
		}
		entries[i] = core.Entry{Key: e.step.Key, Value: e.value}
	}
	return core.NewMap(entries, removed), ok
}

func countsUp(m *core.Map) bool {
	for i, e := range m.Entries() {
		if n, isNumber := e.Value.(core.Int); !isNumber || n.N != int64(i) {
			return false
		}
	}
	return true
}
