package screenshot

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
)

//go:embed viewer.html
var viewerSource string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"dataURL": dataURL, "geometry": geometry, "tone": tone,
	}).Parse(viewerSource))
})

// Viewer renders the measurements and the pictures: side by side, under a
// slider, and with the worst region marked.
func (r Result) Viewer() (template.HTML, error) {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, "viewer", r); err != nil {
		return "", fmt.Errorf("draw %s: %w", r.Name, err)
	}
	return template.HTML(out.String()), nil //nolint:gosec // The template has escaped it.
}

// WriteHTML writes the report as one self-contained page.
func (r *Report) WriteHTML(w io.Writer) error {
	page := htmlpage.Page{Title: "Screenshots: " + r.Summary(), Style: htmlpage.ViewerStyle, Script: htmlpage.ViewerScript}
	return htmlpage.Write(w, page, templates().Lookup("page"), r)
}

func dataURL(p *Picture) template.URL {
	if p == nil || p.Data == nil {
		return ""
	}
	kind := "image/png"
	if http.DetectContentType(p.Data) == "image/jpeg" {
		kind = "image/jpeg"
	}
	return template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(p.Data)) //nolint:gosec // Base64 holds no markup.
}

// geometry places the worst region as shares of the image, and gives the
// magnification and the centre of the zoomed view.
func geometry(r Result) template.CSS {
	if r.Difference == nil || r.Difference.Differing == 0 || r.Approved == nil {
		return ""
	}
	region, width, height := r.Difference.WorstRegion, float64(r.Approved.Width), float64(r.Approved.Height)
	x, y := float64(region.X)/width, float64(region.Y)/height
	w, h := float64(region.Width)/width, float64(region.Height)/height
	zoom := max(1, 0.5/max(w, h))
	pan := func(middle float64) float64 { return min(0, max(0.5-middle*zoom, 1-zoom)) }
	return template.CSS(fmt.Sprintf("--x:%.5f;--y:%.5f;--w:%.5f;--h:%.5f;--zoom:%.3f;--pan-x:%.5f;--pan-y:%.5f", //nolint:gosec // Numbers only.
		x, y, w, h, zoom, pan(x+w/2), pan(y+h/2)))
}

func tone(s Status) string {
	switch s {
	case Passed:
		return "good"
	case New:
		return "info"
	default:
		return "bad"
	}
}
