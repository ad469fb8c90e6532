package typed

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Graph is an editor's graph, a PCG graph, or a material as the holder of its expressions.
type Graph struct{ Object }

// Graph returns the object as a graph.
func (o Object) Graph() Graph { return Graph{o} }

// IsGraph reports whether the object is an editor's graph, which lists its nodes.
func (o Object) IsGraph() bool { return o.Fields.Get(FieldGraphID) != nil || o.Class() == ClassGraph }

// GraphKind is the editor in which a graph is drawn.
type GraphKind string

// The kinds of graph. An editor's graph that is none of the others counts as a Blueprint's.
const (
	BlueprintGraph  GraphKind = "blueprint"
	MaterialGraph   GraphKind = "material"
	AnimationGraph  GraphKind = "animation"
	StateGraph      GraphKind = "states"
	BehaviourGraph  GraphKind = "behaviour"
	ProceduralGraph GraphKind = "procedural"
)

// Kind returns the graph's kind, or "" for an object that is no graph.
func (g Graph) Kind() GraphKind {
	switch class := g.Class(); {
	case class == "PCGGraph":
		return ProceduralGraph
	case g.IsMaterial() || g.classStarts("MaterialFunction") && !g.IsEditorData():
		return MaterialGraph
	case !g.IsGraph() || g.IsNode():
		return ""
	case class == "AnimationStateMachineGraph":
		return StateGraph
	case class == "BehaviorTreeGraph" || class == "EnvironmentQueryGraph":
		return BehaviourGraph
	case g.classStarts("Animation"):
		return AnimationGraph
	}
	return BlueprintGraph
}

// IsTransitionRule reports whether the graph decides a transition between two states.
func (g Graph) IsTransitionRule() bool { return g.Class() == "AnimationTransitionGraph" }

// IsCalledByNode reports whether the graph only holds the call that an animation node makes, and so has no start.
func (g Graph) IsCalledByNode() bool { return g.Container().Fields.Ref("InnerGraph") == g.Ref }

// IsForeign reports whether a graph of the kind [BlueprintGraph] belongs to another
// editor, such as Niagara's, MetaSound's or Control Rig's.
func (g Graph) IsForeign() bool {
	if class := string(g.Class()); strings.HasPrefix(class, "ControlRig") || strings.HasPrefix(class, "RigVM") {
		return true
	}
	return g.Class() != ClassGraph && !slices.ContainsFunc(g.Doc.Lineage(g.Ref), func(outer core.Ref) bool { return Of(g.Doc, outer).IsBlueprint() })
}

// Graphs returns the graphs of a Document, in the order of their handles.
func Graphs(doc *core.Document) (graphs []Graph) {
	for o := range doc.Exports() {
		if g := (Object{o, doc}).Graph(); g.Kind() != "" {
			graphs = append(graphs, g)
		}
	}
	return graphs
}

// Nodes returns the graph's nodes, each once. A material is the last node of its own graph.
func (g Graph) Nodes() (nodes []Node) {
	if g.IsGraph() {
		refs := Refs(g.Fields.Items(FieldNodes))
		listed := make(map[core.Ref]bool, len(refs))
		for _, ref := range refs {
			if o := Of(g.Doc, ref); o.IsExport() && !listed[ref] {
				nodes, listed[ref] = append(nodes, o.Node()), true
			}
		}
		return nodes
	}
	for _, ref := range g.Doc.Children(g.Ref) {
		if o := Of(g.Doc, ref); o.IsExpression() || o.Class() == "PCGNode" {
			nodes = append(nodes, o.Node())
		}
	}
	if g.IsMaterial() {
		nodes = append(nodes, g.Node())
	}
	return nodes
}

// Wired is a node with its pins.
type Wired struct {
	Node
	Pins []Pin
}

// Read returns the graph's nodes with their pins, in the same shape however the package
// stores them. A wire may be listed at only one of its ends.
func (g Graph) Read() []Wired {
	nodes, kind := g.Nodes(), g.Kind()
	if kind == MaterialGraph {
		return readExpressions(nodes)
	}
	wired := make([]Wired, len(nodes))
	for i, node := range nodes {
		if wired[i] = (Wired{node, node.Pins()}); kind == ProceduralGraph {
			wired[i].Pins = node.proceduralPins()
		}
	}
	return wired
}

// ProceduralPin returns the label of an object that is a PCG node's pin, and whether it is one.
func (o Object) ProceduralPin() (label string, is bool) {
	return o.Fields.Struct("Properties").Text("Label"), o.Class() == "PCGPin"
}

// proceduralPins reads a PCG node, of which each pin and each wire is an object. A wire's
// OutputPin is the pin that it ends in.
func (n Node) proceduralPins() (pins []Pin) {
	// The editor makes the pins again under other names, so a pin goes by its label.
	read := func(o Object, output bool) Pin {
		label, _ := o.ProceduralPin()
		id := core.DeriveGUID([]byte(label))
		if output {
			id[0]++
		}
		return NewPin(id, core.String(label), output)
	}
	for _, ref := range Refs(n.Fields.Items("InputPins")) {
		pins = append(pins, read(Of(n.Doc, ref), false))
	}
	for _, ref := range Refs(n.Fields.Items("OutputPins")) {
		var links []End
		for _, edge := range Refs(n.Doc.Object(ref).Fields.Items("Edges")) {
			far := Of(n.Doc, edge).follow("OutputPin")
			links = append(links, End{far.Outer, read(far, false).ID()})
		}
		pins = append(pins, read(Of(n.Doc, ref), true).WithLinks(links...))
	}
	return pins
}

// IsWiring reports whether a place in an object of a class holds nothing but wires. A
// material's wires share their place with other values: see [Input].
func IsWiring(class core.Name, path core.Path) bool {
	switch {
	case class == "PCGEdge":
		return true
	case len(path) == 0:
		return false
	case path[0].Name == core.FieldPins:
		return len(path) > 2 && path[2].Name == FieldPinLinks
	}
	return path[0].Name == FieldPinLinks && class == "EdGraphPin" || path[0].Name == "Edges" && class == "PCGPin"
}
