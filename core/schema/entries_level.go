package schema

import "slices"

// levelEntries are about levels, actors and components.
func levelEntries() []Entry {
	geometry, navigation := derived.madeBy("geometry"), derived.madeBy("navigation")
	return slices.Concat(
		[]Entry{
			// The level's own model is built from its brushes, whose models are authored.
			{Owner: "Model", Outer: "Level", Inside: true, Rule: geometry},
			{Owner: "Polys", Outer: "Level", Rule: geometry},
			{Owner: "ModelComponent", Outer: "Level", Inside: true, Rule: geometry},
			{Owner: "BodySetup", Outer: "BrushComponent", Rule: derived},
			// A child actor is spawned again from its component's template. Its name proves nothing:
			// people copy such actors out, and then they are ordinary ones.
			{Outer: "Level", Has: "ParentComponent", Inside: true, Rule: derived},
			{Outer: "Level", Has: "ParentComponentActor", Inside: true, Rule: derived},
			// The level Blueprint's actor is made again by each compile.
			{Outer: "Level", OwnClass: true, Inside: true, Rule: derived},
			{Owner: "MaterialInstanceDynamic", Inside: true, Rule: derived},
			{Owner: "ContentBundleDuplicateForPIEHelper", Inside: true, Rule: derived},
			{Outer: "RecastNavMesh", Inside: true, Rule: derived},
			{Owner: "RecastNavMeshDataChunk", Inside: true, Rule: navigation},
		},
		// The editor spawns and builds a navigation mesh, but its settings are a person's.
		fields("RecastNavMesh", derived, "ActorGuid"),
		fields("RecastNavMesh", derivedTogether.madeBy("navigation"), "$NavMeshVersion $Tiles $Tail"),
		fields("RecastNavMesh", derivedWhole, "NavDataConfig SupportedAreas PolyRefTileBits PolyRefNavPolyBits PolyRefSaltBits DataVersion"),
		// A brush's model is built from its polygons.
		fields("Model", whole, "$Polys"),
		fields("Model", derivedTogether, "$Bounds $Vectors $Points $Nodes $Surfaces $Verts $SharedSides $LeafHulls $Leaves $RootOutside "+
			"$Linked $UniqueVertices $Vertices"),
		fields("InstancedFoliageActor", derivedTogether.built(), "$Bases $BasesByLevel"),
		fields("+Actor", identity, "ActorGuid"),
		fields("Level", set, "$Actors"),
		fields("+Actor", set, "InstanceComponents BlueprintCreatedComponents GroupActors"),
		fields("World", set, "StreamingLevels $StreamingLevels"),
		fields("Level", Rule{Build: "geometry"}, "$Model Model"),
		fields("Level", derivedSet.madeBy("geometry"), "$ModelComponents ModelComponents"),
		fields("Level", derivedSet.madeBy("navigation"), "NavDataChunks"),
		fields("Level", Rule{}, "$LevelScriptBlueprint $ActorFolders"),
		// Each run of the construction script finds again what it modified.
		laidOut(derivedSet.built(), "$ModifiedProperties"),
		fields("+ActorComponent", derivedSet.built(), "UCSModifiedProperties"),
		// The engine sets these as it makes a component from its Blueprint, and binds that Blueprint's events.
		fields("+ActorComponent", derived.built(), "UCSSerializationIndex bNetAddressable StaticMeshImportVersion"),
		fields("+SceneComponent", derivedWhole.built(), "MaterialStreamingRelativeBoxes"),
		untagged(fields("Delegate", derived.built(), "Object Function")),
		// The construction script fills a Blueprint's timeline from its template.
		[]Entry{{Owner: "TimelineComponent", Has: "CreationMethod", Field: "TheTimeline", Rule: derivedWhole.built()}},
		// It is the cosine of WalkableFloorAngle, and cannot be edited.
		fields("CharacterMovementComponent", derived.built(), "WalkableFloorZ"),
		// They tell what a person had hidden in the viewport.
		fields("+Actor", cosmetic, "bHiddenEdTemporary"),
		fields("LevelStreaming*", cosmetic, "bShouldBeVisibleInEditor"),
		fields("+SceneComponent", derivedWhole, "bVisualizeComponent VisibilityId CachedMaxDrawDistance CachedBounds ComponentVelocity "+
			"PreviewShadowMapChannel"),
		fields("LandscapeComponent LandscapeHeightfieldCollisionComponent LandscapeMeshCollisionComponent", derivedWhole, "CachedLocalBox"),
		fields("PaperFlipbookComponent", derivedWhole, "CachedFrameIndex AccumulatedTime"),
		fields("+ActorComponent NiagaraMeshRendererProperties *ComponentDescriptor", Rule{Combine: Positional}, "OverrideMaterials"),
		fields("+InstancedStaticMeshComponent", derivedTogether, "NumBuiltInstances InstanceCountToRender BuiltInstanceBounds CacheMeshExtendedBounds"),
		fields("World", derivedWhole, "EditorViews"),
		fields("StaticMesh SkeletalMesh", derivedWhole, "EditorCameraPosition"),
		fields("Level", derivedWhole, "LevelScriptActor"),
		fields("Level +ActorComponent", derivedWhole.built(), "StreamingTextureGuids StreamingTextureData StreamingTextures "+
			"PackedTextureStreamingQualityLevelFeatureLevel"),
		fields("ChildActorComponent", derived, "ChildActor ChildActorName"),
		fields("+EdGraph", counter, "ModCounter"),
		fields("+ActorComponent ComponentLOD ModelElement", cacheKey, "LightGuid OriginalLightGuid MapBuildDataId HeightfieldGuid bStaticLightingBuiltGUID"),
		// It finds the level's built lighting, which outlives edits to the level.
		fields("Level", derivedWhole.built(), "LevelBuildDataId"),
	)
}
