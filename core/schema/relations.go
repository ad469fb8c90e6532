package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// This file holds what the schema says of several values at once: which of them
// must agree for a package to make sense.

// Remade reports whether the editor replaces an object of this class with a new
// one, under a new name, when it is edited. Such an object is known by the field
// that refers to it.
func Remade(class core.Name) bool {
	return class == "Model" || class == "Polys" || class == "BodySetup" || class == "NavCollision"
}

// ComponentTemplate reports whether an object of this name holds the defaults of a
// Blueprint's component, and so is renamed with it.
func ComponentTemplate(name core.Name) bool { return strings.HasSuffix(string(name), "_GEN_VARIABLE") }

// TimelineOf returns the template that a timeline's node names, or None.
func TimelineOf(doc *core.Document, node core.Object) core.Ref {
	name := node.Fields.Text("TimelineName")
	if name == "" {
		return core.None
	}
	for _, outer := range doc.Lineage(node.Ref) {
		if class := doc.Object(outer).Fields.Ref("GeneratedClass"); class != core.None {
			return doc.Child(class, core.Name(name+"_Template"))
		}
	}
	return core.None
}

// OnePerLevel reports whether the editor keeps one actor of this class under each name,
// so that two sides which add it have added the same.
func OnePerLevel(class core.Name) bool { return class == "RecastNavMesh" }

// InStep returns fields of a class or a struct type that make sense only together:
// one holds positions in another, or is relative to it.
func InStep(owner core.Name) []core.Name {
	switch {
	case owner == "TimelineTemplate":
		return []core.Name{"EventTracks", "FloatTracks", "VectorTracks", "LinearColorTracks", "TrackDisplayOrder"}
	case owner == "PhysicsAsset":
		return []core.Name{"SkeletalBodySetups", "BoundsBodies", "$CollisionDisabled"}
	case owner == "BPVariableDescription":
		return []core.Name{"DefaultValue", "VarType"}
	case owner == "StructVariableDescription":
		return []core.Name{"DefaultValue", "CurrentDefaultValue", "Category", "SubCategory", "SubCategoryObject", "ContainerType"}
	case owner == "BTCompositeChild":
		return []core.Name{"Decorators", "DecoratorOps"}
	case owner == "MaterialLayersFunctions":
		return []core.Name{"Layers", "Blends", "EditorOnly"}
	case matches("*BlendSpace*", owner):
		return []core.Name{"SampleData", "GridSamples", "BlendSpaceData"}
	case matches("MovieScene*", owner):
		return []core.Name{"Times", "Values"}
	}
	return []core.Name{"AttachParent", "RelativeLocation"}
}

// DescribesVariable reports whether a struct holds a type and a default spelled for it,
// which are in step even when a side changes just one of them.
func DescribesVariable(label core.Name) bool { return matches("*VariableDescription", label) }

// OnlyChildSlot reports whether a slot of this class belongs to a widget that holds
// one child, such as a button.
func OnlyChildSlot(class core.Name) bool {
	return slices.Contains([]core.Name{
		"PanelSlot", "ButtonSlot", "BorderSlot", "SizeBoxSlot", "ScaleBoxSlot", "SafeZoneSlot", "BackgroundBlurSlot", "WindowTitleBarAreaSlot",
	}, class)
}

// CrowdedSlots returns, for a widget that holds one child and has more, its list of slots and
// each child's own mention of its slot.
func CrowdedSlots(panel Owner) []Found {
	slots := panel.doc.Object(panel.ref).Fields.Items("Slots")
	if len(slots) < 2 {
		return nil
	}
	if first, _ := slots[0].(core.Ref); !OnlyChildSlot(panel.doc.ClassName(first)) {
		return nil
	}
	return FindAll(panel.doc, AtObject(panel.ref), []Route{"Slots", "Slots/*/Content/Slot"})
}

// CopiesKeepID reports whether a pasted copy of an object has its original's GUID.
func CopiesKeepID(class core.Name) bool {
	return strings.HasPrefix(string(class), "MaterialExpression")
}

// KindField returns the member that decides which others a struct has, or "".
func KindField(label core.Name) core.Name {
	if label == "Property" {
		return "Type"
	}
	return ""
}

// Holding is a list that holds objects of which each has one place.
type Holding struct {
	// Owner, when set, is the only class in which the field is such a list.
	Owner, Field core.Name
	// Family names the lists among which an object has that one place.
	Family string
	// Needs, when set, is a field of the objects inside the list's owner that
	// must then be in the list.
	Needs core.Name
}

// Holdings returns the lists that hold objects.
func Holdings() []Holding {
	return []Holding{
		{"", "Nodes", "graph", core.FieldPins},
		{"", "$Actors", "level", "ActorLabel"},
		{"", "AllNodes", "construction script", "InternalVariableName"},
		{"", "RootNodes", "component tree", ""},
		{"SCS_Node", "ChildNodes", "component tree", ""},
		{"", "Slots", "panel", "Content"},
		{"", "Content", "widget tree", ""},
		{"", "$Children", "class", "$Script"},
	}
}

// ParentFields name the object that another hangs from. Following them must end.
func ParentFields() []core.Name { return []core.Name{"AttachParent", "Slot", "Parent"} }

// Governs reports whether a field decides what all of the package's other data
// means, so that a change to it clashes with any other edit.
func Governs(class, field core.Name) bool {
	return field == "ParentClass" && strings.HasSuffix(string(class), "Blueprint") || field == "RowStruct"
}

// IndexesNodes reports whether a generated class holds a compiled, numbered copy of
// its graphs' nodes.
func IndexesNodes(class core.Name) bool { return class == "AnimBlueprintGeneratedClass" }

// NumberedByCompiler reports whether a property of such a class is part of that copy.
func NumberedByCompiler(property core.Name) bool {
	return slices.ContainsFunc([]string{"AnimGraphNode_", "AnimBlueprintExtension_", "__", "$Sparse"}, func(prefix string) bool {
		return strings.HasPrefix(string(property), prefix)
	})
}

// NeedsEngine reports whether a field or an asset registry tag, though derived, is
// used as it stands and can be worked out only by the engine. Two of them conflict.
func NeedsEngine(name string) bool {
	return slices.Contains([]string{"ActorMetaData", "SystemCompiledData", "ScriptRuntimeCompiledDataForEditor", "CompilationScriptVariables"}, name)
}

// MayRepeat reports whether a node can have two pins of a name: a switch has its own
// Default, and a person may call a case that too.
func MayRepeat(class core.Name, pin core.Value) bool {
	return matches("K2Node_Switch*", class) && Word(pin) == "Default"
}

// TakesOneWire reports whether the editor allows at most one wire on a pin.
func TakesOneWire(class core.Name, pin *core.Struct) bool {
	output := pin.Int("Direction") == 1
	switch strings.ToLower(pin.Struct("Type").Text("Category")) {
	case "exec":
		return output
	case "transition":
		return class == "AnimStateEntryNode"
	case "singlecomposite", "singletask", "singlenode":
		return true
	}
	// A call on several targets is made once for each.
	return !output && pin.Text("Name") != "self" && !slices.ContainsFunc([]string{"PCG", "Dialog", "Flow", "GenericGraph"}, func(family string) bool {
		return strings.Contains(string(class), family)
	})
}
