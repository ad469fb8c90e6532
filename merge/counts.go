package merge

import (
	"github.com/git-nuif/git-nuif/core"
)

// miscounted finds a number that both sides changed alike, and by as much as the length of a list
// beside it, such as a Make Array node's count of pins. If they added or removed different
// elements, the merged list has another length than the number tells.
func (c combiner) miscounted(at place, owner core.Name, base, merged *core.Struct, sides [2]*core.Struct) (count, list core.Name) {
	if c.quiet || at.role != core.Authored || base == nil {
		return "", ""
	}
	for _, l := range merged.Fields() {
		length, old := sides[0].Len(l.Name), base.Len(l.Name)
		if length == old || length != sides[1].Len(l.Name) || length == merged.Len(l.Name) || c.rule(at, owner, l).Role != core.Authored {
			continue
		}
		for _, f := range merged.Fields() {
			n, isNumber := f.Value.(core.Int)
			if isNumber && base.Get(f.Name) != nil && n.N-base.Int(f.Name) == int64(length-old) &&
				sides[0].Get(f.Name) == sides[1].Get(f.Name) && c.rule(at, owner, f).Role == core.Authored {
				return f.Name, l.Name
			}
		}
	}
	return "", ""
}
