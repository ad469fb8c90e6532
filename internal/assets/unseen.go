package assets

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Each setting of packaging and of the Asset Manager is followed, or has no bearing on which packages go to which
// chunk, or gets a note. One that none of these lists has may be a later engine's, and gets a note too.

const followedSettings = `PrimaryAssetTypesToScan DirectoriesToExclude PrimaryAssetRules PrimaryAssetIdRedirects PrimaryAssetTypeRedirects AssetPathRedirects
	CustomPrimaryAssetRules bOnlyCookProductionAssets bShouldManagerDetermineTypeAndName bShouldGuessTypeAndNameInEditor
	MapsToCook DirectoriesToAlwaysCook DirectoriesToNeverCook bCookAll bCookMapsOnly bGenerateChunks`

// These say how a build is compiled, stored and staged, or are about files that are not the project's packages.
const harmlessSettings = `bShouldAcquireMissingChunksOnLoad bShouldWarnAboutInvalidAssets MetaDataTagsForAssetRegistry
	Build BuildConfiguration BuildTarget LaunchOnTarget StagingDirectory FullRebuild ForDistribution IncludeDebugFiles PerPlatformBuildConfig
	PerPlatformTargetFlavorName PerPlatformBuildTarget ProjectCustomBuilds EngineCustomBuilds
	BlueprintNativizationMethod NativizeBlueprintAssets bIncludeNativizedAssetsInProjectGeneration bExcludeMonolithicEngineHeadersInNativizedCode
	bNativizeBlueprintAssets bNativizeOnlySelectedBlueprints
	UsePakFile bUseIoStore bUseZenStore bMakeBinaryConfig bBuildHttpChunkInstallData HttpChunkInstallDataDirectory HttpChunkInstallDataVersion
	WriteBackMetadataToAssetRegistry bWritePluginSizeSummaryJsons bCompressed bForceUseProjectCompressionFormatIgnoreHardwareOverride
	bEncryptIniFiles bEncryptPakIndex IncludePrerequisites IncludeAppLocalPrerequisites ApplocalPrerequisitesDirectory IncludeCrashReporter
	bShareMaterialShaderCode bDeterministicShaderCodeOrder bSharedMaterialNativeLibraries bRetainStagedDirectory CustomStageCopyHandler
	InternationalizationPreset CulturesToStage DefaultCulture LocalizationTargetsToChunk LocalizationTargetCatchAllChunkId
	bSkipEditorContent bSkipMovies UFSMovies NonUFSMovies CompressedChunkWildcard bTreatWarningsAsErrorsOnCook bIncludeGenerateDistillFileSets
	IniKeyBlacklist IniKeyDenylist IniSectionBlacklist IniSectionDenylist EarlyDownloaderPakFileFiles GenerateEarlyDownloaderPakFile
	DirectoriesToAlwaysStageAsUFS DirectoriesToAlwaysStageAsNonUFS DirectoriesToAlwaysStageAsUFSServer DirectoriesToAlwaysStageAsNonUFSServer`

// effectOf says what a setting that is not followed does once it is switched on.
func effectOf(key string) string {
	switch strings.ToLower(key) {
	case "bgeneratenochunks":
		return "a build has no chunks, whatever a platform asks for"
	case "bchunkhardreferencesonly":
		return "a chunk takes along only hard references"
	case "bforceonechunkperfile":
		return "a package of several chunks goes to only one"
	case "maxchunksize":
		return "a larger chunk is split"
	case "testdirectoriestonotsearch":
		return "those folders are left out of searches for what to cook"
	}
	return "it may change what is cooked"
}

func bearsOnCook(e ini.Entry) bool {
	lower := strings.ToLower(e.Key)
	return (strings.EqualFold(e.Section, managerSection) || strings.EqualFold(e.Section, packagingSection)) &&
		!containsFold(strings.Fields(harmlessSettings), e.Key) && !strings.HasPrefix(lower, "packagecompression") && !strings.HasPrefix(lower, "pakfile")
}

func isOff(e ini.Entry) bool { return containsFold([]string{"", "false", "0", "()", `""`}, e.Text) }

// unseenSettings names the project's own settings that may change the cook, and are not followed.
func unseenSettings(game, engine *ini.Config) (notes []Note) {
	seen := map[string]bool{}
	for _, e := range slices.Concat(game.Entries(), engine.Entries()) {
		// The Asset Manager's unknown lists have a warning of their own.
		warned := strings.EqualFold(e.Section, managerSection) && strings.HasPrefix(e.Text, "(")
		unseen := bearsOnCook(e) && !containsFold(strings.Fields(followedSettings), e.Key) && !warned ||
			containsFold([]string{"CookSettings", "/Script/UnrealEd.CookerSettings"}, e.Section) && filtersCook(e.Key)
		if unseen && !isOff(e) && !seen[e.Key] {
			seen[e.Key], notes = true, append(notes, noteAt(CodeNotSeen, e.Pos, "%s is not followed here: %s", e.Key, effectOf(e.Key)))
		}
	}
	return notes
}

// filtersCook reports whether one of the cooker's own settings keeps packages out, as ClassesExcludedOnDedicatedServer does.
func filtersCook(key string) bool {
	return strings.Contains(key, "Excluded") || strings.Contains(key, "NeverCook") || strings.Contains(key, "Denylist")
}

// noteOtherLayer names a platform's or a plugin's file that changes the cook. The prediction is for the project's own settings.
func (m *Model) noteOtherLayer(file project.ConfigFile, c *ini.Config) {
	for _, e := range c.Entries() {
		if file.Branch == "pakfilerules" {
			m.Notes = append(m.Notes, noteAt(CodeNotSeen, ini.Pos{File: file.Path}, "its rules are not followed here: they move files between chunks, or leave them out, after the cook"))
			return
		}
		if file.Branch != "" && (bearsOnCook(e) || containsFold([]string{chunksSection, "AlwaysCookMaps"}, e.Section) || strings.EqualFold(e.Key, "AssetManagerClassName")) {
			m.Notes = append(m.Notes, noteAt(CodeNotSeen, e.Pos, "%s is not followed here: only the project's Default files are, and not those of %s", e.Key, cmp.Or(file.Platform, file.Plugin, "other layers")))
			return
		}
	}
}

// noteUnseenContent names the rules that bear on content which the project has.
func (m *Model) noteUnseenContent() {
	for _, mount := range m.Project.Mounts {
		if n := len(m.below(mount.Name + "/L10N")); n > 0 {
			m.Notes = append(m.Notes, Note{Code: CodeNotSeen, Message: fmt.Sprintf("CulturesToStage is not followed here: %s/L10N has %s, cooked with their originals for the cultures that a build stages",
				mount.Name, plaintext.Count(n, "translated package"))})
		}
	}
	noted := map[ini.Pos]bool{}
	for _, p := range m.Primaries {
		if p.OfEditorType && p.Rules.Cook.includes(false) && !noted[p.RuleSource] {
			noted[p.RuleSource] = true
			note := noteAt(CodeSettingIgnored, p.RuleSource, "%s has the rule %s, which cooks nothing, because its type is editor-only", p.ID, p.Rules.Cook)
			note.Remedy = "turn off Is Editor Only for " + p.ID.Type + " in the Asset Manager's settings"
			m.Notes = append(m.Notes, note)
		}
	}
}
