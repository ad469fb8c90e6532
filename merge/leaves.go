package merge

import (
	"math"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// settleLeaf finds the side to take where both changed an indivisible value, and
// yet no person is needed.
func (c combiner) settleLeaf(at place, base core.Value, sides [2]core.Value) (take int, found bool) {
	first, _ := sides[0].(core.Int)
	second, _ := sides[1].(core.Int)
	switch {
	case at.rule.Combine == schema.Counter && second.N > first.N:
		return 1, true
	case at.rule.Combine == schema.Counter, near(sides[0], sides[1], 0), near(base, sides[1], 0):
		return 0, true
	case near(base, sides[0], 0):
		return 1, true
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

// The editor's transforms pass through matrices, so their last digits jitter from
// save to save. The absolute bound is for a vector's members, which jitter about 0.
const (
	relativeJitter = 1e-6
	memberJitter   = 1e-4
)

// near reports whether two values differ only by that jitter, or in the letter
// case of a soft path, which the engine ignores. It may settle a clash, but a one-sided
// change is always kept.
func near(a, b core.Value, absolute float64) bool {
	switch x := a.(type) {
	case core.Float:
		y, ok := b.(core.Float)
		p, q := x.Number(), y.Number()
		return ok && !math.IsInf(p-q, 0) && math.Abs(p-q) <= max(absolute, relativeJitter*max(math.Abs(p), math.Abs(q)))
	case core.SoftPath:
		y, ok := b.(core.SoftPath)
		return ok && strings.EqualFold(x.String(), y.String())
	case *core.Struct:
		y, ok := b.(*core.Struct)
		if !ok || len(x.Fields()) != len(y.Fields()) {
			return false
		}
		for _, f := range x.Fields() {
			if !near(f.Value, y.Field(f.Name, f.Index).Value, memberJitter) {
				return false
			}
		}
		return true
	}
	return core.Alike(a, b)
}
