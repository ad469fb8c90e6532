package assets

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/internal/repo/index"
)

// management says which primary assets answer for each package.
//
// An asset manages its own package and its bundles. If its rules are recursive it also manages
// all that those refer to in the game, up to what a higher priority manages and up to other primary
// assets. Of a package's managers, the highest priority that gives a chunk decides the chunk, and
// likewise for the cook rule.
type management struct {
	chunkParents map[int]int
	claims       [][]claim
	// voters are, for each primary asset, itself and the recursive ones that hold it.
	voters map[*Primary]*voters
}

// A claim is one asset's hold on one package.
type claim struct {
	by *Primary
	// from is the package that led here, or noNode when the asset holds this one itself.
	from index.Edge
	// pass tells apart the searches that reached a package.
	pass int32
}

// voters are those of the highest priority among some assets that give a chunk, and a cook rule.
type voters struct{ chunk, cook []*Primary }

func (v *voters) add(p *Primary) {
	if p.Rules.Chunk >= 0 {
		v.chunk = highest(v.chunk, p, func(q *Primary) bool { return q.Rules.Chunk == p.Rules.Chunk })
	}
	if p.Rules.Cook != CookUnknown && (p.Rules.Cook != AlwaysCook || !p.OfEditorType) {
		v.cook = highest(v.cook, p, func(q *Primary) bool { return q.Rules.Cook == p.Rules.Cook })
	}
}

func (v *voters) merge(o *voters) {
	for _, p := range o.chunk {
		v.add(p)
	}
	for _, p := range o.cook {
		v.add(p)
	}
}

// highest adds p to assets of one priority, unless that is higher or one of them says the same.
func highest(best []*Primary, p *Primary, same func(*Primary) bool) []*Primary {
	switch {
	case len(best) == 0 || p.Rules.rank() > best[0].Rules.rank():
		return append(best[:0], p)
	case p.Rules.rank() < best[0].Rules.rank() || slices.ContainsFunc(best, same):
		return best
	}
	return append(best, p)
}

func (m *Model) manage() *management {
	g := &management{chunkParents: m.settings.chunkParents, claims: make([][]claim, m.Graph.Files), voters: map[*Primary]*voters{}}
	held := map[*Primary][]index.NodeID{}
	holders := map[*Primary][]*Primary{}
	for _, p := range m.Primaries {
		held[p] = m.held(p, everyBundle)
		for _, node := range slices.Concat(held[p], m.sublevels(p)) {
			if q := m.byNode[node]; q != nil && q != p && p.Rules.Recursive {
				holders[q] = append(holders[q], p)
			}
		}
	}
	// Assets that decide alike share one search, or thousands of items would each walk the whole game.
	var groups [][]*Primary
	groupOf := map[string]int{}
	for _, p := range m.Primaries {
		g.voters[p] = votersOf(p, holders)
		key := fmt.Sprint(p.Rules, p.OfEditorType)
		for _, voter := range slices.Concat(g.voters[p].chunk, g.voters[p].cook) {
			key += fmt.Sprint("/", voter.Rules)
		}
		if _, ok := groupOf[key]; !ok {
			groupOf[key], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[key]] = append(groups[groupOf[key]], p)
	}
	slices.SortStableFunc(groups, func(a, b []*Primary) int { return cmp.Compare(b[0].Rules.rank(), a[0].Rules.rank()) })

	w := m.newWalk()
	owner := make([]*Primary, m.Graph.Files)
	// taken is the highest priority that has claimed each package recursively.
	taken := make([]int, m.Graph.Files)
	for pass, group := range groups {
		rules := group[0].Rules
		var starts []index.NodeID
		for _, p := range slices.Backward(group) {
			for _, node := range held[p] {
				owner[node] = p
			}
			starts = append(starts, held[p]...)
		}
		reached := w.search(starts, func(from index.NodeID, e index.Edge) bool {
			// A level's actors are cooked into it, so they go where it goes.
			if e.Kind == index.Owned {
				return true
			}
			other := m.byNode[e.Node]
			return rules.Recursive && e.Kind&index.InGame != 0 && max(taken[from], taken[e.Node]) <= rules.rank() &&
				(other == nil || other.Rules.rank() < rules.rank())
		})
		for _, node := range reached {
			from := w.from[node]
			if from.Node != noNode {
				owner[node] = owner[from.Node]
			}
			g.claims[node] = append(g.claims[node], claim{owner[node], from, int32(pass)})
			if rules.Recursive {
				taken[node] = max(taken[node], rules.rank())
			}
		}
	}
	return g
}

// sublevels returns the maps that a map streams in, if they have no chunk of their own.
func (m *Model) sublevels(p *Primary) []index.NodeID {
	if p.Node == noNode || !m.file(p.Node).IsLevel() || !m.file(p.Node).Streams {
		return nil
	}
	var levels []index.NodeID
	for _, e := range m.Graph.References(p.Node) {
		if q := m.byNode[m.target(e)]; q != nil && e.Kind&index.InGame != 0 && m.file(q.Node).IsLevel() && q.Rules.Chunk < 0 {
			levels = append(levels, q.Node)
		}
	}
	return levels
}

func votersOf(p *Primary, holders map[*Primary][]*Primary) *voters {
	v := &voters{}
	seen := map[*Primary]bool{p: true}
	for queue := []*Primary{p}; len(queue) > 0; queue = queue[1:] {
		v.add(queue[0])
		for _, holder := range holders[queue[0]] {
			if !seen[holder] {
				seen[holder], queue = true, append(queue, holder)
			}
		}
	}
	return v
}

// decide returns the assets whose rules hold for a package.
func (g *management) decide(node index.NodeID) voters {
	var v voters
	for _, c := range g.claims[node] {
		v.merge(g.voters[c.by])
	}
	if len(g.chunkParents) > 0 {
		// A chunk is installed after its parent, so it needs no copy of what that has.
		all := slices.Clone(v.chunk)
		v.chunk = slices.DeleteFunc(v.chunk, func(p *Primary) bool {
			return slices.ContainsFunc(all, func(q *Primary) bool {
				return g.descends(p.Rules.Chunk, q.Rules.Chunk) && !g.descends(q.Rules.Chunk, p.Rules.Chunk)
			})
		})
	}
	return v
}

// descends reports whether a chunk depends on another. One with no declared parent depends on chunk 0.
func (g *management) descends(chunk, from int) bool {
	for range len(g.chunkParents) + 1 {
		if chunk == 0 {
			break
		}
		if chunk = g.chunkParents[chunk]; chunk == from {
			return true
		}
	}
	return false
}

// chunks are in order. A package that no rule places goes to chunk 0.
func (v voters) chunks() []int {
	if len(v.chunk) == 0 {
		return []int{0}
	}
	chunks := make([]int, len(v.chunk))
	for i, p := range v.chunk {
		chunks[i] = p.Rules.Chunk
	}
	slices.Sort(chunks)
	return chunks
}

// cookRuler returns the asset whose cook rule holds, or nil. In a tie the strictest wins.
func (v voters) cookRuler() *Primary {
	if len(v.cook) == 0 {
		return nil
	}
	return slices.MinFunc(v.cook, func(a, b *Primary) int { return cmp.Compare(a.Rules.Cook, b.Rules.Cook) })
}
