package merge

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// settleRemovals finds what one side removed and the other edited or began to use.
func (m *merger) settleRemovals() {
	for remover := range m.sides {
		keeper := 1 - remover
		groups := m.removedGroups(remover)
		if len(groups) == 0 {
			continue
		}
		settled := map[*group]bool{}
		var restored []core.Ref
		contest := func(ref core.Ref, code Code, op core.Operation) {
			g := groups[ref]
			if g == nil || settled[g] {
				return
			}
			settled[g] = true
			if m.diffs[keeper].NewRoles.Of(ref).Folded() || m.removalConflict(remover, ref, code, op) == keeper {
				restored = append(restored, g.members...)
			}
		}
		for _, op := range m.diffs[keeper].Changes {
			if !addsWork(op) || m.classMoved(keeper, op) {
				continue
			}
			for _, ref := range m.sides[keeper].Lineage(op.Object) {
				contest(ref, RemovedAndEdited, op)
			}
			for _, ref := range m.newReferences(keeper, op) {
				contest(ref, RemovedAndUsed, op)
			}
		}
		m.restore(remover, restored)
	}
}

func (m *merger) removalConflict(remover int, ref core.Ref, code Code, op core.Operation) int {
	c := clash{code: code, site: graphdiff.Site{Object: ref}, message: "one side removed it, and the other edited it"}
	if code == RemovedAndUsed || op.Kind == core.OpLink {
		c.code, c.message = RemovedAndUsed, "one side removed it, and the other began to use it"
	}
	c.says[remover], c.says[1-remover] = "removed it", m.change(1-remover, op)
	return m.conflict(c)
}

// addsWork reports whether an operation is work that would be lost with its
// object. Taking something away is not, and neither is what the editor does to a
// node's pins by itself when their function or variable changes.
func addsWork(op core.Operation) bool {
	if op.Role != core.Authored || op.Kind == core.OpRemove || op.Kind == core.OpUnlink {
		return false
	}
	if len(op.Path) < 2 || op.Path[0].Name != core.FieldPins {
		return true
	}
	if len(op.Path) == 2 {
		pin, _ := op.New.(*core.Struct)
		return len(pin.Items("LinkedTo")) > 0
	}
	return op.New != nil && slices.Contains([]core.Name{"LinkedTo", "DefaultValue", "DefaultObject", "DefaultText"}, op.Path[2].Name)
}

// classMoved reports whether an operation only follows an object's class to another folder.
func (m *merger) classMoved(side int, op core.Operation) bool {
	return len(op.Path) == 1 && op.Path[0].Name == core.FieldClass && m.base.ClassName(op.Object) == m.sides[side].ClassName(op.Object)
}

// newReferences returns the objects that an operation's new value names, and its
// old one does not.
func (m *merger) newReferences(side int, op core.Operation) []core.Ref {
	now := op.New
	if fields, ok := now.(*core.Struct); ok && len(op.Path) == 0 {
		now = fields.Without(core.FieldDepends)
	}
	refs := references(m.sides[side], now)
	if len(refs) == 0 || op.Old == nil {
		return refs
	}
	old := map[core.Ref]bool{}
	for _, ref := range references(m.base, op.Old) {
		old[ref] = true
	}
	return slices.DeleteFunc(refs, func(ref core.Ref) bool { return old[ref] })
}

// references returns the objects that a value names, by handle or by a soft path
// into its own package.
func references(doc *core.Document, v core.Value) (refs []core.Ref) {
	core.Walk(v, func(v core.Value) bool {
		switch v := v.(type) {
		case core.Ref:
			refs = append(refs, v)
		case core.SoftPath:
			if v.Sub != "" && strings.HasPrefix(v.Asset.String(), path.Base(v.Package.String())) {
				refs = append(refs, schema.Resolve(doc, v))
			}
		}
		return true
	})
	return refs
}

// group is objects that were removed together and make sense only together, such
// as a widget and its slot.
type group struct{ members []core.Ref }

