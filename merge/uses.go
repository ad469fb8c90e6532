package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// uses remembers which objects each object refers to. A merge asks that of every object at each
// conflict and in each round, and nearly all of them are still as they were.
type uses []struct {
	fields *core.Struct
	refs   []core.Ref
}

// include reports whether an object refers to one that passes a test.
func (u uses) include(o core.Object, test func(core.Ref) bool) bool {
	known := &u[o.Ref]
	if known.fields != o.Fields {
		known.fields, known.refs = o.Fields, known.refs[:0]
		core.WalkSymbols(o.Fields, func(v core.Value) bool {
			if ref, isRef := v.(core.Ref); isRef && ref != core.None {
				known.refs = append(known.refs, ref)
			}
			return true
		})
	}
	return slices.ContainsFunc(known.refs, test)
}
