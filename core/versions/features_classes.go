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
	ShadowsInLightMaps         = inRendering + 29
	VolumetricLightMaps        = inRendering + 20
	StreamedLightMaps          = inRendering + 34
	LowQualityLightLayers      = inMobile + 2
	NoLowQualityLightLayers    = inUE5Main + 79
	LightMapGrid               = inFortniteMain + 139
	ThreeBandLightVolumes      = inRendering + 1
	SkyInBuildData             = inRendering + 32
	CapturesInBuildData        = inReflectionCapture + 1
	CaptureBrightness          = inRendering + 22
	CaptureWithoutBrightness   = inUE5Release + 23
	CaptureTexture             = inMobile + 3
	CaptureWithoutTexture      = inUE5Release + 38
	VirtualLightMapsV3         = inRendering + 45
	MeshPaintTexture           = inFortniteMain + 166
	InstancesCookedFlag        = inFortniteMain + 11
	InstancesCookedFlagEditor  = inEditor + 24
	InstancesInherited         = inFortniteMain + 115
	InstancesWithoutBiases     = inMobile + 1
	InstanceCustomData         = inRendering + 40
	ClusterScales              = inRelease + 14
	FogIsSkyAtmosphere         = inUE5Main + 46
	CaptureAverage             = inRendering + 5
	CaptureSize                = inRendering + 2
	LandscapePhysicalMaterials = inFortniteMain + 37
	GrassHash                  = inFortniteMain + 116
	GrassByName                = inFortniteMain + 253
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
	NaniteOverrideInTags        = inFortniteRelease + 11
	InterchangeCache            = inInterchange + 1
	MediaPlayersByGUID          = inMedia + 1
	MediaSourcesByGUID          = inMedia + 2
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
	SkeletonWithoutSmartNames    = inUE5Release + 64
	DynamicMeshOptions           = inUE5Main + 56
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
	NativePoints              = inFortniteRelease + 13
	MetadataDomains           = inPCG + 24
	SimpleCurveTables         = inFortniteMain + 23
	InstancedStructVersioned  = inInstancedStruct + 0
	BagContainers             = inPropertyBag + 1
	BagNestedContainers       = inPropertyBag + 2
	BagMetaClass              = inPropertyBag + 3
	BagPropertyFlags          = inPropertyBag + 4
	BagKeyTypes               = inPropertyBag + 5
)

// Features of skeletal meshes.
const (
	SkinnedModelApart          = inSkeletalMesh + 12
	SkinnedBaseReduction       = inFortniteMain + 22
	SkinnedReductionCounts     = inUE5Main + 57
	SkinnedImportedSlotFlag    = inCore + 3
	SkinnedUserSections        = inEditor + 37
	SkinnedMeshInfo            = inUE5Main + 58
	SkinnedPointsInline        = inUE5Release + 22
	SkinnedSourceApart         = inEditor + 38
	SkinnedImportedModels      = inFortniteMain + 14
	SkinWeightProfiles         = inSkeletalMesh + 17
	UnlimitedInfluences        = inAnim + 5
	WideBoneIndices            = inAnim + 4
	WideBoneWeights            = inUE5Main + 90
	SectionsWithoutClothCopies = inSkeletalMesh + 15
	SectionsWithoutClothLOD    = inSkeletalMesh + 18
	SectionLODLimit            = inSkeletalMesh + 16
	SectionRayTracing          = inUE5Main + 54
	ClothLODBias               = inUE5Release + 15
	OverlapsInSections         = inOverlappingVertices + 1
	TangentMaskChannel         = inRecomputeTangent + 2
	MorphCookedFlag            = inFortniteMain + 211
	MorphStrippedFlag          = inUE5Special + 8
	MorphGeneratedFlag         = inFortniteMain + 6
	MorphSourceFile            = inFortniteMain + 158
)

// Features of Control Rigs.
const (
	RigVersioned             = inRigVM + 0
	RigHash                  = inRigVM + 1
	RigPredicates            = inRigVM + 2
	RigUserStructs           = inRigVM + 3
	RigUserEnums             = inRigVM + 4
	RigUserTypesInHost       = inRigVM + 5
	RigLiteralMemory         = inRigVM + 6
	RigDefaultMemory         = inRigVM + 7
	RigPublicContext         = inRigVM + 8
	RigFunctionDescription   = inRigVM + 9
	RigFunctionNodePath      = inRigVM + 10
	RigFunctionVariants      = inRigVM + 11
	RigFunctionLayout        = inRigVM + 15
	RigFunctionArchive       = inRigVM + 16
	RigContextAsset          = inRigVM + 17
	RigCompactCode           = inRigVM + 18
	RigRegistry              = inRigVM + 19
	RigSizedRegistry         = inRigVM + 20
	RigVariableGUIDs         = inRigVM + 25
	RigInputVariables        = inRigVM + 21
	RigWithoutDebugRegisters = inRigVM + 23
	RigCallables             = inRigVM + 24
	RigCanonicalHash         = inRigVM + 26
	RigMemoryInClasses       = inUE5Main + 52
	RigBranches              = inUE5Main + 94
	RigContextPath           = inUE5Main + 97
	RigFunctionGraph         = inUE5Main + 101
	RigExternalContext       = inUE5Main + 114
	RigDebugRegisters        = inUE5Release + 44
	RigDebugRegistersMain    = inFortniteMain + 113
	RigControlAnimation      = inControlRig + 17
	RigPreferredAngles       = inControlRig + 19
	RigElementMetadata       = inControlRig + 20
	RigRestrictedSpaces      = inControlRig + 22
	RigFilteredChannels      = inControlRig + 23
	RigFunctionsInClass      = inControlRig + 24
	RigPreviousNames         = inControlRig + 25
	RigRotationOrder         = inControlRig + 26
	RigRotationOrderFlag     = inControlRig + 27
	RigMetadataInHierarchy   = inControlRig + 28
	RigKeysFirst             = inControlRig + 32
	RigCompressedHierarchy   = inControlRig + 33
	RigHierarchySettings     = inControlRig + 35
	RigChannelLimits         = inControlRig + 13
	RigWithoutParentPose     = inControlRig + 14
	RigCurveFlag             = inControlRig + 16
)
