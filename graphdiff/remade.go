package graphdiff

import (
	"cmp"
	"math"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// Review is [Compare] for people. A node that was deleted and made again, as by
// cut and paste, is one node in it, and has a change for which [IsRemake] holds.
// Metadata is compared by object, wherever each side stores it. The pairing is a
// guess and the changes may not apply, so no merge or patch is built on them.
func Review(old, now *core.Document, s *schema.Schema) *Diff {
	d := Compare(old, now, s).withRemadeNodes()
	d.reviewMetaData()
	return d
}

func (d *Diff) withRemadeNodes() *Diff {
	pairs := d.remadeNodes()
	if len(pairs) == 0 {
		return d
	}
	matching := make(Matching, d.New.Limit())
	for ref := range matching {
		matching[ref] = core.Ref(ref)
	}
	for _, p := range pairs {
		d.pairWithInside(matching, p.old, p.now)
	}
	docs := UnifyPins(d.Old, matching.Apply(d.New))
	d = CompareAligned(docs[0], docs[1], d.schema)
	// A remade object's automatic name says nothing.
	d.Changes = slices.DeleteFunc(d.Changes, func(op core.Operation) bool {
		return op.Kind == core.OpRename && slices.ContainsFunc(pairs, func(p candidate) bool { return p.old == op.Object })
	})
	for _, p := range pairs {
		was, is := d.Old.Object(p.old).Fields, d.New.Object(p.old).Fields
		field := nodeIdentity
		if typed.Of(d.New, p.old).IsExpression() {
			field = expressionIdentity
		}
		d.Changes = append(d.Changes, core.Operation{
			Kind: core.OpSet, Object: p.old, Path: core.Path{core.FieldStep(field, 0)}, Old: was.Get(field), New: is.Get(field),
		})
	}
	return d
}

const (
	nodeIdentity       core.Name = typed.FieldNodeID
	expressionIdentity core.Name = typed.FieldExpressionID
)

// IsRemake reports whether a change of a [Review] says that its node was deleted
// and made again.
func IsRemake(op core.Operation) bool {
	return len(op.Path) == 1 && (op.Path[0].Name == nodeIdentity || op.Path[0].Name == expressionIdentity)
}

// pairWithInside pairs two objects and, by name, the objects that only they hold.
func (d *Diff) pairWithInside(matching Matching, old, now core.Ref) {
	matching[now] = old
	for _, child := range d.New.Children(now) {
		twin := d.Old.Child(old, d.New.Object(child).Name)
		if twin != core.None && !d.New.Object(twin).Exists() && d.Old.ClassName(twin) == d.New.ClassName(child) && !slices.Contains(matching, twin) {
			d.pairWithInside(matching, twin, child)
		}
	}
}

// nearby is how far, in graph units, a node may stand from the one that it
// replaces when no wire says that it does: about the width of one node.
const nearby = 200

// mostAlike bounds the nodes of one title that are compared each with each.
const mostAlike = 300

type candidate struct {
	old, now core.Ref
	shared   int
	distance float64
}

// contact is a wire as one of its nodes has it.
type contact struct {
	pin string
	far End
}

// loner is a node that only one side has.
type loner struct {
	Node
	contacts []contact
}

type nodeKind struct {
	class core.Name
	title string
}

// remadeNodes pairs removed with added nodes of one graph, class and title: first
// those that share the most wires to nodes that stayed, then the nearest.
func (d *Diff) remadeNodes() []candidate {
	comesOrGoes := func(kind core.OperationKind) bool {
		return slices.ContainsFunc(d.Changes, func(op core.Operation) bool { return op.Kind == kind && len(op.Path) == 0 })
	}
	if !comesOrGoes(core.OpInsert) || !comesOrGoes(core.OpRemove) {
		return nil
	}
	var candidates []candidate
	oldTitles, newTitles := title.New(d.Old), title.New(d.New)
	for _, g := range d.Graphs() {
		if g.Status != Changed {
			continue
		}
		added := loners(d.New, d.Old, g.New, newTitles)
		for kind, removed := range loners(d.Old, d.New, g.Old, oldTitles) {
			if len(removed) <= mostAlike && len(added[kind]) <= mostAlike {
				candidates = appendCandidates(candidates, removed, added[kind])
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.shared, a.shared), cmp.Compare(a.distance, b.distance), cmp.Compare(a.old, b.old), cmp.Compare(a.now, b.now))
	})
	var pairs []candidate
	taken := map[core.Ref]bool{}
	for _, c := range candidates {
		if !taken[c.old] && !taken[c.now] {
			taken[c.old], taken[c.now] = true, true
			pairs = append(pairs, c)
		}
	}
	return pairs
}

func appendCandidates(candidates []candidate, removed, added []loner) []candidate {
	for _, old := range removed {
		for _, now := range added {
			c := candidate{old: old.Ref, now: now.Ref, distance: math.Hypot(float64(old.X-now.X), float64(old.Y-now.Y))}
			for _, wire := range old.contacts {
				if slices.Contains(now.contacts, wire) {
					c.shared++
				}
			}
			if c.shared > 0 || c.distance <= nearby {
				candidates = append(candidates, c)
			}
		}
	}
	return candidates
}

func loners(doc, other *core.Document, g Graph, titles *title.Titles) map[nodeKind][]loner {
	far := map[End][]End{}
	for _, wire := range g.Wires {
		far[wire.From], far[wire.To] = append(far[wire.From], wire.To), append(far[wire.To], wire.From)
	}
	byKind := map[nodeKind][]loner{}
	for _, node := range g.Nodes {
		if other.Object(node.Ref).Exists() {
			continue
		}
		l := loner{Node: node}
		for _, pin := range node.Pins {
			for _, end := range far[End{node.Ref, pin.ID}] {
				l.contacts = append(l.contacts, contact{pin.Name, end})
			}
		}
		kind := nodeKind{doc.ClassName(node.Ref), titles.Object(node.Ref)}
		byKind[kind] = append(byKind[kind], l)
	}
	return byKind
}
