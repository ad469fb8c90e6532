package typed

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Fields, for code that builds or examines a path or writes a value. Code that only reads uses a view.
const (
	FieldNodeID       core.Name = "NodeGuid"
	FieldGraphID      core.Name = "GraphGuid"
	FieldExpressionID core.Name = "MaterialExpressionGuid"
	FieldActorID      core.Name = "ActorGuid"
	FieldActorLabel   core.Name = "ActorLabel"
	// FieldNodes and FieldActors are the lists of a graph and of a level.
	FieldNodes  core.Name = "Nodes"
	FieldActors core.Name = "$Actors"
	// FieldComponentTemplate is the object that holds a Blueprint component's defaults.
	FieldComponentTemplate core.Name = "ComponentTemplate"
	// FieldSlots is a panel's list, FieldSlot a widget's slot, and FieldContent the widget in a slot.
	FieldSlots   core.Name = "Slots"
	FieldSlot    core.Name = "Slot"
	FieldContent core.Name = "Content"

	// The fields of a pin.
	FieldPinID      core.Name = "Id"
	FieldPinType    core.Name = "Type"
	FieldPinLinks   core.Name = "LinkedTo"
	FieldPinDefault core.Name = "DefaultValue"
	// FieldPinText and FieldPinObject hold the value of a text pin and of an object pin.
	FieldPinText   core.Name = "DefaultText"
	FieldPinObject core.Name = "DefaultObject"
	// FieldTypeObject is the class, struct or enum of a pin's type.
	FieldTypeObject core.Name = "SubCategoryObject"

	// FieldNodeX is a node's place from left to right.
	FieldNodeX core.Name = "NodePosX"
	// FieldBranches lists a behaviour tree composite's children, in the order in which they run.
	FieldBranches core.Name = "Children"
	// FieldGenerated is a Blueprint's compiled class.
	FieldGenerated core.Name = "GeneratedClass"

	// FieldMetaData is the map of a package's MetaData object, and FieldDestination a redirector's target.
	FieldMetaData    core.Name = "$Objects"
	FieldDestination core.Name = "$Destination"

	// FieldWidgetBindings lists the widgets' properties that are bound to functions.
	FieldWidgetBindings core.Name = "Bindings"

	// FieldSchema is a graph's rules.
	FieldSchema core.Name = "Schema"

	// FieldVariables and FieldLocals are the lists of a Blueprint and of a function.
	FieldVariables core.Name = "NewVariables"
	FieldLocals    core.Name = "LocalVariables"
	// The fields of a variable.
	FieldVariableCategory core.Name = "Category"
	FieldVariableName     core.Name = "VarName"
	FieldVariableID       core.Name = "VarGuid"
	FieldVariableType     core.Name = "VarType"
)

// Classes, and the labels of structs.
const (
	ClassGraph           core.Name = "EdGraph"
	ClassBlueprintSchema core.Name = "EdGraphSchema_K2"
	ClassLevel           core.Name = "Level"
	ClassStruct          core.Name = "ScriptStruct"
	ClassMetaData        core.Name = "MetaData"
	ClassRedirector      core.Name = "ObjectRedirector"

	LabelPin      core.Name = "Pin"
	LabelPinType  core.Name = "EdGraphPinType"
	LabelVariable core.Name = "BPVariableDescription"
	LabelGUID     core.Name = "Guid"
	LabelLink     core.Name = "PinLink"
)

// Parts of objects' names.
const (
	// DefaultsPrefix starts the name of a class's defaults.
	DefaultsPrefix = "Default__"
	// TemplateSuffix ends the name of a Blueprint component's template.
	TemplateSuffix = "_GEN_VARIABLE"
	// EventGraph is the name of a Blueprint's first graph.
	EventGraph core.Name = "EventGraph"
)

// ComponentLists returns the fields in which a construction script lists its roots, or one of
// its nodes its children.
func (o Object) ComponentLists() []core.Name {
	if class := o.Class(); class == "SimpleConstructionScript" || class == "SCS_Node" {
		return []core.Name{"RootNodes", "ChildNodes"}
	}
	return nil
}

