package code

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core/schema/nodetable"
)

// writeFlow writes a graph of execution wires and values: what each start leads to,
// then the statements that have no execution pin, and last what nothing leads to.
// called says that something outside the graph runs its statements.
func (g *graph) writeFlow(called bool) {
	starts := g.sorted((*node).starts)
	g.beginNaming(len(starts))
	walk := 1
	g.assignScopes(analyse(starts, walk))
	// The rest is analysed before anything is written, since a value may come from there.
	var strays []*node
	unreached := g.sorted(func(n *node) bool { return n.walk == 0 && !n.pure() })
	for _, inCycle := range [...]bool{false, true} {
		for _, n := range unreached {
			if n.walk == 0 && (inCycle || n.entered == 0) {
				walk++
				strays = append(strays, n)
				g.assignScopes(analyse([]*node{n}, walk))
			}
		}
	}
	for _, n := range starts {
		g.writeStart(n)
		g.writeShared()
	}
	g.scope = g.common
	for _, n := range g.sorted(func(n *node) bool { return n.pure() && (len(n.results) == 0 || n.entry.Form == nodetable.Sink) }) {
		g.writeSink(n)
	}
	g.writeShared()
	for _, n := range strays {
		if g.scope = n.scope; called {
			g.writeChain(n, nil)
		} else {
			g.unreachable(func() { g.writeChain(n, nil) })
		}
	}
	g.scope = g.common
	if unused := g.sorted(func(n *node) bool { return !n.written }); len(unused) > 0 {
		g.unreachable(func() {
			for _, inCycle := range [...]bool{false, true} {
				for _, n := range unused {
					if !n.written && (inCycle || n.uses == 0) {
						g.add(g.appendNode(nil, n))
					}
				}
			}
		})
	}
}

func (g *graph) unreachable(write func()) {
	s := g.add([]byte("unreachable"))
	s.Unreachable = true
	g.inside(s, write)
}

func (g *graph) writeStart(n *node) {
	g.scope = n.scope
	template := n.entry.Code
	if n.entry.Form != nodetable.Start {
		template = nodetable.DefaultEvent
	}
	g.inside(g.add(g.newCall(n).append(nil, template)), func() {
		for _, local := range n.Locals() {
			g.add(g.appendLocal(n, local))
		}
		if len(n.outs) == 1 && n.outs[0].IsUnlabelled() {
			g.follow(n.outs[0])
		} else {
			g.writeArms(n, "on ")
		}
		g.writeJoins(n)
	})
}

// await notes a join that several starts lead to, when it is first mentioned.
func (g *graph) await(n *node) {
	if n.isJoin() && n.dominator == nil && n.label == "" {
		g.shared = append(g.shared, n)
	}
}

// writeShared writes the joins that several starts lead to, after the first of those.
func (g *graph) writeShared() {
	for len(g.shared) > 0 {
		n := g.shared[0]
		g.shared, g.scope = g.shared[1:], n.scope
		g.writeLabelled(n)
	}
}

func (g *graph) writeLabelled(n *node) {
	g.inside(g.add([]byte("label "+g.labelOf(n))), func() { g.writeChain(n, nil) })
}

func (g *graph) writeJoins(n *node) {
	for _, join := range n.joins {
		if !join.fallen {
			g.writeLabelled(join)
		}
	}
}

func (g *graph) writeSink(n *node) {
	if n.entry.Form != nodetable.Assignments {
		g.add(g.appendNode(nil, n))
		return
	}
	n.written = true
	for _, p := range n.pins {
		if len(p.far) > 0 || p.broken {
			g.add(g.appendInput(append(p.appendLabel(nil), " = "...), p, 0))
		}
	}
}

// follow writes what an execution output leads to.
func (g *graph) follow(out *pin) {
	if in := g.jump(out); in != nil {
		g.writeChain(in.node, in)
	}
}

// jump writes the wires of an execution output that are jumps, and returns the input of
// the node that is to be written next, or nil.
func (g *graph) jump(out *pin) *pin {
	if out == nil {
		return nil
	}
	if out.broken {
		g.add([]byte("goto " + brokenWire))
	}
	for _, in := range out.far {
		switch to, forward := in.node, out.node.leadsForward(in.node); {
		case forward && !to.isJoin() && len(out.far) == 1:
			return in
		case forward && !to.isJoin():
			g.inside(g.add([]byte("also")), func() { g.writeChain(to, in) })
		case forward && to.fallen:
		case to == g.loop && len(to.ins) > 1 && in == to.ins[1]:
			g.add([]byte("break"))
		default:
			g.await(to)
			g.add(in.appendEntry([]byte("goto " + g.labelOf(to))))
		}
	}
	return nil
}

