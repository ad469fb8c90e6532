package assets

import "github.com/git-nuif/git-nuif/internal/repo/index"

// A walk visits what packages refer to, nearest first. One walk serves many
// searches, each of which costs only what it reaches.
type walk struct {
	m *Model
	// reached lists the last search's packages in order.
	reached []index.NodeID
	// from leads back towards a start, where its Node is noNode.
	from []index.Edge
	seen []uint32
	turn uint32
}

func (m *Model) newWalk() *walk {
	return &walk{m: m, from: make([]index.Edge, m.Graph.Files), seen: make([]uint32, m.Graph.Files)}
}

// A filter says whether to follow one reference. Its edge leads to a file.
type filter func(from index.NodeID, to index.Edge) bool

func along(kinds index.Kind) filter {
	return func(_ index.NodeID, e index.Edge) bool { return e.Kind&kinds != 0 }
}

// search returns the starts and all that they lead to. The result lasts until the next search.
// A label's references are never followed: they only repeat, from its last save, what it covers.
func (w *walk) search(starts []index.NodeID, follow filter) []index.NodeID {
	w.turn++
	w.reached = w.reached[:0]
	for _, node := range starts {
		if !w.has(node) {
			w.visit(node, index.Edge{Node: noNode})
		}
	}
	for done := 0; done != len(w.reached); done++ {
		node := w.reached[done]
		if w.m.isLabel[node] {
			continue
		}
		for _, e := range w.m.Graph.References(node) {
			if e.Node = w.m.target(e); e.Node != noNode && !w.has(e.Node) && follow(node, e) {
				w.visit(e.Node, index.Edge{Node: node, Kind: e.Kind})
			}
		}
	}
	return w.reached
}

func (w *walk) visit(node index.NodeID, from index.Edge) {
	w.seen[node], w.from[node] = w.turn, from
	w.reached = append(w.reached, node)
}

// has reports whether the last search reached a package.
func (w *walk) has(node index.NodeID) bool { return w.seen[node] == w.turn }

func (m *Model) bytes(nodes []index.NodeID) (total int64) {
	for _, node := range nodes {
		total += m.file(node).Size
	}
	return total
}
