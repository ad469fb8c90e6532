package typed

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Node is a node of any graph, a material expression, or a material as the node that its wires end in.
type Node struct{ Object }

// Node returns the object as a node.
func (o Object) Node() Node { return Node{o} }

// IsNode reports whether the object is a node of any graph but a material's.
func (o Object) IsNode() bool {
	return o.Fields.Get(FieldNodeID) != nil || o.Fields.Get(core.FieldPins) != nil || o.Class() == "PCGNode"
}

// IsPin reports whether the object is a pin, as each is before 4.13.
func (o Object) IsPin() bool { return o.Class() == "EdGraphPin" }

// IsBlueprintNode reports whether a Blueprint's compiler reads the node.
func (n Node) IsBlueprintNode() bool { return n.classStarts("K2Node") }

// IsFunctionEntry reports whether the node starts a function.
func (n Node) IsFunctionEntry() bool { return n.Class() == "K2Node_FunctionEntry" }

// DeclaresPins reports whether people give the node its pins, as they do a function's entry or a custom event.
func (n Node) DeclaresPins() bool {
	return n.IsFunctionEntry() || n.Class() == "K2Node_CustomEvent" || n.Class() == "K2Node_Tunnel"
}

// HoldsSignature reports whether the node gives a function or a macro inputs or outputs.
func (n Node) HoldsSignature() bool { return n.IsFunctionEntry() || n.Fields.Get("$UserPins") != nil }

// Box is where a node's top left corner was saved. Width and Height are zero unless
// the user sizes the node, as with a comment box.
type Box struct{ X, Y, Width, Height int }

// Box returns the node's place.
func (n Node) Box() (box Box) {
	for _, f := range n.Fields.Fields() {
		if side := box.side(f.Name); side != nil {
			number, _ := f.Value.(core.Int)
			*side = int(number.N)
		}
	}
	return box
}

func (b *Box) side(field core.Name) *int {
	switch field {
	case "NodePosX", "MaterialExpressionEditorX", "EditorX", "PositionX":
		return &b.X
	case "NodePosY", "MaterialExpressionEditorY", "EditorY", "PositionY":
		return &b.Y
	case "NodeWidth", "SizeX":
		return &b.Width
	case "NodeHeight", "SizeY":
		return &b.Height
	}
	return nil
}

// IsPlacement reports whether a node's field is part of its [Box].
func IsPlacement(field core.Name) bool { return new(Box).side(field) != nil }

// IsPosition reports whether a field is the X or the Y of a graph node or an expression.
// No other object has a field of such a name.
func IsPosition(field core.Name) bool {
	return field == "NodePosX" || field == "NodePosY" || field == "MaterialExpressionEditorX" || field == "MaterialExpressionEditorY"
}

// Comment returns the text of a comment box, or of another node's bubble.
func (n Node) Comment() string {
	if n.Class() == "MaterialExpressionComment" {
		return n.Fields.Text("Text")
	}
	return n.Fields.Text("NodeComment") + n.Fields.Text("Desc")
}

// CommentStyle returns a comment box's linear colour and the size of its text, where they were set.
func (n Node) CommentStyle() (colour *core.Struct, size int) {
	return n.Fields.Struct("CommentColor"), int(n.Fields.Int("FontSize"))
}

// IsDisabled reports whether the compiler passes the node by.
func (n Node) IsDisabled() bool { return strings.HasSuffix(n.Fields.Text("EnabledState"), "Disabled") }

// IsDevelopmentOnly reports whether a shipping build leaves the node out.
func (n Node) IsDevelopmentOnly() bool {
	return strings.HasSuffix(n.Fields.Text("EnabledState"), "DevelopmentOnly")
}

// IsPlaceholder reports whether the editor put the node in a new Blueprint, and nobody has used it.
func (n Node) IsPlaceholder() bool {
	return n.IsDisabled() && strings.HasPrefix(n.Comment(), "This node is disabled and will not be called.")
}

// IsUnfolded reports whether the node shows its advanced pins.
func (n Node) IsUnfolded() bool {
	return strings.HasSuffix(n.Fields.Text("AdvancedPinDisplay"), "Shown")
}

// Pins returns the pins that the node stores. [Graph.Read] also knows those of expressions and PCG nodes.
func (n Node) Pins() []Pin {
	items := n.Fields.Items(core.FieldPins)
	pins := make([]Pin, 0, len(items))
	for _, item := range items {
		if pin := PinOf(item); pin.Fields != nil && !pin.Fields.Bool("Null") {
			pins = append(pins, pin)
		}
	}
	for _, ref := range Refs(n.Fields.Items("Pins")) {
		pins = append(pins, Of(n.Doc, ref).Pin())
	}
	return pins
}

// Pin returns the element of [core.FieldPins] that has an ID. Its Fields are nil when there is none.
func (n Node) Pin(id core.GUID) Pin {
	for _, item := range n.Fields.Items(core.FieldPins) {
		if pin := PinOf(item); pin.ID() == id {
			return pin
		}
	}
	return Pin{}
}

// Input returns the input that has a name. Its Fields are nil when there is none.
func (n Node) Input(name string) Pin {
	for _, pin := range n.Pins() {
		if !pin.IsOutput() && strings.EqualFold(pin.Name(), name) {
			return pin
		}
	}
	return Pin{}
}

