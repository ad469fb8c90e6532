package schema

import "slices"

// assetEntries are about materials, tables, structs, enums, input, meshes and animation.
func assetEntries() []Entry {
	return slices.Concat(
		fields("Material* Landscape*", cacheKey, "StateId"),
		fields("", cacheKey, "BodySetupGuid ParameterStateId RawDataGuid CachedRawDataGUID $ModelGuid EvaluationFieldGuid $CollisionGuid"),
		fields("FoliageType*", cacheKey, "UpdateGuid"),
		// The engine writes whatever its memory held, and never reads it.
		fields("StaticMesh", derived, "$HighResSourceChecksum"),
		fields("Material*", set, "Expressions"),
		fields("", set, "FunctionExpressions EditorComments FunctionEditorComments"),
		fields("", keyed("ParameterInfo", "ParameterName"), "ScalarParameterValues VectorParameterValues DoubleVectorParameterValues "+
			"TextureParameterValues FontParameterValues RuntimeVirtualTextureParameterValues StaticSwitchParameters "+
			"StaticComponentMaskParameters"),
		fields("", derivedWhole, "CachedExpressionData $CachedExpressionData $CachedData TextureStreamingData ReferencedTextureGuids "+
			"CachedReferencedTextures"),

		fields("", ordered(), "$Rows"),
		fields("", Rule{}, "$CurveMode $Namespace $Entries $EntryMetaData $Defaults $SparseData $RetargetSources"),
		fields("", ordered("VarGuid"), "VariablesDescriptions"),
		fields("", counter, "UniqueNameId UniqueNameIndex"),

		fields("", ordered("Action", "Key"), "Mappings"),
		fields("BlackboardData", ordered("EntryName"), "Keys"),
		fields("BTComposite*", ordered("ChildComposite", "ChildTask"), "Children"),

		fields("", keyed("Name", "CurveName"), "FloatCurves TransformCurves"),
		fields("", keyed("Guid"), "Notifies"),
		fields("", keyed("SectionName"), "CompositeSections"),
		fields("Skeleton StaticMesh SkeletalMesh", set, "Sockets AnimationNotifies"),
		fields("MovieScene", keyed("Guid"), "Possessables Spawnables"),
		fields("MovieScene", keyed("ObjectGuid"), "ObjectBindings"),
		fields("MovieScene*", set, "Tracks MasterTracks"),
		fields("*MovieScene* *Sequence* *Animation* *Track *Section", cacheKey, "Signature"),
		fields("", derivedWhole, "PrecompiledEvaluationTemplate"),
	)
}
