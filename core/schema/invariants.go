package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// An invariant earns its place here by finding nothing in the editor's own saves:
// see TestEditorSavesAreValid in graphdiff.
func builtInInvariants() []Invariant {
	return slices.Concat(animationInvariants(), meshInvariants(), materialInvariants(), tableInvariants(), sequenceInvariants(), blueprintInvariants(),
		treeInvariants(), behaviourInvariants())
}

func animationInvariants() []Invariant {
	const bones, tracks, bodies = "$Bones/*/Name", "AnimNotifyTracks", "SkeletalBodySetups"
	return slices.Concat(
		of("Skeleton", inStep("bone", "$Bones $BonePoses BoneTree").by("Name"),
			unique("socket", "Sockets/*/SocketName"), noNull("socket", "Sockets/*"),
			unique("virtual bone", "VirtualBones/*/VirtualBoneName"), unique("slot", "SlotGroups/*/SlotNames/*"),
			names("bone", "Sockets/*/BoneName VirtualBones/*/SourceBoneName VirtualBones/*/TargetBoneName", bones+" VirtualBones/*/VirtualBoneName").inherited()),
		of("SkeletalMesh", inStep("bone", "$Bones $BonePoses").by("Name"), unique("socket", "Sockets/*/SocketName")),
		of("Skeleton SkeletalMesh", unique("bone", bones), indexes("bone", "$Bones/*/Parent $BoneIndices/*", "$Bones").by("Name")),
		of("AnimMontage",
			unique("section", "CompositeSections/*/SectionName"), sorted("section", "CompositeSections", "LinkValue"),
			indexes("segment", "CompositeSections/*/SlotIndex=/SegmentIndex Notifies/*/SlotIndex=/SegmentIndex", "SlotAnimTracks/0/AnimTrack/AnimSegments").inherited(),
			names("section", "CompositeSections/*/NextSectionName", "CompositeSections/*/SectionName"),
			indexes("slot", "CompositeSections/*/SlotIndex Notifies/*/SlotIndex Notifies/*/EndLink/SlotIndex", "SlotAnimTracks").by("SlotName").inherited(),
			indexes("notify", "BranchingPointMarkers/*/NotifyIndex BranchingPointStateNotifyIndices/*", "Notifies").by("Guid")),
		of("AnimMontage AnimSequence AnimComposite",
			indexes("notify track", "Notifies/*/TrackIndex AuthoredSyncMarkers/*/TrackIndex", tracks).by("TrackName").inherited(),
			oneOwner("animation", "Notifies/*/Notify Notifies/*/NotifyStateClass")),
		of("AnimSequence", inStep("track", "AnimationTrackNames TrackToSkeletonMapTable $RawTracks")),
		of("PoseDataContainer", inStep("pose", "PoseFNames PoseNames Poses")),
		// With no base pose the index is absent, which here does not mean 0.
		of("PoseAsset", indexes("pose", "BasePoseIndex=0/BasePoseIndex BasePoseIndex!=/BasePoseIndex", "PoseContainer/PoseFNames").inherited()),
		of("PhysicsAsset",
			names("profile", bodies+"/*/PhysicalAnimationData/*/ProfileName", "PhysicalAnimationProfiles/*"),
			names("profile", "ConstraintSetup/*/ProfileHandles/*/ProfileName", "ConstraintProfiles/*"),
			unique("body", bodies+"/*/BoneName"), noNull("body", bodies+"/*"), noNull("constraint", "ConstraintSetup/*"),
			indexes("body", "BoundsBodies/* $CollisionDisabled/#/First $CollisionDisabled/#/Second", bodies),
			names("body", "ConstraintSetup/*/DefaultInstance/ConstraintBone1 ConstraintSetup/*/DefaultInstance/ConstraintBone2", bodies+"/*/BoneName")),
		of("IKRigDefinition", unique("chain", "RetargetDefinition/BoneChains/*/ChainName")),
		of("*BlendSpace *BlendSpace1D", unique("sample's place", "SampleData/*/SampleValue"),
			indexes("sample", "GridSamples/*/Indices BlendSpaceData/Segments/*/SampleIndices BlendSpaceData/Triangles/*/SampleIndices", "SampleData").by("SampleValue")),
	)
}

