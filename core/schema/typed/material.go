package typed

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// A material stores no graph. Each expression has a property for each input that
// is wired, which names the expression and the output at the wire's other end. So
// an input that was never wired is not known, and nor is an unused output.

// ExpressionPrefix starts the name of each expression's class.
const ExpressionPrefix = "MaterialExpression"

// IsMaterial reports whether the object is a material, and not an instance or a function.
func (o Object) IsMaterial() bool { return o.Class() == "Material" }

// IsExpression reports whether the object is a node of a material.
func (o Object) IsExpression() bool { return !o.Import && o.classStarts(ExpressionPrefix) }

// ListsExpressions reports whether a field only lists the expressions that a material holds.
func ListsExpressions(field core.Name) bool {
	return field == "ExpressionCollection" || field == "Expressions" || field == "EditorComments" ||
		field == "FunctionExpressions" || field == "FunctionEditorComments"
}

// Input is an input of a material or an expression.
type Input struct{ Fields *core.Struct }

// InputOf returns the view of a value that is an input, and whether it is one.
func InputOf(v core.Value) (Input, bool) {
	s, _ := v.(*core.Struct)
	label := string(s.Label())
	return Input{s}, label == "ExpressionInput" || label == "MaterialAttributesInput" || strings.HasSuffix(label, "MaterialInput")
}

// Source returns the output that the input is wired to, or the zero End.
func (i Input) Source() End {
	if i.Fields.Ref("Expression") == core.None {
		return End{}
	}
	return End{i.Fields.Ref("Expression"), outputID(i.Fields.Int("OutputIndex"))}
}

func outputID(index int64) core.GUID { return core.GUID{2: 1, 3: uint32(index)} }

// channels returns the mask of an input or an output, such as RGB.
func channels(s *core.Struct) (mask string) {
	for _, channel := range [...]string{"R", "G", "B", "A"} {
		if s.Int("Mask") != 0 && s.Int(core.Name("Mask"+channel)) != 0 {
			mask += channel
		}
	}
	return mask
}

// WithoutWires returns a value less the material wires in it, and nil when they
// were all that it held.
func WithoutWires(v core.Value) core.Value {
	v = core.RewriteSymbols(v, func(v core.Value) core.Value {
		input, is := InputOf(v)
		if !is {
			return v
		}
		named, constant := firstText(input.Fields, "InputName") != "", input.Fields.Bool("UseConstant")
		return core.NewStruct(input.Fields.Label(), slices.DeleteFunc(slices.Clone(input.Fields.Fields()), func(f core.Field) bool {
			// The constant counts only where it is switched on.
			return f.Name == "Expression" || f.Name == "OutputIndex" || strings.HasPrefix(string(f.Name), "Mask") ||
				f.Name == "InputName" && !named || f.Name == "Constant" && !constant
		})...)
	})
	if input, is := InputOf(v); is && len(input.Fields.Fields()) == 0 {
		return nil
	}
	return v
}

// eachInput visits the inputs in a field's value, with the names that the editor gives them.
func eachInput(name string, v core.Value, visit func(name string, input Input)) {
	if input, is := InputOf(v); is {
		visit(cmp.Or(firstText(input.Fields, "InputName"), name), input)
		return
	}
	switch v := v.(type) {
	case *core.List:
		for i, item := range v.Items() {
			eachInput(name+" "+strconv.Itoa(i), item, visit)
		}
	case *core.Struct:
		for _, f := range v.Fields() {
			if input, is := InputOf(f.Value); is {
				visit(cmp.Or(firstText(v, "InputName", "LayerName", "Name"), firstText(input.Fields, "InputName"), name), input)
			}
		}
	}
}

func readExpressions(nodes []Node) []Wired {
	wired := make([]Wired, len(nodes))
	// outputs holds, for each expression, the names of its outputs by index.
	outputs := make(map[core.Ref]map[uint32]string, len(nodes))
	for _, node := range nodes {
		outputs[node.Ref] = map[uint32]string{}
		if class := node.Class(); !node.IsMaterial() && class != "MaterialExpressionComment" && class != "MaterialExpressionFunctionOutput" {
			outputs[node.Ref][0] = ""
		}
	}
	for i, node := range nodes {
		w := &wired[i]
		w.Node = node
		add := func(name string, input Input) {
			id := core.DeriveGUID([]byte(name))
			for slices.ContainsFunc(w.Pins, func(other Pin) bool { return other.ID() == id }) {
				id[0]++
			}
			pin := NewPin(id, core.String(name), false)
			if source := input.Source(); source.Node != core.None {
				if pin = pin.WithLinks(source); outputs[source.Node] != nil {
					outputs[source.Node][source.Pin[3]] = channels(input.Fields)
				}
			}
			w.Pins = append(w.Pins, pin)
		}
		for _, f := range slices.Concat(node.Fields.Fields(), node.follow("EditorOnlyData").Fields.Fields()) {
			name := f.Name.String()
			if f.Index != 0 {
				name += " " + strconv.Itoa(int(f.Index))
			}
			eachInput(name, f.Value, add)
		}
	}
	for i, node := range nodes {
		names := outputs[node.Ref]
		for k, item := range node.Fields.Items("Outputs") {
			output, _ := item.(*core.Struct)
			names[uint32(k)] = cmp.Or(firstText(output, "OutputName"), channels(output), names[uint32(k)])
		}
		for _, index := range slices.Sorted(maps.Keys(names)) {
			wired[i].Pins = append(wired[i].Pins, NewPin(outputID(int64(index)), core.String(names[index]), true))
		}
	}
	return wired
}

// Mask returns the channels that a component mask keeps, such as RG.
func (n Node) Mask() (mask string) {
	for _, channel := range [...]core.Name{"R", "G", "B", "A"} {
		if n.Fields.Bool(channel) {
			mask += string(channel)
		}
	}
	return mask
}

// Swatch returns the linear colour that an expression holds, or nil.
func (n Node) Swatch() *core.Struct {
	if colour := cmp.Or(n.Fields.Struct("DefaultValue"), n.Fields.Struct("Constant")); colour.Label() == "LinearColor" {
		return colour
	}
	return nil
}

// Constants returns the numbers that were typed in place of an expression's inputs, under the inputs' names.
func (n Node) Constants() (typed []core.Field) {
	for _, f := range n.Fields.Fields() {
		input, found := strings.CutPrefix(string(f.Name), "Const")
		if _, isNumber := f.Value.(core.Float); found && isNumber && (Input{n.Fields.Struct(core.Name(input))}).Source().Node == core.None {
			typed = append(typed, core.Field{Name: core.Name(input), Value: f.Value})
		}
	}
	return typed
}

// Parameter returns what is the same for the expressions that are one parameter of a material,
// or "", and the fields that hold its default.
func (o Object) Parameter() (key string, defaults []core.Name) {
	if !o.IsExpression() || o.Fields.Get("ParameterName") == nil {
		return "", nil
	}
	return string(o.Class()) + "/" + string(core.Name(o.Fields.Text("ParameterName")).Fold()), []core.Name{"DefaultValue", "Texture"}
}
