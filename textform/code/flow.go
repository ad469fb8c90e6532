package code

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core/schema/nodetable"
)

// Each node is written once. One that a single wire leads to stands where that wire
// ends. One that several lead to is a join: it stands after the last node that all ways
// to it pass, which is its immediate dominator.

// flow is a node's place among the execution wires.
type flow struct {
	// entered counts the wires into the node, and forward those that do not lead back to it.
	entered, forward int
	// order is the node's place in its walk, in reverse postorder, from 1.
	order, walk int
	before      []*node
	// dominator is nil for a node that several starts lead to.
	dominator *node
	// joins are the joins that it dominates.
	joins []*node
	// fallsTo is the join that every way through a choice ends at, so that it needs no label.
	fallsTo *node
	fallen  bool
	exit    exit
}

// exit is where all the ways from a node end. With no join, none of them goes on.
type exit struct {
	known bool
	join  *node
	wires int
}

func (n *node) isJoin() bool { return n.forward > 1 }

func (n *node) leadsForward(to *node) bool { return to.walk == n.walk && to.order > n.order }

// analyse works out the flow of what some starts lead to, less what an earlier walk found.
func analyse(starts []*node, walk int) []*node {
	var nodes []*node
	var visit func(n *node)
	visit = func(n *node) {
		n.walk = walk
		for _, out := range slices.Backward(n.outs) {
			for _, in := range out.far {
				if in.node.walk == 0 {
					visit(in.node)
				}
			}
		}
		nodes = append(nodes, n)
	}
	for _, start := range slices.Backward(starts) {
		if start.walk == 0 {
			visit(start)
		}
	}
	slices.Reverse(nodes)
	for i, n := range nodes {
		n.order = i + 1
	}
	// Wires that lead back are written as jumps, so one pass over the others is enough.
	for _, n := range nodes {
		n.forward = len(n.before)
		for i, from := range n.before {
			if i == 0 {
				n.dominator = from
			}
			n.dominator = commonDominator(n.dominator, from)
		}
		if n.isJoin() && n.dominator != nil {
			n.dominator.joins = append(n.dominator.joins, n)
		}
		for _, out := range n.outs {
			for _, in := range out.far {
				if n.leadsForward(in.node) {
					in.node.before = append(in.node.before, n)
				}
			}
		}
	}
	for _, n := range slices.Backward(nodes) {
		n.exit = n.findExit()
	}
	return nodes
}

func commonDominator(a, b *node) *node {
	for a != b && a != nil && b != nil {
		if a.order > b.order {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	if a != b {
		return nil
	}
	return a
}

func (n *node) chooses() bool {
	return n.entry.Form == nodetable.Choice || n.entry.Form == nodetable.Switch
}

func (n *node) findExit() exit {
	switch {
	case n.entry.Form == nodetable.Sink && len(n.outs) == 0:
		return exit{known: true}
	case !n.chooses() && len(n.joins) == 0:
		return n.next().findExit()
	case !n.chooses():
		return exit{}
	}
	all := exit{known: true}
	for _, out := range n.outs {
		if out.IsHidden() && len(out.far) == 0 {
			continue
		}
		e := out.findExit()
		if !e.known || e.join != nil && all.join != nil && e.join != all.join {
			return exit{}
		}
		all.join, all.wires = cmp.Or(all.join, e.join), all.wires+e.wires
	}
	switch {
	case len(n.joins) == 0:
		return all
	case len(n.joins) == 1 && all.join == n.joins[0] && all.wires == all.join.forward:
		n.fallsTo, all.join.fallen = all.join, true
		return all.join.exit
	}
	return exit{}
}

func (p *pin) findExit() exit {
	if p == nil || len(p.far) != 1 {
		return exit{}
	}
	switch in := p.far[0]; {
	case !p.node.leadsForward(in.node):
		return exit{known: true}
	case !in.node.isJoin():
		return in.node.exit
	case len(in.node.ins) == 1:
		return exit{true, in.node, 1}
	}
	return exit{}
}

// next returns the output whose statements follow the node's, or nil.
func (n *node) next() *pin {
	switch {
	case n.entry.Next != "":
		return n.pin(n.entry.Next, true)
	case n.entry.Body != "" || n.chooses() || n.entry.Form == nodetable.Sequence || n.starts():
		return nil
	case len(n.outs) == 1:
		return n.outs[0]
	}
	return n.pin("then", true)
}