func meshInvariants() []Invariant {
	return slices.Concat(
		of("StaticMesh", inStep("material slot", "StaticMaterials $Materials").by("MaterialSlotName"),
			indexes("material slot", "SectionInfoMap/Map/*/MaterialIndex", "StaticMaterials").by("MaterialSlotName").inherited(),
			unique("socket", "Sockets/*/SocketName")),
		of("SkeletalMesh", indexes("material slot", "$LODModels/*/Sections/*/Material LODInfo/*/LODMaterialMap/*", "$Materials").by("SlotName"),
			inStep("level of detail", "LODInfo $LODModels")),
		of("+InstancedStaticMeshComponent", Invariant{Kind: InStepLists, What: "instance", Of: routes("$Instances $InstanceCustomData"), Width: "NumCustomDataFloats"}),
		of("Model", indexes("surface", "$Nodes/*/Surface", "$Surfaces")),
		of("ModelComponent", indexes("node of the built geometry", "$Nodes/* $Elements/*/Nodes/*", "$Model/$Nodes")),
	)
}

func materialInvariants() []Invariant {
	const layerColumns = "LayerStates LayerNames LayerGuids LayerLinkStates RestrictToLayerRelatives"
	return slices.Concat(
		of("ExpressionInput *MaterialInput MaterialAttributesInput", indexes("output", "OutputIndex", "Expression/Outputs").by("OutputName").inherited()),
		of("MaterialExpressionMaterialFunctionCall", inStep("output", "FunctionOutputs Outputs").by("ExpressionOutputId")),
		of("MaterialLayersFunctions MaterialLayersFunctionsEditorOnlyData",
			inStep("layer", "Layers "+layerColumns+" "+below("EditorOnly", layerColumns)),
			inStep("blend", "Blends RestrictToBlendRelatives EditorOnly/RestrictToBlendRelatives")),
		of("MaterialInstanceConstant",
			inStep("layer", "StaticParametersRuntime/MaterialLayers/Layers "+below("EditorOnlyData/StaticParameters/MaterialLayers", layerColumns))),
		of("MaterialInstanceConstant",
			indexes("layer", layerParameters("Layer"), "StaticParametersRuntime/MaterialLayers/Layers").inherited(),
			indexes("blend", layerParameters("Blend"), "StaticParametersRuntime/MaterialLayers/Blends").inherited()),
		of("Material MaterialFunction*", unique("expression", "Expressions/* FunctionExpressions/*")),
		of("MaterialExpressionCollection", unique("expression", "Expressions/*"), noNull("expression", "Expressions/*")),
		of("MaterialExpressionNamedRerouteUsage", names("reroute", "DeclarationGuid", "Declaration/VariableGuid").inherited()),
		of("MaterialExpressionCustom", unique("input", "Inputs/*/InputName")),
		of("MaterialExpressionLandscapeLayerBlend", unique("layer", "Layers/*/LayerName")),
		of("MaterialParameterCollection", unique("parameter", "ScalarParameters/*/ParameterName VectorParameters/*/ParameterName")),
		of("SoundNodeDistanceCrossFade", inStep("input", "ChildNodes CrossFadeInput")),
		of("SoundNodeRandom", inStep("input", "ChildNodes Weights")),
		of("SoundNodeMixer SoundNodeConcatenator", inStep("input", "ChildNodes InputVolume")),
	)
}

// layerParameters returns the routes to the numbers by which an instance's parameters name their layer or blend.
func layerParameters(association string) (all string) {
	for list := range strings.FieldsSeq("ScalarParameterValues VectorParameterValues TextureParameterValues StaticParametersRuntime/StaticSwitchParameters") {
		all += list + "/*/ParameterInfo/Association=*" + association + "Parameter/Index "
	}
	return all
}

func tableInvariants() []Invariant {
	return slices.Concat(
		of("ChooserTable", inStep("row", "ResultsStructs DisabledRows ColumnsStructs/*/Value/RowValues ColumnsStructs/*/Value/RowValuesWithAny")),
		of("+DataTable", unique("row", "$Rows/#")),
		of("UserDefinedEnum", unique("enumerator", "DisplayNameMap/*"), unique("enumerator's value", "$Names/*")),
		of("BlackboardData", unique("key", "Keys/*/EntryName"), noNull("key type", "Keys/*/KeyType"), oneOwner("blackboard", "Keys/*/KeyType")),
		of("RichCurve SimpleCurve", sorted("key", "Keys", "Time")),
	)
}

