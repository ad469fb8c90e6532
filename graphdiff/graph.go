package graphdiff

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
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
	titles := title.New(doc)
	for o := range doc.Exports() {
		switch class := doc.ClassName(o.Ref); {
		case titles.Kind(o.Ref) == title.KindGraph:
			graphs = append(graphs, editorGraph(doc, o))
		case class == "PCGGraph":
			graphs = append(graphs, proceduralGraph(doc, o))
		case class == "Material" || strings.HasPrefix(string(class), "MaterialFunction") && !strings.Contains(string(class), "EditorOnlyData"):
			if g := materialGraph(doc, o); len(g.Nodes) > 0 {
				graphs = append(graphs, g)
			}
		}
	}
	return graphs
}

func graphKind(class string) GraphKind {
	switch {
	case class == "AnimationStateMachineGraph":
		return StateGraph
	case class == "BehaviorTreeGraph" || class == "EnvironmentQueryGraph":
		return BehaviourGraph
	case strings.HasPrefix(class, "Animation"):
		return AnimationGraph
	}
	return BlueprintGraph
}

func editorGraph(doc *core.Document, graph core.Object) Graph {
	g := Graph{Ref: graph.Ref, Kind: graphKind(string(doc.ClassName(graph.Ref)))}
	listed, wired := map[core.Ref]bool{}, map[Wire]bool{}
	for _, ref := range refsIn(graph.Fields.Items("Nodes")) {
		o := doc.Object(ref)
		if !o.Exists() || o.Import || listed[ref] {
			continue
		}
		listed[ref] = true
		node := Node{
			Ref: ref, X: int(o.Fields.Int("NodePosX")), Y: int(o.Fields.Int("NodePosY")),
			Width: int(o.Fields.Int("NodeWidth")), Height: int(o.Fields.Int("NodeHeight")),
			Parts: partsOf(doc, o.Fields),
		}
		for _, fields := range pinsOf(doc, o.Fields) {
			pin := Pin{ID: fields.GUID("Id"), Name: title.Pin(fields), Output: title.IsOutput(fields), Fields: fields}
			node.Pins = append(node.Pins, pin)
			// A wire is stored at both ends, and a broken one at either.
			for _, link := range fields.Items("LinkedTo") {
				wire := Wire{From: End{ref, pin.ID}, To: EndOf(link)}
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

func refsIn(items []core.Value) []core.Ref {
	refs := make([]core.Ref, 0, len(items))
	for _, item := range items {
		if ref, _ := item.(core.Ref); ref != core.None {
			refs = append(refs, ref)
		}
	}
	return refs
}

func partsOf(doc *core.Document, node *core.Struct) []core.Ref {
	parts := instancesOf(doc, node)
	for _, list := range [...]core.Name{"Decorators", "Services", "SubNodes"} {
		for _, sub := range refsIn(node.Items(list)) {
			parts = append(append(parts, sub), instancesOf(doc, doc.Object(sub).Fields)...)
		}
	}
	return parts
}

// instancesOf returns the objects that the game runs in a node's place.
func instancesOf(doc *core.Document, node *core.Struct) []core.Ref {
	generator := doc.Object(node.Ref("NodeInstance")).Fields.Get("Generator")
	return refsIn([]core.Value{node.Get("NodeInstance"), generator, node.Get("SoundNode")})
}

// pinsOf returns a node's pins. Before 4.13 each is an object, which is put in
// the shape that later engines store.
func pinsOf(doc *core.Document, node *core.Struct) []*core.Struct {
	var pins []*core.Struct
	for _, item := range node.Items(core.FieldPins) {
		if pin, _ := item.(*core.Struct); pin != nil && !pin.Bool("Null") {
			pins = append(pins, pin)
		}
	}
	idOf := func(pin core.Ref) core.GUID { return core.GUID{3: uint32(pin)} }
	for _, ref := range refsIn(node.Items("Pins")) {
		old := doc.Object(ref).Fields
		var links []core.Value
		for _, far := range refsIn(old.Items("LinkedTo")) {
			links = append(links, core.NewStruct("PinLink", core.Field{Name: "Node", Value: doc.Object(far).Outer}, core.Field{Name: "Pin", Value: idOf(far)}))
		}
		pin := old.WithValue("Id", idOf(ref)).WithValue("Name", old.Get("PinName")).WithValue("Type", old.Get("PinType")).
			WithValue("LinkedTo", core.NewList(links...))
		if strings.HasSuffix(old.Text("Direction"), "EGPD_Output") {
			pin = pin.WithValue("Direction", core.Uint8(1))
		}
		pins = append(pins, pin)
	}
	return pins
}
