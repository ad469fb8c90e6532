package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

type packages = map[string]resolvetest.Versions

// tab is the page of a merge, open in a browser.
type tab struct {
	*browsertest.Page
	t       *testing.T
	browser *browsertest.Browser
	repo    *gittest.Repo
	server  *Server
}

func open(t *testing.T, browser *browsertest.Browser, repo *gittest.Repo) tab {
	t.Helper()
	s := start(t, repo)
	p := tab{browser.Open(t, s.Address), t, browser, repo, s}
	p.Wait("#asked")
	return p
}

// duplicate opens a second tab on the same address.
func (p tab) duplicate() tab {
	p.t.Helper()
	p.Page = p.browser.Open(p.t, browsertest.Eval[string](p.Page, "location.href"))
	p.Wait("#asked")
	return p
}

// rest returns when the page has done all that it was asked.
func (p tab) rest() {
	p.t.Helper()
	p.Wait("main:not(.busy)")
}

func (p tab) press(keys string) {
	p.t.Helper()
	p.Press(keys)
	p.rest()
}

func (p tab) click(selector string) {
	p.t.Helper()
	p.Click(selector)
	p.rest()
}

// visit clicks the question of the list whose title has a phrase.
func (p tab) visit(phrase string) {
	p.t.Helper()
	id := browsertest.Eval[string](p.Page, fmt.Sprintf(`[...document.querySelectorAll("a.question")].find(a => a.textContent.includes(%q)).id`, phrase))
	p.click(fmt.Sprintf("[id=%q]", id))
}

// says checks that the matches have each phrase among them, or lack one that starts with "!".
func (p tab) says(selector string, phrases ...string) {
	p.t.Helper()
	text := browsertest.Eval[string](p.Page, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector))
	for _, phrase := range phrases {
		if phrase, lacks := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == lacks {
			p.t.Errorf("%s, wanted %q: %t, says %q", selector, phrase, !lacks, text)
		}
	}
}

// finish writes by the keyboard, and waits for the last page.
func (p tab) finish() {
	p.t.Helper()
	p.Press("W")
	p.Wait("#end")
}

// report is what the terminal says once the page is done.
func (p tab) report() string {
	p.t.Helper()
	var text strings.Builder
	if err := p.server.Wait(); err != nil {
		return err.Error()
	} else if err := p.server.session.resolver.Report(&text); err != nil {
		p.t.Fatal(err)
	}
	return text.String()
}

func (p tab) wantStaged(path string, phrases ...string) {
	p.t.Helper()
	resolvetest.WantStaged(p.t, p.repo, path, phrases...)
}

// TestInChromium runs every situation in one browser.
func TestInChromium(t *testing.T) {
	browser := browsertest.Start(t)
	for _, situation := range []struct {
		name string
		run  func(*testing.T, *browsertest.Browser)
	}{
		{"a whole merge by keyboard", wholeMergeByKeyboard},
		{"graphs", graphsShowGhostsWarningsAndMoveTogether},
		{"groups", groupsOpenUp},
		{"textures", texturesShowThumbnails},
		{"picks are kept", picksOutliveThePage},
		{"two tabs", twoTabsAgree},
		{"mine in a rebase", mineInARebaseAndADeletion},
		{"an abort", anAbortIsNoticed},
		{"a save", aSaveIsNoticed},
		{"resolved elsewhere", aPackageResolvedElsewhereIsLeftAlone},
		{"a review", aReviewIsAccepted},
	} {
		t.Run(situation.name, func(t *testing.T) { situation.run(t, browser) })
	}
}
