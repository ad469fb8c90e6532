package assets_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-nuif/git-nuif/internal/assets"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/assettest"
)

const (
	manager = "[/Script/Engine.AssetManagerSettings]\n"
	items   = manager + `+PrimaryAssetTypesToScan=(PrimaryAssetType="Item",AssetBaseClass=/Script/Game.Item,Directories=((Path="/Game/Items")),Rules=(CookRule=AlwaysCook))` + "\n"
	axe     = "Content/Items/Axe.uasset class=/Script/Game.Item id=Item:Axe"
	pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393\nsize 12345\n"
)

// A game is a project's packages, DefaultGame.ini and other files.
type game struct {
	packages, settings string
	files              map[string]string
}

func (g game) write(t *testing.T, dir string) {
	t.Helper()
	if err := assettest.Write(dir, g.packages); err != nil {
		t.Fatal(err)
	}
	for _, files := range []map[string]string{{"Game.uproject": "{}", "Config/DefaultGame.ini": g.settings}, g.files} {
		for name, text := range files {
			file := filepath.Join(dir, name)
			_ = os.MkdirAll(filepath.Dir(file), 0o777)
			if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func (g game) open(t *testing.T) (*assets.Model, error) {
	t.Helper()
	dir := t.TempDir()
	g.write(t, dir)
	return assets.Open(snapshot.Folder(dir), "", "")
}

func (g game) model(t *testing.T) *assets.Model { return must(g.open(t)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want[R any](t *testing.T, rows []R, word func(R) string, want string) {
	t.Helper()
	var words []string
	for _, row := range rows {
		words = append(words, word(row))
	}
	if got := strings.Join(words, "; "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPrimaryAssets(t *testing.T) {
	blueprints := strings.Replace(items, "Directories", "bHasBlueprintClasses=True,Directories", 1)
	for name, c := range map[string]struct {
		game
		ids, notes string
	}{
		"default types": {game{packages: "Content/Maps/Arena.umap id=Map:/Game/Old\nContent/Other.umap\nContent/Label.uasset rules=ChunkId=1"},
			"Map:/Game/Maps/Arena; PrimaryAssetLabel:Label", ""},
		"defaults cleared":    {game{"Content/Maps/Arena.umap", manager + "!PrimaryAssetTypesToScan=ClearArray", nil}, "", ""},
		"a tag alone":         {game{packages: axe}, "", ""},
		"outside the folder":  {game{axe + "\nContent/ItemsOld/Bow.uasset class=/Script/Game.Item id=Item:Bow", items, nil}, "Item:Axe", ""},
		"no tag":              {game{"Content/Items/Bow.uasset class=/Script/Game.Item\nContent/Items/Icon.uasset", items, nil}, "Item:Bow", ""},
		"no tag and no guess": {game{"Content/Items/Bow.uasset class=/Script/Game.Item", items + "bShouldGuessTypeAndNameInEditor=False", nil}, "", "assets.not-registered"},
		"another type's tag":  {game{"Content/Items/Bow.uasset class=/Script/Game.Item id=Old:Bow", items, nil}, "", "assets.not-registered"},
		"type redirect": {game{"Content/Items/Bow.uasset class=/Script/Game.Item id=Old:Bow", items + `+PrimaryAssetTypeRedirects=(Old="Old",New="Item")`, nil},
			"Item:Bow", ""},
		"excluded": {game{axe + "\nContent/Items/Test/Bow.uasset class=/Script/Game.Item", items + `+DirectoriesToExclude=(Path="/Game/Items/Test")`, nil}, "Item:Axe", ""},
		"specific asset in a plugin": {game{"Plugins/Extra/Content/Bow.uasset class=/Script/Game.Item",
			strings.Replace(items, "Rules", `SpecificAssets=("/Extra/Bow.Bow"),Rules`, 1), map[string]string{"Plugins/Extra/Extra.uplugin": "{}"}}, "Item:Bow", ""},
		"subclass in C++": {game{"Content/Items/Bow.uasset class=/Script/Game.Weapon\nContent/Items/Quest.uasset class=/Script/Game.Quest id=Item:Quest", items,
			map[string]string{"Source/Game/Types.h": "UCLASS()\nclass GAME_API UWeapon : public UItem {};\nUCLASS()\nclass UQuest : public UPrimaryDataAsset {};"}}, "Item:Bow", ""},
		"Blueprint classes": {game{"Content/Base.uasset parent=/Script/Game.Item\nContent/Items/Bow.uasset parent=/Game/Base.Base_C\n" +
			"Content/Items/Door.uasset parent=/Script/Engine.Actor\n" + axe, blueprints, nil}, "Item:Bow", ""},
		"instance of a Blueprint before 5.1": {game{"Content/Base.uasset parent=/Script/Game.Item\nContent/Items/Bow.uasset class=Base_C hard=/Game/Base", items, nil}, "Item:Bow", ""},
		"Blueprints in a circle":             {game{"Content/Items/A.uasset parent=/Game/Items/B.B_C\nContent/Items/B.uasset parent=/Game/Items/A.A_C", blueprints, nil}, "", ""},
		"declared": {game{"Content/More/Bow.uasset class=/Script/Game.Item", items, map[string]string{
			"Config/DefaultEngine.ini": "[/Script/Engine.Engine]\nAssetManagerClassName=/Script/Game.Manager",
			".gitnuif.toml":            "version = 1\n[[assets.scan]]\ntype = 'Item'\ndirectories = ['/Game/More']\n[[assets.dynamic]]\nid = 'Kit:Start'",
		}}, "Item:Bow; Kit:Start", "assets.custom-manager"},
		"missing content": {game{axe, items, map[string]string{"Content/Items/Bow.uasset": pointer, "Content/Maps/Arena.umap": pointer}},
			"Item:Axe; Map:/Game/Maps/Arena", "assets.content-missing"},
		"UTF-16 with CRLF": {game{axe, must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(items, "\n", "\r\n"))), nil}, "Item:Axe", ""},
		"wrong section":    {game{axe, strings.Replace(items, "AssetManagerSettings", "AssetManager", 1), nil}, "", "assets.setting-ignored"},
	} {
		t.Run(name, func(t *testing.T) {
			report := must(c.model(t).List(nil))
			want(t, report.Rows, func(r assets.AssetRow) string { return r.ID }, c.ids)
			want(t, report.Notes, func(n assets.Note) string { return string(n.Code) }, c.notes)
		})
	}
}

func TestGameFeatureScans(t *testing.T) {
	dir := t.TempDir()
	game{"Plugins/GameFeatures/Arena/Content/Loot/Bow.uasset class=/Script/Game.Item",
		manager + "+PrimaryAssetTypesToScan=(PrimaryAssetType=GameFeatureData,AssetBaseClass=/Script/GameFeatures.GameFeatureData)",
		map[string]string{"Plugins/GameFeatures/Arena/Arena.uplugin": "{}"}}.write(t, dir)
	(assettest.Text("Arena.uasset class=/Script/GameFeatures.GameFeatureData") + `  PrimaryAssetTypesToScan = [PrimaryAssetTypeInfo{PrimaryAssetType = Item, ` +
		`AssetBaseClass = soft"/Script/Game.Item", Directories = [DirectoryPath{Path = "/Loot"}]}]`).Write(t, filepath.Join(dir, "Plugins/GameFeatures/Arena/Content/Arena.uasset"))
	want(t, must(assets.Open(snapshot.Folder(dir), "", "")).Primaries, func(p *assets.Primary) string { return p.ID.String() }, "GameFeatureData:Arena; Item:Bow")
}

func TestMalformedSettings(t *testing.T) {
	for _, line := range []string{
		`+PrimaryAssetTypesToScan=(PrimaryAssetType="Item",AssetBaseClass=/Script/Game.Item`,
		`+PrimaryAssetTypesToScan=(PrimaryAssetType="Item,AssetBaseClass=/Script/Game.Item)`,
		`+PrimaryAssetTypesToScan=(AssetBaseClass=/Script/Game.Item)`,
		`+PrimaryAssetTypesToScan=(PrimaryAssetType=Item,AssetBaseClass=Item,Directories=(Path="/Game"))`,
		`+PrimaryAssetRules=(PrimaryAssetId="Item:Axe",Rules=(ChunkId=two))`,
		`+PrimaryAssetRules=(PrimaryAssetId="Item:Axe",Rules=(CookRule=Sometimes))`,
		`+PrimaryAssetRules=(PrimaryAssetId="Axe")`,
		`+PrimaryAssetIdRedirects=(Old="Item:Axe")`,
		`bOnlyCookProductionAssets=Perhaps`,
	} {
		_, err := game{axe, items + line, nil}.open(t)
		if !diag.Is(err, assets.CodeSettingMalformed) || !strings.HasPrefix(err.Error(), "Config/DefaultGame.ini:3:") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestBundles(t *testing.T) {
	m := game{axe + ` tag.AssetBundleData=(Bundles=((BundleName="UI",BundleAssets=(/Game/Icon.Icon,/Game/Items/Bow.Bow)),(BundleName="Game",AssetPaths=("/Game/Gone.Gone_C",/Script/Game.Item))))
		Content/Items/Bow.uasset class=/Script/Game.Item bundle.UI=/Game/BowIcon bundle.Game=/Game/Mesh
		Content/Icon.uasset hard=/Game/Atlas
		Content/Atlas.uasset
		Content/BowIcon.uasset`, items + `+PrimaryAssetIdRedirects=(Old="Item:Hatchet",New="Item:Axe")`, nil}.model(t)
	s := must(m.Subject("item:hatchet", ""))
	word := func(r assets.BundleRow) string {
		return strings.TrimSpace(r.Bundle + " " + r.Package + " " + r.Via + r.Status)
	}
	direct := "Game /Game/Gone no such package; UI /Game/Icon; UI /Game/Items/Bow"
	want(t, must(m.Show(s, false)).Rows, word, direct)
	want(t, must(m.Show(s, true)).Rows, word, direct+"; UI /Game/Atlas /Game/Icon; UI /Game/BowIcon /Game/Items/Bow")
}

func TestWaysToNameAnAsset(t *testing.T) {
	m := game{axe + "\nContent/A/Twin.uasset\nContent/B/Twin.uasset", items, nil}.model(t)
	for _, text := range []string{"Item:Axe", "/Game/Items/Axe", "/Game/Items/Axe.Axe", "Item'/Game/Items/Axe.Axe'", "Game/Items/Axe", "axe",
		`Items\Axe.uasset`, "../Content/Items/Axe.uasset", "C:/Program Files/Git/Game/Items/Axe"} {
		if s, err := m.Subject(text, "Content/"); err != nil || m.Name(s) != "Item:Axe" {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, text := range []string{"Twin", "Item:Bow", "", "/"} {
		if _, err := m.Subject(text, ""); !diag.Is(err, assets.CodeUnknownAsset) {
			t.Errorf("%q: %v", text, err)
		}
	}
}
