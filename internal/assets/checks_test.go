package assets_test

import (
	"fmt"
	"testing"

	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/content"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func TestChecks(t *testing.T) {
	budget := func(text string) map[string]string {
		return map[string]string{".gitnuif.toml": "version = 1\n[[assets.budget]]\n" + text}
	}
	const settings, debug = "Config/DefaultGame.ini:3", "\nContent/Items/Debug.uasset class=/Script/Game.Item"
	development := items + rule("Item:Debug", "CookRule=ProductionNeverCook")
	for name, c := range map[string]struct {
		game
		findings string
	}{
		"clean":     {game{sharing, items + rule("Item:Axe", "ChunkId=1"), budget("chunk = 1\nmegabytes = 1")}, ""},
		"malformed": {game{axe, items + "+PrimaryAssetRules=(", nil}, "error assets.setting-malformed " + settings},
		"duplicate": {game{axe + "\nContent/Items/Old/Axe.uasset class=/Script/Game.Item", items, nil},
			"error assets.duplicate-id Content/Items/Axe.uasset:0; error assets.duplicate-id Content/Items/Old/Axe.uasset:0"},
		"rule":   {game{axe, items + rule("Item:Bow", "ChunkId=1"), nil}, "error assets.missing-asset " + settings},
		"bundle": {game{axe + " bundle.UI=/Game/Gone,/Engine/Icon", items, nil}, "error assets.missing-asset Content/Items/Axe.uasset:0"},
		"rule on missing content": {game{axe, items + rule("Item:Bow", "ChunkId=1"), map[string]string{"Content/Items/Bow.uasset": pointer}},
			"notice assets.content-missing :0"},
		"cycle": {game{axe, items + "+PrimaryAssetIdRedirects=(Old=Item:A,New=Item:B)\n+PrimaryAssetIdRedirects=(Old=Item:B,New=Item:A)", nil},
			"error assets.redirect-cycle " + settings},
		"cycle of redirectors": {game{"Content/A.uasset class=ObjectRedirector hard=/Game/B\nContent/B.uasset class=ObjectRedirector hard=/Game/A", "", nil},
			"error assets.redirect-cycle Content/A.uasset:0"},
		"development": {game{axe + " hard=/Game/Items/Debug" + debug, development, nil}, ""},
		"production": {game{axe + " hard=/Game/Items/Debug" + debug, development + "bOnlyCookProductionAssets=True", nil},
			"error assets.development-asset Content/Items/Axe.uasset:0"},
		"never cooked": {game{axe + " hard=/Game/Items/Debug" + debug, items + rule("Item:Debug", "CookRule=NeverCook"), nil},
			"error assets.never-cooked Content/Items/Axe.uasset:0"},
		"never cooked, softly": {game{axe + " soft=/Game/Test/A editor=/Game/Test/B\nContent/Test/A.uasset\nContent/Test/B.uasset",
			items + "[/Script/UnrealEd.ProjectPackagingSettings]\n+DirectoriesToNeverCook=(Path=\"Test\")", nil}, "warning assets.never-cooked Content/Items/Axe.uasset:0"},
		"chunk budget":     {game{axe + " pad=20000", items, budget("chunk = 0\nmegabytes = 0.01")}, "error assets.over-budget .gitnuif.toml:0"},
		"type budget":      {game{axe + " soft=/Game/A\nContent/A.uasset pad=20000", items, budget("type = 'Item'\nmegabytes = 0.01")}, "error assets.over-budget .gitnuif.toml:0"},
		"hard budget":      {game{axe + " soft=/Game/A\nContent/A.uasset pad=20000", items, budget("asset = 'Item:Axe'\nhard = true\nmegabytes = 0.01")}, ""},
		"budget of nobody": {game{axe, items, budget("asset = 'Item:Bow'\nmegabytes = 1")}, "error assets.missing-asset .gitnuif.toml:0"},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t)
			c.write(t, repo.Root)
			result := must(check.Run(t.Context(), must(check.WorkTree(repo.Repo, snapshot.Offline)), content.Assets(), check.Options{}))
			var found []check.Finding
			for _, cause := range check.Causes(result.Findings()) {
				found = append(found, cause.All...)
			}
			want(t, found, func(f check.Finding) string { return fmt.Sprintf("%s %s %s:%d", f.Severity, f.Code, f.File, f.Line) }, c.findings)
		})
	}
}
