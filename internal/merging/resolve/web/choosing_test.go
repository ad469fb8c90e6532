package web

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func wholeMergeByKeyboard(t *testing.T, browser *browsertest.Browser) {
	const markup, locked = "</p><img src=x onerror=alert(1)> ours ", "  variable Locked: bool\n"
	p := open(t, browser, resolvetest.Stopped(t, "merge", packages{
		"BP_Door.uasset": {
			Base:  fixture.Blueprint,
			Main:  fixture.Blueprint.With(t, "The door is locked", "It will not open", "float = 5000.0", "float = 1.0", locked, locked+"  variable Key: int\n"),
			Other: fixture.Blueprint.With(t, "The door is locked", markup, "float = 5000.0", "float = 2.0", locked, locked+"  variable Key: bool\n"),
		},
		"DT_Weapons.uasset": resolvetest.Table(t),
		"M_Wall.uasset":     {Base: fixture.Material, Main: fixture.Material.With(t, "0.75", "0.5"), Other: fixture.Material.With(t, "R = 0.5", "R = 1.0")},
		"WBP_Menu.uasset":   {Base: fixture.Widget, Main: fixture.Widget.With(t, "12.0f", "1.0f"), Other: fixture.Widget.With(t, "12.0f", "2.0f")},
	}))
	p.says("#list", "0 of 6 questions answered", "No choice needed", "M_Wall")
	p.visit("Key")
	p.says("#stage", "variable Key, of type int", "!VarName", "!NewVariables")
	p.says(".theirs .tree .here", "Key bool")
	p.visit("Print String")
	p.says(".theirs .words", markup)
	if p.Count("img") > 0 {
		t.Error("a package's text did not stay text")
	}

	p.press("Z")
	p.says("#progress", "6 of 6")
	p.press("uM")
	p.says("#progress", "3 of 6")
	p.says(".result .in-conflict", "It will not")
	p.visit("Lamp")
	p.press("t" + kb.Enter)
	p.says("#asked h1", "Sword › Damage")
	p.press("t")
	p.says(".rows .here", "11|12|12")
	p.press("m")
	p.says(".rows .here", "11|12|11")
	p.press("nt" + kb.Enter + "tc")
	p.says("#asked h1", "Play › Slot › Padding › Top")
	p.says("#list", "5 of 6", "Write and stage 3 packages")
	p.press("t")
	p.finish()
	p.says("#end", "4 of 4 packages", "git merge --continue")
	p.wantStaged("BP_Door.uasset", "It will not open", "Intensity = 2.0", "Key: int")
	p.wantStaged("DT_Weapons.uasset", "Damage = 11", "Damage = 9", "Damage = 5", "Elm staff")
	p.wantStaged("M_Wall.uasset", "R = 1.0", "DefaultValue = 0.5")
	p.wantStaged("WBP_Menu.uasset", "Top = 2.0")
}

func graphsShowGhostsWarningsAndMoveTogether(t *testing.T, browser *browsertest.Browser) {
	text := string(fixture.Blueprint)
	last := text[strings.Index(text, "    node Print:"):strings.Index(text, "  graph Open")]
	another := func(name, says, y string) string {
		return strings.NewReplacer("node Print", "node "+name, "The door is locked", says, "900\n", "900\n      NodePosY = "+y+"\n").Replace(last)
	}
	base := fixture.Blueprint
	p := open(t, browser, resolvetest.Stopped(t, "merge", packages{
		"BP_Door.uasset": {Base: base, Main: base.With(t, last, "", "out then -> Print.execute", "out then"), Other: base.With(t, "The door is locked", "Find the key")},
		"BP_Gate.uasset": {
			Base:  base,
			Main:  base.With(t, last, last+another("Rattle", "It rattles", "200"), "out else", "out else -> Rattle.execute"),
			Other: base.With(t, last, last+another("Creak", "It creaks", "400"), "out else", "out else -> Creak.execute"),
		},
		"DT_Weapons.uasset": resolvetest.Table(t),
	}))
	p.says(".mine .ghost.in-conflict", "Print String", "The door is locked")
	p.says("#legend", "removed, shown as a ghost")
	frames := func() []string {
		return browsertest.Eval[[]string](p.Page, `new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))
			.then(() => [...document.querySelectorAll(".pane > svg")].map(svg => svg.getAttribute("viewBox")))`)
	}
	first := frames()
	p.press("-" + kb.ArrowLeft)
	moved := frames()
	if len(moved) != 3 || moved[0] == first[0] || len(slices.Compact(slices.Clone(moved))) != 1 {
		t.Errorf("the pictures went from %q to %q", first, moved)
	}
	p.click(".theirs .pane")
	p.says(".result .in-conflict:not(.ghost)", "Find the key")
	if after := frames(); !slices.Equal(after, moved) {
		t.Errorf("a pick moved the pictures from %q to %q", moved, after)
	}
	p.press("f+")
	p.Shot("resolve")

	p.press("nm")
	p.says("#asked h1", "EventGraph › Branch › Else")
	p.says(".result #warnings", "Print String", "nothing runs this node any more")
	p.press("W")
	p.says("#list", "2 of 4")
	p.wantStaged("BP_Door.uasset", "Find the key")
	p.wantStaged("BP_Gate.uasset", "It creaks", `else -> "Print String" 7102A91E`)
}

