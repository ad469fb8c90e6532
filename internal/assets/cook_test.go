package assets_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/assets"
)

func rule(id, rules string) string {
	return fmt.Sprintf("+PrimaryAssetRules=(PrimaryAssetId=%q,Rules=(%s))\n", id, rules)
}

const sharing = axe + ` hard=/Game/Steel
	Content/Items/Bow.uasset class=/Script/Game.Item hard=/Game/Steel
	Content/Steel.uasset hard=/Game/Noise editor=/Game/Preview
	Content/Noise.uasset
	Content/Preview.uasset
`

func TestChunks(t *testing.T) {
	for name, c := range map[string]struct {
		game
		members string
	}{
		"no rules":        {game{sharing, items, nil}, "0 Axe; 0 Bow; 0 Noise; 0 Steel"},
		"higher priority": {game{sharing, items + rule("Item:Axe", "ChunkId=1") + rule("Item:Bow", "ChunkId=2,Priority=5"), nil}, "1 Axe; 2 Bow; 2 Noise; 2 Steel"},
		"tie":             {game{sharing, items + rule("Item:Axe", "ChunkId=1") + rule("Item:Bow", "ChunkId=2"), nil}, "1 Axe; 1 Noise; 1 Steel; 2 Bow; 2 Noise; 2 Steel"},
		"not recursive":   {game{sharing, items + rule("Item:Axe", "ChunkId=1,bApplyRecursively=False"), nil}, "0 Bow; 0 Noise; 0 Steel; 1 Axe"},
		"never-cook ties": {game{sharing, items + rule("Item:Bow", "CookRule=NeverCook"), nil}, "0 Axe"},
		"never-cook loses": {game{sharing, items + rule("Item:Bow", "CookRule=NeverCook") + rule("Item:Axe", "Priority=2"), nil},
			"0 Axe; 0 Noise; 0 Steel"},
		"development":    {game{axe, items + rule("Item:Axe", "CookRule=DevelopmentAlwaysCook"), nil}, "0 Axe"},
		"production":     {game{axe, items + rule("Item:Axe", "CookRule=DevelopmentAlwaysCook") + "bOnlyCookProductionAssets=True", nil}, ""},
		"explicit label": {game{sharing + "Content/L.uasset rules=ChunkId=1 explicit=/Game/Steel", items, nil}, "0 Axe; 0 Bow; 0 Noise; 1 Steel"},
		"recursive label": {game{sharing + "Content/L.uasset rules=ChunkId=1,Priority=2,bApplyRecursively=true explicit=/Game/Steel", items, nil},
			"0 Axe; 0 Bow; 1 Noise; 1 Steel"},
		"weak label over a primary asset": {game{sharing + "Content/L.uasset rules=ChunkId=1,bApplyRecursively=true explicit=/Game/Items/Axe", items, nil},
			"0 Bow; 1 Axe; 1 Noise; 1 Steel"},
		"label alone cooks nothing": {game{packages: "Content/D/L.uasset rules=ChunkId=1 directory\nContent/D/A.uasset"}, ""},
		"maps, actors and sublevels": {game{`Content/Maps/Cave.umap streams soft=/Game/Maps/Sub
			Content/Maps/Sub.umap hard=/Game/Bat
			Content/Maps/Test.umap
			Content/__ExternalActors__/Maps/Cave/A/BC/Actor.uasset hard=/Game/Rock
			Content/Rock.uasset
			Content/Bat.uasset`, manager + rule("Map:/Game/Maps/Cave", "ChunkId=2") +
			"[/Script/UnrealEd.ProjectPackagingSettings]\n+MapsToCook=(FilePath=\"/Game/Maps/Cave\")", nil}, "2 Bat; 2 Cave; 2 Sub; 2 Rock; 2 Actor"},
		"redirected package": {game{axe + " hard=/Game/Old\nContent/New.uasset", items + `+AssetPathRedirects=(Old="/Game/Old",New="/Game/New")`, nil}, "0 Axe; 0 New"},
	} {
		t.Run(name, func(t *testing.T) {
			m := c.model(t)
			want(t, m.Members([]int{0, 1, 2}).Rows, func(r assets.MemberRow) string { return fmt.Sprint(r.Chunk, " ", path.Base(r.Package)) }, c.members)
			for _, n := range m.Graph.Nodes[:m.Graph.Files] {
				for _, step := range must(m.Why(must(m.Subject(n.Name, "")), assets.AnyChunk)).Rows {
					if step.Step == 1 && strings.HasSuffix(step.Because, "reference") || step.Because == "" {
						t.Errorf("a chain to %s starts with no cause: %+v", n.Name, step)
					}
				}
			}
		})
	}
}

