package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// walker turns the differences between two values into operations. Each method
// is given, as an operation, the one that would replace its value whole, and
// emits that or smaller ones.
type walker struct {
	*Diff
	// exact keeps derived changes, and tells apart values that are only alike.
	exact bool
	// anyWillDo lets a long list stop at its first change.
	anyWillDo bool
	ops       []core.Operation
}

func (w *walker) emit(op core.Operation) {
	if w.exact || !op.Role.Folded() {
		if len(w.ops) == cap(w.ops) {
			// Operations are large, and append would soon grow them by only a quarter.
			w.ops = slices.Grow(w.ops, len(w.ops))
		}
		w.ops = append(w.ops, op)
	}
}

func (w *walker) same(a, b core.Value) bool {
	if w.exact {
		return core.Equal(a, b)
	}
	return core.Alike(a, b)
}

func (w *walker) sameType(a, b *core.Type) bool {
	if w.exact {
		return a.Equal(b)
	}
	return a.Compatible(b)
}

func (w *walker) fields(at core.Operation, owner schema.Owner, old, now *core.Struct) {
	for was, is := range core.PairFields(old, now) {
		if w.sameType(was.Type, is.Type) && w.same(was.Value, is.Value) {
			continue
		}
		op := core.SetField(at.Object, at.Path, was, is)
		rule := owner.Rule(is.Field)
		if is.Value == nil {
			rule = owner.Rule(was.Field)
		}
		if len(at.Path) == 0 && !schema.Holds(is.Value) && w.Old.Object(at.Object).Exists() {
			// What a construction script set goes when it no longer sets it.
			rule.Role = max(rule.Role, w.schema.Object(w.Old, at.Object).Rule(was.Field).Role)
		}
		if op.Role = max(at.Role, rule.Role); rule.Identity || is.Name == typed.FieldPinDefault && typed.PinOf(now).Respells(typed.PinOf(old)) {
			op.Role = core.Derived
		}
		w.value(op, rule)
	}
}

func either(a, b core.Value) core.Value {
	if a != nil {
		return a
	}
	return b
}

func (w *walker) value(op core.Operation, rule schema.Rule) {
	if op.Role.Folded() && !w.exact {
		return
	}
	if w.OldRoles.Regenerated(op.Old) && w.NewRoles.Regenerated(op.New) || rule.OnlyNoise(op.Old, op.New) {
		op.Role = max(op.Role, core.Derived)
	}
	if op.Old == nil || op.New == nil {
		w.appeared(op, rule)
		return
	}
	if rule.Combine == schema.Whole || !w.sameType(op.OldType, op.NewType) || !w.members(op, rule) {
		w.emitWhole(op, rule)
	}
}

// emitWhole replaces a value. That is derived where all that differs inside is.
func (w *walker) emitWhole(op core.Operation, rule schema.Rule) {
	if !op.Role.Folded() && op.OldType.Compatible(op.NewType) {
		review := walker{Diff: w.Diff, anyWillDo: true}
		if core.Alike(op.Old, op.New) || review.members(op, rule) && len(review.ops) == 0 {
			op.Role = core.Derived
		}
	}
	w.emit(op)
}

// members compares two containers member by member, and reports whether it could.
func (w *walker) members(op core.Operation, rule schema.Rule) bool {
	switch old := op.Old.(type) {
	case *core.Struct:
		now, ok := op.New.(*core.Struct)
		if ok = ok && old.Label() == now.Label() || ok && !w.exact; ok {
			w.fields(op, w.schema.Type(now.Label()), old, now)
		}
		return ok
	case *core.List:
		now, ok := op.New.(*core.List)
		switch {
		case !ok, !w.exact && !rule.Identifies() && remadeWhole(old, now):
			return false
		case old.PackedLike(now) && !rule.Identifies():
			w.byPosition(op, rule, old, now)
		default:
			w.list(op, rule, old.Items(), now.Items())
		}
		return true
	case *core.Set:
		now, ok := op.New.(*core.Set)
		rule = schema.Rule{Combine: schema.Set}
		return ok && w.same(core.NewList(old.Removed()...), core.NewList(now.Removed()...)) && w.keyed(op, rule, old.Items(), now.Items())
	case *core.Map:
		now, ok := op.New.(*core.Map)
		return ok && w.same(core.NewList(old.Removed()...), core.NewList(now.Removed()...)) && w.entries(op, rule, old.Entries(), now.Entries())
	}
	return false
}

// appeared handles a field that only one side has. A container that holds only
// derived data, or nothing, comes and goes with a mere save.
func (w *walker) appeared(op core.Operation, rule schema.Rule) {
	inner := op
	inner.OldType, inner.NewType = nil, nil
	native := op.OldType == nil && op.NewType == nil
	var empty core.Value
	switch v := either(op.Old, op.New).(type) {
	case *core.Struct:
		if fields := v.Fields(); rule.Combine != schema.Whole && (native || len(fields) == 0 || fields[0].Type != nil) {
			empty = core.NewStruct(v.Label())
		}
	case *core.List:
		if native || rule.Identifies() && !rule.Inherited {
			empty = core.NewList()
		}
	case *core.Map:
		empty = core.NewMap(nil, nil)
	}
	review := walker{Diff: w.Diff}
	if inner.Old, inner.New = either(op.Old, empty), either(op.New, empty); empty != nil && review.members(inner, rule) {
		role := core.Derived
		for _, change := range review.ops {
			role = min(role, change.Role)
		}
		op.Role = max(op.Role, role)
	}
	w.emit(op)
}