func groupsOpenUp(t *testing.T, browser *browsertest.Browser) {
	const folder = "Content/__ExternalActors__/Maps/Hub/A/BC/"
	level := func(count int, brightness string) fixture.Text {
		text := fixture.Level
		for i := range count {
			text += fixture.Text(fmt.Sprintf("    object PointLight_%[1]d: PointLight\n      RootComponent = @Light\n      ActorLabel = \"Lantern%[1]d\"\n"+
				"      object Light: PointLightComponent\n        Intensity: float = %s\n        RelativeLocation = Vector{X = %[1]d0.0, Y = 900.0, Z = 0.0}\n", i+1, brightness))
		}
		return text
	}
	all := packages{"Content/Maps/Forest.umap": {Base: level(250, "1.0"), Main: level(250, "2.0"), Other: level(0, "")}}
	for _, name := range []string{"Barrel", "Keg"} {
		actor := fixture.Named("actor").With(t, "Barrel", name)
		all[folder+strings.ToUpper(name)+"7Q.uasset"] = resolvetest.Versions{Base: actor, Main: actor.With(t, "X = 100.0", "X = 300.0"), Other: actor.With(t, "X = 100.0", "X = 900.0")}
	}
	p := open(t, browser, resolvetest.Stopped(t, "merge", all))
	p.says("#list", "0 of 2 questions", "Their side removed actors of Forest", "Both sides changed Location", "!7Q")
	if ghosts, height := p.Count(".theirs .spot.removed.in-conflict"), browsertest.Eval[int](p.Page, "document.body.scrollHeight - innerHeight"); ghosts != 250 || height > 0 {
		t.Errorf("there are %d ghosts, and the page is %d px too long", ghosts, height)
	}
	const overlaps = `(boxes => boxes.length ? boxes.filter((a, i) => boxes.slice(0, i).some(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length : -1)(
		[...document.querySelectorAll(".mine .labelled text")].map(text => text.getBoundingClientRect()))`
	if n := browsertest.Eval[int](p.Page, overlaps); n != 0 {
		t.Errorf("%d labels overlap", n)
	}
	p.press("tom")
	spared := strings.TrimSuffix(p.Text("#asked h1"), " (actor)")
	p.press("o")
	p.says(".result .words", "1 mine, 249 theirs")
	if kept := p.Count(".result .spot.in-conflict:not(.removed)"); kept != 1 {
		t.Errorf("the result keeps %d actors", kept)
	}
	p.press("nt")
	p.says(".result .spot title", "Barrel (900", "Keg (900")
	p.press("o")
	p.says("#list", "Barrel › Location", "Keg › Location")
	p.finish()
	p.wantStaged("Content/Maps/Forest.umap", `"`+spared+`"`, "Intensity = 2.0", "!Lantern77")
	p.wantStaged(folder+"BARREL7Q.uasset", "X = 900.0")
	p.wantStaged(folder+"KEG7Q.uasset", "X = 900.0")
}

func texture(t *testing.T, file string, shade byte) fixture.Text {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 4, 4))
	picture.Pix = bytes.Repeat([]byte{shade}, len(picture.Pix))
	var stored bytes.Buffer
	if err := png.Encode(&stored, picture); err != nil {
		t.Fatal(err)
	}
	return fixture.Named("texture").With(t, "sky.png", file, "ABCD", fmt.Sprintf("%04X", shade), "AAAA", base64.StdEncoding.EncodeToString(stored.Bytes()))
}

func texturesShowThumbnails(t *testing.T, browser *browsertest.Browser) {
	p := open(t, browser, resolvetest.Stopped(t, "merge", packages{
		"T_Sky.uasset": {Base: texture(t, "sky.png", 100), Main: texture(t, "night.png", 10), Other: texture(t, "noon.png", 250)},
	}))
	p.says("#progress", "0 of 1 question")
	p.says("#stage", "!1111", "!2222", "!3333")
	for _, side := range []struct{ class, file string }{{".mine", "night.png"}, {".theirs", "noon.png"}} {
		p.click(side.class + " img")
		p.says(side.class+" figure", "Source file: "+side.file, "64 × 64")
		p.says(".result figure", side.file)
		if browsertest.Eval[int](p.Page, fmt.Sprintf(`[...document.images].filter(i => i.src === document.querySelector("%s img").src).length`, side.class)) != 2 {
			t.Errorf("the result's thumbnail is not that of %s alone", side.class)
		}
	}
	p.finish()
	p.wantStaged("T_Sky.uasset", "noon.png", "00FA")
}

func aReviewIsAccepted(t *testing.T, browser *browsertest.Browser) {
	repo := resolvetest.Stopped(t, "merge", packages{
		"DT_Weapons.uasset": {Base: fixture.Table, Main: fixture.Table.With(t, "Damage = 10", "Damage = 11"), Other: fixture.Table.With(t, "Oak", "Elm")},
	})
	repo.Write(".gitnuif.toml", "version = 1\n[merge]\nreview = { classes = [\"DataTable\"] }\n")
	p := open(t, browser, repo)
	p.says(".result .rows", "11", "Elm staff")
	p.Wait("#write:disabled")
	p.click("#accept")
	p.finish()
	p.wantStaged("DT_Weapons.uasset", "Damage = 11", "Elm staff")
}
