package nodetable

func member(how string, reference Template) []Use {
	return []Use{{How: how, Name: "{" + reference + ".MemberName}", Owner: string(reference) + ".MemberParent"}}
}

var (
	calls    = member("call", "FunctionReference")
	binds    = member("bind", "DelegateReference")
	proxies  = []Use{{How: "call", Name: "{ProxyFactoryFunctionName}", Owner: "ProxyFactoryClass"}}
	delegate = Use{How: "bind", Name: "{DelegatePropertyName}", Owner: "DelegateOwnerClass"}
)

const (
	callTitle  Template = "{FunctionReference.MemberName:function}"
	callFormer Template = "{FunctionReference.MemberName:formerFunction}"
	callCode   Template = "{$Target}{FunctionReference.MemberName:callee}({$Args})"
	variable   Template = "{$Target}{VariableReference.MemberName}"
	boundTold           = "EventReference CustomFunctionName DelegateOwnerClass DelegatePropertyDisplayName"
)

var blueprintNodes = []Entry{
	{Class: "*Node_Comment", Title: "Comment: {NodeComment:line}", Shape: CommentBox, Told: "MoveMode"},
	{Class: "K2Node_Knot NiagaraNodeReroute", Title: "Reroute", Former: "{$Kind}", Shape: Knot},

	{
		Class: "K2Node_Event", Title: "Event {EventReference.MemberName|EventSignatureName:event}", Tone: "event",
		Form: Start, Code: "event {EventReference.MemberName|EventSignatureName:event}({$Params})", Name: "{EventReference.MemberName|EventSignatureName:event}", Told: "EventSignatureClass",
		Uses: member("override", "EventReference"),
	},
	{
		Class: "K2Node_CustomEvent", Title: "Event {CustomFunctionName}", Tone: "event", Caption: "{CustomFunctionName}", Subtitle: "Custom Event",
		Form: Start, Code: "custom event {CustomFunctionName}({$Params})", Name: "{CustomFunctionName}",
		Uses: []Use{{How: "define", Name: "{CustomFunctionName}", Owner: "$None"}},
	},
	{
		Class: "K2Node_ComponentBoundEvent", Title: "{DelegatePropertyName:words} ({ComponentPropertyName})", Tone: "event",
		Form: Start, Code: "event {ComponentPropertyName}.{DelegatePropertyName}({$Params})", Told: boundTold,
		Uses: []Use{delegate, {How: "read", Name: "{ComponentPropertyName}", Owner: "$None"}},
	},
	{
		Class: "K2Node_ActorBoundEvent", Title: "{DelegatePropertyName:words} ({EventOwner|'})", Tone: "event",
		Form: Start, Code: "event {EventOwner}.{DelegatePropertyName}({$Params})", Told: boundTold, Uses: []Use{delegate},
	},
	{Class: "K2Node_EnhancedInputAction", Form: Start, Code: "input {InputAction}({$Params})", Name: "{InputAction}"},
	{Class: "K2Node_InputAction", Form: Start, Code: "input action {InputActionName}({$Params})"},
	{Class: "K2Node_InputKey", Form: Start, Code: "input key {InputKey.KeyName}({$Params})", Told: "InputKey"},
	{Class: "K2Node_InputDebugKey", Form: Start, Code: "input debug key {InputKey.KeyName}({$Params})", Told: "InputKey"},
	{Class: "K2Node_InputAxisEvent", Form: Start, Code: "input axis {InputAxisName}({$Params})", Told: boundTold},
	{Class: "K2Node_Input*AxisEvent K2Node_InputAxisKeyEvent", Form: Start, Code: "input axis key {AxisKey.KeyName}({$Params})", Told: "AxisKey " + boundTold},
	{
		Class: "K2Node_FunctionEntry", Title: "Function {$Outer}", Tone: "entry", Caption: "{$Outer}",
		Form: Start, Code: "function {$Outer}({$Params}){$Returns}", Told: "SignatureName SignatureClass bIsEditable",
		Uses: []Use{{How: "define", Name: "{$Outer}", Owner: "FunctionReference.MemberParent"}},
	},
	{Class: "K2Node_FunctionResult", Title: "Return Node", Tone: "entry", Form: Sink, Code: "return {$Args}", AllPins: true, Told: "SignatureName SignatureClass bIsEditable"},
	{Class: "K2Node_Tunnel", Has: "bCanHaveOutputs", Title: "Inputs", Tone: "flow", Form: Start, Code: "inputs({$Params}){$Returns}", Told: "bCanHaveOutputs OutputSourceNode"},
	{Class: "K2Node_Tunnel", Title: "Outputs", Tone: "flow", Form: Sink, Code: "outputs({$Args})", AllPins: true, Told: "bCanHaveInputs InputSinkNode"},
	{Class: "K2Node_MathExpression", Tone: "flow", Code: "math {MathExpression}({$Args})", Name: "math", Told: "BoundGraph InputSinkNode OutputSourceNode"},
	{Class: "K2Node_Composite", Tone: "flow", Code: "collapsed {BoundGraph}({$Args})", Told: "InputSinkNode OutputSourceNode"},
	{
		Class: "K2Node_MacroInstance", Title: "{MacroGraphReference.MacroGraph:words}", Tone: "flow", Code: "{MacroGraphReference.MacroGraph}({$Args})",
		Uses: []Use{{How: "call", Name: "{MacroGraphReference.MacroGraph}", Owner: "MacroGraphReference.GraphBlueprint"}},
	},

	{
		Class: "K2Node_VariableGet", Impure: true, Title: "Get {VariableReference.MemberName}",
		Form: Choice, Code: "if valid " + variable, Not: "if not valid " + variable, Result: variable,
		Body: "then", Else: "else", Told: "bIsPureGet CurrentVariation", Uses: member("read", "VariableReference"),
	},
	{
		Class: "K2Node_VariableGet", Title: "Get {VariableReference.MemberName}", Shape: Compact, Tone: "variable",
		Form: Light, Code: variable, Name: "{VariableReference.MemberName}", Told: "bIsPureGet CurrentVariation", Uses: member("read", "VariableReference"),
	},
	{
		Class: "K2Node_VariableSet", Title: "Set {VariableReference.MemberName}", Shape: Compact, Tone: "variable", Caption: "SET",
		Code: variable + " = {<}", Result: variable, Uses: member("write", "VariableReference"),
	},
	{Class: "K2Node_VariableSetRef", Code: "{<Target} = {<Value}"},
	{Class: "K2Node_Self", Shape: Compact, Tone: "variable", Form: Light, Code: "self"},
	{Class: "K2Node_Literal", Form: Light, Code: "{ObjectRef|'None}"},
	{Class: "K2Node_PropertyAccess", Form: Light, Code: "{Path:dotted|'None}", Told: "TextPath ResolvedPinType"},
	{Class: "K2Node_Get*Subsystem K2Node_GetSubsystemFromPC", Has: "CustomClass", Code: "{$Kind}<{CustomClass}>({$Args})", Name: "{CustomClass}"},

	{Class: "K2Node_IfThenElse", Title: "Branch", Tone: "flow", Form: Choice, Code: "if {<Condition}", Not: "if not {<Condition}", Body: "then", Else: "else"},
	{Class: "K2Node_ExecutionSequence", Title: "Sequence", Tone: "flow", Form: Sequence, Code: "sequence"},
	{Class: "K2Node_MultiGate", Tone: "flow"},
	{Class: "K2Node_SwitchEnum", Title: "Switch on {Enum}", Tone: "switch", Form: Switch, Code: "switch {<Selection}", Told: "Enum EnumEntries"},
	{Class: "K2Node_SwitchInteger", Title: "Switch on Int", Former: "Switch on Integer", Tone: "switch", Form: Switch, Code: "switch {<Selection}"},
	{Class: "K2Node_SwitchString", Title: "Switch on String", Tone: "switch", Form: Switch, Code: "switch {<Selection}", Told: "PinNames"},
	{Class: "K2Node_SwitchName", Title: "Switch on Name", Tone: "switch", Form: Switch, Code: "switch {<Selection}", Told: "PinNames"},
	{Class: "*K2Node_SwitchGameplayTag", Tone: "switch", Form: Switch, Code: "switch {<Selection}", Told: "PinNames PinTags"},
	{
		Class: "K2Node_DynamicCast K2Node_ClassDynamicCast", Impure: true, Title: "Cast To {TargetType}", Tone: "cast",
		Form: Choice, Code: "cast {<} to {TargetType}{$As}", Not: "if not cast {<} to {TargetType}{$As}", Name: "{TargetType}",
		Body: "then", Else: "CastFailed", Told: "bIsPureCast",
	},
	{
		Class: "K2Node_DynamicCast K2Node_ClassDynamicCast", Title: "Cast To {TargetType}", Tone: "cast",
		Code: "{<} as {TargetType}", Name: "{TargetType}", Rank: Comparison, Told: "bIsPureCast",
	},
	{
		Class: "K2Node_MapForEach", Tone: "flow", Form: Loop, Code: "for {>KeyPin=key}, {>ValuePin=value} in {<MapPin}", Body: "then", Next: "CompletedPin",
	},
	{
		Class: "K2Node_Timeline", Title: "{TimelineName|'Timeline}", Former: "Timeline {TimelineName}", Tone: "timeline",
		Code: "timeline {TimelineName}", Result: "{TimelineName}", Told: "TimelineGuid",
	},
	{
		Class: "K2Node_GetDataTableRow", Form: Choice, Code: "if row {<RowName} in {<DataTable}{$As}", Not: "if no row {<RowName} in {<DataTable}{$As}", Name: "row",
		Body: "then", Else: "RowNotFound",
	},

	{Class: "K2Node_MakeStruct", Title: "Make {StructType}", Code: "{StructType}({$Args})", Named: true, Name: "{StructType}"},
	{Class: "K2Node_BreakStruct", Title: "Break {StructType}", Form: Members, Code: "{<}", Name: "{StructType}", Told: "StructType"},
	{Class: "K2Node_SetFieldsInStruct", Title: "Set members in {StructType}", Code: "{<StructRef}.SetMembers({$Args})", Name: "{StructType}", AllPins: true, Told: "StructType"},
	{Class: "K2Node_MakeArray", Code: "[{$Items}]", Name: "array"},
	{Class: "K2Node_MakeSet", Code: "set[{$Items}]", Name: "items"},
	{Class: "K2Node_MakeMap", Code: "map[{$Pairs}]", Name: "entries"},
	{Class: "K2Node_GetArrayItem", Title: "Get Item", Shape: Compact, Tone: "operator", Caption: "GET", Code: "{<Array}[{<}]", Name: "item"},
	{Class: "K2Node_Select", Code: "Select({<Index}, {$Args})", Name: "selected", AllPins: true, Told: "IndexPinType NumOptionPins Enum EnumEntries"},
	{Class: "K2Node_FormatText", Code: "Format({<Format}, {$Args})", Name: "formatted", AllPins: true, Told: "PinNames"},
	{Class: "K2Node_EnumEquality", Form: Operator, Code: "==", Rank: Comparison},
	{Class: "K2Node_EnumInequality", Form: Operator, Code: "!=", Rank: Comparison},

	{Class: "K2Node_SpawnActorFromClass", Title: "Spawn Actor", Code: "SpawnActor({$Args})", Name: "{<Class|'actor}"},
	{Class: "K2Node_CreateWidget", Code: "CreateWidget({$Args})", Name: "{<Class|'widget}"},
	{Class: "K2Node_GenericCreateObject", Title: "Construct {<Class|'Object from Class}", Former: "{$Kind}", Code: "Construct({$Args})", Name: "{<Class|'object}"},
	{Class: "K2Node_AddComponent", Title: callTitle, Code: "{$Target}AddComponent({<TemplateName}, {$Args})", Name: "{TemplateType}", Named: true, Told: "TemplateBlueprint TemplateType", Uses: calls},

	{
		Class: "K2Node_AddDelegate K2Node_AssignDelegate", Title: "Bind Event to {DelegateReference.MemberName}",
		Code: "bind {$Target}{DelegateReference.MemberName} to {<Delegate}", Uses: binds,
	},
	{
		Class: "K2Node_RemoveDelegate", Title: "Unbind Event from {DelegateReference.MemberName}",
		Code: "unbind {<Delegate} from {$Target}{DelegateReference.MemberName}", Uses: binds,
	},
	{
		Class: "K2Node_ClearDelegate", Title: "Unbind all Events from {DelegateReference.MemberName}",
		Code: "unbind all from {$Target}{DelegateReference.MemberName}", Uses: binds,
	},
	{
		Class: "K2Node_CallDelegate", Title: "Call {DelegateReference.MemberName}",
		Code: "broadcast {$Target}{DelegateReference.MemberName}({$Args})", Uses: member("call", "DelegateReference"),
	},
	{
		Class: "K2Node_CreateDelegate", Title: "Create Event", Form: Light, Code: "{$Target}{SelectedFunctionName|'None}",
		Uses: []Use{{How: "bind", Name: "{SelectedFunctionName}", Owner: "<self"}},
	},

	{
		Class: "K2Node_CallParentFunction", Title: "Parent: {FunctionReference.MemberName:eventWords}", Tone: "timeline",
		Code: "parent.{FunctionReference.MemberName:event}({$Args})", Uses: calls,
	},
	{Class: "K2Node_Message", Title: callTitle, Former: callFormer, Code: callCode + " via {FunctionReference.MemberParent}", Uses: calls},
	{Class: "K2Node_GetInputAxisValue", Title: callTitle, Code: "GetInputAxisValue({InputAxisName})", Name: "{InputAxisName}", Uses: calls},
	{Class: "K2Node_AnimGetter", Title: callTitle, Code: callCode, Told: "CachedTitle GetterClass SourceAnimBlueprint Contexts", Uses: calls},
	{
		Has: "ProxyFactoryFunctionName", Title: "{ProxyFactoryFunctionName:function}", Former: "{ProxyFactoryFunctionName:formerFunction}",
		Code: "{ProxyFactoryFunctionName:callee}({$Args})", Told: "ProxyFactoryClass ProxyClass SpawnParamPins", Uses: proxies,
	},
}

