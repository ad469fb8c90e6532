package assets

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/unreal/ini"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

const (
	managerSection   = "/Script/Engine.AssetManagerSettings"
	packagingSection = "/Script/UnrealEd.ProjectPackagingSettings"
	engineSection    = "/Script/Engine.Engine"
	chunksSection    = "/Script/UnrealEd.ChunkDependencyInfo"
	redirectsSection = "CoreRedirects"

	mapType     = "Map"
	labelType   = typed.ClassLabel
	featureType = typed.ClassGameFeature
)

// engineDefaults are the two types that every project has until it removes them.
const engineDefaults = "[" + managerSection + `]
+PrimaryAssetTypesToScan=(PrimaryAssetType=Map,AssetBaseClass=/Script/Engine.World,bIsEditorOnly=True,Directories=((Path=/Game/Maps)))
+PrimaryAssetTypesToScan=(PrimaryAssetType=PrimaryAssetLabel,AssetBaseClass=/Script/Engine.PrimaryAssetLabel,bIsEditorOnly=True,Directories=((Path=/Game)))
`

var builtIn = ini.Pos{File: "engine default"}

// A Scan says where to find the primary assets of one type.
type Scan struct {
	Type        string
	BaseClass   string
	Blueprints  bool
	EditorOnly  bool
	Directories []string
	Assets      []string
	Rules       Rules
	Source      ini.Pos
}

type override struct {
	id     ID
	rules  Rules
	source ini.Pos
}

// A mention is a package or folder that a file other than a package names.
type mention struct {
	path    string
	setting string
	source  ini.Pos
}

// settings are what a project's configuration files say about its content.
type settings struct {
	scans          []Scan
	excluded       []string
	overrides      []override
	onlyProduction bool
	// managerNames and guessNames each let an asset register without an id saved in it.
	managerNames, guessNames bool

	ids, types, paths redirect.Map

	customManager                          mention
	cookAll, cookMapsOnly, generatesChunks bool
	// chunkParents has each chunk's parent, where one is declared.
	chunkParents map[int]int
	mapsToCook   []mention
	alwaysCook   []mention
	neverCook    []mention
	// gameMentions are loaded by the game, editorMentions only by the editor.
	gameMentions, editorMentions []mention
	// otherFolders are those that a platform's or a plugin's settings cook or scan.
	otherFolders []mention

	notes []Note
}

// readSettings returns a fault for each malformed line. Rules that are half read would give wrong answers.
func readSettings(game, engine, editor *ini.Config) (*settings, []*ini.Error) {
	s := &settings{guessNames: true}
	r := &reader{}
	for _, faults := range [][]*ini.Error{game.Faults(managerSection), game.Faults(packagingSection), engine.Faults(engineSection), engine.Faults(chunksSection)} {
		for _, fault := range faults {
			if !slices.Contains(r.faults, fault) {
				r.faults = append(r.faults, fault)
			}
		}
	}
	s.readManager(r, game)
	s.readPackaging(r, game)
	s.readEngine(r, engine)
	s.readEditor(editor)
	s.notes = slices.Concat(r.notes, unseenSettings(game, engine))
	return s, r.faults
}

func (s *settings) readManager(r *reader, game *ini.Config) {
	each := func(key string, read func(ini.Value)) { r.each(game.Values(managerSection, key), read) }
	known := map[string]bool{"customprimaryassetrules": true, "metadatatagsforassetregistry": true}
	list := func(key string, read func(ini.Value)) {
		known[strings.ToLower(key)] = true
		each(key, func(v ini.Value) {
			if !v.IsGroup && v.Text == "" || v.IsGroup && len(v.Items) == 0 {
				return
			}
			if r.entry.Assigned {
				r.warn("with no + in front, this line replaces all earlier values")
			}
			read(v)
		})
	}
	list(typed.FieldScans, func(v ini.Value) { s.scans = append(s.scans, r.scan(v)) })
	list("DirectoriesToExclude", func(v ini.Value) { s.excluded = append(s.excluded, r.path(v, typed.FieldDirectoryPath)) })
	list("PrimaryAssetRules", func(v ini.Value) { s.overrides = append(s.overrides, r.override(v)) })
	list("PrimaryAssetIdRedirects", func(v ini.Value) { r.redirect(v, &s.ids, func(text string) string { return r.id(text).String() }) })
	list("PrimaryAssetTypeRedirects", func(v ini.Value) { r.redirect(v, &s.types, strings.TrimSpace) })
	list("AssetPathRedirects", func(v ini.Value) { r.redirect(v, &s.paths, redirect.PackageOf) })
	each("CustomPrimaryAssetRules", func(ini.Value) { r.warn("only the project's code gives this a meaning, so it is not applied") })
	each("bOnlyCookProductionAssets", func(v ini.Value) { s.onlyProduction = r.boolean(v) })
	each("bShouldManagerDetermineTypeAndName", func(v ini.Value) { s.managerNames = r.boolean(v) })
	each("bShouldGuessTypeAndNameInEditor", func(v ini.Value) { s.guessNames = r.boolean(v) })

	for _, e := range game.Entries() {
		r.entry = e
		switch isKnown := known[strings.ToLower(e.Key)]; {
		case strings.EqualFold(e.Section, managerSection):
			if !isKnown && strings.HasPrefix(e.Text, "(") && e.Text != "()" {
				r.warn("the Asset Manager has no such setting")
			}
		case strings.EqualFold(e.Key, typed.FieldScans), strings.EqualFold(e.Key, "PrimaryAssetRules"):
			r.warn("this has no effect outside [%s]", managerSection)
		}
	}
}