func sequenceInvariants() []Invariant {
	return slices.Concat(
		of("*BindingReferences", sorted("binding", "SortedReferences", "ID")),
		of("MovieScene", unique("binding", "ObjectBindings/*/ObjectGuid"), unique("bound object", "Possessables/*/Guid Spawnables/*/Guid"),
			names("bound object", "ObjectBindings/*/ObjectGuid", "Possessables/*/Guid Spawnables/*/Guid")),
		of("MovieScene", names("bound object", "Possessables/*/ParentGuid", "Possessables/*/Guid Spawnables/*/Guid"),
			noNull("track", "Tracks/* MasterTracks/* ObjectBindings/*/Tracks/*"), oneOwner("sequence", "Tracks/* MasterTracks/* ObjectBindings/*/Tracks/*")),
		of("*Track", oneOwner("sequence", "Sections/*"), noNull("section", "Sections/*")),
		of("WidgetAnimation", names("widget binding", "MovieScene/Possessables/*/Guid", "AnimationBindings/*/AnimationGuid")),
		of("MovieScene*", inStep("key", "Times Values"), sorted("key", "Times", ""), unique("key", "Times/*"), sorted("key", "Keys", "Time")),
		of("InterpCurve*", sorted("point", "Points", "InVal")),
		of("SplineCurves", inStep("point", "Position/Points Rotation/Points Scale/Points")),
	)
}

func blueprintInvariants() []Invariant {
	const order, graphs = "TrackDisplayOrder/*/TrackType", "UbergraphPages/* FunctionGraphs/* MacroGraphs/* DelegateSignatureGraphs/*"
	return slices.Concat(
		of("TimelineTemplate",
			unique("track", "EventTracks/*/TrackName FloatTracks/*/TrackName VectorTracks/*/TrackName LinearColorTracks/*/TrackName"),
			indexes("event track", order+"=/TrackIndex", "EventTracks").by("TrackName"),
			indexes("float track", order+"=1/TrackIndex", "FloatTracks").by("TrackName"),
			indexes("vector track", order+"=2/TrackIndex", "VectorTracks").by("TrackName"),
			indexes("colour track", order+"=3/TrackIndex", "LinearColorTracks").by("TrackName")),
		of("+Blueprint",
			unique("variable", "NewVariables/*/VarGuid"), unique("interface", "ImplementedInterfaces/*/Interface"),
			unique("event", "UbergraphPages/*/Nodes/*/CustomFunctionName"),
			noNull("graph", graphs), oneOwner("Blueprint", graphs), noNull("timeline", "Timelines/*"),
			names("timeline", "UbergraphPages/*/Nodes/*/TimelineName", "Timelines/*/VariableName").inherited()),
		of("+EdGraph", oneOwner("graph", "Nodes/*"), noNull("node", "Nodes/*"), unique("node", "Nodes/*/NodeGuid"),
			// A collapsed graph's node outlives its deletion while anything refers to it.
			names("graph", "@/$Pins!=/$Class!=K2Node_Composite/$Class!=MaterialGraphNode_Composite/$Class!=*_CompositeDecorator",
				"Nodes/* Nodes/*/SubNodes/* Nodes/*/Decorators/* Nodes/*/Services/*").inherited(),
			inStep("output of the function", "Nodes/*/$Class=K2Node_FunctionResult/$UserPins").by("Name")),
		of("K2Node_Variable*", names("function", "VariableReference/MemberScope", ".../GraphGuid!=/$Name")),
		of("K2Node_FunctionEntry K2Node_FunctionResult K2Node_CustomEvent", names("pin", "$UserPins/*/Name", "$Pins/*/Name").inherited()),
		of("K2Node_Composite AnimStateNode AnimStateTransitionNode AnimStateConduitNode", noNull("graph", "BoundGraph")),
		of("*GeneratedClass",
			unique("binding object", "DynamicBindingObjects/*/$Class"), noNull("binding object", "DynamicBindingObjects/*"),
			oneOwner("class", "$Children/*"), names("class", "@/$Script!=", "$Children/*").inherited(),
			names("function", "$Functions/*", "$Children/*").inherited(),
			names("function", "DynamicBindingObjects/*/ComponentDelegateBindings/*/FunctionNameToBind", "$Functions/#")),
	)
}

