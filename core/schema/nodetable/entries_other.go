package nodetable

import (
	"cmp"
	"strings"
)

var animationNodes = []Entry{
	{Class: "AnimGraphNode_Root", Title: "Output Pose", Tone: "result", Form: Sink, Code: "pose = {<Result}"},
	{Class: "AnimGraphNode_StateResult", Title: "Output Animation Pose", Tone: "result", Form: Sink, Code: "pose = {<Result}"},
	{Class: "AnimGraphNode_TransitionResult", Tone: "result", Form: Sink, Code: "when {<bCanEnterTransition}"},
	{Class: "AnimGraphNode_Slot", Title: "Slot {Node.SlotName}"},
	{Class: "AnimGraphNode_StateMachine", Tone: "flow", Code: "StateMachine({EditorStateMachineGraph}, {$Args})"},
	{Class: "AnimGraphNode_SaveCachedPose", Form: Sink, Code: "cache {CacheName} = {<Pose}"},
	{Class: "AnimGraphNode_UseCachedPose", Form: Light, Code: "{SaveCachedPoseNode.CacheName|NameOfCache}", Told: "SaveCachedPoseNode"},
	{
		Class: "*Player *Evaluator", Title: "{Node.Sequence|Node.BlendSpace} || {$Kind}", Tone: "pure",
		Code: "{$Kind}({Node.Sequence|Node.BlendSpace|'}, {$Args})",
	},
	{Class: "AnimGraphNode_CallFunction", Code: "CallFunction({CallFunctionPrototype.FunctionReference.MemberName|'None}, {$Args})", Told: "InnerGraph CallFunctionPrototype"},
	{Class: "AnimGraphNode_*", Has: "FunctionReference", Title: callTitle, Code: "{$Kind}({FunctionReference.MemberName|'}, {$Args})"},
	{Class: "AnimStateEntryNode", Title: "Entry", Former: "{$Kind}", Form: Start, Code: "entry"},
	{Class: "AnimStateAliasNode", Title: "{StateAliasName} || {$Kind}", Code: "alias {StateAliasName}"},
	{Class: "AnimStateTransitionNode", Title: "{$Self:transition} || {BoundGraph} || {$Kind}", Shape: Transition, Told: "BoundGraph CachedRotation"},
	{Class: "AnimStateConduitNode", Code: "conduit {BoundGraph}"},
	{Class: "AnimStateNode", Code: "state {BoundGraph}"},
}

const (
	instanceTitle    Template = "{NodeInstance.Generator.$Class:kind} || {NodeInstance.NodeName} || {NodeInstance.$Class:kind} || {$Kind}"
	instanceSubtitle Template = "{NodeInstance.CachedDescription|NodeInstance.BlackboardKey.SelectedKeyName|NodeInstance.WaitTime}"
	instanceCode     Template = "{NodeInstance.$Class:short|$Kind}({$Args})"
)

var behaviourNodes = []Entry{
	{Class: "BehaviorTreeGraphNode_Root EnvironmentQueryGraphNode_Root", Tone: "flow", Form: Start, Code: "root({$Args})"},
	{Class: "*Task *Option", Has: "NodeInstance", Title: instanceTitle, Tone: "task", Subtitle: instanceSubtitle, Code: instanceCode},
	{Has: "NodeInstance", Title: instanceTitle, Tone: "flow", Subtitle: instanceSubtitle, Code: instanceCode},
}

const (
	expressionTitle Template = "{MaterialFunction} || {$Kind} {ParameterName|InputName|OutputName|Name}"
	parameterName   Template = "{ParameterName|'Param}"
)

