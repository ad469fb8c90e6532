package schema

import "slices"

// assetEntries are about materials, tables, structs, enums, input, meshes and animation.
func assetEntries() []Entry {
	return slices.Concat(
		fields("Material MaterialFunction* MaterialParameterCollection* LandscapeComponent", cacheKey, "StateId"),
		fields("+MaterialInterface", cacheKey, "ParameterStateId LightingGuid"),
		fields("+Texture", cacheKey, "LightingGuid"),
		fields("*BodySetup", cacheKey, "BodySetupGuid"),
		fields("AnimSequence* AnimMontage AnimComposite AnimStreamable", cacheKey, "RawDataGuid CachedRawDataGUID"),
		fields("*Track", cacheKey, "EvaluationFieldGuid"),
		laidOut(cacheKey, "$ModelGuid $CollisionGuid"),
		fields("FoliageType*", cacheKey, "UpdateGuid"),
		// The engine writes whatever its memory held, and never reads it.
		fields("StaticMesh", derived, "$HighResSourceChecksum"),
		fields("Material*", set, "Expressions"),
		fields("Material*", set, "FunctionExpressions EditorComments FunctionEditorComments"),
		fields("+MaterialInterface StaticParameterSet*", keyed("ParameterInfo", "ParameterName"), "ScalarParameterValues VectorParameterValues DoubleVectorParameterValues "+
			"TextureParameterValues FontParameterValues RuntimeVirtualTextureParameterValues StaticSwitchParameters "+
			"StaticComponentMaskParameters"),
		fields("+MaterialInterface", derivedWhole, "CachedExpressionData $CachedExpressionData $CachedData TextureStreamingData ReferencedTextureGuids "+
			"CachedReferencedTextures"),

		// Each import makes new ids, even of the same file. They go with the data that they stand for.
		fields("*ImportData", Rule{Noise: NoisyTimestamps}, "$SourceFiles"),
		fields("TextureSource EditorBulkData", derived, "Id"),
		// Interchange notes what it made of the source file, under that file's full path.
		fields("InterchangeAssetImportData", derivedWhole, "NodeUniqueID $Nodes"),
		// They tell how the bytes are stored, and the engine sets some on loading.
		fields("BulkData", derived, "Flags"),
		fields("LandscapeComponent", derived, "PhysicalMaterialHash"),
		fields("+Texture", together, "Source"),
		fields("+Texture", derivedTogether, "ImportedSize"),
		fields("StaticMeshSourceModel", derived, "CacheMeshDescriptionTrianglesCount CacheMeshDescriptionVerticesCount"),
		fields("SkeletalMeshSourceModel", derivedWhole, "TriangleCount VertexCount Bounds CachedHasVertexColors CachedMorphTargetNames "+
			"CachedSkinWeightProfileNames CachedVertexColorGuid"),
		fields("StaticMesh SkeletalMesh", Rule{}, "$Materials"),
		fields("SkeletalMesh", derivedTogether, "$UnreducedCounts"),

		laidOut(ordered(), "$Rows"),
		laidOut(Rule{}, "$CurveMode $Namespace $Entries $EntryMetaData $Defaults $SparseData $RetargetSources"),
		fields("UserDefinedStructEditorData", ordered("VarGuid"), "VariablesDescriptions"),
		fields("UserDefinedStructEditorData UserDefinedEnum", counter, "UniqueNameId UniqueNameIndex"),

		fields("*InputMappingContext*", ordered("Action", "Key"), "Mappings"),
		fields("BlackboardData", ordered("EntryName"), "Keys"),
		fields("BTComposite*", ordered("ChildComposite", "ChildTask"), "Children"),

		fields("RawCurveTracks AnimationCurveData", keyed("Name", "CurveName"), "FloatCurves TransformCurves"),
		fields("+AnimSequenceBase", keyed("Guid"), "Notifies"),
		fields("+AnimSequenceBase", keyed("SectionName"), "CompositeSections"),
		// Each segment starts where the one before it ends.
		fields("AnimTrack", whole, "AnimSegments"),
		fields("Skeleton StaticMesh SkeletalMesh", set, "Sockets AnimationNotifies"),
		fields("MovieScene", keyed("Guid"), "Possessables Spawnables"),
		fields("MovieScene", keyed("ObjectGuid"), "ObjectBindings"),
		fields("MovieScene*", set, "Tracks MasterTracks"),
		fields("*MovieScene* *Sequence* *Animation* *Track *Section", cacheKey, "Signature"),
		fields("MovieSceneEditorData", cosmetic, "ViewStart ViewEnd WorkStart WorkEnd ExpansionStates"),
		fields("*Sequence WidgetAnimation", derivedWhole, "PrecompiledEvaluationTemplate"),
	)
}