// treeInvariants are about levels, components and widgets.
func treeInvariants() []Invariant {
	const components, placed = "construction script", "RootNodes/* AllNodes/*/ChildNodes/*"
	return slices.Concat(
		of("Level", oneOwner("level", "$Actors/*"), names("level", "@/ActorLabel!=", "$Actors/*").inherited()),
		of("+SceneComponent", noCycle("actor", "AttachParent")),
		of("SimpleConstructionScript",
			oneOwner(components, "AllNodes/*"), oneOwner("component tree", "RootNodes/*"), noNull("component", "AllNodes/* RootNodes/*"),
			names(components, "@/InternalVariableName!=", "AllNodes/* DefaultSceneRootNode").inherited(),
			names("component", placed, "AllNodes/*").inherited(), names("place in the tree for", "AllNodes/*", placed)),
		of("SCS_Node", oneOwner("component tree", "ChildNodes/*"), noCycle("component tree", "ChildNodes/*"), noNull("component", "ChildNodes/*"),
			oneOwner("class's templates", "ComponentTemplate")),
		of("+PanelWidget", oneOwner("panel", "Slots/*"), noNull("slot", "Slots/*"), names("panel", "@/Content!=", "Slots/*"),
			names("panel", "Slots/*/Parent", ".")),
		of("*Slot", oneOwner("widget tree", "Content"), noCycle("widget tree", "Parent"), names("slot", "Content/Slot", ".")),
		of("+Widget", noCycle("widget tree", "Slot"), names("widget", "Slot/Content", ".")),
		of("WidgetTree", oneOwner("widget tree", "RootWidget")),
		of("WidgetBlueprint", names("widget", "Bindings/*/ObjectName", "WidgetTree/@/$Name")),
	)
}

// behaviourInvariants are about behaviour trees and state trees. A behaviour tree holds
// each node twice: in the graph that people edit, and in the tree that runs.
func behaviourInvariants() []Invariant {
	const below = "Children/*/ChildComposite Children/*/ChildTask Children/*/Decorators/* Services/*"
	return slices.Concat(
		of("BehaviorTree", oneOwner("behaviour tree", "RootNode RootDecorators/*")),
		of("+BTCompositeNode", oneOwner("behaviour tree", below), noCycle("behaviour tree", "Children/*/ChildComposite"),
			noNull("decorator", "Children/*/Decorators/*"), noNull("service", "Services/*"),
			names("composite", "Children/*/ChildComposite/ParentNode Children/*/ChildTask/ParentNode", "."),
			names("graph node for", below, "../BTGraph/@/NodeInstance ../BTGraph/@/BoundGraph/Nodes/*/NodeInstance ../BTGraph/@/@/NodeInstance")),
		of("BTTask*", oneOwner("behaviour tree", "Services/*"), noNull("service", "Services/*")),
		of("BehaviorTreeGraphNode*", oneOwner("behaviour tree's graph", "NodeInstance Decorators/* Services/*"),
			noNull("decorator or service", "Decorators/* Services/* SubNodes/*"),
			names("decorator or service", "SubNodes/*", "Decorators/* Services/*"), names("subnode", "Decorators/* Services/*", "SubNodes/*").inherited()),
		of("StateTreeEditorData", oneOwner("state tree", "SubTrees/*"), noNull("state", "SubTrees/*")),
		of("StateTreeState", oneOwner("state tree", "Children/*"), noCycle("state tree", "Children/*"), noNull("state", "Children/*"),
			names("state", "Children/*/Parent", ".")),
	)
}

// of gives each of some owners the same invariants.
func of(owners string, invariants ...Invariant) (owned []Invariant) {
	for owner := range strings.FieldsSeq(owners) {
		for _, inv := range invariants {
			inv.Owner = owner
			owned = append(owned, inv)
		}
	}
	return owned
}

func routes(list string) (all []Route) {
	for route := range strings.FieldsSeq(list) {
		all = append(all, Route(route))
	}
	return all
}

// below puts one start before each of some routes.
func below(start, list string) string {
	return start + "/" + strings.Join(strings.Fields(list), " "+start+"/")
}

func unique(what, of string) Invariant { return Invariant{Kind: Unique, What: what, Of: routes(of)} }

func inStep(what, of string) Invariant {
	return Invariant{Kind: InStepLists, What: what, Of: routes(of)}
}

func noNull(what, of string) Invariant { return Invariant{Kind: NoNull, What: what, Of: routes(of)} }

func oneOwner(what, of string) Invariant {
	return Invariant{Kind: OneOwner, What: what, Of: routes(of)}
}

func noCycle(what, of string) Invariant { return Invariant{Kind: NoCycle, What: what, Of: routes(of)} }

func sorted(what, of string, key core.Name) Invariant {
	return Invariant{Kind: SortedList, What: what, Of: routes(of), Key: key}
}

func names(what, of, to string) Invariant {
	return Invariant{Kind: Names, What: what, Of: routes(of), To: routes(to)}
}

func indexes(what, of, to string) Invariant {
	return Invariant{Kind: Indexes, What: what, Of: routes(of), To: routes(to)}
}

func (inv Invariant) by(key core.Name) Invariant { inv.Key = key; return inv }

func (inv Invariant) inherited() Invariant { inv.Inherited = true; return inv }