// appendEntry appends the name of an execution input, where the node has several.
func (p *pin) appendEntry(b []byte) []byte {
	if p == nil || len(p.node.ins) < 2 || p == p.node.ins[0] && (p.IsUnlabelled() || p.node.entry.Form == nodetable.Loop) {
		return b
	}
	return p.appendLabel(append(b, '.'))
}

// writeChain writes a node, which is entered at an input unless it is a join, and those that follow it.
func (g *graph) writeChain(n *node, in *pin) {
	var passed []*node
	for n != nil {
		g.writeStatement(n, in)
		passed = append(passed, n)
		if in = g.jump(n.next()); in != nil {
			n = in.node
		} else {
			n = n.fallsTo
		}
	}
	for _, n := range slices.Backward(passed) {
		g.writeJoins(n)
	}
}

// idle reports whether an output leads to nothing that is written in its arm.
func (p *pin) idle() bool {
	return p == nil || !p.broken && (len(p.far) == 0 || len(p.far) == 1 && p.far[0].node.fallen && p.node.leadsForward(p.far[0].node))
}

func (g *graph) writeStatement(n *node, in *pin) {
	var body, other *pin
	if n.entry.Body != "" {
		body, other = n.pin(n.entry.Body, true), n.pin(cmp.Or(n.entry.Else, "$"), true)
	}
	template := cmp.Or(n.entry.Code, nodetable.DefaultCode)
	if body.idle() && !other.idle() && n.entry.Not != "" {
		template, body, other = n.entry.Not, other, body
	}
	var b []byte
	if n.needsName(template) {
		b = append(append(b, g.nameOf(n)...), " = "...)
	}
	call := g.newCall(n)
	call.entry = in
	s := g.add(call.append(b, template))
	if s.arm = body != nil; !n.isJoin() || n.fallen {
		s.mark = n
	}
	switch n.entry.Form {
	case nodetable.Sequence:
		for i, out := range n.outs {
			if i > 0 {
				s = g.add([]byte("then"))
			}
			s.arm = true
			g.inside(s, func() { g.follow(out) })
		}
	case nodetable.Switch:
		g.inside(s, func() { g.writeCases(n) })
	default:
		g.inside(s, func() {
			outer := g.loop
			if n.entry.Form == nodetable.Loop {
				g.loop = n
			}
			g.follow(body)
			g.loop = outer
			g.writeArms(n, "on ", body, other, n.next())
		})
	}
	if n.entry.Form == nodetable.Choice && n.entered == 1 {
		s.chain = startsIf
	}
	if !other.idle() {
		g.writeElse(other)
	}
}

// writeElse writes an else that holds only another choice as "else if".
func (g *graph) writeElse(out *pin) {
	s := &statement{Line: Line{text: "else"}, chain: startsElse}
	g.inside(s, func() { g.follow(out) })
	if s.body[0].chain != startsIf || slices.ContainsFunc(s.body[1:], func(inner *statement) bool { return inner.chain != startsElse }) {
		g.out = append(g.out, s)
		return
	}
	s.body[0].text, s.body[0].chain = "else "+s.body[0].text, startsElse
	g.out = append(g.out, s.body...)
}

// writeArms writes a block for each wired execution output but some.
func (g *graph) writeArms(n *node, keyword string, except ...*pin) {
	for _, out := range n.outs {
		if (len(out.far) > 0 || out.broken) && !slices.Contains(except, out) {
			s := g.add(appendLabels([]byte(keyword), append([]*pin{out}, out.twins...)))
			s.arm = true
			g.inside(s, func() { g.follow(out) })
		}
	}
}

// writeCases writes a switch's wired cases, and then the others on one line.
func (g *graph) writeCases(n *node) {
	g.writeArms(n, "case ")
	idle := slices.DeleteFunc(slices.Clone(n.outs), func(out *pin) bool { return len(out.far) > 0 || out.broken || out.IsHidden() })
	if len(idle) > 0 {
		g.add(appendLabels([]byte("case "), idle)).arm = true
	}
}

func appendLabels(b []byte, pins []*pin) []byte {
	b = append(b, openPlain)
	for _, p := range pins {
		b = appendSyntax(p.appendLabel(b), ", ")
	}
	return append(trimSeparator(b), closeGroup)
}
