package graphdiff

import "github.com/git-nuif/git-nuif/core"

// proceduralGraph reads a PCG graph, in which each pin and each wire is an object.
// A wire's InputPin is the pin that it leaves.
func proceduralGraph(doc *core.Document, graph core.Object) Graph {
	g := Graph{Ref: graph.Ref, Kind: ProceduralGraph}
	label := func(pin core.Ref) string { return doc.Object(pin).Fields.Struct("Properties").Text("Label") }
	// The editor makes the pins again under other names, so a pin goes by its label.
	end := func(pin core.Ref, output bool) End {
		id := core.DeriveGUID([]byte(label(pin)))
		if output {
			id[0]++
		}
		return End{doc.Object(pin).Outer, id}
	}
	for _, ref := range doc.Children(graph.Ref) {
		if doc.ClassName(ref) != "PCGNode" {
			continue
		}
		fields := doc.Object(ref).Fields
		node := Node{Ref: ref, X: int(fields.Int("PositionX")), Y: int(fields.Int("PositionY"))}
		if settings := fields.Ref("SettingsInterface"); doc.Object(settings).Outer == ref {
			node.Parts = []core.Ref{settings}
		}
		for _, pin := range refsIn(fields.Items("InputPins")) {
			node.Pins = append(node.Pins, Pin{ID: end(pin, false).Pin, Name: label(pin)})
		}
		for _, pin := range refsIn(fields.Items("OutputPins")) {
			node.Pins = append(node.Pins, Pin{ID: end(pin, true).Pin, Name: label(pin), Output: true})
			for _, edge := range refsIn(doc.Object(pin).Fields.Items("Edges")) {
				g.Wires = append(g.Wires, Wire{From: end(pin, true), To: end(doc.Object(edge).Fields.Ref("OutputPin"), false)})
			}
		}
		g.Nodes = append(g.Nodes, node)
	}
	return g
}
