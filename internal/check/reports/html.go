package reports

import (
	_ "embed"
	"html/template"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// WriteHTML writes the report as one self-contained page.
func (r *Report) WriteHTML(w io.Writer) error {
	r = r.printable()
	body, err := template.New("").Funcs(template.FuncMap{
		"state": stateOf, "tone": toneOf, "tally": tally, "seconds": seconds, "plural": plaintext.Count,
		"causes": check.Causes, "worstFirst": worstFirst,
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	page := htmlpage.Page{Title: "Checks: " + r.Summary(), Style: htmlpage.ViewerStyle + pageStyle, Script: htmlpage.ViewerScript + pageScript}
	return htmlpage.Write(w, page, body, r)
}

func worstFirst(checks []check.Outcome) []check.Outcome {
	rank := func(o check.Outcome) int { return slices.Index([]string{failed, warned, passed, skipped}, stateOf(o)) }
	return slices.SortedStableFunc(slices.Values(checks), func(a, b check.Outcome) int { return rank(a) - rank(b) })
}
