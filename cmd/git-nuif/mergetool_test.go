package main

import (
	"bufio"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/browsertest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func TestGitMergetoolOpensThePage(t *testing.T) {
	const path = "Content/My [Table].uasset"
	repo := resolvetest.Branches(t, map[string]resolvetest.Versions{path: resolvetest.Table(t)})
	repo.Git("nuif", "install")
	repo.Git("config", "web.browser", "printing")
	repo.Git("config", "browser.printing.cmd", "true")
	if _, err := repo.Output("merge", "other"); err == nil {
		t.Fatal("the merge did not stop")
	}
	tool := repo.Command("mergetool")
	said, err := tool.StderrPipe()
	if err != nil || tool.Start() != nil {
		t.Fatal("git mergetool did not start")
	}
	t.Cleanup(func() { _ = tool.Process.Kill() })
	line, _ := bufio.NewReader(said).ReadString('\n')
	_, address, ok := strings.Cut(strings.TrimSpace(line), "browser: ")
	if !ok {
		t.Fatalf("git mergetool said %q", line)
	}
	page := browsertest.Open(t, address)
	page.Click("#all-theirs")
	page.Click("#write:enabled")
	page.Wait("#end")
	if err := tool.Wait(); err != nil {
		t.Fatal(err)
	}
	resolvetest.WantStaged(t, repo, path, "Damage = 12", "Damage = 5")
}
