package drawing

import (
	"cmp"
	"html/template"
	"math"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// Graph is a graph that has been laid out.
type Graph struct {
	// Conflicts are the nodes to mark as being in conflict.
	Conflicts map[core.Ref]bool
	// Foremost is the one of them to show when they do not all fit.
	Foremost core.Ref
	// Folded puts each node's labels and pins in a comment, which costs a browser
	// next to nothing until a script makes elements of it.
	Folded bool

	doc     *core.Document
	titles  *title.Titles
	graph   graphdiff.Graph
	shapes  []*shape
	byRef   map[core.Ref]*shape
	sockets map[graphdiff.End]*socket
	// wired holds the pins that have a wire.
	wired map[graphdiff.End]bool
	// ghostWires are drawn as they were before they were removed.
	ghostWires map[graphdiff.Wire]bool
}

// form is the outline of a node.
type form uint8

const (
	// framed has a coloured header above its pins.
	framed form = iota
	// compact has no header, and may have a word or an operator in the middle.
	compact
	knot
	commentBox
	// stacked is a state or a behaviour node: plates with no pins.
	stacked
	transition
)

// shape is a node as it is drawn. What is inside it is placed from its corner.
type shape struct {
	*graphdiff.Node
	entry           *nodetable.Entry
	box             Box
	form            form
	tone, name      string
	title, subtitle string
	// colour is a comment box's, or a swatch's, in CSS.
	colour   string
	lines    []string
	textSize int
	header   int
	sockets  []*socket
	plates   []plate
	// bubble is the node's own comment.
	bubble          []string
	disabled, ghost bool
}

// socket is a pin as it is drawn.
type socket struct {
	*graphdiff.Pin
	node         *shape
	at           point
	label, value string
	about        string
	colour       string
	mark         pinMark
	wired        bool
}

// NewGraph lays out one side of a graph.
func NewGraph(doc *core.Document, titles *title.Titles, graph graphdiff.Graph) *Graph {
	g := &Graph{
		doc: doc, titles: titles, graph: graph,
		byRef: map[core.Ref]*shape{}, sockets: map[graphdiff.End]*socket{}, wired: map[graphdiff.End]bool{},
	}
	for _, wire := range graph.Wires {
		g.wired[wire.From], g.wired[wire.To] = true, true
	}
	for i := range graph.Nodes {
		s := g.layOut(&graph.Nodes[i])
		g.shapes, g.byRef[s.Ref] = append(g.shapes, s), s
	}
	g.placeTransitions()
	g.stack()
	return g
}

// AddGhosts adds the nodes and wires that have been removed since an earlier state of the graph.
func (g *Graph) AddGhosts(earlier *Graph) {
	var ghosts []*shape
	for _, s := range earlier.shapes {
		if g.byRef[s.Ref] == nil && s.Status == graphdiff.Removed {
			s.ghost, g.byRef[s.Ref], ghosts = true, s, append(ghosts, s)
		}
	}
	for end, socket := range earlier.sockets {
		if g.sockets[end] == nil && g.byRef[end.Node] == socket.node {
			g.sockets[end] = socket
		}
	}
	g.graph.Kind, g.ghostWires = cmp.Or(g.graph.Kind, earlier.graph.Kind), map[graphdiff.Wire]bool{}
	g.graph.Wires = slices.Clone(g.graph.Wires)
	for _, wire := range earlier.graph.Wires {
		if wire.Status == graphdiff.Removed {
			g.graph.Wires, g.ghostWires[wire] = append(g.graph.Wires, wire), true
		}
	}
	g.shapes = append(ghosts, g.shapes...)
	g.stack()
}

// stack puts comment boxes under the nodes, and large ones under small ones.
func (g *Graph) stack() {
	depth := func(s *shape) int {
		if s.form == commentBox {
			return s.box.Width * s.box.Height
		}
		return -1
	}
	slices.SortStableFunc(g.shapes, func(a, b *shape) int { return cmp.Compare(depth(b), depth(a)) })
}

// Bounds returns the box around all nodes.
func (g *Graph) Bounds() (all Box) {
	for _, s := range g.shapes {
		all = all.Union(s.box)
	}
	return all
}

// SVG draws what lies in view.
func (g *Graph) SVG(view Box) template.HTML {
	var c canvas
	c.open("graph", view)
	nodes := slices.IndexFunc(g.shapes, func(s *shape) bool { return s.form != commentBox })
	var onTop []*shape
	for i, s := range g.shapes {
		if i == nodes {
			g.drawWires(&c, view)
		}
		if g.Conflicts[s.Ref] && s.form != commentBox && !s.ghost {
			onTop = append(onTop, s)
		} else if s.box.meets(view) {
			g.drawNode(&c, s)
		}
	}
	for _, s := range onTop {
		g.drawNode(&c, s)
	}
	return c.close()
}

// drawWires draws the unchanged wires first, so that none hides a changed one.
func (g *Graph) drawWires(c *canvas, view Box) {
	wires := slices.Clone(g.graph.Wires)
	slices.SortStableFunc(wires, func(a, b graphdiff.Wire) int { return cmp.Compare(a.Status, b.Status) })
	for _, wire := range wires {
		from, to := g.byRef[wire.From.Node], g.byRef[wire.To.Node]
		if from == nil || to == nil || !from.box.Union(to.box).meets(view) {
			continue
		}
		path, class, colour := g.route(wire, from, to)
		if path == "" {
			continue
		}
		if g.ghostWires[wire] {
			class += " ghost"
		}
		if wire.Status != graphdiff.Unchanged && (g.Conflicts[from.Ref] || g.Conflicts[to.Ref]) {
			class += " at-stake"
		}
		c.printf(`<g class="wire %s %s" data-box="%s">`, class, wire.Status, from.box.Union(to.box))
		if wire.Status != graphdiff.Unchanged {
			c.printf(`<path class="halo" d="%s"/>`, path)
		}
		c.printf(`<path stroke="%s" d="%s"/></g>`, colour, path)
	}
}

func (g *Graph) route(wire graphdiff.Wire, from, to *shape) (path, class, colour string) {
	var c canvas
	out, in := g.sockets[wire.From], g.sockets[wire.To]
	switch {
	case to.form == transition:
		return "", "", ""
	case from.form == transition:
		source := g.byRef[g.neighbour(from.Ref, false)]
		if source == nil {
			return "", "", ""
		}
		c.arrow(between(source.box, to.box))
	case g.graph.Kind == graphdiff.StateGraph:
		c.arrow(between(from.box, to.box))
	case g.graph.Kind == graphdiff.BehaviourGraph:
		c.arrow(point{from.box.centre().x, from.box.Y + from.box.Height}, point{to.box.centre().x, to.box.Y})
	case out == nil || in == nil:
		return "", "", ""
	default:
		a, b := out.where(), in.where()
		reach := max(min(abs(b.x-a.x)+abs(b.y-a.y), 1000)/3, 16)
		c.printf("M%d %dC%d %d %d %d %d %d", a.x, a.y, a.x+reach, a.y, b.x-reach, b.y, b.x, b.y)
		if class = "data"; out.mark == execMark {
			class = "exec"
		}
		return c.String(), class, out.colour
	}
	return c.String(), "data", execColour
}

func abs(n int) int { return max(n, -n) }

func (s *socket) where() point { return point{s.node.box.X + s.at.x, s.node.box.Y + s.at.y} }

func (c *canvas) arrow(from, to point) {
	angle := math.Atan2(float64(to.y-from.y), float64(to.x-from.x))
	c.printf("M%d %dL%d %d", from.x, from.y, to.x, to.y)
	for _, turn := range [...]float64{-0.45, 0.45} {
		c.printf("M%d %dl%.0f %.0f", to.x, to.y, -12*math.Cos(angle+turn), -12*math.Sin(angle+turn))
	}
}

// between returns the ends of an arrow from one box's edge to another's. It keeps
// to its right, so that the arrow back lies beside it.
func between(a, b Box) (from, to point) {
	dx, dy := float64(b.centre().x-a.centre().x), float64(b.centre().y-a.centre().y)
	length := max(math.Hypot(dx, dy), 1)
	dx, dy = dx/length, dy/length
	edge := func(box Box, way float64) point {
		reach := min(float64(box.Width)/2/math.Abs(dx), float64(box.Height)/2/math.Abs(dy), length) + 4
		return point{box.centre().x + int(way*reach*dx-7*dy), box.centre().y + int(way*reach*dy+7*dx)}
	}
	return edge(a, 1), edge(b, -1)
}

// neighbour returns the node at the other end of a node's first wire in or out.
func (g *Graph) neighbour(node core.Ref, out bool) core.Ref {
	for _, wire := range g.graph.Wires {
		if out && wire.From.Node == node {
			return wire.To.Node
		}
		if !out && wire.To.Node == node {
			return wire.From.Node
		}
	}
	return core.None
}

// placeTransitions puts each beside the middle of its arrow, as the editor does
// whatever position was saved.
func (g *Graph) placeTransitions() {
	earlier := map[[2]*shape]int{}
	for _, s := range g.shapes {
		if s.form != transition {
			continue
		}
		ends := [2]*shape{g.byRef[g.neighbour(s.Ref, false)], g.byRef[g.neighbour(s.Ref, true)]}
		if ends[0] == nil || ends[1] == nil {
			continue
		}
		a, b := between(ends[0].box, ends[1].box)
		angle, along := math.Atan2(float64(b.y-a.y), float64(b.x-a.x)), float64(earlier[ends]*(s.box.Width+4))
		earlier[ends]++
		s.box.X = (a.x+b.x-s.box.Width)/2 + int(along*math.Cos(angle)-16*math.Sin(angle))
		s.box.Y = (a.y+b.y-s.box.Height)/2 + int(along*math.Sin(angle)+16*math.Cos(angle))
	}
}