var macros = []Entry{
	macro("IsValid", Entry{Form: Choice, Code: "if IsValid({<InputObject})", Not: "if not IsValid({<InputObject})", Body: "Is Valid", Else: "Is Not Valid"}),
	macro("SwitchHasAuthority", Entry{Form: Choice, Code: "if HasAuthority()", Not: "if not HasAuthority()", Body: "Authority", Else: "Remote"}),
	macro("ForEachLoop ForEachLoopWithBreak", loop("for {>Array Element=item}{>Array Index=, index} in {<Array}")),
	macro("ReverseForEachLoop", loop("for {>ArrayElement=item}{>ArrayIndex=, index} in reversed {<Array}")),
	macro("ForLoop ForLoopWithBreak", loop("for {>Index=index} from {<FirstIndex} to {<LastIndex}")),
	macro("WhileLoop", loop("while {<Condition}")),
	macro("DoOnce", Entry{Code: "DoOnce({$Args})", Body: "Completed"}),
	macro("DoN", Entry{Code: "DoN({$Args})", Body: "Exit"}),
	macro("Gate", Entry{Code: "Gate({$Args})", Body: "Exit"}),
	macro("IncrementInt IncrementFloat", Entry{Code: "{<Value} += 1", Result: "{<Value}"}),
	macro("DecrementInt DecrementFloat", Entry{Code: "{<Value} -= 1", Result: "{<Value}"}),
}

func macro(names string, e Entry) Entry {
	e.Class, e.Macro, e.Title, e.Tone = "K2Node_MacroInstance", names, "{MacroGraphReference.MacroGraph:words}", "flow"
	e.Uses = []Use{{How: "call", Name: "{MacroGraphReference.MacroGraph}", Owner: "MacroGraphReference.GraphBlueprint"}}
	return e
}

func loop(code Template) Entry {
	return Entry{Form: Loop, Code: code, Body: "LoopBody", Next: "Completed"}
}