func (s *settings) readPackaging(r *reader, game *ini.Config) {
	paths := func(key, field string) (found []mention) {
		r.each(game.Values(packagingSection, key), func(v ini.Value) {
			if path := r.path(v, field); path != "" {
				found = append(found, mention{path, key, r.entry.Pos})
			}
		})
		return found
	}
	s.mapsToCook = paths("MapsToCook", "FilePath")
	s.alwaysCook = paths("DirectoriesToAlwaysCook", typed.FieldDirectoryPath)
	s.neverCook = paths("DirectoriesToNeverCook", typed.FieldDirectoryPath)
	r.each(game.Values(packagingSection, "bCookAll"), func(v ini.Value) { s.cookAll = r.boolean(v) })
	r.each(game.Values(packagingSection, "bCookMapsOnly"), func(v ini.Value) { s.cookMapsOnly = r.boolean(v) })
	r.each(game.Values(packagingSection, "bGenerateChunks"), func(v ini.Value) { s.generatesChunks = r.boolean(v) })
}

// readEditor takes the cooker's older lists, which DefaultEditor.ini has.
func (s *settings) readEditor(editor *ini.Config) {
	paths := func(section, key string) (found []mention) {
		for _, e := range editor.Values(section, key) {
			if path := contentPath(e.Text); path != "" {
				found = append(found, mention{path, "[" + section + "]", e.Pos})
			}
		}
		return found
	}
	if len(s.mapsToCook) == 0 {
		s.mapsToCook = paths("AllMaps", "Map")
	}
	s.mapsToCook = append(s.mapsToCook, paths("AlwaysCookMaps", "Map")...)
	s.alwaysCook = append(s.alwaysCook, paths("UI", "ContentDirectories")...)
}

func (s *settings) readEngine(r *reader, engine *ini.Config) {
	if e, ok := engine.Last(engineSection, "AssetManagerClassName"); ok {
		if class := strings.Trim(e.Text, `"`); !isNone(class) && class != "/Script/Engine.AssetManager" {
			s.customManager = mention{class, e.Key, e.Pos}
		}
	}
	s.chunkParents = map[int]int{}
	r.each(engine.Values(chunksSection, "DependencyArray"), func(v ini.Value) {
		var chunk, parent int
		r.fields(v, map[string]func(ini.Value){
			"ChunkID":       func(v ini.Value) { chunk = r.integer(v) },
			"ParentChunkID": func(v ini.Value) { parent = r.integer(v) },
		})
		s.chunkParents[chunk] = parent
	})
}

// readMentions notes the content that settings name, such as the default map and game mode.
// isOwn says that the Asset Manager's and the packaging settings in c have been followed.
func (s *settings) readMentions(c *ini.Config, isOwn, editorOnly bool) {
	for _, e := range c.Entries() {
		if isOwn && containsFold([]string{managerSection, packagingSection}, e.Section) || strings.EqualFold(e.Key, "DirectoriesToNeverCook") ||
			strings.EqualFold(e.Section, redirectsSection) || strings.Contains(e.Key, "Redirects") || !strings.Contains(e.Text, "/") {
			continue
		}
		into := &s.gameMentions
		if editorOnly || strings.Contains(e.Key, "Editor") || strings.Contains(e.Section, "Editor") || strings.Contains(e.Section, "UnrealEd") {
			into = &s.editorMentions
		}
		// Any setting may be here, so one that does not parse is no fault of ours to report.
		v, _ := e.Parse()
		var visit func(ini.Value)
		visit = func(v ini.Value) {
			if path := redirect.PackageOf(v.Text); strings.HasPrefix(path, "/") && !isScript(path) {
				*into = append(*into, mention{path, e.Key, e.Pos})
				if bearsOnCook(e) {
					s.otherFolders = append(s.otherFolders, mention{path, e.Key, e.Pos})
				}
			}
			for _, item := range v.Items {
				visit(item)
			}
		}
		visit(v)
	}
}
