package merge

import (
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// followLists corrects what depends on the positions in a merged list: one that the engine
// keeps sorted is sorted, and an index goes on meaning the element that its author meant.
func (m *merger) followLists(doc *core.Document) {
	type use struct {
		inv   schema.Invariant
		start schema.Found
	}
	var indices []use
	for o := range doc.Exports() {
		if !m.edited[0][o.Ref] && !m.edited[1][o.Ref] || m.role(o.Ref).Folded() {
			continue
		}
		for inv, start := range m.schema.InvariantsIn(doc, o.Ref) {
			switch inv.Kind {
			case schema.SortedList:
				m.sortLists(doc, inv, start)
			case schema.Indexes:
				indices = append(indices, use{inv, start})
			default:
			}
		}
	}
	for _, u := range indices {
		m.followIndices(doc, u.inv, u.start)
	}
}

func (m *merger) siteOf(doc *core.Document, at schema.Found) graphdiff.Site {
	return graphdiff.Site{Object: at.Object, Path: m.schema.ByIdentity(doc, at)}
}

func (m *merger) sortLists(doc *core.Document, inv schema.Invariant, start schema.Found) {
	owner := m.schema.Object(doc, start.Object)
	if fields, isStruct := start.Value.(*core.Struct); isStruct {
		owner = m.schema.Type(fields.Label())
	}
	isColumn := func(table schema.Invariant) bool {
		return table.Kind == schema.InStepLists && slices.Contains(table.Of, inv.Of[0])
	}
	if slices.ContainsFunc(owner.Invariants(), isColumn) {
		// Its rows were sorted whole.
		return
	}
	for _, list := range schema.FindAll(doc, start, inv.Of) {
		if slices.IsSortedFunc(list.Items(), inv.Compare) {
			continue
		}
		site := m.siteOf(doc, list)
		if core.Alike(list.Value, m.valueAt(0, site)) || core.Alike(list.Value, m.valueAt(1, site)) {
			continue
		}
		setValue(doc, list, core.NewList(slices.SortedStableFunc(slices.Values(list.Items()), inv.Compare)...))
		m.claimExactly(reason{rule: KeptSorted}, site)
	}
}

// setValue changes a value that is there, or adds an index that was left out for being 0.
func setValue(doc *core.Document, at schema.Found, v core.Value) {
	old := at.Path.Find(doc.Object(at.Object).Fields)
	op := core.Operation{Kind: core.OpSet, Object: at.Object, Path: at.Path, Old: old.Value, New: v, OldType: old.Type, NewType: old.Type, After: core.PositionStep(-1)}
	if holder, _ := at.Path[:len(at.Path)-1].Find(doc.Object(at.Object).Fields).Value.(*core.Struct); old.Value == nil {
		if slices.ContainsFunc(holder.Fields(), func(f core.Field) bool { return f.Type != nil }) {
			op.NewType = core.NewType(core.IntProperty)
		}
	}
	apply(doc, []core.Operation{op})
}

func (m *merger) followIndices(doc *core.Document, inv schema.Invariant, start schema.Found) {
	for _, list := range schema.FindAll(doc, start, inv.To) {
		if !m.edited[0][list.Object] && !m.edited[1][list.Object] {
			continue
		}
		target := m.siteOf(doc, list)
		var moves [3][]int
		for version := range moves {
			had, _ := target.Path.Find(m.document(version).Object(target.Object).Fields).Value.(*core.List)
			moves[version] = newPositions(inv, had.Items(), list.Items())
		}
		shifted := func(to []int) bool { return !slices.Equal(to, byPosition(len(to)).origin) }
		if len(target.Path) < len(list.Path) || !shifted(moves[0]) && !shifted(moves[1]) {
			continue
		}
		for _, index := range schema.FindAll(doc, start, inv.Of) {
			m.followIndex(doc, inv, index, target, moves)
		}
	}
}

// newPositions returns where each element of a version's list stands in the merged one, or removed.
func newPositions(inv schema.Invariant, had, merged []core.Value) []int {
	numbered := tokens(had, merged)
	if rule := (schema.Rule{Key: []core.Name{inv.Key}}); inv.Key != "" {
		keys := func(items []core.Value) (keys []core.Value) {
			for _, item := range items {
				keys = append(keys, rule.Step(item).Key)
			}
			return keys
		}
		numbered = tokens(keys(had), keys(merged))
	}
	p, to := pair(numbered[0], numbered[1]), slices.Repeat([]int{removed}, len(had))
	for j, i := range p.origin {
		if i != added && !p.guessed[i] {
			to[i] = j
		}
	}
	return to
}

// followIndex reads an index by the list of the version that it came from.
func (m *merger) followIndex(doc *core.Document, inv schema.Invariant, index schema.Found, target graphdiff.Site, moves [3][]int) {
	n, isNumber := index.Value.(core.Int)
	if !isNumber {
		n = core.Int32(0)
	}
	meant := map[int]int{}
	for version, to := range moves {
		if n.N >= 0 && n.N < int64(len(to)) && m.hasIndex(version, doc, index) {
			meant[version] = to[n.N]
		}
	}
	// A side that left both the index and its meaning alone gives way.
	if old, inBase := meant[baseSide]; inBase {
		for side := range 2 {
			if _, otherHasIt := meant[1-side]; meant[side] == old && otherHasIt {
				delete(meant, side)
			}
		}
	}
	first, inFirst := meant[0]
	second, inSecond := meant[1]
	if !inFirst {
		first = second
	}
	site := m.siteOf(doc, index)
	held := index.Path.Find(doc.Object(index.Object).Fields).Value == index.Value
	if key := keyHolding(site.Path); key >= 0 {
		// Another number would make it another element.
		site.Path, held = site.Path[:key+1], false
	}
	switch {
	case !inFirst && !inSecond || first == int(n.N) && (!inSecond || second == first):
	case first != removed && (!inSecond || second == first) && held:
		n.N = int64(first)
		setValue(doc, index, n)
		m.claimExactly(reason{rule: IndexFollowed}, site)
	default:
		d := dispute{code: RemovedAndUsed, site: site, also: []graphdiff.Site{target}}
		d.message = "it refers to " + inv.What + " " + strconv.FormatInt(n.N, 10) + ", which one side removed or moved"
		m.resolve(d, func(winner int) {
			m.agree(winner, site)
			m.agree(winner, target)
		})
	}
}

// keyHolding returns the step of a path whose key holds the value that the path leads to, or -1.
func keyHolding(path core.Path) int {
	for i, step := range path[:max(len(path)-1, 0)] {
		if key, isStruct := step.Key.(*core.Struct); isStruct && key.Get(path[i+1].Name) != nil {
			return i
		}
	}
	return -1
}

// hasIndex reports whether a version has the same index in the same place. In a list with no
// key, that is in an equal element.
func (m *merger) hasIndex(version int, doc *core.Document, index schema.Found) bool {
	fields, merged := m.document(version).Object(index.Object).Fields, doc.Object(index.Object).Fields
	path := m.schema.ByIdentity(doc, index)
	if len(path) == len(index.Path) {
		return fields != nil && path[:len(path)-1].Find(fields).Value != nil && core.Alike(path.Find(fields).Value, index.Path.Find(merged).Value)
	}
	list, _ := path.Find(fields).Value.(*core.List)
	holder := index.Path[:len(path)+1].Find(merged).Value
	return slices.ContainsFunc(list.Items(), func(item core.Value) bool { return core.Alike(item, holder) })
}
