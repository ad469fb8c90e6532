package schema

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// nativeEntries are about what classes write after their tags, and about structs
// with a layout of their own.
func nativeEntries() []Entry {
	return slices.Concat(
		laidOut(cacheKey, "$BodySetupGuid $LightingGuid $StaticLightingGuid $CompressedDataGuid"),

		fields("Level", derivedWhole.built(), "$URL $LevelScriptActor $NavListStart $NavListEnd $Visibility $DistanceField $LightVolume $TextureInstances"),
		fields("World", set, "$ExtraReferencedObjects"),
		laidOut(Rule{Combine: Positional}, "$LODData"),
		laidOut(derivedWhole.built(), "$Grass $ShadowDepths $Capture $Transmittance $Irradiance $Inscatter $PrecomputeCounter"),

		// The elements of these lists are known by their position, in other lists too.
		laidOut(together, "$Instances $InstanceCustomData $Polygons "+
			"$Bones $BonePoses $BoneIndices $RawTracks $SourceTracks $CurveIds $CollisionDisabled $LODModels"),
		// The engine builds this tree, and the order that goes with it, from the instances.
		laidOut(derivedTogether, "$ClusterTree"),
		fields("+InstancedStaticMeshComponent", derivedTogether, "SortedInstances InstanceReorderTable"),
		fields("MovieScene*", whole, "Times Values"),
		fields("FoliageInfo", whole, "Instances"),
		fields("FoliageInfo", derived, "UpdateGuid"),
		// Each import makes a new one, even of the same vertices. It goes whole with them.
		fields("MeshSource", derived, "Guid"),
		laidOut(counter, "$NextBaseId"),

		// An animation copies its skeleton's GUID when it is loaded.
		fields("Skeleton", whole, "$SkeletonGuid"),
		laidOut(derivedWhole.built(), "$SkeletonGuid $Compressed $EmitterCompiledData $Program"),
		laidOut(set, "$Sockets $MarkerNames"),

		// A user's struct is compiled from its VariablesDescriptions.
		fields("UserDefinedStruct", keyed("Name").as(core.Derived), "$Properties"),
		fields("UserDefinedStruct", derivedSet, "$Children"),
		fields("UserDefinedStruct", derived, "$StructFlags"),
		laidOut(ordered(), "$Names"),
		fields("AnimBlueprintGeneratedConstantData", derivedWhole, "*"),

		// The engine writes a key as it lies in memory, with whatever its gaps held.
		fields("MovieScene*", derived, "Padding1 Padding2 Padding3"),
		owners(keyed("Time").sorted(), "MovieSceneKey NameCurveKey StringCurveKey"),
		owners(ordered("Id"), "BagProperty"),
		owners(whole, "BulkData EditorBulkData MeshSource RawAnimSequenceTrack AttributeCurve BoxSphereBounds Rotator3f Quat4f Plane4f SmartName "+
			"InstancedStruct InstancedStructContainer UniversalObjectLocatorFragment NiagaraVariable NiagaraVariableBase "+
			"NiagaraVariableWithOffset PCGPointArray PCGMetadataDomain"),
	)
}
