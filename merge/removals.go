package merge

import (
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// resolveRemovals finds what one side removed and the other edited or began to use.
func (m *merger) resolveRemovals() {
	for remover := range m.sides {
		keeper := 1 - remover
		groups := m.removedGroups(remover)
		if len(groups) == 0 {
			continue
		}
		var contested []*group
		contest := func(ref core.Ref, code Code, op core.Operation) {
			if g := groups[ref]; g != nil && !slices.ContainsFunc(g.work[max(len(g.work)-1, 0):], func(last work) bool { return sameOperation(last.op, op) }) {
				if g.work = append(g.work, work{ref, code, op}); len(g.work) == 1 {
					contested = append(contested, g)
				}
			}
		}
		for _, op := range m.diffs[keeper].Changes {
			if !addsWork(op) || m.isUpkeep(keeper, op) || op.Kind == core.OpSet && near(place{path: op.Path}, op.Old, op.New) {
				continue
			}
			for _, ref := range m.sides[keeper].Lineage(op.Object) {
				contest(ref, RemovedAndEdited, op)
			}
			for _, ref := range m.newReferences(keeper, op) {
				contest(ref, RemovedAndUsed, op)
			}
		}
		for _, g := range contested {
			m.resolveRemoval(remover, g)
		}
		m.relink(remover)
	}
}

func sameOperation(a, b core.Operation) bool {
	return a.Object == b.Object && account.Key(a.Object, a.Path) == account.Key(b.Object, b.Path)
}

func (m *merger) resolveRemoval(remover int, g *group) {
	keeper, first := 1-remover, g.work[0]
	if m.diffs[keeper].NewRoles.Of(first.on).Folded() {
		m.reinsert(remover, g.members)
		return
	}
	d := dispute{code: first.code, site: graphdiff.Site{Object: first.on}, message: "one side removed it, and the other edited it"}
	if first.code == RemovedAndUsed || first.op.Kind == core.OpLink {
		d.code, d.message = RemovedAndUsed, "one side removed it, and the other began to use it"
	}
	d.says[remover], d.says[keeper] = "removed it", m.change(keeper, first.op)+more(len(g.work)-1)
	if first.code == RemovedAndUsed && first.op.Kind == core.OpInsert && len(first.op.Path) == 0 {
		d.says[keeper] = m.change(keeper, first.op) + ", which uses it" + more(len(g.work)-1)
	}
	nodes := 0
	for _, ref := range g.members {
		if d.also = append(d.also, graphdiff.Site{Object: ref}); ref != first.on && typed.Of(m.base, ref).IsNode() && m.base.Object(ref).Outer == m.base.Object(first.on).Outer {
			nodes++
		}
	}
	if nodes > 0 {
		d.says[remover] = fmt.Sprintf("removed it and what was wired to it, %d nodes in all", nodes+1)
	}
	if d.cause = m.fieldCause(keeper, place{object: first.op.Object, path: first.op.Path}); d.cause.Class != "" && (first.code == RemovedAndEdited || d.cause.Field != "") {
		d.cause.Removed, d.cause.By = true, m.sideOf(remover)
	}
	m.resolve(d, func(winner int) {
		if winner == keeper {
			m.reinsert(remover, g.members)
			m.unwireStandIns(remover, g.members)
		}
	})
}

// unwireStandIns cuts the wires by which a side's new nodes run what some nodes ran that it
// removed. Those are back, so the logic after them would run twice.
func (m *merger) unwireStandIns(remover int, back []core.Ref) {
	for _, ref := range back {
		for _, pin := range typed.Of(m.base, ref).Node().Pins() {
			if !pin.IsExec() || !pin.IsOutput() {
				continue
			}
			for _, next := range pin.Links() {
				if !hasWire(m.stated[1-remover], typed.End{Node: ref, Pin: pin.ID()}, next) {
					continue
				}
				for _, standIn := range typed.Of(m.stated[remover], next.Node).Node().Pin(next.Pin).Links() {
					if !m.base.Object(standIn.Node).Exists() && !hasWire(m.stated[1-remover], next, standIn) {
						m.claim(wireSite(next, standIn))
						m.setWireEnd(remover, next, standIn, false)
						m.setWireEnd(remover, standIn, next, false)
					}
				}
			}
		}
	}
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
		return typed.PinOf(op.New).IsWired()
	}
	return op.New != nil && (op.Path[2].Name == typed.FieldPinLinks || typed.IsPinDefault(op.Path[2].Name))
}

func (m *merger) isUpkeep(side int, op core.Operation) bool {
	return m.schema.IsUpkeep(schema.Change{Old: m.base, New: m.stated[side], Object: op.Object, Path: op.Path, Was: op.Old, Is: op.New})
}

// newReferences returns the objects that an operation's new value names, and its
// old one does not.
func (m *merger) newReferences(side int, op core.Operation) []core.Ref {
	refs := references(m.sides[side], op.New)
	if len(refs) == 0 || op.Old == nil {
		return refs
	}
	old := map[core.Ref]bool{}
	for _, ref := range references(m.base, op.Old) {
		old[ref] = true
	}
	return slices.DeleteFunc(refs, func(ref core.Ref) bool { return old[ref] })
}

// group is objects that were removed together and make sense only together, such
// as a widget and its slot, or a chain of wired nodes.
type group struct {
	members []core.Ref
	// work is what the other side did to them.
	work []work
}

type work struct {
	on   core.Ref
	code Code
	op   core.Operation
}

// removedGroups returns the group of each export that only one side removed.
func (m *merger) removedGroups(remover int) map[core.Ref]*group {
	keeper, roles := m.sides[1-remover], m.diffs[1-remover].NewRoles
	groups := map[core.Ref]*group{}
	var gone []core.Object
	for o := range keeper.Exports() {
		if m.base.Object(o.Ref).Exists() && !m.sides[remover].Object(o.Ref).Exists() {
			gone, groups[o.Ref] = append(gone, o), &group{members: []core.Ref{o.Ref}}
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
		for _, ref := range references(keeper, o.Fields) {
			if roles.Of(ref).Folded() == roles.Of(o.Ref).Folded() {
				join(groups[o.Ref], groups[ref])
			}
		}
	}
	return groups
}
