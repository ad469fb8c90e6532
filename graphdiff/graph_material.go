package graphdiff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
)

// A material stores no graph. Each expression has a property for each input that
// is wired, which names the expression and the output at the wire's other end. So
// an input that was never wired is not known, and nor is an unused output.

func isMaterialInput(s *core.Struct) bool {
	label := string(s.Label())
	return label == "ExpressionInput" || label == "MaterialAttributesInput" || strings.HasSuffix(label, "MaterialInput")
}

func isExpression(doc *core.Document, ref core.Ref) bool {
	return !doc.Object(ref).Import && strings.HasPrefix(string(doc.ClassName(ref)), "MaterialExpression")
}

func materialGraph(doc *core.Document, material core.Object) Graph {
	b := materialBuilder{doc: doc, graph: Graph{Ref: material.Ref, Kind: MaterialGraph}, outputs: map[core.Ref]map[int64]string{}}
	for _, ref := range doc.Children(material.Ref) {
		if fields := doc.Object(ref).Fields; isExpression(doc, ref) {
			b.add(Node{
				Ref: ref, X: int(fields.Int("MaterialExpressionEditorX")), Y: int(fields.Int("MaterialExpressionEditorY")),
				Width: int(fields.Int("SizeX")), Height: int(fields.Int("SizeY")),
			})
		}
	}
	if doc.ClassName(material.Ref) == "Material" {
		b.add(Node{
			Ref: material.Ref, X: int(material.Fields.Int("EditorX")), Y: int(material.Fields.Int("EditorY")),
			Parts: refsIn([]core.Value{material.Fields.Get("EditorOnlyData")}),
		})
	}
	for i := range b.graph.Nodes {
		b.addOutputs(&b.graph.Nodes[i])
	}
	return b.graph
}

type materialBuilder struct {
	doc   *core.Document
	graph Graph
	// outputs holds, for each expression, what the wires from it tell of its outputs.
	outputs map[core.Ref]map[int64]string
}

func outputID(index int64) core.GUID { return core.GUID{2: 1, 3: uint32(index)} }

func (b *materialBuilder) add(node Node) {
	for _, ref := range append([]core.Ref{node.Ref}, node.Parts...) {
		for _, f := range b.doc.Object(ref).Fields.Fields() {
			name := f.Name.String()
			if f.Index != 0 {
				name += " " + strconv.Itoa(int(f.Index))
			}
			b.addInputs(&node, name, f.Value)
		}
	}
	b.graph.Nodes = append(b.graph.Nodes, node)
}

func (b *materialBuilder) addInputs(node *Node, name string, v core.Value) {
	switch v := v.(type) {
	case *core.List:
		for i, item := range v.Items() {
			b.addInputs(node, name+" "+strconv.Itoa(i), item)
		}
	case *core.Struct:
		if isMaterialInput(v) {
			b.addInput(node, cmp.Or(givenName(v, "InputName"), name), v)
			return
		}
		for _, f := range v.Fields() {
			if inner, ok := f.Value.(*core.Struct); ok && isMaterialInput(inner) {
				b.addInput(node, cmp.Or(givenName(v, "InputName", "LayerName", "Name"), givenName(inner, "InputName"), name), inner)
			}
		}
	}
}

func givenName(s *core.Struct, fields ...core.Name) string {
	for _, field := range fields {
		if name := s.Text(field); name != "" && name != "None" {
			return name
		}
	}
	return ""
}

func (b *materialBuilder) addInput(node *Node, name string, input *core.Struct) {
	pin := Pin{ID: core.DeriveGUID([]byte(name)), Name: name}
	for slices.ContainsFunc(node.Pins, func(other Pin) bool { return other.ID == pin.ID }) {
		pin.ID[0]++
	}
	node.Pins = append(node.Pins, pin)
	source, index := input.Ref("Expression"), input.Int("OutputIndex")
	if source == core.None {
		return
	}
	if b.outputs[source] == nil {
		b.outputs[source] = map[int64]string{}
	}
	b.outputs[source][index] = channels(input)
	b.graph.Wires = append(b.graph.Wires, Wire{From: End{source, outputID(index)}, To: End{node.Ref, pin.ID}})
}

func channels(input *core.Struct) (mask string) {
	for _, channel := range [...]string{"R", "G", "B", "A"} {
		if input.Int("Mask") != 0 && input.Int(core.Name("Mask"+channel)) != 0 {
			mask += channel
		}
	}
	return mask
}

func (b *materialBuilder) addOutputs(node *Node) {
	fields, class := b.doc.Object(node.Ref).Fields, b.doc.ClassName(node.Ref)
	names := map[int64]string{}
	if class != "Material" && class != "MaterialExpressionComment" && class != "MaterialExpressionFunctionOutput" {
		names[0] = ""
	}
	for index, mask := range b.outputs[node.Ref] {
		names[index] = mask
	}
	for i, item := range fields.Items("Outputs") {
		output, _ := item.(*core.Struct)
		names[int64(i)] = cmp.Or(givenName(output, "OutputName"), channels(output), names[int64(i)])
	}
	first := len(node.Pins)
	for index, name := range names {
		node.Pins = append(node.Pins, Pin{ID: outputID(index), Name: title.Member(core.Name(name)), Output: true})
	}
	slices.SortFunc(node.Pins[first:], func(a, b Pin) int { return cmp.Compare(a.ID[3], b.ID[3]) })
}

// WithoutWires returns a value less the material wires in it, and nil when they
// were all that it held.
func WithoutWires(v core.Value) core.Value {
	v = core.Rewrite(v, func(v core.Value) core.Value {
		s, _ := v.(*core.Struct)
		if !isMaterialInput(s) {
			return v
		}
		for _, field := range [...]core.Name{"Expression", "OutputIndex", "Mask", "MaskR", "MaskG", "MaskB", "MaskA"} {
			s = s.Without(field)
		}
		if givenName(s, "InputName") == "" {
			s = s.Without("InputName")
		}
		// The constant counts only where it is switched on.
		if !s.Bool("UseConstant") {
			s = s.Without("Constant")
		}
		return s
	})
	if s, _ := v.(*core.Struct); isMaterialInput(s) && len(s.Fields()) == 0 {
		return nil
	}
	return v
}