// removedGroups returns the group of each export that only one side removed.
func (m *merger) removedGroups(remover int) map[core.Ref]*group {
	keeper, roles := m.sides[1-remover], m.diffs[1-remover].NewRoles
	groups := map[core.Ref]*group{}
	var gone []core.Object
	for o := range keeper.Exports() {
		if m.base.Object(o.Ref).Exists() && !m.sides[remover].Object(o.Ref).Exists() {
			gone, groups[o.Ref] = append(gone, o), &group{[]core.Ref{o.Ref}}
		}
	}
	join := func(a, b *group) {
		if b == nil || a == b {
			return
		}
		if len(a.members) < len(b.members) {
			a, b = b, a
		}
		a.members = append(a.members, b.members...)
		for _, ref := range b.members {
			groups[ref] = a
		}
	}
	for _, o := range gone {
		join(groups[o.Ref], groups[o.Outer])
		join(groups[o.Ref], groups[schema.TimelineOf(keeper, o)])
		for _, ref := range references(keeper, o.Fields.Without(core.FieldDepends).Without(core.FieldPins)) {
			if roles.Of(ref).Folded() == roles.Of(o.Ref).Folded() {
				join(groups[o.Ref], groups[ref])
			}
		}
	}
	return groups
}

// restore gives a side back objects that it removed, as the other side has them,
// with the imports that they need and the references that led to them.
func (m *merger) restore(side int, refs []core.Ref) {
	from, to := m.sides[1-side], m.sides[side]
	back := map[core.Ref]bool{}
	var ops []core.Operation
	for len(refs) > 0 {
		o := from.Object(refs[0])
		refs = refs[1:]
		if !o.Exists() || o.Import || back[o.Ref] || to.Object(o.Ref).Exists() || !m.base.Object(o.Ref).Exists() {
			continue
		}
		back[o.Ref], ops = true, append(ops, core.Replace(core.Object{}, o)...)
		refs = append(append(refs, o.Outer), from.Children(o.Ref)...)
		refs = append(refs, references(from, o.Fields.Without(core.FieldDepends).Without(core.FieldPins))...)
	}
	if len(ops) == 0 {
		return
	}
	without := scrubber{schema: m.schema, gone: func(ref core.Ref) bool { return back[ref] }}
	c := combiner{merger: m, quiet: true}
	for ref := core.Root; ref < to.Limit(); ref++ {
		had, has := from.Object(ref), to.Object(ref)
		if !had.Exists() || !has.Exists() {
			continue
		}
		// The references are the change from lacking them to having them.
		if lacking := without.object(from.ClassName(ref), had.Fields, nil); lacking != had.Fields {
			mended := has
			mended.Fields = c.fields(place{object: ref}, from.ClassName(ref), lacking, [2]*core.Struct{had.Fields, has.Fields})
			ops = append(ops, core.Replace(has, mended)...)
		}
	}
	m.edit(side, ops)
}

// agree makes both sides have, at a site, what the winner of a conflict came with.
// The winner's own side may need it too, when an earlier choice brought something back.
func (m *merger) agree(winner int, site graphdiff.Site) {
	won := m.diffs[winner].New.Object(site.Object)
	if !m.sides[1-winner].Object(site.Object).Exists() && won.Exists() {
		m.restore(1-winner, []core.Ref{site.Object})
	}
	for side, doc := range m.sides {
		switch has := doc.Object(site.Object); {
		case !has.Exists():
		case !won.Exists() || len(site.Path) == 0:
			if side != winner || !won.Exists() {
				m.edit(side, core.Replace(has, m.sides[winner].Object(won.Ref)))
				m.restore(side, references(m.sides[winner], won.Fields.Without(core.FieldDepends).Without(core.FieldPins)))
			}
		default:
			m.edit(side, takeValue(has, won, site.Path))
			if side != winner && site.Path[0].Name != core.FieldPins {
				m.restore(side, references(m.sides[winner], site.Path.Find(won.Fields).Value))
			}
		}
	}
}

// takeValue returns the operation that gives an object another's value at a path,
// or at as much of the path as it has.
func takeValue(to, from core.Object, at core.Path) []core.Operation {
	for len(at) > 1 && !canHold(at[:len(at)-1].Find(to.Fields).Value, at[:len(at)-1].Find(from.Fields).Value) {
		at = at[:len(at)-1]
	}
	was, is := at.Find(to.Fields), at.Find(from.Fields)
	if core.Equal(was.Value, is.Value) {
		return nil
	}
	return []core.Operation{{
		Kind: core.OpSet, Object: to.Ref, Path: at, Old: was.Value, New: is.Value, OldType: was.Type, NewType: is.Type, After: core.PositionStep(-1),
	}}
}

// canHold reports whether a member of one container can go into another.
func canHold(to, from core.Value) bool {
	return to != nil && (from == nil || reflect.TypeOf(to) == reflect.TypeOf(from))
}
