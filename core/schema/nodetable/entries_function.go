package nodetable

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

var functions = []Entry{
	operator("Add_* Concat_StrStr", "+", "+", Sum), operator("Subtract_*", "-", "−", Sum),
	operator("Multiply_*", "*", "×", Product), operator("Divide_*", "/", "÷", Product), operator("Percent_*", "%", "%", Product),
	// These have the name of a comparison, but rotate a vector or ignore letter case.
	function("*_VectorRotator *_StriStri EqualEqual_IgnoreCase_* NotEqual_IgnoreCase_*", Entry{Code: callCode}),
	operator("Less_*", "<", "<", Comparison), operator("LessEqual_*", "<=", "<=", Comparison),
	operator("Greater_*", ">", ">", Comparison), operator("GreaterEqual_*", ">=", ">=", Comparison),
	operator("EqualEqual_*", "==", "==", Comparison), operator("NotEqual_*", "!=", "!=", Comparison),
	operator("BooleanAND", "and", "AND", And), operator("BooleanOR", "or", "OR", Or), operator("BooleanXOR", "xor", "XOR", Or),
	function("Not_PreBool", Entry{Shape: Compact, Tone: "operator", Caption: "NOT", Form: Prefix, Code: "not ", Rank: Not}),
	function("Conv_*", Entry{Shape: Compact, Tone: "operator", Caption: "•", Code: "{FunctionReference.MemberName:conversion}({$Args})"}),
	function("BreakVector BreakVector2D BreakVector4 BreakRotator BreakTransform BreakColor BreakHitResult", Entry{Form: Members, Code: "{<}"}),
	function("LineTrace* SphereTrace* CapsuleTrace* BoxTrace*", Entry{Code: callCode, Name: "trace"}),
	function("PrintString PrintText", Entry{Code: callCode, DevelopmentOnly: true}),
	function("Array_* Map_* Set_*", Entry{Code: "{<}.{FunctionReference.MemberName:method}({$Args})", Name: "{FunctionReference.MemberName:method}"}),
}

func function(patterns string, e Entry) Entry {
	e.Class, e.Function, e.Title, e.Former, e.Uses = "K2Node_*", patterns, callTitle, callFormer, calls
	return e
}

func operator(patterns string, code, caption Template, rank Rank) Entry {
	return function(patterns, Entry{Shape: Compact, Tone: "operator", Caption: caption, Form: Operator, Code: code, Rank: rank, Told: "OperationName", Name: [...]Template{Or: "either", And: "both", Comparison: "condition", Sum: "sum", Product: "product"}[rank]})
}

// FunctionTitle returns the name that the editor shows for one of the engine's
// functions, or "" where that is only the function's name in words.
func FunctionTitle(function string) string {
	switch strings.TrimPrefix(function, "K2_") {
	case "SetTimerDelegate":
		return "Set Timer by Event"
	case "SetTimer":
		return "Set Timer by Function Name"
	case "ClearTimer":
		return "Clear Timer by Function Name"
	case "ClearAndInvalidateTimerHandle":
		return "Clear and Invalidate Timer by Handle"
	case "PauseTimerHandle":
		return "Pause Timer by Handle"
	case "UnPauseTimerHandle":
		return "Unpause Timer by Handle"
	case "IsTimerActiveHandle":
		return "Is Timer Active by Handle"
	case "GetComponentLocation":
		return "Get World Location"
	case "GetComponentRotation":
		return "Get World Rotation"
	case "GetComponentScale":
		return "Get World Scale"
	case "GetComponentToWorld":
		return "Get World Transform"
	case "AttachToComponent":
		return "Attach to Component"
	case "TeleportTo":
		return "Teleport"
	case "LineTraceSingle":
		return "Line Trace By Channel"
	case "LineTraceMulti":
		return "Multi Line Trace By Channel"
	case "SphereTraceSingle":
		return "Sphere Trace By Channel"
	case "SphereTraceMulti":
		return "Multi Sphere Trace By Channel"
	case "LineTraceSingleForObjects":
		return "Line Trace For Objects"
	case "SphereTraceSingleForObjects":
		return "Sphere Trace For Objects"
	case "SetInputMode_GameAndUIEx":
		return "Set Input Mode Game And UI"
	case "SetInputMode_UIOnlyEx":
		return "Set Input Mode UI Only"
	}
	return mathTitles[function]
}

