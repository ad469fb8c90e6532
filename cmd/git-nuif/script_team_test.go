package main

import (
	"path/filepath"

	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/rogpeppe/go-internal/testscript"
)

// scriptTeam gives each name a clone of the current folder's project, with git-nuif installed and that name as its author.
func scriptTeam(ts *testscript.TestScript, _ bool, names []string) {
	git := func(args ...string) { ts.Check(ts.Exec("git", args...)) }
	origin := filepath.Join(ts.Getenv("WORK"), "origin.git")
	url := gittest.URL(origin)
	git("init", "-q", "--bare", origin)
	git("init", "-q")
	git("lfs", "track", "*.uasset", "*.umap")
	git("add", ".")
	git("commit", "-qm", "Start")
	git("push", "-q", url, "main")
	for _, name := range names {
		clone := filepath.Join(ts.Getenv("WORK"), name)
		git("clone", "-q", "-c", "user.name="+name, "-c", "user.email="+name+"@example.com", "-c", "pull.rebase=false", url, clone)
		git("-C", clone, "nuif", "install")
	}
}
