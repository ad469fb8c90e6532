package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// graph is one graph while it is written.
type graph struct {
	*Writer
	// nodes leaves out reroutes and comment boxes.
	nodes    []*node
	comments []*node
	// out is the block that is being written, and told the nodes of the line that is.
	out  []*statement
	told []core.Ref
	naming
}

type node struct {
	typed.Node
	entry *nodetable.Entry
	pins  []*pin
	// ins and outs are the execution pins, and results the other outputs that the editor shows.
	ins, outs, results []*pin
	// uses counts the inputs that its results are wired to.
	uses int
	// written says that the node is in the code, and busy that it is being written.
	written, busy bool
	light         uint8
	flow
	names
}

type pin struct {
	typed.Pin
	node         *node
	name         string
	output, exec bool
	// parent and parts are those of a struct pin that was split.
	parent *pin
	parts  []*pin
	// links are the far ends of its wires, and far the same beyond any reroutes.
	links, far []*pin
	// broken says that a wire leads to no pin of the graph.
	broken, resolved bool
	// used says that a wire leaves the output, or a part of it.
	used bool
	// twins are the later cases of a switch that lead where this one does.
	twins []*pin
	// alias is the name that a loop gives the output.
	alias string
}

func (w *Writer) read(view typed.Graph) *graph {
	g := &graph{Writer: w}
	wired := view.Read()
	all, byRef := make([]node, len(wired)), make(map[core.Ref]*node, len(wired))
	for i := range wired {
		n := &all[i]
		n.fill(wired[i])
		switch byRef[n.Ref] = n; n.entry.Shape {
		case nodetable.Knot:
			if n.Comment() != "" {
				g.comments = append(g.comments, n)
			}
		case nodetable.CommentBox:
			g.comments = append(g.comments, n)
		default:
			g.nodes = append(g.nodes, n)
		}
	}
	for i := range all {
		for _, p := range all[i].pins {
			p.connect(byRef)
		}
	}
	for _, n := range g.nodes {
		if n.entry.Form == nodetable.Switch {
			n.joinCases()
		}
		for _, p := range n.pins {
			if p.output != p.exec {
				continue
			}
			for _, far := range p.resolve() {
				if p.exec {
					far.node.entered++
					continue
				}
				if far.node.entry.Rank != 0 {
					far.node.serves(p)
				}
				for far.node.uses++; far != nil; far = far.parent {
					far.used = true
				}
			}
		}
	}
	return g
}

func (n *node) fill(wired typed.Wired) {
	n.Node, n.entry = wired.Node, nodetable.For(wired.Node)
	pins := make([]pin, len(wired.Pins))
	n.pins = make([]*pin, len(pins))
	for i, view := range wired.Pins {
		p := &pins[i]
		*p = pin{Pin: view, node: n, name: view.Name(), output: view.IsOutput(), exec: view.IsExec()}
		// A pin's parts come after it, so no pin becomes its own parent.
		if id := view.Parent(); !id.IsZero() {
			p.parent = findPin(n.pins[:i], id)
		}
		switch n.pins[i] = p; {
		case p.parent != nil:
			p.parent.parts = append(p.parent.parts, p)
		case p.exec && p.output:
			n.outs = append(n.outs, p)
		case p.exec:
			n.ins = append(n.ins, p)
		case p.output && !view.IsEventHandle() || p.output && n.entry.Form == nodetable.Light:
			n.results = append(n.results, p)
		}
	}
}

// joinCases makes one case of those that lead to the same place.
func (n *node) joinCases() {
	first := map[*pin]*pin{}
	n.outs = slices.DeleteFunc(n.outs, func(out *pin) bool {
		far := out.resolve()
		if len(far) != 1 || out.broken {
			return false
		}
		twin := first[far[0]]
		if twin == nil {
			first[far[0]] = out
			return false
		}
		twin.twins, out.far = append(twin.twins, out), nil
		return true
	})
}

func findPin(pins []*pin, id core.GUID) *pin {
	for _, p := range pins {
		if p.ID() == id {
			return p
		}
	}
	return nil
}

