package patch

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// alike reports whether found differs from what an operation expects only in
// ways that no person made: a resave, or a node's position.
func (a *applier) alike(op core.Operation, found core.Value) bool {
	var owner schema.Owner
	if len(op.Path) == 0 {
		owner = a.schema.Object(a.now, op.Object)
	}
	return !core.Equal(op.Old, found) && core.Alike(a.authored(owner, op.Old), a.authored(owner, found))
}

// authored returns v less what is not authored. object is the owner where v is an object's
// fields, and otherwise zero.
func (a *applier) authored(object schema.Owner, v core.Value) core.Value {
	return core.RewriteSymbols(v, func(v core.Value) core.Value {
		s, ok := v.(*core.Struct)
		if !ok {
			return v
		}
		owner := a.schema.Type(s.Label())
		if object.Name != "" && s.Get(core.FieldClass) != nil {
			owner = object
		}
		return core.NewStruct(s.Label(), slices.DeleteFunc(slices.Clone(s.Fields()), func(f core.Field) bool { return owner.Rule(f).Role != core.Authored })...)
	})
}
