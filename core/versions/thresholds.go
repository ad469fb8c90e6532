package versions

// Legacy file versions, which count downwards.
const (
	LegacyEnumCustomVersions  = -2
	LegacyWithoutUE3Version   = -4
	LegacyPlainCustomVersions = -6
	LegacyNoTextureAllocation = -7
	LegacyUE5Version          = -8
	LegacyNewest              = -9
)

// UE4 file versions at which the format changed.
const (
	UE4Oldest                  = 214
	UE4WorldLevelInfo          = 224
	UE4ChunkID                 = 278
	UE4ArrayInnerType          = 282
	UE4ChunkIDArray            = 326
	UE4EngineVersionObject     = 336
	UE4PinTypeMember           = 355
	UE4LoadForEditorGame       = 365
	UE4TextHistory             = 368
	UE4SoftPackageReferences   = 384
	UE4StructGUIDInTag         = 441
	UE4CompatibleEngineVersion = 444
	UE4PinTypeConst            = 456
	UE4GatherableText          = 459
	UE4ImportDataJSON          = 464
	UE4ExportIsAsset           = 485
	UE4InnerArrayTag           = 500
	UE4PropertyGUIDInTag       = 503
	UE4NameHashes              = 504
	UE4PreloadDependencies     = 507
	UE4ExportTemplate          = 508
	UE4SetAndMapTags           = 509
	UE4SearchableNames         = 510
	UE4WideExportSizes         = 511
	UE4SoftObjectPath          = 514
	UE4LocalizationID          = 516
	UE4PackageOwner            = 518
	UE4ImportPackageName       = 520
	UE4DependencyFlags         = 521
	UE4Newest                  = 522
)

// UE5 file versions at which the format changed.
const (
	UE5NamesInExports        = 1001
	UE5PayloadTrailer        = 1002
	UE5OptionalResources     = 1003
	UE5LargeWorld            = 1004
	UE5NoExportPackageGUID   = 1005
	UE5ExportIsInherited     = 1006
	UE5TopLevelAssetPath     = 1007
	UE5SoftPathTable         = 1008
	UE5DataResources         = 1009
	UE5ScriptOffsets         = 1010
	UE5TagExtensions         = 1011
	UE5CompleteTypeNames     = 1012
	UE5BuildDependencies     = 1013
	UE5MetaDataSection       = 1014
	UE5VerseCells            = 1015
	UE5SavedHash             = 1016
	UE5ImportTypeHierarchies = 1018
	UE5Newest                = 1018
)

// UE4 file versions at which a class or a struct changed.
const (
	UE4InterfacesAfterLinking   = 361
	UE4ShadowDepthMaps          = 378
	UE4SmartNames               = 388
	UE4EnumClass                = 390
	UE4SoundCompressionName     = 392
	UE4LandscapeGrass           = 435
	UE4EditorViewsInTags        = 448
	UE4EventGraphCalls          = 451
	UE4ScriptLetProperty        = 453
	UE4HemisphereGather         = 461
	UE4EnumValues               = 463
	UE4PenumbraSize             = 468
	UE4PlainBrushArrays         = 473
	UE4OcclusionMask            = 477
	UE4TextureInstanceDistances = 498
	UE4ScriptTextKinds          = 499
	UE4TextureInstanceBoxes     = 502
)
