package reports

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/screenshot"
	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
)

const hostile = "Content/<img src=x>,a:b%\n::stop\x01.uasset"

func shot(t testing.TB, defect int) *screenshot.Shot {
	img := image.NewGray(image.Rect(0, 0, 160, 90))
	draw.Draw(img, image.Rect(40, 40, 40+defect, 40+defect), image.NewUniform(color.White), image.Point{}, draw.Src)
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return &screenshot.Shot{Image: data.Bytes()}
}

func sample(t testing.TB) *Report {
	menu := screenshot.Judge("Menu.png", shot(t, 0), shot(t, 12), screenshot.Options{})
	newer := func(file string) check.Finding {
		return check.Finding{Check: "Versions.Engine", Code: "version.newer", Severity: check.Error, File: file, Message: "is too new", Remedy: "resave it"}
	}
	return &Report{Version: version, Scope: Scope{Kind: check.InWorkTree, Name: "the work tree"}, Result: check.Result{Checks: []check.Outcome{
		{Name: "Graphs.Wires", Calls: 3},
		{Name: "Assets.Rules"},
		{Name: "Versions.Engine", Calls: 3, Findings: []check.Finding{newer(hostile), newer("Content/Hero.uasset")}, Known: []check.Finding{newer("Content/Old.uasset")}},
		{Name: "Packages.RoundTrip", Calls: 3, Findings: []check.Finding{{Check: "Packages.RoundTrip", Code: check.TimedOut, Severity: check.Error, Message: "did not end"}}},
		{Name: "Screenshots.Menu", Calls: 1, Findings: []check.Finding{
			{Check: "Screenshots.Menu", Code: menu.Status.Code(), Severity: check.Warning, File: "Menu.png", Message: menu.Headline(), Screenshot: &menu},
		}},
	}}}
}

func written(t testing.TB, write func(io.Writer) error) string {
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCombinedPageInBrowser(t *testing.T) {
	first, second, both := t.TempDir(), t.TempDir(), t.TempDir()
	a, b := sample(t), sample(t)
	a.Shard, a.Checks = check.Shard{Index: 1, Count: 2}, a.Checks[:3]
	b.Shard, b.Checks = check.Shard{Index: 2, Count: 2}, b.Checks[3:]
	if errA, errB := a.Save(first), b.Save(second); errA != nil || errB != nil {
		t.Fatal(errA, errB)
	}
	whole, err := Combine([]string{second, first})
	if err == nil {
		err = whole.Save(both)
	}
	if err != nil {
		t.Fatal(err)
	}

	page := browsertest.OpenFile(t, filepath.Join(both, htmlFile))
	page.Shot("checks")
	if got := page.Text("#summary"); got != "2 failed, 1 with warnings, 1 passed, 1 with nothing to check" {
		t.Errorf("the summary reads %q", got)
	}
	if n := browsertest.Eval[int](page, "[...document.images].filter(i => i.naturalWidth == 160).length"); n != 3 || page.Count("img") != 3 {
		t.Errorf("%d of %d pictures loaded, want 3 of 3", n, page.Count("img"))
	}
	page.Click("button[data-view=slider]")
	if page.Visible(".shot-slider") != 1 {
		t.Error("the slider does not show")
	}
	page.Click("#only-failed")
	if n := page.Visible(".check"); n != 2 {
		t.Errorf("%d checks show as failed, want 2", n)
	}
	page.Type("#search", "engine old")
	if page.Visible("li") != 1 || page.Visible(".known li") != 1 {
		t.Errorf("the search shows %d files, want the known one", page.Visible("li"))
	}
	page.Type("#search", "x")
	page.Wait("#no-match")
}

func TestJUnit(t *testing.T) {
	var got junitSuites
	if err := xml.Unmarshal([]byte(written(t, sample(t).WriteJUnit)), &got); err != nil {
		t.Fatal(err)
	}
	if got.Tests != 6 || got.Failures != 2 || got.Errors != 1 || got.Suites[1].Cases[0].Skipped == nil {
		t.Errorf("counted %+v", got.junitCounts)
	}
	if c := got.Suites[2].Cases[1]; c.File != "Content/Hero.uasset" || c.Failure.Text != "error: is too new\nresave it\n" {
		t.Errorf("the failure is %+v", c.Failure)
	}
	if c := got.Suites[4].Cases[0]; c.Failure != nil || !strings.HasPrefix(c.Output, "warning: ") {
		t.Errorf("the warning is %+v", c)
	}
}

func TestAnnotationsShowEveryCauseFirst(t *testing.T) {
	const want = `::error title=Versions.Engine,file=Content/<img src=x>%2Ca%3Ab%25\n%3A%3Astop\x01.uasset,line=1::is too new%0Aresave it
::error title=Packages.RoundTrip::did not end
::warning title=Screenshots.Menu,file=Menu.png,line=1::too much of one region differs
::error title=Versions.Engine,file=Content/Hero.uasset,line=1::is too new%0Aresave it
`
	if got := written(t, sample(t).WriteAnnotations); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestSavedReportsHoldOnlyText(t *testing.T) {
	r, dir := sample(t), t.TempDir()
	const detail = "##[error]\x1b[2J\u009b\u202e"
	r.Checks[2].Findings[1].Detail = detail
	if err := r.Save(dir); err != nil {
		t.Fatal(err)
	}
	outputs := map[string]string{"annotations": written(t, r.WriteAnnotations)}
	for _, name := range []string{htmlFile, junitFile, jsonFile} {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		outputs[name] = string(data)
	}
	for name, text := range outputs {
		if !strings.Contains(text, "error]") || strings.Contains(text, "##[") || strings.ContainsAny(text, "\x01\x1b\u009b\u202e") {
			t.Errorf("%s lacks the detail, or has it raw", name)
		}
	}
	if loaded, err := Load(dir); err != nil || loaded.Checks[2].Findings[1].Detail != detail {
		t.Errorf("the detail does not read back: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(written(f, func(w io.Writer) error { return json.NewEncoder(w).Encode(sample(f)) })))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := parse(data); err == nil {
			written(t, r.WriteHTML)
			written(t, r.WriteJUnit)
		}
	})
}
