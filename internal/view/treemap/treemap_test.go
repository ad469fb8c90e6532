package treemap

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
)

func TestPage(t *testing.T) {
	const markup = `"><img src=x>`
	m := Map{
		Title:    markup,
		Packages: []Package{{"Game/Art/Rock", "Texture2D", 3e6}, {"Game/Art/" + markup, markup, 1e6}, {"Game/Audio/Wind", "SoundWave", 2e6}},
		Groups:   []Group{{"chunk 0", []int{0, 1}}, {"chunk 1", []int{1, 2}}, {Name: "empty"}},
	}
	var html bytes.Buffer
	if err := m.Write(&html); err != nil {
		t.Fatal(err)
	}
	page := browsertest.OpenHTML(t, html.Bytes())
	if got := page.Text("#total"); !strings.HasPrefix(got, "6.0 MB in 3 packages. Some are drawn") || page.Count(".leaf") != 4 {
		t.Errorf("total: %s; %d tiles", got, page.Count(".leaf"))
	}

	page.Click("#rows button")
	areas := browsertest.Eval[[]float64](page, `[...document.querySelectorAll(".leaf")].map(e => e.offsetWidth * e.offsetHeight)`)
	if len(areas) != 2 || math.Abs(areas[0]/areas[1]-3) > 0.05 {
		t.Errorf("areas of 3 MB and 1 MB: %v", areas)
	}
	if !strings.Contains(page.Text("#rows"), markup) || page.Count("img") != 0 {
		t.Errorf("a name did not stay text: %s", page.Text("#rows"))
	}

	page.Type("#filter", "sound")
	if got := page.Text("#total"); got != "2.0 MB in 1 package." {
		t.Errorf("filtered: %s", got)
	}
}
