package screenshot

import (
	"bytes"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
)

func TestPageInBrowser(t *testing.T) {
	const hostile = `<img src=x onerror=alert(1)>`
	plain := solid(640, 400, grey(90))
	approved := &Shot{Image: asPNG(t, plain), Sidecar: []byte(`{"platform": "Windows"}`)}
	report := Report{Images: []Result{
		Judge("Menu.png", approved, &Shot{Image: asPNG(t, painted(plain, 480, 100, 30, 30, pink))}, Options{}),
		Judge(hostile, approved, &Shot{Image: approved.Image, Sidecar: []byte(`{"platform": "` + hostile + `"}`)}, Options{}),
	}}
	var html bytes.Buffer
	if err := report.WriteHTML(&html); err != nil {
		t.Fatal(err)
	}
	page := browsertest.OpenHTML(t, html.Bytes())
	page.Shot("screenshots")

	const menu = "[data-status=different] "
	if n := browsertest.Eval[int](page, "[...document.images].filter(i => i.naturalWidth == 640).length"); n != 6 || page.Count("img") != 6 {
		t.Errorf("%d of %d pictures loaded, want 6 of 6", n, page.Count("img"))
	}
	if got := page.Text(".shot-conditions td:last-child"); got != hostile {
		t.Errorf("the condition reads %q", got)
	}

	// The mark is centred on the defect, in the image's own pixels.
	centre := browsertest.Eval[[2]int](page, `(() => {
		const image = document.querySelector(".shot-incoming img").getBoundingClientRect();
		const mark = document.querySelector(".shot-incoming .shot-region").getBoundingClientRect();
		const scale = 640 / image.width;
		return [mark.x + mark.width / 2 - image.x, mark.y + mark.height / 2 - image.y].map(n => Math.round(n * scale));
	})()`)
	if centre != [2]int{495, 115} {
		t.Errorf("the worst region is marked at %v, want [495 115]", centre)
	}

	if n := page.Visible(menu + "figure"); n != 3 {
		t.Errorf("side by side shows %d pictures, want 3", n)
	}
	page.Click(menu + "button[data-view=slider]")
	page.Type(menu+".shot-slider", "\u0305") // the End key
	clip := browsertest.Eval[string](page, `getComputedStyle(document.querySelector(".shot-incoming .shot-frame")).clipPath`)
	if n := page.Visible(menu + "figure"); n != 2 || clip != "inset(0px 0px 0px 100%)" {
		t.Errorf("the slider at its end shows %d pictures, clipped by %q", n, clip)
	}
	page.Click(menu + "button[data-view=delta]")
	if page.Visible(menu+"figure") != 1 || page.Visible(menu+".shot-delta") != 1 {
		t.Error("the delta view does not show the delta alone")
	}
}
