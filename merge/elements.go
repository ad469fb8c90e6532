package merge

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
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
		for _, lost := range c.replacements(at, all, base, sides) {
			delete(sides[0], lost.key)
			delete(sides[1], lost.key)
		}
	}
	kept := make(byKey, len(sides[0]))
	for side, list := range all.sides {
		for _, e := range list {
			if side == 1 && sides[0].has(e.key) {
				continue
			}
			if e.value = c.element(at, e, base[e.key].value, [2]core.Value{sides[0][e.key].value, sides[1][e.key].value}); e.value != nil {
				kept[e.key] = e
			}
		}
	}
	return c.ordered(at, all, kept)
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
	isPin := fields.Label() == typed.LabelPin
	switch {
	case base == nil && at.role == core.Authored && !isPin && !list.rule.RoleOfKey:
		return sides[c.addedTwice(at, sides)]
	case sides[0] != nil && sides[1] != nil && len(list.columns) > 0 && len(list.path) == len(list.columns[0].Path):
		return c.row(list, e.step, base, sides)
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
	if c.quiet || at.role != core.Authored {
		return sides[c.contest(at, RemovedAndEdited, "")]
	}
	d := c.raise(dispute{code: RemovedAndEdited, site: at.site(), also: at.columns, message: "one side removed it, and the other edited it"})
	c.within(d, func(winner int) { c.restore(1-winner, references(c.sides[winner], sides[winner])) })
	return sides[d.winner]
}
