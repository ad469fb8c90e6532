package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

type byKey map[string]element

func index(list []element) byKey {
	keys := make(byKey, len(list))
	for _, e := range list {
		keys[e.key] = e
	}
	return keys
}

func (b byKey) has(key string) bool { _, found := b[key]; return found }

// elements merges members that have an identity.
func (c combiner) elements(at place, all elements) []element {
	base, sides := index(all.base), [2]byKey{index(all.sides[0]), index(all.sides[1])}
	if at.role == core.Authored && !c.quiet {
		// An element that no side has is left out below.
		for _, lost := range c.settleReplacements(at, all, base, sides) {
			delete(sides[0], lost.key)
			delete(sides[1], lost.key)
		}
	}
	lead := c.leadingSide(at, all, base, sides)
	// The other side's elements go after the last one before them that the leading
	// side has too, and after what the leading side added there.
	const front = ""
	following, anchor := map[string][]element{}, front
	for _, e := range all.sides[1-lead] {
		if sides[lead].has(e.key) {
			anchor = e.key
		} else {
			following[anchor] = append(following[anchor], e)
		}
	}
	var order []element
	waiting := following[front]
	for _, e := range all.sides[lead] {
		if base.has(e.key) || sides[1-lead].has(e.key) {
			order, waiting = append(order, waiting...), nil
		}
		order, waiting = append(order, e), append(waiting, following[e.key]...)
	}
	merged := make([]element, 0, len(order)+len(waiting))
	for _, e := range append(order, waiting...) {
		if e.value = c.element(at, e, base[e.key].value, [2]core.Value{sides[0][e.key].value, sides[1][e.key].value}); e.value != nil {
			merged = append(merged, e)
		}
	}
	return merged
}

// leadingSide returns the side whose order the result follows.
func (c combiner) leadingSide(at place, all elements, base byKey, sides [2]byKey) int {
	order := func(list []element) (keys []string) {
		for _, e := range list {
			if base.has(e.key) && sides[0].has(e.key) && sides[1].has(e.key) {
				keys = append(keys, e.key)
			}
		}
		return keys
	}
	was, first, second := order(all.base), order(all.sides[0]), order(all.sides[1])
	switch {
	case slices.Equal(was, second) || slices.Equal(first, second):
		return 0
	case slices.Equal(was, first):
		return 1
	}
	at.role = max(at.role, at.rule.OrderRole())
	return c.clash(at, BothOrdered, "the sides put it in different orders")
}

// element merges one member, and returns nil for one that is not kept.
func (c combiner) element(list place, e element, base core.Value, sides [2]core.Value) core.Value {
	if core.Equal(base, sides[0]) {
		return sides[1]
	}
	if core.Equal(base, sides[1]) {
		return sides[0]
	}
	at := list.then(e.step, c.schema.Value(e.value))
	if list.rule.RoleOfKey {
		at.role = max(at.role, c.diffs[0].NewRoles.OfKey(e.step.Key), c.diffs[1].NewRoles.OfKey(e.step.Key))
	}
	fields, _ := e.value.(*core.Struct)
	isPin := fields.Label() == "Pin"
	switch {
	case base == nil && at.role == core.Authored && !isPin && !list.rule.RoleOfKey:
		return sides[c.addedTwice(at, sides)]
	case sides[0] != nil && sides[1] != nil:
		return c.value(at, base, sides)
	}
	edits := c.authored(base, e.value, at)
	if isPin {
		edits = c.pinWork(base, e.value)
	}
	if c.quiet && sides[0] != nil {
		return sides[0]
	}
	if len(edits) == 0 {
		return nil
	}
	winner := c.clash(at, RemovedAndEdited, "one side removed it, and the other edited it")
	if !isPin && !c.quiet && at.role == core.Authored {
		c.restore(1-winner, references(c.sides[winner], sides[winner]))
	}
	return sides[winner]
}