var mathTitles = map[string]string{
	"FTrunc": "Truncate", "FFloor": "Floor", "FCeil": "Ceil", "FClamp": "Clamp", "FMax": "Max", "FMin": "Min", "FInterpTo": "FInterp To",
	"VInterpTo": "VInterp To", "RInterpTo": "RInterp To", "VLerp": "Lerp", "RLerp": "Lerp", "TLerp": "Lerp", "VSize": "Vector Length",
	"VSizeXY": "Vector Length XY", "Normal": "Normalize", "Vector_Distance": "Distance", "Dot_VectorVector": "Dot Product",
	"Cross_VectorVector": "Cross Product", "MultiplyMultiply_FloatFloat": "Power", "NearlyEqual_FloatFloat": "Nearly Equal",
	"InRange_FloatFloat": "In Range", "InRange_IntInt": "In Range", "GreaterGreater_VectorRotator": "Rotate Vector",
	"LessLess_VectorRotator": "Unrotate Vector", "Conv_RotatorToVector": "Get Rotation X Vector", "ComposeRotators": "Combine Rotators",
	"NormalizedDeltaRotator": "Delta Rotator", "Concat_StrStr": "Append",
	"EqualEqual_StriStri": "Equal Ignoring Case", "NotEqual_StriStri": "Not Equal Ignoring Case",
}

// OperatorTitle returns the words for a function whose name has its operands' types, as
// Add_IntInt has, or "" for another.
func OperatorTitle(function string) string {
	switch name, operands, _ := strings.Cut(function, "_"); name {
	case "Add", "Subtract", "Multiply", "Divide", "Less", "Greater", "LessEqual", "GreaterEqual", "NotEqual", "Not", "Concat":
		return name
	case "EqualEqual":
		return "Equal"
	case "Conv":
		return operands
	}
	return ""
}

// EventName returns an engine event's name as the editor shows it: BeginPlay for ReceiveBeginPlay.
func EventName(function string) string {
	return strings.TrimPrefix(strings.TrimPrefix(function, "K2_"), "Receive")
}

// Kind returns a class's name less the prefix of its family: Wait for BTTask_Wait.
func Kind(class string) string {
	if _, kind, found := strings.Cut(class, "Node_"); found {
		return kind
	}
	for _, family := range [...]string{
		"MaterialExpression", "BTComposite_", "BTTask_", "BTDecorator_", "BTService_", "EnvQueryTest_", "EnvQueryGenerator_", "SoundNode", "PCG",
	} {
		if kind, found := strings.CutPrefix(strings.TrimSuffix(class, "_C"), family); found {
			return strings.TrimSuffix(kind, "Settings")
		}
	}
	return strings.TrimSuffix(class, "_C")
}

// IsNoise reports whether a field of any node only repeats what its pins and its Code show.
func IsNoise(field core.Name) bool {
	switch field {
	case "Pins", "NodeComment", "Desc", "EnabledState", "bIsNodeEnabled", "bCanRenameNode", "ShowPinForProperties",
		"FunctionReference", "VariableReference", "EventReference", "DelegateReference", "MacroGraphReference", "SelfContextInfo",
		"bOverrideFunction", "bInternalEvent", "bIsConstFunc", "bIsInterfaceCall", "bWantsEnumToExecExpansion", "ResolvedWildcardType",
		"bMadeAfterOverridePinRemoval", "NumInputs", "NumAdditionalInputs", "CustomPinProperties", "bCanResizeNode", "NodePurityOverride", "LocalVariables",
		"ExpressionGUID", "Outputs", "bCollapsed", "bLastPreviewed", "bShowOutputNameOnPin",
		"ClassData", "NodeInstance", "Decorators", "Services", "SubNodes", "CopySubNodeIndex", "Children", "Generator", "LinkID", "SourceLinkID":
		return true
	}
	return false
}

// IsGraphNoise reports whether a graph's field only repeats what its kind and its code show.
func IsGraphNoise(field core.Name) bool {
	switch field {
	case typed.FieldNodes, typed.FieldGraphID, typed.FieldSchema, "SubGraphs", "bAllowDeletion", "bAllowRenaming", "bEditable", "InterfaceGuid",
		"MyResultNode", "EntryNode", "OwnerAnimGraphNode":
		return true
	}
	return false
}

// IsMainInput reports whether a pin's name says only that it is the node's input.
func IsMainInput(name string) bool {
	return name == "Input" || name == "VectorInput" || name == "Source" || strings.HasSuffix(name, "Pose")
}

// IsCommonLibrary reports whether everyone knows a class's static functions, so that code need not name the class.
func IsCommonLibrary(class typed.Object) bool {
	module := class.Package()
	return !class.Exists() || module == typed.EngineModule || module == "/Script/UMG" || module == "/Script/GameplayTags" || module == "/Script/AIModule"
}

// IsSettings reports whether a field is the struct or the object that holds a node's own settings.
func IsSettings(field core.Name) bool {
	return field == "Node" || field == "BlendNode" || field == "AnimNode" || field == "Binding" || field == "MetaData"
}
