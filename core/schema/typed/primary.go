package typed

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// The Asset Manager's fields. Its settings in .ini files have the same names as its structs in packages.
const (
	// FieldScans lists the types to scan for, in the settings and in a game feature.
	FieldScans = "PrimaryAssetTypesToScan"
	// The fields of a type to scan for.
	FieldScanType        = "PrimaryAssetType"
	FieldScanBase        = "AssetBaseClass"
	FieldScanBlueprints  = "bHasBlueprintClasses"
	FieldScanEditorOnly  = "bIsEditorOnly"
	FieldScanDirectories = "Directories"
	FieldScanAssets      = "SpecificAssets"
	// FieldDirectoryPath is the one field of a folder.
	FieldDirectoryPath = "Path"

	// FieldRules belongs to a type, an override and a label.
	FieldRules         = "Rules"
	FieldRulePriority  = "Priority"
	FieldRuleChunk     = "ChunkId"
	FieldRuleRecursive = "bApplyRecursively"
	FieldRuleCook      = "CookRule"

	// The fields of a label.
	FieldLabelAssets     = "ExplicitAssets"
	FieldLabelBlueprints = "ExplicitBlueprints"
	FieldLabelsDirectory = "bLabelAssetsInMyDirectory"
	FieldLabelAtRuntime  = "bIsRuntimeLabel"

	// The fields of the tag TagBundles. Before 5.1 a bundle has FieldBundleAssets, and then FieldBundlePaths.
	FieldBundles       = "Bundles"
	FieldBundleName    = "BundleName"
	FieldBundleAssets  = "BundleAssets"
	FieldBundlePaths   = "AssetPaths"
	FieldBundlePackage = "PackageName"
)

// The tags of an asset in a package's header.
const (
	TagParent       = "ParentClass"
	TagNativeParent = "NativeParentClass"
	TagPrimaryType  = "PrimaryAssetType"
	TagPrimaryName  = "PrimaryAssetName"
	TagBundles      = "AssetBundleData"
)

// The classes of the Asset Manager's own types, which have the same names.
const (
	ClassLabel       = "PrimaryAssetLabel"
	ClassGameFeature = "GameFeatureData"
)

// EngineParent returns the parent of one of the engine's classes that projects derive primary assets from,
// or "" for another. The class may be in any letter case.
func EngineParent(class string) core.Name {
	for _, line := range [...][]core.Name{
		{ClassLabel, "PrimaryDataAsset", "DataAsset", "Object"},
		{ClassGameFeature, "PrimaryDataAsset"},
		{"Character", "Pawn", "Actor", "Object"},
		{"PlayerController", "Controller", "Actor"},
		{"AIController", "Controller"},
		{"GameMode", "GameModeBase", "Actor"},
		{"World", "Object"},
		{ClassRedirector, "Object"},
	} {
		for i, parent := range line[1:] {
			if strings.EqualFold(string(line[i]), class) {
				return parent
			}
		}
	}
	return ""
}

// IsGeneratedClass reports whether a class is that of a compiled Blueprint.
func IsGeneratedClass(class string) bool { return strings.HasSuffix(class, "GeneratedClass") }

// LoadsLevels reports whether an object of a class brings another level into its own.
func LoadsLevels(class string) bool {
	return strings.HasPrefix(class, "LevelStreaming") || strings.HasPrefix(class, "LevelInstance")
}
