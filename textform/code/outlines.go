package code

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// neighbours returns the nodes that a node's outputs are wired to, or its inputs.
func (n *node) neighbours(output bool) (nodes []*node) {
	for _, p := range n.pins {
		for _, far := range p.links {
			if p.output == output {
				nodes = append(nodes, far.node)
			}
		}
	}
	return nodes
}

// head returns a node's own line in an outline, whose wires are not values.
func (g *graph) head(prefix string, n *node, template nodetable.Template) []byte {
	call := g.newCall(n)
	call.taken = n.pins
	return bytes.TrimSuffix(call.append([]byte(prefix), template), appendSyntax(nil, "()"))
}

// writeStates writes a state machine: each state with its pose, and the transitions that leave it with their rules.
func (g *graph) writeStates() {
	isTransition := func(n *node) bool { return n.entry.Shape == nodetable.Transition }
	writeTransition := func(n *node) {
		b := []byte("transition to ")
		for _, state := range n.neighbours(true) {
			b = g.appendRef(b, state.Ref)
		}
		g.inside(g.add(g.head(string(b), n, "{'}")), func() { g.out = g.statements(n.Inner()) })
	}
	for _, n := range g.sorted((*node).starts) {
		b := g.head("", n, "entry")
		for _, state := range n.neighbours(true) {
			b = g.appendRef(append(b, " to "...), state.Ref)
		}
		g.add(b)
	}
	for _, n := range g.sorted(func(n *node) bool { return !n.starts() && !isTransition(n) }) {
		g.inside(g.add(g.head("", n, cmp.Or(n.entry.Code, "state {$Title}"))), func() {
			g.out = g.statements(n.Inner())
			for _, way := range slices.SortedFunc(slices.Values(n.neighbours(true)), g.compare) {
				if isTransition(way) {
					writeTransition(way)
				}
			}
		})
	}
	for _, n := range g.sorted(func(n *node) bool { return !n.written }) {
		g.unreachable(func() { writeTransition(n) })
	}
}

// writeTree writes a behaviour tree or an environment query, in the order of execution.
func (g *graph) writeTree() {
	step, counting := 0, true
	line := func(prefix string, n *node) *statement {
		s := g.add(g.head(prefix, n, cmp.Or(n.entry.Code, nodetable.DefaultCode)))
		if counting && !n.starts() {
			step++
			s.Step = step
		}
		return s
	}
	attach := func(prefix string, refs []core.Ref) {
		for _, ref := range refs {
			attached := &node{}
			attached.fill(typed.Wired{Node: typed.Of(g.doc, ref).Node()})
			line(prefix, attached)
		}
	}
	var write func(n *node)
	write = func(n *node) {
		if n.written {
			return
		}
		decorators, services := n.Attached()
		s := line("", n)
		g.inside(s, func() {
			// The editor counts a node's decorators before the node.
			if s.Step > 0 {
				step--
			}
			if attach("decorator ", decorators); s.Step > 0 {
				step++
				s.Step = step
			}
			attach("service ", services)
			// The editor runs them from left to right, and saves that order in the composite.
			children, order := n.neighbours(true), n.Instance().Branches()
			slices.SortFunc(children, func(a, b *node) int {
				return cmp.Or(cmp.Compare(uint(slices.Index(order, a.Instance().Ref)), uint(slices.Index(order, b.Instance().Ref))),
					cmp.Compare(a.Box().X, b.Box().X), g.compare(a, b))
			})
			for _, child := range children {
				write(child)
			}
		})
	}
	for _, n := range g.sorted((*node).starts) {
		write(n)
	}
	counting = false
	for _, inCycle := range [...]bool{false, true} {
		for _, n := range g.sorted(func(n *node) bool { return inCycle || len(n.neighbours(false)) == 0 }) {
			if !n.written {
				g.unreachable(func() { write(n) })
			}
		}
	}
}