// The fields that tie a sequence's tracks to what they animate: each list, and the GUID in its elements.
const (
	FieldTrackBindings  core.Name = "ObjectBindings"
	FieldTrackBindingID core.Name = "ObjectGuid"
	FieldBoundObjects   core.Name = "Possessables"
	FieldBoundObjectID  core.Name = "Guid"
	FieldBoundWidgets   core.Name = "AnimationBindings"
	FieldBoundWidgetID  core.Name = "AnimationGuid"
)

// ListsContents reports whether a field only lists the nodes, actors, components, slots or
// functions that are inside its object.
func ListsContents(field core.Name) bool {
	return field == FieldNodes || field == FieldActors || field == "AllNodes" || field == "Slots" || field == "$Children"
}

// IsIDField reports whether a field is the one that [Object.ID] reads.
func IsIDField(field core.Name) bool {
	return field == FieldNodeID || field == FieldGraphID || field == FieldExpressionID
}

// IsPinDefault reports whether a pin's field holds the value that it takes without a wire.
func IsPinDefault(field core.Name) bool {
	return field == FieldPinDefault || field == "DefaultObject" || field == "DefaultText"
}

// Members is what the elements of a list are, where the editor lists them by name.
type Members uint8

// The kinds of member. The zero Members is any other list.
const (
	Variables Members = iota + 1
	StructMembers
	Rows
	Mappings
	Parameters
)

// MembersOf returns what the elements of a field are.
func MembersOf(field core.Name) Members {
	switch {
	case field == FieldVariables || field == FieldLocals:
		return Variables
	case field == "VariablesDescriptions":
		return StructMembers
	case field == core.FieldRows:
		return Rows
	case field == "Mappings":
		return Mappings
	case strings.HasSuffix(string(field), "ParameterValues"):
		return Parameters
	}
	return 0
}

// RepeatsTitle reports whether a field says no more than the title, the class, the
// pins and the place of the thing that has it.
func RepeatsTitle(field core.Name) bool {
	switch field {
	case core.FieldPins, "Pins", "$UserPins", "ActorLabel", "Schema",
		"VarName", "VarGuid", "VarType", "FriendlyName", "ComponentClass", "ComponentTemplate", "InternalVariableName",
		"FunctionReference", "VariableReference", "EventReference", "MacroGraphReference", "DelegateReference", "CustomFunctionName",
		"bOverrideFunction", "ExpressionGUID", "Outputs", "ShowPinForProperties", "bIsInterfaceCall", "SelfContextInfo", "ClassData",
		"UCSSerializationIndex", "bNetAddressable", "CreationMethod", "$ModifiedProperties", "UCSModifiedProperties", "DisplayLabel",
		"CachedOverridableParams", "ParameterInfo", "AtlasData":
		return true
	}
	return false
}

// LeadsBack reports whether a field only names the object that holds its own.
func (o Object) LeadsBack(f core.Field) bool {
	ref, _ := f.Value.(core.Ref)
	return ref != core.None && !o.Doc.Object(ref).Import &&
		slices.Contains([]core.Name{"Slot", "Parent", "Content", "Material", "Function", "TreeAsset", "ParentNode"}, f.Name)
}

// IsBlank reports whether a value is one that the editor writes for "nothing".
func IsBlank(v core.Value) bool {
	switch v := v.(type) {
	case *core.Struct:
		return len(v.Fields()) == 0
	case *core.List:
		return v.Len() == 0
	case *core.Map:
		return len(v.Entries())+len(v.Removed()) == 0
	case core.Name:
		return v == "None" || strings.HasSuffix(string(v), "COND_None")
	case core.GUID:
		return v.IsZero()
	}
	return v == nil || v == core.String("") || v == core.None
}

// RebindEventName returns the name that the editor gives a bound event's function when its
// component or widget has another name. Any other name stays as it is.
func RebindEventName(function, from, to string) string {
	if !strings.HasPrefix(function, BoundEventPrefix) {
		return function
	}
	return strings.Replace(function, "_"+from+"_K2Node_", "_"+to+"_K2Node_", 1)
}

// StructMemberID returns the GUID that ends the stored name of a Blueprint struct's member,
// as in Damage_5_0123456789ABCDEF0123456789ABCDEF, or "". A rename keeps it.
func StructMemberID(name string) string {
	const digits = 32
	at := len(name) - digits
	if at < len("A_0_") || name[at-1] != '_' || strings.Trim(name[at:], "0123456789ABCDEF") != "" {
		return ""
	}
	return name[at:]
}
