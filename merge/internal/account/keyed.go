package account

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// member is an element of a list, set or map that has an identity.
type member struct {
	key   string
	step  core.Step
	value core.Value
}

// list checks four lists, and reports whether they are more than one value.
func (a *accountant) list(at place, lists [versions][]core.Value, absent bool) bool {
	if at.rule.Combine == schema.Positional {
		a.slots(at, lists)
		return true
	}
	own := true
	for v, items := range lists {
		own = own && !slices.ContainsFunc(items, func(item core.Value) bool {
			return !schema.OwnObjects(a.docs[v], []core.Value{item}) && !schema.OwnObjects(a.docs[0], []core.Value{item}) && !schema.OwnObjects(a.docs[1], []core.Value{item})
		})
	}
	if own && !at.rule.Identifies() && slices.ContainsFunc(lists[:], func(items []core.Value) bool { return len(items) > 0 }) {
		at.rule = schema.Rule{Combine: schema.Ordered}
	}
	if absent && at.tagged && (at.rule.Inherited || !at.rule.Identifies()) {
		return false
	}
	if !at.rule.Identifies() || !a.keyed(at, lists) {
		a.unkeyed(at, lists)
	}
	return true
}

// slots checks lists in which the position is the identity, and a missing slot is an empty one.
func (a *accountant) slots(at place, lists [versions][]core.Value) {
	for i := range max(len(lists[0]), len(lists[1]), len(lists[base]), len(lists[result])) {
		values := each(lists, func(items []core.Value) core.Value {
			if i >= len(items) || items[i] == core.None {
				return nil
			}
			return items[i]
		})
		a.value(at.into(core.PositionStep(i), a.ruleOf(values)), values)
	}
}

func (a *accountant) ruleOf(values four) schema.Rule {
	if v := slices.IndexFunc(values[:], func(v core.Value) bool { return v != nil }); v >= 0 {
		return a.schema.Value(values[v])
	}
	return schema.Rule{}
}

// keyed checks lists whose elements have keys, and reports whether those are unique.
func (a *accountant) keyed(at place, lists [versions][]core.Value) bool {
	var members [versions][]member
	for v, items := range lists {
		// A deleted object leaves a null in its list until the editor gets round to it.
		items = slices.DeleteFunc(slices.Clone(items), func(item core.Value) bool {
			return item == core.None && at.rule.Combine == schema.Set || a.regenerated(item)
		})
		keys, unique := at.rule.Keys(items)
		if !unique {
			return false
		}
		for i, item := range items {
			members[v] = append(members[v], member{keys[i], at.rule.Step(item), item})
		}
	}
	a.identified(at, members)
	return true
}

// entries checks four maps, and reports whether their keys are unique.
func (a *accountant) entries(at place, maps [versions][]core.Entry) bool {
	// An enum's values are its entries' positions, so its order says all.
	counted := at.rule.Combine == schema.Ordered
	for _, entries := range maps {
		for i, e := range entries {
			n, isNumber := e.Value.(core.Int)
			counted = counted && isNumber && n.N == int64(i)
		}
	}
	var members [versions][]member
	for v, entries := range maps {
		var keys []core.Value
		for _, e := range at.rule.Live(entries) {
			if at.rule.RoleOfKey && (a.roles[v].OfKey(e.Key).Folded() || a.roles[result].OfKey(e.Key).Folded()) {
				continue
			}
			if counted {
				e.Value = e.Key
			}
			keys, members[v] = append(keys, e.Key), append(members[v], member{step: core.KeyStep(e.Key), value: e.Value})
		}
		spelled, unique := schema.Rule{}.Keys(keys)
		if !unique {
			return false
		}
		for i, key := range spelled {
			members[v][i].key = key
		}
	}
	a.identified(at, members)
	return true
}

func (a *accountant) identified(at place, members [versions][]member) {
	type row struct {
		step   core.Step
		values four
	}
	var rows []row
	numbers := map[string]int{}
	var orders [versions][]int
	for v, list := range members {
		for _, m := range list {
			n, seen := numbers[m.key]
			if !seen {
				n, numbers[m.key], rows = len(rows), len(rows), append(rows, row{step: m.step})
			}
			rows[n].values[v], orders[v] = m.value, append(orders[v], n)
		}
	}
	for _, r := range rows {
		if !evident(r.values, core.Alike) {
			a.member(at.into(r.step, a.ruleOf(r.values)), r.values)
		}
	}
	// What came or went against a side's wish has a finding of its own.
	for v := range orders {
		orders[v] = slices.DeleteFunc(orders[v], func(n int) bool { return !belongs(rows[n].values) || rows[n].values[result] == nil })
	}
	if at.role = max(at.role, at.rule.OrderRole()); !at.role.Folded() && !keepsOrder(orders) {
		a.misplaced(at, orders)
	}
}

// belongs reports whether the result should have a member: both sides kept it, or one added it.
func belongs(values four) bool {
	return values[0] != nil && values[1] != nil || values[base] == nil && (values[0] != nil || values[1] != nil)
}

func (a *accountant) member(at place, values four) {
	switch has := values[result] != nil; {
	case at.role.Folded():
	case has != belongs(values):
		a.judge(at, values, func(v, w int) bool { return (values[v] == nil) == (values[w] == nil) })
	case has:
		for side := range 2 {
			if values[side] == nil {
				values[side], values[base], at.lacking[side] = values[1-side], values[1-side], true
			}
		}
		at.twice = at.twice || values[base] == nil
		a.value(at, values)
	case values[0] != nil || values[1] != nil:
		kept := values[0]
		if kept == nil {
			kept = values[1]
		}
		changes := a.aside(func(a *accountant) { a.value(at, four{kept, values[base], values[base], values[base]}) })
		a.lostWith(at, [2]bool{values[0] == nil, values[1] == nil}, changes)
	}
}

func sorted(list []int) []int { return slices.Sorted(slices.Values(list)) }

func (a *accountant) misplaced(at place, orders [versions][]int) {
	follows := func(v, w int) bool { return common(orders[v], orders[w]) == min(len(orders[v]), len(orders[w])) }
	f := Finding{Object: at.object, Path: at.path, Kind: Misplaced, Holds: [2]bool{follows(result, 0), follows(result, 1)}, role: at.role}
	bothAdded := common(sorted(orders[0]), sorted(orders[1])) > len(orders[base])
	if at.role == core.Cosmetic && (bothAdded || at.twice || !follows(base, 0) && !follows(base, 1)) {
		f.Rule = CosmeticTie
	}
	a.findings = append(a.findings, f)
}
