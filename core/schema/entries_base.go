package schema

import (
	"slices"
	"strings"
)

// baseEntries tell which engine class an object descends from, whatever its own class is
// called. A subclass cannot declare a field that its parent has, so once the base is known,
// a field with the name of one of the base's is that field. An object that shows no sign
// has only authored fields, which is the safe mistake.
func baseEntries() []Entry {
	const placed = "AttachParent RelativeLocation RelativeRotation RelativeScale3D BodyInstance"
	return slices.Concat(
		signs("Blueprint", "*Blueprint", "BlueprintSystemVersion UbergraphPages NewVariables"),
		signs("EdGraphNode", "K2Node* EdGraphNode_* AnimGraphNode_*", "$Pins"),
		signs("MaterialExpression", "MaterialExpression*", "MaterialExpressionGuid MaterialExpressionEditorX MaterialExpressionEditorY"),
		signs("MaterialInterface", "Material *MaterialInstance*", ""),
		signs("Texture", "Texture2D* TextureCube* TextureRenderTarget* CurveLinearColorAtlas", ""),
		signs("DataTable", "", "$Rows"),
		signs("AnimSequenceBase", "AnimSequence AnimMontage AnimComposite", "AnimNotifyTracks"),
		signs("Actor", "", "ActorLabel RootComponent $Class/SimpleConstructionScript"),
		signs("ActorComponent", "*Component", placed+" CreationMethod UCSSerializationIndex $Layout=ActorComponent"),
		signs("SceneComponent", "*MeshComponent *LightComponent", placed),
		signs("InstancedStaticMeshComponent", "*InstancedStaticMeshComponent", "$Instances"),
		signs("NiagaraComponent", "", "OverrideParameters/$Class=NiagaraUserRedirectionParameterStore"),
		[]Entry{
			{Base: "EdGraph", Owner: "*Graph*", Has: "Schema"}, {Base: "EdGraph", Owner: "*Graph", Has: "GraphGuid"},
			{Base: "EdGraphNode", Outer: "*Graph", Has: "NodeGuid"},
			{Base: "Texture", Owner: "*Texture*", Has: "$Source"}, {Base: "Texture", Owner: "*Texture*", Has: "LightingGuid"},
			{Base: "Actor", Outer: "Level"}, {Base: "SceneComponent", HeldAt: "RootComponent"},
			{Base: "Widget", Outer: "WidgetTree"}, {Base: "PanelWidget", Outer: "WidgetTree", Has: "Slots"},
			{Base: "BTCompositeNode", Outer: "BehaviorTree", Has: "Children"},
		},
	)
}

// signs says that an object descends from base if its class matches one of some patterns,
// or if it has one of some fields.
func signs(base, classes, fields string) (entries []Entry) {
	for class := range strings.FieldsSeq(classes) {
		entries = append(entries, Entry{Base: base, Owner: class})
	}
	for _, field := range routes(fields) {
		entries = append(entries, Entry{Base: base, Has: field})
	}
	return entries
}
