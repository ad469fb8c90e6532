package page_test

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/view/page"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/merge"
)

func changed(t testing.TB, path string, base fixture.Text, oldNew ...string) *report.File {
	t.Helper()
	return report.Of(path, graphdiff.Review(base.Document(t), base.With(t, oldNew...).Document(t), nil))
}

func open(t *testing.T, p *page.Page, files ...*report.File) *browsertest.Page {
	t.Helper()
	for _, f := range files {
		if err := p.Add(f); err != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	if err := p.Write(&out); err != nil {
		t.Fatal(err)
	}
	return browsertest.OpenHTML(t, out.Bytes())
}

// expect checks how many elements each selector matches.
func expect(t *testing.T, b *browsertest.Page, counts map[string]int) {
	t.Helper()
	for selector, want := range counts {
		if got := b.Count(selector); got != want {
			t.Errorf("%d of %s, want %d", got, selector, want)
		}
	}
}

// inSight reports whether the matches, of which there is one at least, lie inside their panes at a readable size.
func inSight(b *browsertest.Page, selector string) bool {
	return browsertest.Eval[bool](b, fmt.Sprintf(`(all => all.length > 0 && all.every(e => {
		const box = e.getBoundingClientRect(), pane = e.closest(".pane").getBoundingClientRect();
		return box.width > 40 && box.left >= pane.left && box.right <= pane.right && box.top >= pane.top && box.bottom <= pane.bottom;
	}))([...document.querySelectorAll(%q)])`, selector))
}

func viewBoxes(b *browsertest.Page) []string {
	return browsertest.Eval[[]string](b, `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() =>
		done([...document.querySelectorAll(".pane > svg")].map(e => e.getAttribute("viewBox"))))))`)
}

const (
	left  = ".side:first-child "
	right = ".side:last-child "
)

func TestBothGraphsPanZoomAndJumpTogether(t *testing.T) {
	b := open(t, page.New("main", "topic"), changed(t, "BP_Door.uasset", fixture.Blueprint,
		"float = 100.0", "float = 50.0", " -> Branch.Condition", "",
		"      out else\n", "      out else -> Far.in\n    node Far: K2Node_ExecutionSequence\n      NodePosX = 9000\n      in in\n"))
	expect(t, b, map[string]int{
		left + ".node": 5, right + ".node": 6, left + ".added": 0, right + ".removed": 0,
		left + ".wire.removed": 1, right + ".wire.added": 1, right + ".node.added": 1, ".node.changed .band.changed": 2,
	})
	b.Click("#list .item.added")
	if !inSight(b, right+".node.added.chosen") {
		t.Error("the list did not jump to the added node")
	}
	b.Type("#next", "n")
	if got := b.Text("#details"); !inSight(b, ".node.changed.chosen") || !strings.Contains(got, "100.0") || !strings.Contains(got, "50.0") {
		t.Errorf("N did not go on to the changed node; the details are %q", got)
	}

	before := viewBoxes(b)
	for name, gesture := range map[string][]chromedp.Action[chromedp.Void]{
		"drag": {
			chromedp.MouseEvent(chromedp.MousePressed, 500, 150, chromedp.ButtonLeft), chromedp.MouseEvent(chromedp.MouseMoved, 560, 190, chromedp.ButtonLeft),
			chromedp.MouseEvent(chromedp.MouseReleased, 560, 190, chromedp.ButtonLeft),
		},
		"wheel": {chromedp.MouseEvent(input.DispatchMouseEventTypeMouseWheel, 1000, 200, func(p *input.DispatchMouseEventParams) { p.DeltaX, p.DeltaY = 1, 200 })},
	} {
		b.Do(gesture...)
		after := viewBoxes(b)
		if after[0] == before[0] || after[0] != after[1] {
			t.Errorf("a %s led from %q to %q", name, before, after)
		}
		before = after
	}

	b.Click("#fit-all")
	b.Click(right + ".node.added .body")
	expect(t, b, map[string]int{"#list .item.added.chosen": 1})
	b.Type("#filter", "health")
	if got := b.Visible("#list .item"); got != 2 {
		t.Errorf("%d lines pass the filter, want the graph and its node", got)
	}
}

//go:embed testdata/door.txt
var door fixture.Text

// With NUIF_PAGE_SHOTS set, this also makes the manual's graph-diff.png.
func TestEachStatusHasItsMark(t *testing.T) {
	b := open(t, page.New("main", "door-sounds"), changed(t, "Content/Props/BP_Door.uasset", fixture.Text(strings.ReplaceAll(string(door), "\r", "")),
		"Refuse", "Rattle", "PrintString", "PlaySoundAtLocation", `InString: string = "Locked"`, "VolumeMultiplier: float = 0.8",
		"= 0.2\n", "= 0.5\n", "NodePosX = 96", "NodePosX = 48"))
	b.Do(chromedp.EmulateViewport(1800, 800))
	b.Click("#fit-all")
	b.Shot("graph-diff")
	for selector, want := range map[string]string{left + ".removed": "-", right + ".added": "+", right + ".changed": "~", right + ".moved": ">"} {
		if got := b.Text(selector + " text.sign"); got != want {
			t.Errorf("%s has the sign %q", selector, got)
		}
	}
}

func thumbnailOf(t *testing.T, c color.Color) string {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	var out bytes.Buffer
	if err := png.Encode(&out, picture); err != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

func TestEachKindOfPackageHasItsView(t *testing.T) {
	storedRed, storedBlue := thumbnailOf(t, color.RGBA{R: 255, A: 255}), thumbnailOf(t, color.RGBA{B: 255, A: 255})
	material := fixture.Material.With(t, "package /Game/M_Wall\n", "package /Game/M_Wall\n"+
		`  Thumbnails = [Thumbnail{Class = "Material", Object = "M_Wall", Width = 8, Height = 8, Image = payload"`+storedRed+`"}]`+"\n")
	const actors = "Content/__ExternalActors__/Hub/"
	b := open(t, page.New("main", "topic"),
		changed(t, "DT.uasset", fixture.Table, "Damage = 10", "Damage = 12", "Bow =>", "Axe =>"),
		changed(t, "WBP.uasset", fixture.Widget, "Main menu", "Menu"),
		changed(t, "BP.uasset", fixture.Blueprint, "5000.0", "1.0"),
		changed(t, "Hub.umap", fixture.Level, "X = 300.0", "X = 900.0"),
		changed(t, actors+"0/AB/ONE.uasset", fixture.Level, "= 8.0", "= 9.0"),
		changed(t, actors+"1/CD/TWO.uasset", fixture.Level, "X = 300.0", "X = 900.0"),
		changed(t, "BT.uasset", fixture.Named("behaviour"), "= 9.0", "= 8.0"),
		changed(t, "ABP.uasset", fixture.Named("animation"), "= 0.5", "= 0.1"),
		changed(t, "M.uasset", material, "0.75", "0.5", storedRed, storedBlue))
	for i, counts := range []map[string]int{
		{".grid tbody tr": 4, ".grid .differs": 1, ".grid tr.added": 1, ".grid tr.removed": 1},
		{".branch": 6, ".tree ul ul .branch.changed": 2},
		{".branch": 4, ".tree ul ul .branch.changed": 2},
		{".spot": 6, ".spot.changed": 2, right + ".trail": 1},
		{".spot.changed": 4, ".sheet.shown > ul > li": 2},
		{".node.changed .head.decorator": 2, ".node.changed .head.task": 2, ".wire": 2},
		{".node": 6, ".node.changed": 2, ".wire": 2},
		{".node": 8, ".wire": 6, ".swatch": 2, ".node.changed": 2},
	} {
		if i > 0 {
			b.Click(fmt.Sprintf(".sheet:nth-child(%d) > summary", i+1))
		}
		expect(t, b, counts)
		b.Shot(fmt.Sprint("view-", i))
	}
	b.Click("#tabs button:last-child")
	reds := browsertest.Eval[[]bool](b, `Promise.all([...document.images].map(async picture => {
		await picture.decode();
		const canvas = document.createElement("canvas").getContext("2d");
		canvas.drawImage(picture, 0, 0);
		return canvas.getImageData(1, 1, 1, 1).data[0] > 200;
	}))`)
	if fmt.Sprint(reds) != "[false true]" {
		t.Errorf("the thumbnails are red: %v; want blue before and red after", reds)
	}
}

func TestMarkupInACommentStaysText(t *testing.T) {
	const markup = `</text></template><img src=x>`
	nodes := fmt.Sprintf("  graph EventGraph\n    node Note: EdGraphNode_Comment\n      NodeWidth = 900\n      NodeComment = %+q\n"+
		"    node Marked: K2Node_IfThenElse\n      NodeComment = %+[1]q\n      in Say: string = %+[1]q\n", markup+"\x1b[2J")
	b := open(t, page.New(markup, markup), changed(t, markup, fixture.Blueprint, "  graph EventGraph\n", nodes))
	for _, selector := range []string{"text.comment", "text.bubble", "#list", "#details", ".side h2"} {
		if got := browsertest.Eval[string](b, fmt.Sprintf("document.querySelector(%q).textContent", selector)); !strings.Contains(got, markup) || strings.Contains(got, "\x1b") {
			t.Errorf("%s has %q", selector, got)
		}
	}
	b.Click("#tabs button:last-child")
	expect(t, b, map[string]int{"img": 0, ".overview .facts": 3})
}

func TestConflictsShowBothSides(t *testing.T) {
	side := func(health string) fixture.Text { return fixture.Blueprint.With(t, "float = 100.0", "float = "+health) }
	result, err := merge.Merge(fixture.Blueprint.Document(t), side("1.0").Document(t), side("2.0").With(t, "is locked", "is shut").Document(t), merge.Options{})
	if err != nil || len(result.Conflicts) != 1 {
		t.Fatal(result, err)
	}
	c, p := result.Conflicts[0], page.NewConflicts()
	p.AddConflicted(page.Conflicted{Path: "BP_Door.uasset", OursIs: "main", TheirsIs: "topic", Ours: result.Ours, Theirs: result.Theirs,
		Conflicts: []page.Conflict{{Path: c.Path, Message: c.Message, Base: c.Base, Ours: c.Ours, Theirs: c.Theirs, Site: c.Site}}})
	b := open(t, p)
	b.Click("#list .item.in-conflict")
	b.Shot("conflict")
	expect(t, b, map[string]int{left + ".node.changed": 1, right + ".node.changed": 2, ".node.in-conflict.chosen": 2})
	if ours, theirs := b.Text(left+".in-conflict .value"), b.Text(right+".in-conflict .value"); ours != "1.0" || theirs != "2.0" || !inSight(b, ".node.in-conflict") {
		t.Errorf("the conflicting node shows %q and %q", ours, theirs)
	}
}

// large returns a change to every tenth node of a graph with 2,000.
func large(t testing.TB) *report.File {
	t.Helper()
	const nodes, perRow = 2000, 40
	var text strings.Builder
	text.WriteString("nuif 1\nengine 5.4\npackage /Game/BP_Large\n\nobject BP_Large: Blueprint\n  graph EventGraph\n")
	for i := range nodes {
		fmt.Fprintf(&text, "    node N%d: K2Node_CallFunction\n      FunctionReference = MemberReference{MemberName = Step%[1]d}\n"+
			"      NodePosX = %d\n      NodePosY = %d\n      in execute\n      in Speed: float = %d.5\n      in Label: string = \"--><i>\"\n"+
			"      out Done: bool\n      out then", i, i%perRow*320, i/perRow*200, i%10)
		if i+1 < nodes {
			fmt.Fprintf(&text, " -> N%d.execute", i+1)
		}
		text.WriteString("\n")
	}
	return changed(t, "BP_Large.uasset", fixture.Text(text.String()), "= 9.5", "= 10.0")
}

func TestTwoThousandNodes(t *testing.T) {
	b := open(t, page.New("main", "topic"), large(t))
	expect(t, b, map[string]int{".node": 4000, "#list .item": 201, ".drawing.far": 2})
	b.Shot("large")
	browsertest.Eval[bool](b, `document.getElementById("previous").click(); true`)
	if !inSight(b, ".node.chosen") || b.Text(right+".chosen .title") != "Step1999" || !strings.Contains(b.Text(right+".node.chosen"), "--><i>") {
		t.Error("the last change is not in sight")
	}
	if drawn := b.Count(".node:not(.away)"); drawn > 200 {
		t.Errorf("%d nodes are drawn around one", drawn)
	}
}

func BenchmarkPageOfTwoThousandNodes(b *testing.B) {
	file := large(b)
	for b.Loop() {
		p := page.New("main", "topic")
		if err := p.Add(file); err != nil {
			b.Fatal(err)
		}
		if err := p.Write(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkBrowser reports the CPU time of the page's thread in Chromium, which
// other work on the machine does not stretch. It leaves out filling the pixels.
func BenchmarkBrowser(b *testing.B) {
	p := page.New("main", "topic")
	var out bytes.Buffer
	path := filepath.Join(b.TempDir(), "large.html")
	if err := errors.Join(p.Add(large(b)), p.Write(&out), os.WriteFile(path, out.Bytes(), 0o600)); err != nil {
		b.Fatal(err)
	}
	browser := browsertest.OpenFile(b, path)
	spent := func() (milliseconds float64) {
		viewBoxes(browser)
		browser.Do(func(ctx context.Context, _ *chromedp.Target) (none chromedp.Void, err error) {
			result, err := chromedp.Call(ctx, performance.GetMetrics, cdp.Empty{})
			for _, metric := range result.Metrics {
				if metric.Name == "TaskDuration" {
					milliseconds = metric.Value * 1000
				}
			}
			return none, err
		})
		return milliseconds
	}
	browser.Do(func(ctx context.Context, _ *chromedp.Target) (none chromedp.Void, err error) {
		_, err = chromedp.Call(ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
		return none, err
	})
	press := func(key string) func() {
		return func() {
			browsertest.Eval[bool](browser, fmt.Sprintf(`document.body.dispatchEvent(new KeyboardEvent("keydown", {key: %q, bubbles: true}))`, key))
		}
	}
	for b.Loop() {
		for _, step := range []struct {
			unit string
			do   func()
		}{
			{"ms/open", func() { browser.Do(chromedp.Reload()) }},
			{"ms/first-jump", press("n")},
			{"ms/second-jump", press("n")},
			{"ms/third-jump", press("n")},
			{"ms/pan", press("ArrowDown")},
		} {
			before := spent()
			if step.do(); step.unit == "ms/open" {
				before = 0
			}
			b.ReportMetric(spent()-before, step.unit)
		}
	}
}
