package patch

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// alike reports whether found differs from what an operation expects only in
// ways that no person made: a resave, or a node's position.
func (a *applier) alike(op core.Operation, found core.Value) bool {
	var owner core.Name
	if len(op.Path) == 0 {
		owner = a.now.ClassName(op.Object)
	}
	return !core.Equal(op.Old, found) && core.Alike(a.authored(owner, op.Old), a.authored(owner, found))
}

// authored returns v less what is not authored. owner is the class of an
// object's fields, and otherwise "".
func (a *applier) authored(owner core.Name, v core.Value) core.Value {
	top := v
	if s, ok := v.(*core.Struct); ok && owner != "" {
		top = core.NewStruct(owner, s.Fields()...)
	}
	return core.Rewrite(top, func(v core.Value) core.Value {
		s, ok := v.(*core.Struct)
		if !ok {
			return v
		}
		return core.NewStruct(s.Label(), slices.DeleteFunc(slices.Clone(s.Fields()), func(f core.Field) bool {
			return a.schema.Field(s.Label(), f.Name, f.Value).Role != core.Authored
		})...)
	})
}
