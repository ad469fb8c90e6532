package typed

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Blueprint is a Blueprint of any kind: an actor's, a widget's, an animation's or a level's.
type Blueprint struct{ Object }

// Blueprint returns the object as a Blueprint.
func (o Object) Blueprint() Blueprint { return Blueprint{o} }

// IsBlueprint reports whether the object is a Blueprint.
func (o Object) IsBlueprint() bool {
	return o.classEnds("Blueprint") || o.Fields.Get("ParentClass") != nil && o.Fields.Get("BlueprintSystemVersion") != nil
}

// IsLevelScript reports whether the object is a level's Blueprint.
func (o Object) IsLevelScript() bool { return o.Class() == "LevelScriptBlueprint" }

// IsGeneratedClass reports whether the object is what compiling a Blueprint makes.
func (o Object) IsGeneratedClass() bool { return o.classEnds("GeneratedClass") }

// LastingID returns the GUID that the Blueprint keeps through a rename. A duplicate gets its own.
func (b Blueprint) LastingID() core.GUID { return b.Fields.GUID("BlueprintGuid") }

// Parent returns the class that the Blueprint extends.
func (b Blueprint) Parent() Object { return b.follow("ParentClass") }

// Generated returns the class that the Blueprint compiles to.
func (b Blueprint) Generated() Object { return b.follow("GeneratedClass") }

// Variables returns the Blueprint's own variables and dispatchers.
func (b Blueprint) Variables() []Variable { return views[Variable](b.Fields.Items("NewVariables")) }

// Interfaces returns the interfaces that the Blueprint itself implements.
func (b Blueprint) Interfaces() (classes []Object) {
	for _, item := range b.Fields.Items("ImplementedInterfaces") {
		entry, _ := item.(*core.Struct)
		classes = append(classes, Of(b.Doc, entry.Ref("Interface")))
	}
	return classes
}

// RootComponents returns the components that the parent class makes, and then the
// construction script's nodes that hang from no other of them.
func (b Blueprint) RootComponents() (roots []core.Ref) {
	for _, ref := range b.Doc.Children(core.None) {
		if o := b.Doc.Object(ref); !o.Import && o.Fields.Ref(core.FieldClass) == b.Generated().Ref {
			roots = append(roots, b.Doc.Children(ref)...)
		}
	}
	return append(roots, Refs(b.follow("SimpleConstructionScript").Fields.Items("RootNodes"))...)
}

// RootWidget returns the widget that holds all others of a widget Blueprint.
func (b Blueprint) RootWidget() Widget { return b.follow("WidgetTree").follow("RootWidget").Widget() }

// Variable is a variable of a Blueprint or a function, or a member of a user-defined struct.
type Variable struct{ Fields *core.Struct }

// Name returns the stored name.
func (v Variable) Name() string { return v.Fields.Text(FieldVariableName) }

// DisplayName returns the name that the editor shows, or "".
func (v Variable) DisplayName() string { return v.Fields.Text("FriendlyName") }

// Type returns the variable's type.
func (v Variable) Type() PinType { return PinType{v.Fields.Struct(FieldVariableType)} }

// Settings returns the fields of a local variable, less its name, its type, its value and what every one has.
func (v Variable) Settings() *core.Struct {
	return core.NewStruct(v.Fields.Label(), slices.DeleteFunc(slices.Clone(v.Fields.Fields()), func(f core.Field) bool {
		text, _ := f.Value.(core.Text)
		return RepeatsTitle(f.Name) || f.Name == FieldPinDefault || f.Name == "PropertyFlags" || text.Source() == "Default"
	})...)
}

// ComponentNode is a construction script's node, which adds one component.
type ComponentNode struct{ Object }

// ComponentNode returns the object as a construction script's node.
func (o Object) ComponentNode() ComponentNode { return ComponentNode{o} }

// IsComponentNode reports whether the object is a construction script's node.
func (o Object) IsComponentNode() bool { return o.Class() == "SCS_Node" }

// Variable returns the name by which graphs reach the component.
func (n ComponentNode) Variable() string {
	return firstText(n.Fields, "InternalVariableName", "VariableName")
}

// Template returns the object that holds the component's values.
func (n ComponentNode) Template() core.Ref { return n.Fields.Ref("ComponentTemplate") }

// Children returns the nodes of the components that are attached to this one.
func (n ComponentNode) Children() []core.Ref { return Refs(n.Fields.Items("ChildNodes")) }

// IsComponent reports whether the object's class or name shows it to be a component.
func (o Object) IsComponent() bool {
	return o.classEnds("Component") || strings.HasSuffix(string(o.Name), TemplateSuffix)
}

// HasCreationMethod reports whether the object says how it was made, as only components do.
func (o Object) HasCreationMethod() bool { return o.Fields.Get("CreationMethod") != nil }

// Widget is a widget in a widget Blueprint.
type Widget struct{ Object }

// Widget returns the object as a widget.
func (o Object) Widget() Widget { return Widget{o} }

// IsWidgetTree reports whether the object holds a Blueprint's widgets.
func (o Object) IsWidgetTree() bool { return o.Class() == "WidgetTree" }

// IsSlot reports whether the object says how a panel lays out one widget.
func (o Object) IsSlot() bool { return o.classEnds("Slot") }

// Panel returns the widget whose slot this one is in.
func (w Widget) Panel() Widget { return w.follow(FieldSlot).Container().Widget() }

// Children returns the widgets in a panel's slots, and then those in named slots.
func (w Widget) Children() (children []core.Ref) {
	for _, slot := range Refs(w.Fields.Items("Slots")) {
		children = append(children, w.Doc.Object(slot).Fields.Ref(FieldContent))
	}
	for _, item := range w.Fields.Items("NamedSlotBindings") {
		binding, _ := item.(*core.Struct)
		children = append(children, binding.Ref(FieldContent))
	}
	return children
}

// MemberID returns the GUID by which other Blueprints know a variable, a function, an event, a
// component or a timeline, from the fields that declare it.
func MemberID(declaration *core.Struct) core.GUID {
	for _, field := range [...]core.Name{FieldVariableID, FieldGraphID, FieldNodeID, "VariableGuid", "TimelineGuid"} {
		if id := declaration.GUID(field); !id.IsZero() {
			return id
		}
	}
	return core.GUID{}
}
