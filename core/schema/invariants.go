package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// An invariant earns its place here by finding nothing in the editor's own saves:
// see TestEditorSavesAreValid in graphdiff.
func builtInInvariants() []Invariant {
	return slices.Concat(animationInvariants(), meshInvariants(), materialInvariants(), tableInvariants(), sequenceInvariants(), blueprintInvariants())
}

func animationInvariants() []Invariant {
	const bones, tracks, bodies = "$Bones/*/Name", "AnimNotifyTracks", "SkeletalBodySetups"
	return slices.Concat(
		of("Skeleton", inStep("bone", "$Bones $BonePoses BoneTree").by("Name"),
			unique("socket", "Sockets/*/SocketName"), noNull("socket", "Sockets/*"),
			unique("virtual bone", "VirtualBones/*/VirtualBoneName"), unique("slot", "SlotGroups/*/SlotNames/*")),
		of("SkeletalMesh", inStep("bone", "$Bones $BonePoses").by("Name"), unique("socket", "Sockets/*/SocketName")),
		of("Skeleton SkeletalMesh", unique("bone", bones), indexes("bone", "$Bones/*/Parent $BoneIndices/*", "$Bones").by("Name")),
		of("AnimMontage",
			unique("section", "CompositeSections/*/SectionName"),
			names("section", "CompositeSections/*/NextSectionName", "CompositeSections/*/SectionName"),
			indexes("slot", "CompositeSections/*/SlotIndex Notifies/*/SlotIndex Notifies/*/EndLink/SlotIndex", "SlotAnimTracks").by("SlotName").inherited(),
			indexes("notify", "BranchingPointMarkers/*/NotifyIndex BranchingPointStateNotifyIndices/*", "Notifies").by("Guid")),
		of("AnimMontage AnimSequence AnimComposite",
			indexes("notify track", "Notifies/*/TrackIndex AuthoredSyncMarkers/*/TrackIndex", tracks).by("TrackName").inherited(),
			oneOwner("notify", "Notifies/*/Notify Notifies/*/NotifyStateClass")),
		of("AnimSequence", inStep("track", "AnimationTrackNames TrackToSkeletonMapTable $RawTracks")),
		of("PoseDataContainer", inStep("pose", "PoseFNames PoseNames Poses")),
		of("PhysicsAsset",
			unique("body", bodies+"/*/BoneName"), noNull("body", bodies+"/*"), noNull("constraint", "ConstraintSetup/*"),
			indexes("body", "BoundsBodies/* $CollisionDisabled/#/First $CollisionDisabled/#/Second", bodies),
			names("body", "ConstraintSetup/*/DefaultInstance/ConstraintBone1 ConstraintSetup/*/DefaultInstance/ConstraintBone2", bodies+"/*/BoneName")),
		of("*BlendSpace *BlendSpace1D",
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
		of("SoundNodeRandom", inStep("input", "ChildNodes Weights")),
		of("SoundNodeMixer SoundNodeConcatenator", inStep("input", "ChildNodes InputVolume")),
	)
}

func tableInvariants() []Invariant {
	return slices.Concat(
		of("ChooserTable", inStep("row", "ResultsStructs DisabledRows ColumnsStructs/*/Value/RowValues ColumnsStructs/*/Value/RowValuesWithAny")),
		of("UserDefinedEnum", unique("enumerator", "DisplayNameMap/*")),
		of("BlackboardData", unique("key", "Keys/*/EntryName"), oneOwner("key type", "Keys/*/KeyType")),
		of("RichCurve SimpleCurve", sorted("key", "Keys", "Time")),
	)
}

func sequenceInvariants() []Invariant {
	return slices.Concat(
		of("*BindingReferences", sorted("binding", "SortedReferences", "ID")),
		of("MovieScene", unique("binding", "ObjectBindings/*/ObjectGuid"), unique("bound object", "Possessables/*/Guid Spawnables/*/Guid"),
			names("bound object", "ObjectBindings/*/ObjectGuid", "Possessables/*/Guid Spawnables/*/Guid")),
		of("MovieScene*Channel", inStep("key", "Times Values")),
	)
}

func blueprintInvariants() []Invariant {
	const order = "TrackDisplayOrder/*/TrackType"
	return slices.Concat(
		of("TimelineTemplate",
			unique("track", "EventTracks/*/TrackName FloatTracks/*/TrackName VectorTracks/*/TrackName LinearColorTracks/*/TrackName"),
			indexes("event track", order+"=/TrackIndex", "EventTracks").by("TrackName"),
			indexes("float track", order+"=1/TrackIndex", "FloatTracks").by("TrackName"),
			indexes("vector track", order+"=2/TrackIndex", "VectorTracks").by("TrackName"),
			indexes("colour track", order+"=3/TrackIndex", "LinearColorTracks").by("TrackName")),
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
