package web

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func twoTables(t *testing.T) *gittest.Repo {
	t.Helper()
	return resolvetest.Stopped(t, "merge", packages{"A.uasset": resolvetest.Table(t), "B.uasset": resolvetest.Table(t)})
}

func picksOutliveThePage(t *testing.T, browser *browsertest.Browser) {
	p := open(t, browser, twoTables(t))
	p.press("tnm")
	p.Do(chromedp.Reload())
	p.Wait(".mine.picked")
	p.says("#asked h1", "Bow")
	browsertest.Eval[bool](p.Page, "history.back(), true")
	p.Wait(".theirs.picked")
	p.says("#asked h1", "Sword")
	p.Close()

	p = open(t, browser, p.repo)
	p.says("#progress", "2 of 4")
	p.says("#asked", "B.uasset")
	p.press("m")
	p.Click("#stop")
	p.Wait("#end")
	p.says("#end", "0 of 2 packages", "Your picks are kept")

	p = open(t, browser, p.repo)
	p.says("#progress", "3 of 4")
	p.press("t")
	p.finish()
	p.wantStaged("A.uasset", "Damage = 12", "Damage = 8")
	p.wantStaged("B.uasset", "Damage = 11", "Damage = 9")
}

func twoTabsAgree(t *testing.T, browser *browsertest.Browser) {
	first := open(t, browser, twoTables(t))
	second := first.duplicate()
	second.press("T")
	first.Raise()
	first.Wait(".theirs.picked")

	// A tab that has not heard of the other's steps, as when it sleeps in the background.
	browsertest.Eval[bool](first.Page, `(real => window.fetch = (address, options) =>
		address.startsWith("view") ? Promise.resolve(new Response("asleep", { status: 503 })) : real(address, options))(fetch), true`)
	second.Raise()
	second.press("m")
	first.Raise()
	first.Press("W")
	first.Wait(".mine.picked")
	if status := first.repo.Git("status", "--porcelain", "A.uasset"); status != "UU A.uasset" {
		t.Errorf("picks that the tab never showed were written: %s", status)
	}
	second.Raise()
	second.press("W")
	first.Raise()
	first.Press("t")
	first.Wait("#gone")
	first.says("#problem", "A was already written and staged, so your pick changed nothing")
	first.wantStaged("A.uasset", "Damage = 11", "Damage = 9")
}

func mineInARebaseAndADeletion(t *testing.T, browser *browsertest.Browser) {
	p := open(t, browser, resolvetest.Stopped(t, "rebase", packages{
		"BP_Door.uasset":    {Base: fixture.Blueprint, Other: fixture.Blueprint.With(t, "is locked", "is shut")},
		"DT_Weapons.uasset": resolvetest.Table(t),
	}))
	p.says(".column.mine", "Designer", "deleted it")
	p.says(".column.theirs", "Artist", "is shut")
	p.says("#asked", "My side deleted the package")
	p.says(".mine .ghost", "Print String")
	p.press("A")
	p.finish()
	p.says("#end", "Deleted", "with my side in 2 conflicts", "git rebase --continue", "!compile", "!their")
	p.wantStaged("DT_Weapons.uasset", "Damage = 11", "Damage = 8", "Elm staff")
	if files, said := p.repo.Git("ls-files"), p.report(); files != "DT_Weapons.uasset" || strings.Contains(said, "theirs") || !strings.Contains(said, "my side") {
		t.Errorf("the index has %q, and the terminal says %q", files, said)
	}
}

func anAbortIsNoticed(t *testing.T, browser *browsertest.Browser) {
	p := open(t, browser, twoTables(t))
	p.press("TW" + "nnt")
	p.repo.Git("merge", "--abort")
	p.Wait("#end")
	p.says("#end", "The merge was aborted", "!--continue", "!staged")
	if said, status := p.report(), p.repo.Git("status", "--porcelain"); !strings.Contains(said, "was aborted") || status != "" {
		t.Errorf("the terminal says %q, and the status is %q", said, status)
	}
}

func aSaveIsNoticed(t *testing.T, browser *browsertest.Browser) {
	p := open(t, browser, twoTables(t))
	p.press("Z")
	for _, name := range []string{"A.uasset", "B.uasset"} {
		fixture.Table.With(t, "Damage = 10", "Damage = 77").Write(t, p.repo.Abs(name))
	}
	p.Wait(".saved + .saved")
	p.says("#stage", "A was saved after the merge stopped", "!--force")
	p.Wait("#write:disabled")
	p.click(`[id="keep:A.uasset"]`)
	p.Click(`[id="replace:B.uasset"]`)
	p.Wait("#end")
	p.says("#end", "Kept as it was saved")
	p.wantStaged("A.uasset", "Damage = 77")
	p.wantStaged("B.uasset", "Damage = 12", "Damage = 5")
}

func aPackageResolvedElsewhereIsLeftAlone(t *testing.T, browser *browsertest.Browser) {
	p := open(t, browser, twoTables(t))
	p.press("Z")
	p.repo.Git("add", "A.uasset")
	p.Wait("#gone")
	p.says("#gone", "A was resolved outside this page")
	p.finish()
	p.wantStaged("A.uasset", "Damage = 11", "Oak staff")
	p.wantStaged("B.uasset", "Damage = 12")
	if said := p.report(); strings.Contains(said, "A.uasset") || !p.server.session.resolver.Done() {
		t.Errorf("the terminal says %q", said)
	}
}

func TestKeptPicksBelongToOneMerge(t *testing.T) {
	repo := twoTables(t)
	answered := func() (int, string) {
		s := start(t, repo).session
		return s.overview("").Answered, s.notice
	}
	if err := start(t, repo).session.pick(everything, theirs); err != nil {
		t.Fatal(err)
	}
	file := keptFile(repo.Repo)
	good, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		content, notice string
		answered        int
	}{
		{"\ufeff" + strings.ReplaceAll(string(good), "\n", "\r\n"), "", 4},
		{string(good[:40]), "are damaged", 0},
		{strings.Replace(string(good), `"version": 1`, `"version": 2`, 1), "a newer git-nuif", 0},
		{string(good), "", 4},
	} {
		if err := os.WriteFile(file, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		n, notice := answered()
		aside, _ := os.ReadFile(file + ".unread")
		if n != c.answered || !strings.Contains(notice, c.notice) || (notice != "") != (string(aside) == c.content) {
			t.Errorf("%d are answered, with the notice %q, from %s", n, notice, c.content)
		}
	}
	repo.Git("merge", "--abort")
	if _, err := repo.Output("merge", "other"); err == nil {
		t.Fatal("the merge did not stop")
	}
	if n, _ := answered(); n != 0 {
		t.Errorf("a new merge starts with %d answers", n)
	}
}
