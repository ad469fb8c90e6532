package schema

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// nativeEntries are about what classes write after their tags, and about structs
// with a layout of their own.
func nativeEntries() []Entry {
	return slices.Concat(
		fields("", cacheKey, "$BodySetupGuid $LightingGuid $StaticLightingGuid $CompressedDataGuid"),

		fields("Level", derivedWhole.built(), "$URL $LevelScriptActor $NavListStart $NavListEnd $Visibility $DistanceField $LightVolume $TextureInstances"),
		fields("World", set, "$ExtraReferencedObjects"),
		fields("", Rule{Combine: Positional}, "$LODData"),
		fields("", derivedWhole.built(), "$Grass $ShadowDepths $Capture $Transmittance $Irradiance $Inscatter $PrecomputeCounter"),

		// The elements of these lists are known by their position, in other lists too.
		fields("", together, "$Instances $InstanceCustomData $ClusterTree SortedInstances InstanceReorderTable $Polygons "+
			"$Bones $BonePoses $BoneIndices $RawTracks $SourceTracks $CurveIds $CollisionDisabled $LODModels"),
		fields("MovieScene*", whole, "Times Values"),
		fields("FoliageInfo", whole, "Instances"),
		fields("FoliageInfo", derived, "UpdateGuid"),
		// Each import makes a new one, even of the same vertices. It goes whole with them.
		fields("MeshSource", derived, "Guid"),
		fields("", counter, "$NextBaseId"),

		// An animation copies its skeleton's GUID when it is loaded.
		fields("Skeleton", whole, "$SkeletonGuid"),
		fields("", derivedWhole.built(), "$SkeletonGuid $Compressed $EmitterCompiledData $Program"),
		fields("", set, "$Sockets $MarkerNames"),

		// A user's struct is compiled from its VariablesDescriptions.
		fields("UserDefinedStruct", keyed("Name").as(core.Derived), "$Properties"),
		fields("UserDefinedStruct", derivedSet, "$Children"),
		fields("UserDefinedStruct", derived, "$StructFlags"),
		fields("", ordered(), "$Names"),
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
