package assets

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/unreal/ini"
)

const (
	managerSection   = "/Script/Engine.AssetManagerSettings"
	packagingSection = "/Script/UnrealEd.ProjectPackagingSettings"
	engineSection    = "/Script/Engine.Engine"
	redirectsSection = "CoreRedirects"

	mapType     = "Map"
	labelType   = "PrimaryAssetLabel"
	featureType = "GameFeatureData"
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

	ids, types, paths, classes redirects

	customManager            mention
	cookAll, generatesChunks bool
	mapsToCook               []mention
	alwaysCook               []mention
	neverCook                []mention
	// gameMentions are loaded by the game, editorMentions only by the editor.
	gameMentions, editorMentions []mention

	notes []Note
}

// readSettings returns a fault for each malformed line. Rules that are half read would give wrong answers.
func readSettings(game, engine *ini.Config) (*settings, []*ini.Error) {
	s := &settings{guessNames: true}
	r := &reader{}
	for _, faults := range [][]*ini.Error{game.Faults(managerSection), game.Faults(packagingSection), engine.Faults(engineSection)} {
		for _, fault := range faults {
			if !slices.Contains(r.faults, fault) {
				r.faults = append(r.faults, fault)
			}
		}
	}
	s.readManager(r, game)
	s.readPackaging(r, game)
	s.readEngine(r, engine)
	s.notes = r.notes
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
	list("PrimaryAssetTypesToScan", func(v ini.Value) { s.scans = append(s.scans, r.scan(v)) })
	list("DirectoriesToExclude", func(v ini.Value) { s.excluded = append(s.excluded, r.path(v, "Path")) })
	list("PrimaryAssetRules", func(v ini.Value) { s.overrides = append(s.overrides, r.override(v)) })
	list("PrimaryAssetIdRedirects", func(v ini.Value) { r.redirect(v, &s.ids, func(text string) string { return r.id(text).String() }) })
	list("PrimaryAssetTypeRedirects", func(v ini.Value) { r.redirect(v, &s.types, strings.TrimSpace) })
	list("AssetPathRedirects", func(v ini.Value) { r.redirect(v, &s.paths, packageOf) })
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
		case strings.EqualFold(e.Key, "PrimaryAssetTypesToScan"), strings.EqualFold(e.Key, "PrimaryAssetRules"):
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
	s.alwaysCook = paths("DirectoriesToAlwaysCook", "Path")
	s.neverCook = paths("DirectoriesToNeverCook", "Path")
	r.each(game.Values(packagingSection, "bCookAll"), func(v ini.Value) { s.cookAll = r.boolean(v) })
	r.each(game.Values(packagingSection, "bGenerateChunks"), func(v ini.Value) { s.generatesChunks = r.boolean(v) })
}

func (s *settings) readEngine(r *reader, engine *ini.Config) {
	if e, ok := engine.Last(engineSection, "AssetManagerClassName"); ok {
		if class := strings.Trim(e.Text, `"`); !isNone(class) && class != "/Script/Engine.AssetManager" {
			s.customManager = mention{class, e.Key, e.Pos}
		}
	}
	renames := func(key string, into *redirects, name func(string) string) {
		for _, e := range engine.Values(redirectsSection, key) {
			v, err := e.Parse()
			if r.entry = e; err != nil {
				r.warn("the redirect cannot be read, so it is not applied")
			}
			from, _ := v.Field("OldName")
			to, _ := v.Field("NewName")
			if old, now := name(from.Text), name(to.Text); old != "" && now != "" && !strings.EqualFold(old, now) {
				into.add(old, now, e.Pos)
			}
		}
	}
	renames("ClassRedirects", &s.classes, classKey)
	renames("PackageRedirects", &s.paths, packageOf)
}

// readMentions notes the content that settings name, such as the default map and game mode.
func (s *settings) readMentions(c *ini.Config, editorOnly bool) {
	for _, e := range c.Entries() {
		if slices.Contains([]string{managerSection, packagingSection, redirectsSection}, e.Section) ||
			strings.Contains(e.Key, "Redirects") || !strings.Contains(e.Text, "/") {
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
			if path := packageOf(v.Text); strings.HasPrefix(path, "/") && !isScript(path) {
				*into = append(*into, mention{path, e.Key, e.Pos})
			}
			for _, item := range v.Items {
				visit(item)
			}
		}
		visit(v)
	}
}
