package versions

// Features of classes, functions, structs and enums.
const (
	ChildrenInArray           = inFramework + 29
	PropertiesAsFields        = inCore + 4
	PropertyRepCondition      = inRelease + 21
	EnumWideValues            = inCore + 2
	EnumUnderlyingType        = inFortniteMain + 255
	UserStructDefaults        = inFramework + 32
	BlueprintWithoutAuthority = inFramework + 35
)

// Features of levels, actors and components.
const (
	LevelActorsInArray         = inRelease + 3
	LevelWithoutTextureLists   = inRendering + 3
	SeparateBuildData          = inRendering + 9
	BrushBuildDataID           = inRendering + 12
	PreciseNormals             = inRendering + 26
	VirtualLightMaps           = inRendering + 27
	VirtualLightMapsV2         = inRendering + 31
	VirtualLightMapsV3         = inRendering + 45
	MeshPaintTexture           = inFortniteMain + 166
	InstancesCookedFlag        = inFortniteMain + 11
	InstancesCookedFlagEditor  = inEditor + 24
	InstancesInherited         = inFortniteMain + 115
	InstancesWithoutBiases     = inMobile + 1
	InstanceCustomData         = inRendering + 40
	ClusterScales              = inRelease + 14
	FogIsSkyAtmosphere         = inUE5Main + 46
	LandscapeWithoutMobileData = inFortniteMain + 60
	LandscapePhysicalMaterials = inFortniteMain + 37
	GrassHash                  = inFortniteMain + 116
	FoliageBaseCache           = inFoliage + 5
	FoliageSoftBases           = inFortniteMain + 17
	FoliageActors              = inFoliage + 12
)

// Features of materials, textures, sounds and fonts.
const (
	MaterialCache               = inUE5Main + 36
	MaterialInterfaceCache      = inUE5Release + 14
	MaterialForcesNanite        = inRendering + 47
	StaticParametersInTags      = inRendering + 21
	TextureEditorBulkData       = inUE5Main + 42
	SoundEditorBulkData         = inUE5Main + 66
	SoundWithoutCompressionName = inFramework + 12
	SoundHardReferences         = inFramework + 23
	FontGeometry                = inFortniteMain + 180
	FontFaces                   = inEditor + 9
	FontFaceCookedFlag          = inUE5Main + 12
)

// Features of meshes and animation.
const (
	MeshWithoutHighResSource     = inRendering + 49
	MeshSourceInSubobject        = inUE5Main + 25
	MeshSectionsInTags           = inEditor + 10
	MeshMaterialSlots            = inEditor + 8
	MeshDescriptions             = inEditor + 28
	MeshEditorBulkData           = inUE5Main + 41
	MeshDescriptionGUID          = inEditor + 29
	MeshDescriptionGUIDIsHash    = inEnterprise + 8
	MeshOverlayMaterials         = inFortniteMain + 196
	MeshUVDensities              = inRendering + 10
	AnimationWithoutSourceTracks = inUE5Main + 3
	AnimationCompressedElsewhere = inFramework + 5
	RetargetSoftMesh             = inAnimPhys + 15
	SkeletonMarkers              = inAnim + 2
	SmartNameGUIDs               = inFramework + 7
	SmartNamesWithoutGUIDs       = inAnimPhys + 10
	SmartNameWithoutID           = inAnimPhys + 5
	CurveTypesInSkeleton         = inFramework + 15
	CurveMaxLOD                  = inAnimPhys + 12
)

// Features of sequences, effects, tables and instanced structs.
const (
	NativeChannels            = inSequencer + 12
	ChannelShowCurve          = inFortniteMain + 53
	ParticleCutouts           = inRendering + 8
	NiagaraNativeVariables    = inNiagara + 64
	NiagaraGeneratedFunctions = inNiagara + 55
	NiagaraVariadicFunctions  = inNiagara + 77
	NiagaraFunctionUsage      = inNiagara + 91
	SimpleCurveTables         = inFortniteMain + 23
	InstancedStructVersioned  = inInstancedStruct + 0
	BagContainers             = inPropertyBag + 1
	BagNestedContainers       = inPropertyBag + 2
	BagMetaClass              = inPropertyBag + 3
	BagPropertyFlags          = inPropertyBag + 4
	BagKeyTypes               = inPropertyBag + 5
)