var expressions = []Entry{
	{Class: "Material", Title: "{$Self}", Tone: "result", Form: Assignments},
	{Class: "MaterialExpressionComment", Title: "Comment: {Text:line}", Shape: CommentBox},
	expression("Reroute", Entry{Shape: Knot}),
	expression("NamedRerouteDeclaration", Entry{Form: Sink, Code: "let {Name} = {<Input|'None}", Told: "VariableGuid NodeColor"}),
	expression("NamedRerouteUsage", Entry{Form: Light, Code: "{Declaration.Name|'None}", Told: "Declaration DeclarationGuid"}),
	expression("FunctionInput", Entry{Tone: "event", Form: Declared, Code: "Input({InputName:quoted|'\"In\"}, {$Args})", Name: "{InputName|'In}", Told: "Id"}),
	expression("FunctionOutput MaterialLayerOutput", Entry{Tone: "event", Form: Sink, Code: "output {OutputName|'Result} = {<A|'None}", Told: "Id"}),
	expression("*Output *OutputCustom", Entry{Form: Sink}),
	expression("MaterialFunctionCall", Entry{Tone: "call", Code: "{MaterialFunction|'None}({$Args})", Name: "{MaterialFunction}", Told: "FunctionInputs FunctionOutputs"}),
	{
		Class: "MaterialExpression*", Has: "ParameterName", Title: expressionTitle, Tone: "parameter", Caption: parameterName,
		Subtitle: "{Texture} || {DefaultValue:colour} || Param ({DefaultValue}) || {$Kind}",
		Form:     Declared, Code: "{$Kind}({ParameterName:quoted}, {$Args})", Name: parameterName, Told: "ParameterId",
	},
	expression("Constant", Entry{Tone: "switch", Caption: "{R|'0}", Form: Light, Code: "{R|'0.0}"}),
	expression("Constant2Vector", Entry{Tone: "switch", Caption: "{R|'0}, {G|'0}", Form: Light, Code: "({R|'0.0}, {G|'0.0})"}),
	expression("Constant3Vector Constant4Vector", Entry{Tone: "switch", Subtitle: "{Constant:colour}", Code: "{$Kind}({Constant|'})", Name: "colour"}),
	expression("TextureSample* TextureObject*", Entry{Tone: "call", Subtitle: "{Texture}", Code: "{$Kind}({Texture|'}, {$Args})", Name: "{Texture|$Kind}"}),
	expression("Add", Entry{Code: "{<A|ConstA|'0.0} + {<B|ConstB|'1.0}", Rank: Sum, Name: "sum"}),
	expression("Subtract", Entry{Code: "{<A|ConstA|'1.0} - {<B|ConstB|'1.0}", Rank: Sum, Name: "difference"}),
	expression("Multiply", Entry{Code: "{<A|ConstA|'0.0} * {<B|ConstB|'1.0}", Rank: Product, Name: "product"}),
	expression("Divide", Entry{Code: "{<A|ConstA|'1.0} / {<B|ConstB|'2.0}", Rank: Product, Name: "quotient"}),
	expression("OneMinus", Entry{Title: "1-x", Code: "1 - {<Input|'None}", Rank: Sum, Name: "inverse"}),
	expression("LinearInterpolate", Entry{Title: "Lerp", Code: "Lerp({<A|ConstA|'0.0}, {<B|ConstB|'1.0}, {<Alpha|ConstAlpha|'0.5})"}),
	expression("Power", Entry{Code: "Power({<Base|'None}, {<Exponent|ConstExponent|'2.0})"}),
	expression("AppendVector", Entry{Title: "Append", Code: "Append({<A|'None}, {<B|'None})"}),
	expression("TextureCoordinate", Entry{Title: "TexCoord", Code: "TexCoord({$Args})"}),
	expression("ComponentMask", Entry{Caption: "Mask ({$Self:mask})", Code: "{<Input|'None}.{$Self:mask}", Name: "masked", Told: "R G B A"}),
	expression("*", Entry{}),
}

func expression(kinds string, e Entry) Entry {
	e.Class, e.Former = "MaterialExpression"+strings.ReplaceAll(kinds, " ", " MaterialExpression"), expressionTitle
	e.Title, e.Tone, e.Subtitle = cmp.Or(e.Title, expressionTitle), cmp.Or(e.Tone, "pure"), cmp.Or(e.Subtitle, "{$Self:constants}")
	return e
}

// otherNodes ends with the entry for any node.
var otherNodes = []Entry{
	{Has: "FunctionReference", Title: callTitle, Former: callFormer, Code: callCode, Uses: calls},
	{Class: "PCGNode", Title: "{NodeTitle} || {SettingsInterface.$Class:kind} || PCG Node"},
	{Has: "SoundNode", Title: "Wave Player: {SoundNode.SoundWaveAssetPtr} || {SoundNode.$Class:kind} || {$Kind}"},
	{Class: "*Root *Result *_Sink", Tone: "result", Form: Sink},
	{},
}

// DefaultTitle and DefaultCode stand in where an entry has none.
const (
	DefaultTitle Template = "{BoundGraph|EditorStateMachineGraph} || {$Kind} " +
		"{InputActionName|InputAxisName|FunctionDisplayName|OpName|CacheName|InputKey.KeyName|InputAction|CustomClass|ReferencedObject}"
	// DefaultEvent is for a node that execution only leaves.
	DefaultEvent Template = "event {$Title}({$Params})"
	DefaultCode  Template = "{$Target}{$Kind}({$Args})"
)