func TestWhy(t *testing.T) {
	m := game{sharing, items + rule("Item:Bow", "ChunkId=2,Priority=5"), nil}.model(t)
	word := func(r assets.StepRow) string { return path.Base(r.Package) + ": " + r.Because }
	want(t, must(m.Why(must(m.Subject("Noise", "")), 2)).Rows, word,
		"Bow: Item:Bow: priority 5, chunk 2, AlwaysCook, recursive (Config/DefaultGame.ini:3); Steel: hard reference; Noise: hard reference")
	want(t, must(m.Why(must(m.Subject("Preview", "")), assets.AnyChunk)).Rows, word, "")
}

func TestUnused(t *testing.T) {
	g := game{sharing + `Content/Junk.uasset hard=/Game/JunkPart
		Content/JunkPart.uasset
		Content/L.uasset rules=ChunkId=1 directory editorsoft=/Game/Junk
		Content/Mode.uasset
		Content/FromCode.uasset
		Content/Kept/A.uasset
		Content/L10N/ja/Steel.uasset
		Content/L10N/ja/Junk.uasset`, items, map[string]string{
		"Config/DefaultEngine.ini": "[/Script/EngineSettings.GameMapsSettings]\nGlobalDefaultGameMode=/Game/Mode.Mode_C",
		"Source/Game/Hero.cpp":     `static FObjectFinder<UTexture> T(TEXT("/Game/FromCode.FromCode"));`,
		".gitnuif.toml":            "version = 1\nassets.keep = ['/Game/Kept']",
	}}
	word := func(r assets.UnusedRow) string { return r.Status + " " + r.Package }
	want(t, g.model(t).Unused().Rows, word, "unused /Game/Junk; unused /Game/JunkPart; unused /Game/L10N/ja/Junk")
	g.files["Content/Steel.uasset"], g.files["Content/Zed.uasset"] = pointer, pointer
	want(t, g.model(t).Unused().Rows, word, "uncertain /Game/Junk; uncertain /Game/JunkPart; uncertain /Game/L10N/ja/Junk; "+
		"uncertain /Game/Noise; uncertain /Game/Preview; content missing /Game/Zed")
}

func TestSizes(t *testing.T) {
	// The sizes are far apart, so that whole units of 10 kB tell which packages were counted.
	packages := axe + ` pad=10000 hard=/Game/Steel bundle.UI=/Game/Icon
		Content/Items/Bow.uasset class=/Script/Game.Item hard=/Game/Steel
		Content/Steel.uasset pad=20000 hard=/Game/Items/Axe
		Content/Icon.uasset pad=40000`
	m := game{packages, items, nil}.model(t)
	word := func(r assets.SizeRow) string { return fmt.Sprint(r.Name, " ", r.Own/1e4, r.Hard/1e4, r.Inclusive/1e4) }
	for text, q := range map[string]assets.SizeQuery{
		"Item:Bow 0 3 7; Item:Axe 1 3 7":           {By: assets.ByAsset},
		"Item:Axe UI 4 4 4":                        {By: assets.ByBundle},
		"Item 1 3 7":                               {By: assets.ByType},
		"chunk 0 7 7 7":                            {By: assets.ByChunk},
		"/Game/Steel 2 2 2; /Game/Items/Axe 1 1 1": {By: assets.ByPackage, Assets: []string{"Axe"}, Hard: true},
	} {
		want(t, must(m.Size(q)).Rows, word, text)
	}

	later := game{strings.Replace(packages, "pad=40000", "pad=340000", 1), items + rule("Item:Bow", "ChunkId=1,bApplyRecursively=False"), nil}.model(t)
	growth := must(later.Growth(m, assets.SizeQuery{By: assets.ByPackage}))
	want(t, growth.Rows, func(r assets.GrowthRow) string { return fmt.Sprint(r.Name, " ", r.Change) }, "/Game/Icon 300000")
	if s := growth.Summary; len(s) != 2 || !strings.HasSuffix(s[0], "kB to the first download (chunk 0).") || !strings.HasSuffix(s[1], "to chunk 1.") {
		t.Errorf("summary: %q", s)
	}
}
