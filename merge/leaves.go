package merge

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// tie finds the side to take where both changed an indivisible value, and
// yet no person is needed.
func (c combiner) tie(at place, base core.Value, sides [2]core.Value) (take int, found bool) {
	if c.quiet {
		return 0, true
	}
	first, _ := sides[0].(core.Int)
	second, _ := sides[1].(core.Int)
	switch {
	case at.rule.Combine == schema.Counter && second.N > first.N:
		return 1, true
	case at.rule.Combine == schema.Counter, near(at, sides[0], sides[1]), near(at, base, sides[1]):
		return 0, true
	case near(at, base, sides[0]):
		return 1, true
	}
	if at.role != core.Authored {
		return 0, false
	}
	if side, found := c.onlyAuthor(at, base, sides); found {
		return side, true
	}
	// The editor makes some objects again under new names, which is no edit.
	var regenerated [2]bool
	for side, v := range sides {
		regenerated[side] = c.diffs[side].NewRoles.Regenerated(v)
	}
	if regenerated[0] && regenerated[1] {
		return 0, true
	}
	if c.diffs[0].OldRoles.Regenerated(base) && regenerated[0] != regenerated[1] {
		if regenerated[0] {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

// onlyAuthor finds the side to take where the other changed, or the two differ in,
// only derived data.
func (c combiner) onlyAuthor(at place, base core.Value, sides [2]core.Value) (take int, found bool) {
	switch {
	case len(c.authored(sides[0], sides[1], at)) == 0:
		return c.favourite(at.object), true
	case len(c.authored(base, sides[1], at)) == 0:
		return 0, true
	}
	return 1, len(c.authored(base, sides[0], at)) == 0
}

// favourite returns the side whose derived data to take: the one that alone edited
// the object, or the nearest around it, since derived data follows from edits.
func (m *merger) favourite(ref core.Ref) int {
	doc := m.diffs[0].New
	for depth := 0; ref != core.None && depth < core.MaxDepth; ref, depth = doc.Object(ref).Outer, depth+1 {
		switch [2]bool{m.edited[0][ref], m.edited[1][ref]} {
		case [2]bool{true, false}:
			return 0
		case [2]bool{false, true}:
			return 1
		case [2]bool{true, true}:
			return m.lastWinner()
		}
	}
	return m.lastWinner()
}

// editedObjects returns the objects with an authored change in or inside them.
func editedObjects(diff *graphdiff.Diff) map[core.Ref]bool {
	edited := map[core.Ref]bool{}
	for _, op := range diff.Changes {
		if op.Role != core.Authored || edited[op.Object] {
			continue
		}
		edited[op.Object] = true
		for _, doc := range [...]*core.Document{diff.Old, diff.New} {
			for _, outer := range doc.Lineage(doc.Object(op.Object).Outer) {
				edited[outer] = true
			}
		}
	}
	return edited
}

// near reports whether two values differ only by the jitter of a transform, or in the letter
// case of a name or a soft path, which the engine ignores. That decides between two changes,
// but a one-sided change is always kept.
func near(at place, a, b core.Value) bool {
	switch x := a.(type) {
	case core.Float:
		if y, ok := b.(core.Float); ok && schema.InTransform(at.path) {
			return schema.WithinJitter(x.Number(), y.Number())
		}
	case core.Name:
		if y, ok := b.(core.Name); ok {
			return x.Fold() == y.Fold()
		}
	case core.SoftPath:
		y, ok := b.(core.SoftPath)
		return ok && strings.EqualFold(x.String(), y.String())
	case *core.Struct:
		y, ok := b.(*core.Struct)
		return ok && len(x.Fields()) == len(y.Fields()) &&
			!slices.ContainsFunc(x.Fields(), func(f core.Field) bool { return !near(at, f.Value, y.Field(f.Name, f.Index).Value) })
	}
	return core.Alike(a, b)
}
