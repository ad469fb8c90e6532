package graphdiff

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// GraphKind is the editor in which a graph is drawn.
type GraphKind string

// The kinds of graph. One that is none of the others counts as a Blueprint's.
const (
	BlueprintGraph GraphKind = "blueprint"
	MaterialGraph  GraphKind = "material"
	AnimationGraph GraphKind = "animation"
	StateGraph     GraphKind = "states"
	BehaviourGraph GraphKind = "behaviour"
	// ProceduralGraph is a PCG graph.
	ProceduralGraph GraphKind = "procedural"
)

// Graph is one Document's nodes and wires, in the same shape however the package
// stores them. Each Status is Unchanged, except in the result of [Diff.Graphs].
type Graph struct {
	// Ref is the graph's object, or the material that holds the expressions.
	Ref   core.Ref
	Kind  GraphKind
	Nodes []Node
	Wires []Wire
}

// Node is a graph node, a material expression, a material's result or a comment box.
type Node struct {
	Ref core.Ref
	// X and Y are where its top left corner was saved. Width and Height are zero
	// unless the user sizes the node, as with a comment box.
	X, Y, Width, Height int
	Pins                []Pin
	// Parts are the objects that are edited through the node: a behaviour node's
	// task, decorators and services, a PCG node's settings, a material's editor data.
	Parts  []core.Ref
	Status Status
}

// Pin is where a wire can end.
type Pin struct {
	// ID is made up for a pin that the package stores without one.
	ID     core.GUID
	Name   string
	Output bool
	// Fields is the element of [core.FieldPins], or nil for a material's or a PCG node's pin.
	Fields *core.Struct
	Status Status
}

// Wire leads from an output to an input.
type Wire struct {
	From, To End
	Status   Status
}

// Graphs returns the graphs of a Document, in the order of their handles.
func Graphs(doc *core.Document) []Graph {
	var graphs []Graph
	for _, view := range typed.Graphs(doc) {
		if g := readGraph(view); len(g.Nodes) > 0 || g.Kind != MaterialGraph {
			graphs = append(graphs, g)
		}
	}
	return graphs
}

func readGraph(view typed.Graph) Graph {
	g := Graph{Ref: view.Ref, Kind: GraphKind(view.Kind())}
	wired := map[Wire]bool{}
	for _, n := range view.Read() {
		box := n.Box()
		node := Node{Ref: n.Ref, X: box.X, Y: box.Y, Width: box.Width, Height: box.Height, Parts: n.Parts()}
		for _, p := range n.Pins {
			pin := Pin{ID: p.ID(), Name: title.Pin(p.Fields), Output: p.IsOutput()}
			if view.IsGraph() {
				pin.Fields = p.Fields
			}
			node.Pins = append(node.Pins, pin)
			// A wire is stored at both ends, and a broken one at either.
			for _, far := range p.Links() {
				wire := Wire{From: End{n.Ref, pin.ID}, To: End(far)}
				if !pin.Output {
					wire.From, wire.To = wire.To, wire.From
				}
				if !wired[wire] {
					wired[wire] = true
					g.Wires = append(g.Wires, wire)
				}
			}
		}
		g.Nodes = append(g.Nodes, node)
	}
	return g
}

// WithoutWires returns a value less the material wires in it, and nil when they
// were all that it held.
func WithoutWires(v core.Value) core.Value { return typed.WithoutWires(v) }