// connect notes the pin's wires at both of their ends, since a package may have them at only one.
func (p *pin) connect(nodes map[core.Ref]*node) {
	if !p.IsWired() {
		return
	}
	for _, link := range p.Links() {
		var far *pin
		if n := nodes[link.Node]; n != nil {
			far = findPin(n.pins, link.Pin)
		}
		if far == nil || far.output == p.output || far.node.entry.Shape == nodetable.CommentBox {
			p.broken = true
			continue
		}
		few, other := p, far
		if len(far.links) < len(p.links) {
			few, other = far, p
		}
		if !slices.Contains(few.links, other) {
			p.links, far.links = append(p.links, far), append(far.links, p)
		}
	}
}

// resolve returns the pins that the wires lead to, through reroutes.
func (p *pin) resolve() []*pin {
	if p.resolved {
		return p.far
	}
	p.resolved = true
	var far []*pin
	for _, link := range p.links {
		if link.node.entry.Shape != nodetable.Knot {
			far = append(far, link)
			continue
		}
		for _, onward := range link.node.pins {
			if onward.output != p.output {
				continue
			}
			for _, end := range onward.resolve() {
				if !slices.Contains(far, end) {
					far = append(far, end)
				}
			}
		}
	}
	p.far = far
	return far
}

// pin returns the pin of that name, or nil. A package keeps whichever spelling of a name it met first.
func (n *node) pin(name string, output bool) *pin {
	for _, p := range n.pins {
		if p.output == output && strings.EqualFold(p.name, name) {
			return p
		}
	}
	return nil
}

func (n *node) pure() bool { return len(n.ins)+len(n.outs) == 0 && n.entry.Form != nodetable.Start }

func (n *node) starts() bool {
	return n.entry.Form == nodetable.Start || len(n.ins) == 0 && len(n.outs) > 0
}

// sorted returns some nodes in an order that neither saving nor moving them changes.
func (g *graph) sorted(keep func(*node) bool) []*node {
	var nodes []*node
	for _, n := range g.nodes {
		if keep(n) {
			nodes = append(nodes, n)
		}
	}
	slices.SortFunc(nodes, g.compare)
	return nodes
}

func (g *graph) compare(a, b *node) int {
	last := func(n *node) int {
		if n.IsPlaceholder() || n.entry.Form == nodetable.Assignments {
			return 1
		}
		return 0
	}
	x, y := a.ID(), b.ID()
	return cmp.Or(last(a)-last(b), strings.Compare(g.titles.Object(a.Ref), g.titles.Object(b.Ref)), slices.Compare(x[:], y[:]), cmp.Compare(a.Name, b.Name))
}

// add ends the block that is being written with a line.
func (g *graph) add(text []byte) *statement {
	s := &statement{Line: Line{text: string(text), Nodes: g.told}}
	g.out, g.told = append(g.out, s), nil
	return s
}

// inside makes what write adds part of a statement's body.
func (g *graph) inside(s *statement, write func()) {
	outer := g.out
	g.out = s.body
	write()
	s.body, g.out = g.out, outer
}

func (g *graph) comment(n *node, text string, settings []byte) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		b := appendBare([]byte("# "), strings.ReplaceAll(strings.TrimRight(line, "\r\n "), "\t", "    "))
		g.out, settings = append(g.out, &statement{Line: Line{Nodes: []core.Ref{n.Ref}, Comment: true, text: strings.TrimSpace(string(append(b, settings...)))}}), nil
	}
}

// writeCommentBoxes lists the comment boxes. A package does not say which nodes are in
// one; only their positions do, and those are no part of the code.
func (g *graph) writeCommentBoxes() {
	slices.SortFunc(g.comments, func(a, b *node) int { return cmp.Or(strings.Compare(a.Comment(), b.Comment()), g.compare(a, b)) })
	for _, n := range g.comments {
		call := g.newCall(n)
		call.template = n.entry.Title
		g.comment(n, cmp.Or(strings.TrimSpace(n.Comment()), "(empty)"), call.appendRest(nil))
	}
}
