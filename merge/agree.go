package merge

import (
	"maps"
	"reflect"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// A dispute is resolved by making the sides agree, so that combining them meets it no more.

// restore gives a side back objects that it removed, as the other side has them,
// with the imports that they need and the references that led to them.
func (m *merger) restore(side int, refs []core.Ref) {
	m.reinsert(side, refs)
	m.relink(side)
}

// reinsert is restore but for the references, which wait for relink. Many objects can
// so go back into one long list at once.
func (m *merger) reinsert(side int, refs []core.Ref) {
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
		m.claim(graphdiff.Site{Object: o.Ref})
		refs = append(append(refs, o.Outer), from.Children(o.Ref)...)
		refs = append(refs, references(from, o.Fields)...)
	}
	if len(ops) == 0 {
		return
	}
	m.edit(side, ops)
	m.unlinked[side] = slices.AppendSeq(m.unlinked[side], maps.Keys(back))
	m.bringBackUsed(side, back)
}

// relink gives a side back the references to the objects that reinsert did.
func (m *merger) relink(side int) {
	back := m.unlinked[side]
	if len(back) == 0 {
		return
	}
	m.unlinked[side] = nil
	slices.Sort(back)
	from, to := m.sides[1-side], m.sides[side]
	without := scrubber{schema: m.schema, gone: func(ref core.Ref) bool { _, found := slices.BinarySearch(back, ref); return found }}
	var ops []core.Operation
	c := combiner{merger: m, quiet: true}
	for ref := core.Root; ref < to.Limit(); ref++ {
		had, has := from.Object(ref), to.Object(ref)
		if !had.Exists() || !has.Exists() || !refersTo(had.Fields, without.gone) {
			continue
		}
		// The references are the change from lacking them to having them.
		if lacking := without.object(m.schema.Object(from, ref), had.Fields, nil); lacking != had.Fields {
			now := has
			now.Fields = c.fields(place{object: ref}, from.ClassName(ref), lacking, [2]*core.Struct{had.Fields, has.Fields})
			ops = append(ops, core.Replace(has, now)...)
		}
	}
	m.edit(side, ops)
}

// agree makes both sides have, at a site, what the winner of a conflict came with.
// The winner's own side may need it too, when an earlier choice brought something back.
func (m *merger) agree(winner int, site graphdiff.Site) {
	won := m.stated[winner].Object(site.Object)
	m.claim(site)
	if !m.sides[1-winner].Object(site.Object).Exists() && won.Exists() {
		m.restore(1-winner, []core.Ref{site.Object})
	}
	near, far, isWire := wireAt(site)
	for side, doc := range m.sides {
		switch has := doc.Object(site.Object); {
		case !has.Exists():
		case !won.Exists() && !isWire || len(site.Path) == 0:
			if side != winner || !won.Exists() {
				m.claim(graphdiff.Site{Object: site.Object})
				m.edit(side, core.Replace(has, won))
				m.restore(side, references(m.stated[winner], won.Fields))
			}
		case isWire:
			m.setWireEnd(side, near, far, hasWire(m.stated[winner], near, far))
		default:
			for _, op := range takeValue(has, won, site.Path) {
				m.claim(graphdiff.Site{Object: op.Object, Path: op.Path})
				m.edit(side, []core.Operation{op})
			}
			if side != winner {
				m.restore(side, references(m.stated[winner], site.Path.Find(won.Fields).Value))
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
