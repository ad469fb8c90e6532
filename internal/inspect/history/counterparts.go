package history

import (
	"encoding/binary"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// counterparts maps each node and property to its counterpart in the previous revision.
type counterparts struct {
	newer *core.Document
	// unified is newer with the older version's pin ids.
	unified *core.Document
	// older gives the older version's handle for each of newer's, or None.
	older []core.Ref
	// touched holds the place of each authored change, and every place on the way to it.
	touched map[string]bool
	// replaced holds each authored change under its own place.
	replaced map[string]core.Operation
	// touchedInside marks the outers of each changed object.
	touchedInside map[core.Ref]bool
}

func newCounterparts(newer, older *core.Document, s *schema.Schema) *counterparts {
	p := &counterparts{
		newer: newer, older: make([]core.Ref, newer.Limit()),
		touched: map[string]bool{}, replaced: map[string]core.Operation{}, touchedInside: map[core.Ref]bool{},
	}
	matching := graphdiff.Match(newer, older, s)
	for old, now := range matching {
		if now != core.None {
			p.older[now] = core.Ref(old)
		}
	}
	matching.Complete(older, newer.Limit())
	docs := graphdiff.UnifyPins(newer, matching.Apply(older))
	p.unified = docs[0]
	for _, op := range graphdiff.CompareAligned(docs[0], docs[1], s).Changes {
		if op.Role != core.Authored || followsPackageName(docs[0], op) {
			continue
		}
		for place := range places(op.Object, op.Path) {
			p.touched[place] = true
		}
		if len(op.Path) > 0 && op.Kind != core.OpMove {
			p.replaced[placeOf(op.Object, op.Path)] = op
		}
		for _, outer := range slices.Concat(docs[0].Lineage(op.Object), docs[1].Lineage(op.Object)) {
			p.touchedInside[outer] = true
		}
	}
	return p
}

// places yields a key for an object and for each step of a path inside it, with the steps left.
func places(object core.Ref, path core.Path) func(yield func(string, core.Path) bool) {
	return func(yield func(string, core.Path) bool) {
		key := binary.AppendVarint(nil, int64(object))
		for ; yield(string(key), path) && len(path) > 0; path = path[1:] {
			key = binary.AppendVarint(append(key, byte(path[0].Kind)), int64(path[0].Index))
			key = core.AppendKey(core.AppendKey(key, path[0].Name, nil), path[0].Key, nil)
		}
	}
}

func placeOf(object core.Ref, path core.Path) (place string) {
	for key := range places(object, path) {
		place = key
	}
	return place
}

// pass returns the fact as the older version has it, or false if it is otherwise there.
func (p *counterparts) pass(f fact) (fact, bool) {
	f.path = p.withOlderPin(f)
	if p.older[f.object] == core.None || f.deep && p.touchedInside[f.object] {
		return f, false
	}
	for place, rest := range places(f.object, f.path) {
		if !p.touched[place] {
			break
		}
		op, isReplaced := p.replaced[place]
		if len(rest) == 0 || isReplaced && !core.Alike(rest.Find(op.Old).Value, rest.Find(op.New).Value) {
			return f, false
		}
	}
	f.object = p.older[f.object]
	for i, step := range f.path {
		if step.Key == nil {
			continue
		}
		if key := core.RewriteSymbols(step.Key, p.olderRef); !core.Equal(key, step.Key) {
			f.path = slices.Clone(f.path)
			f.path[i].Key = key
		}
	}
	return f, true
}

func (p *counterparts) olderRef(v core.Value) core.Value {
	if ref, isRef := v.(core.Ref); isRef && ref > core.Root && int(ref) < len(p.older) {
		return p.older[ref]
	}
	return v
}

// withOlderPin follows a pin whose id the editor changed when it rebuilt the node.
func (p *counterparts) withOlderPin(f fact) core.Path {
	if len(f.path) < 2 || f.path[0].Name != core.FieldPins || p.unified == p.newer {
		return f.path
	}
	at := slices.IndexFunc(p.newer.Object(f.object).Fields.Items(core.FieldPins), f.path[1].Matches)
	if at < 0 {
		return f.path
	}
	pin, _ := p.unified.Object(f.object).Fields.Items(core.FieldPins)[at].(*core.Struct)
	path := slices.Clone(f.path)
	path[1] = core.MatchStep(pin, typed.FieldPinID)
	return path
}
