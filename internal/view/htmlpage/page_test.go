package htmlpage_test

import (
	"bytes"
	"html/template"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
)

func TestTextStaysTextAndOwnScriptRuns(t *testing.T) {
	const name = `</title><b id="bold">剣 & 盾</b>`
	var out bytes.Buffer
	shell := htmlpage.Page{Title: name, Script: "document.body.dataset.ran =\r\n'yes'"}
	if err := htmlpage.Write(&out, shell, template.Must(template.New("").Parse("<h1>{{.}}</h1>")), name); err != nil {
		t.Fatal(err)
	}
	page := browsertest.OpenHTML(t, out.Bytes())
	if got := page.Text("h1"); got != name {
		t.Errorf("heading = %q", got)
	}
	if got := browsertest.Eval[string](page, "document.title"); got != name {
		t.Errorf("title = %q", got)
	}
	if page.Count("#bold") != 0 || page.Count("body[data-ran]") != 1 {
		t.Error("want the name as text, and the page's script run")
	}
}
