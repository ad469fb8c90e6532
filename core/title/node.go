package title

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
)

// commentLength is how much of a comment's text serves as its title.
const commentLength = 40

func (t *Titles) node(ref core.Ref) string {
	class := string(t.doc.ClassName(ref))
	kind := class
	if at := strings.Index(class, "Node_"); at >= 0 {
		kind = class[at+len("Node_"):]
	}
	if title := t.nodeOfKind(kind, t.doc.Object(ref)); title != "" {
		return title
	}
	return Words(kind)
}

// nodeOfKind returns the title of a node whose class ends in kind, or "".
func (t *Titles) nodeOfKind(kind string, node core.Object) string {
	fields := node.Fields
	member := func(reference core.Name) string { return fields.Struct(reference).Text("MemberName") }
	switch kind {
	case "Event":
		return join("Event", strings.TrimPrefix(strings.TrimPrefix(member("EventReference"), "K2_"), "Receive"))
	case "CustomEvent":
		return join("Event", fields.Text("CustomFunctionName"))
	case "ComponentBoundEvent":
		return Words(fields.Text("DelegatePropertyName")) + " (" + fields.Text("ComponentPropertyName") + ")"
	case "ActorBoundEvent":
		return Words(fields.Text("DelegatePropertyName")) + " (" + t.named(fields, "EventOwner") + ")"
	case "VariableGet":
		return join("Get", member("VariableReference"))
	case "VariableSet":
		return join("Set", member("VariableReference"))
	case "CallParentFunction":
		return join("Parent:", Words(strings.TrimPrefix(member("FunctionReference"), "Receive")))
	case "FunctionEntry":
		return join("Function", t.doc.Object(node.Outer).Name.String())
	case "Tunnel":
		if fields.Bool("bCanHaveOutputs") {
			return "Inputs"
		}
		return "Outputs"
	case "MacroInstance":
		return Words(t.named(fields.Struct("MacroGraphReference"), "MacroGraph"))
	case "DynamicCast", "ClassDynamicCast":
		return join("Cast To", t.named(fields, "TargetType"))
	case "MakeStruct", "BreakStruct":
		return join(strings.TrimSuffix(kind, "Struct"), t.named(fields, "StructType"))
	case "SetFieldsInStruct":
		return join("Set members in", t.named(fields, "StructType"))
	case "SwitchEnum":
		return join("Switch on", t.named(fields, "Enum"))
	case "AddDelegate", "AssignDelegate":
		return join("Bind Event to", member("DelegateReference"))
	case "RemoveDelegate":
		return join("Unbind Event from", member("DelegateReference"))
	case "ClearDelegate":
		return join("Unbind all Events from", member("DelegateReference"))
	case "CallDelegate":
		return join("Call", member("DelegateReference"))
	case "Comment":
		return join("Comment:", firstLine(fields.Text("NodeComment")))
	}
	if fixed := fixedTitle(kind); fixed != "" {
		return fixed
	}
	if title := t.standIn(kind, node); title != "" {
		return title
	}
	if function := member("FunctionReference") + fields.Text("ProxyFactoryFunctionName"); function != "" {
		return functionTitle(function)
	}
	if graph := t.named(fields, "BoundGraph", "EditorStateMachineGraph"); graph != "" {
		return graph
	}
	return join(Words(kind), firstText(fields, "TimelineName", "InputActionName", "InputAxisName", "FunctionDisplayName", "OpName", "CacheName")+
		fields.Struct("InputKey").Text("KeyName")+t.named(fields, "InputAction", "CustomClass", "ReferencedObject"))
}

func fixedTitle(kind string) string {
	switch kind {
	case "IfThenElse":
		return "Branch"
	case "ExecutionSequence":
		return "Sequence"
	case "AnimStateEntryNode":
		return "Entry"
	case "Knot":
		return "Reroute"
	case "FunctionResult":
		return "Return Node"
	case "CreateDelegate":
		return "Create Event"
	case "SpawnActorFromClass":
		return "Spawn Actor"
	case "GetArrayItem":
		return "Get Item"
	case "SwitchInteger", "SwitchString", "SwitchName":
		return "Switch on " + strings.TrimPrefix(kind, "Switch")
	}
	return ""
}