// Pin returns an object that is a pin in the shape that later engines store.
func (o Object) Pin() Pin {
	end := func(pin core.Ref) End { return End{o.Doc.Object(pin).Outer, core.GUID{3: uint32(pin)}} }
	var links []End
	for _, far := range Refs(o.Fields.Items(FieldPinLinks)) {
		links = append(links, end(far))
	}
	pin := o.Fields.WithValue(FieldPinID, end(o.Ref).Pin).WithValue("Name", o.Fields.Get("PinName")).WithValue(FieldPinType, o.Fields.Get("PinType"))
	if strings.HasSuffix(o.Fields.Text("Direction"), "EGPD_Output") {
		pin = pin.WithValue("Direction", core.Uint8(1))
	}
	if parent := o.Fields.Ref("ParentPin"); parent != core.None {
		pin = pin.WithValue("ParentPin", end(parent).Link())
	}
	return Pin{pin}.WithLinks(links...)
}

// Member is a node's reference to a function, a variable, an event or a dispatcher.
type Member struct{ Fields *core.Struct }

// Name returns the member's internal name.
func (m Member) Name() string { return m.Fields.Text("MemberName") }

// Class returns the class that has the member. It is None for one of the Blueprint's own, or that it inherits.
func (m Member) Class() core.Ref {
	return cmp.Or(m.Fields.Ref("MemberParent"), m.Fields.Ref("MemberParentClass"))
}

// ID returns the GUID of a member that a Blueprint declares.
func (m Member) ID() core.GUID { return m.Fields.GUID("MemberGuid") }

// Scope returns the function whose local variable or parameter the member is, or "".
func (m Member) Scope() string { return m.Fields.Text("MemberScope") }

// Function returns the function that the node calls or starts.
func (n Node) Function() Member { return Member{n.Fields.Struct("FunctionReference")} }

// Variable returns the variable that the node gets or sets.
func (n Node) Variable() Member { return Member{n.Fields.Struct("VariableReference")} }

// Macro returns the graph of the macro that the node stands for.
func (n Node) Macro() Object {
	return Of(n.Doc, n.Fields.Struct("MacroGraphReference").Ref("MacroGraph"))
}

// Inner returns the graph that opens from the node: a collapsed graph, a state, a
// transition's rule or a state machine.
func (n Node) Inner() Graph {
	return Of(n.Doc, cmp.Or(n.Fields.Ref("BoundGraph"), n.Fields.Ref("EditorStateMachineGraph"))).Graph()
}

// Locals returns the local variables of the function that the node starts.
func (n Node) Locals() []Variable { return views[Variable](n.Fields.Items("LocalVariables")) }

// Instance returns the object that the game runs in a behaviour node's place.
func (n Node) Instance() Object { return n.follow("NodeInstance") }

// Instances returns the node's instance and, in an environment query, that one's generator.
func (n Node) Instances() []Object {
	if instance := n.Instance(); instance.Exists() {
		return []Object{instance, instance.follow("Generator")}
	}
	return nil
}

// Attached returns the nodes that are stacked on a behaviour node. An environment
// query's tests count as decorators.
func (n Node) Attached() (decorators, services []core.Ref) {
	decorators, services = Refs(n.Fields.Items("Decorators")), Refs(n.Fields.Items("Services"))
	if len(decorators)+len(services) == 0 {
		decorators = Refs(n.Fields.Items("SubNodes"))
	}
	return decorators, services
}

// Branches returns the instances below a composite's instance, in the order in which it runs them.
func (o Object) Branches() (instances []core.Ref) {
	for _, item := range o.Fields.Items(FieldBranches) {
		instances = append(instances, BranchOf(item))
	}
	return instances
}

// BranchOf returns the task or the composite that an element of [FieldBranches] runs.
func BranchOf(item core.Value) core.Ref {
	child, _ := item.(*core.Struct)
	return cmp.Or(child.Ref("ChildComposite"), child.Ref("ChildTask"))
}

// RunsLeftToRight reports whether an object is in a behaviour tree, and takes the order of its
// branches from where their nodes stand. A parallel node has a pin for each instead.
func (o Object) RunsLeftToRight() bool {
	return o.Container().Class() == "BehaviorTree" && o.Class() != "BTComposite_SimpleParallel" && o.Fields.Get(FieldBranches) != nil
}

// Parts returns the objects that are edited through the node: a behaviour node's task,
// decorators and services, a PCG node's settings, a material's editor data.
func (n Node) Parts() []core.Ref {
	parts := n.instances()
	for _, list := range [...]core.Name{"Decorators", "Services", "SubNodes"} {
		for _, sub := range Refs(n.Fields.Items(list)) {
			parts = append(append(parts, sub), Of(n.Doc, sub).Node().instances()...)
		}
	}
	return parts
}

func (n Node) instances() (refs []core.Ref) {
	settings := n.follow("SettingsInterface")
	if settings.Outer != n.Ref {
		settings = Object{}
	}
	instance := n.Instance()
	for _, ref := range [...]core.Ref{instance.Ref, instance.Fields.Ref("Generator"), n.Fields.Ref("SoundNode"), n.Fields.Ref("EditorOnlyData"), settings.Ref} {
		if ref != core.None {
			refs = append(refs, ref)
		}
	}
	return refs
}