// functionTitle leaves out the operand types that the maths library puts in
// its functions' names, as in Add_IntInt.
func functionTitle(function string) string {
	switch operator, operands, _ := strings.Cut(function, "_"); operator {
	case "Add", "Subtract", "Multiply", "Divide", "Less", "Greater", "LessEqual", "GreaterEqual", "NotEqual", "Not", "Concat":
		return Words(operator)
	case "EqualEqual":
		return "Equal"
	case "Conv":
		return Words(operands)
	}
	return Words(function)
}

func (t *Titles) expression(ref core.Ref) string {
	fields := t.doc.Object(ref).Fields
	kind := strings.TrimPrefix(string(t.doc.ClassName(ref)), "MaterialExpression")
	if kind == "Comment" {
		return join("Comment:", firstLine(fields.Text("Text")))
	}
	if function := t.named(fields, "MaterialFunction"); function != "" {
		return function
	}
	return join(Words(kind), firstText(fields, "ParameterName", "InputName", "OutputName", "Name"))
}

// named returns the title of what the first of some fields refers to, or "".
func (t *Titles) named(fields *core.Struct, names ...core.Name) string {
	for _, name := range names {
		if ref := fields.Ref(name); ref != core.None {
			return strings.TrimSuffix(t.Object(ref), "_C")
		}
	}
	return ""
}

func join(first, second string) string { return strings.TrimSpace(first + " " + second) }

func firstLine(text string) string {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(text); len(runes) > commentLength {
		return string(runes[:commentLength]) + "…"
	}
	return strings.TrimSpace(text)
}

// Pin returns a pin's name.
func Pin(pin *core.Struct) string { return Member(core.Name(pin.Text("Name"))) }

// IsOutput reports whether wires leave a pin.
func IsOutput(pin *core.Struct) bool { return pin.Int("Direction") == 1 }

// PinDefault returns the value that an input takes without a wire, as the text
// form spells it, or "" when it has none.
func (t *Titles) PinDefault(pin *core.Struct) string {
	var parts []string
	if value := pin.Text("DefaultValue"); value != "" {
		if strings.Trim(value, "0123456789.-") != "" && value != "true" && value != "false" {
			value = string(literal.AppendString(nil, value))
		}
		parts = append(parts, value)
	}
	if object := pin.Ref("DefaultObject"); object != core.None {
		parts = append(parts, t.Value(object))
	}
	if text, ok := pin.Get("DefaultText").(core.Text); ok {
		if spelled := t.Value(text); spelled != `""` {
			parts = append(parts, spelled)
		}
	}
	return strings.Join(parts, " ")
}

// The values of a pin type's Container.
const (
	containerArray = 1 + iota
	containerSet
	containerMap
)

// PinType returns the type of a pin or a variable: float, Actor[],
// class<Pawn>, map<name, int>, const Vector&.
func (t *Titles) PinType(pinType *core.Struct) string {
	s := t.terminal(pinType)
	switch container := pinType.Int("Container"); {
	case container == containerArray || pinType.Bool("IsArray"):
		s += "[]"
	case container == containerSet || pinType.Bool("IsSet"):
		s = "set<" + s + ">"
	case container == containerMap || pinType.Bool("IsMap"):
		s = "map<" + s + ", " + t.terminal(pinType.Struct("ValueType")) + ">"
	}
	if pinType.Bool("IsReference") {
		s += "&"
	}
	if pinType.Bool("IsConst") {
		s = "const " + s
	}
	return s
}

// Category returns the category of a pin's type, such as exec or bool. It is in
// lower case, since a package keeps whichever spelling of a name it met first.
func Category(pinType *core.Struct) string {
	return strings.ToLower(firstText(pinType, "Category", "PinCategory"))
}

func (t *Titles) terminal(pinType *core.Struct) string {
	category, sub := Category(pinType), strings.ToLower(firstText(pinType, "SubCategory", "PinSubCategory"))
	object := t.named(pinType, "SubCategoryObject", "PinSubCategoryObject")
	switch {
	case category == "":
		return "none"
	case category == "real" && sub != "":
		return sub
	case object != "" && (category == "object" || category == "struct" || category == "byte" || category == "enum"):
		return object
	case object+sub != "":
		return category + "<" + join(sub, object) + ">"
	}
	return category
}
