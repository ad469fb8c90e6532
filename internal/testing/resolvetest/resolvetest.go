// Package resolvetest gives tests a repository in the middle of a conflict.
package resolvetest

import (
	"os"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// Versions are one package in the base, on the branch "main" and on the branch "other". An empty one is no file.
type Versions struct{ Base, Main, Other fixture.Text }

// Table has two conflicts, Sword and Bow, and one clean edit on each side.
func Table(t testing.TB) Versions {
	t.Helper()
	return Versions{
		Base:  fixture.Table,
		Main:  fixture.Table.With(t, "Damage = 10", "Damage = 11", "Damage = 7", "Damage = 8", "Damage = 4", "Damage = 5"),
		Other: fixture.Table.With(t, "Damage = 10", "Damage = 12", "Damage = 7", "Damage = 9", "Oak staff", "Elm staff"),
	}
}

// Branches commits the packages, by path, and leaves "main" checked out. Their
// authors are Designer on "main" and Artist on "other".
func Branches(t testing.TB, packages map[string]Versions) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	commit := func(message string, of func(Versions) fixture.Text) {
		for path, versions := range packages {
			if text := of(versions); text != "" {
				text.Write(t, repo.Abs(path))
			} else if err := os.RemoveAll(repo.Abs(path)); err != nil {
				t.Fatal(err)
			}
		}
		repo.CommitAll(message)
	}
	commit("Add the packages", func(v Versions) fixture.Text { return v.Base })
	repo.Git("switch", "-c", "other")
	commit("Polish", func(v Versions) fixture.Text { return v.Other })
	repo.Git("commit", "--amend", "--no-edit", "--author", "Artist <artist@example.com>")
	repo.Git("switch", "main")
	commit("Balance", func(v Versions) fixture.Text { return v.Main })
	return repo
}

// Stopped is Branches after a merge or rebase with "other" that ran without the driver.
func Stopped(t testing.TB, operation string, packages map[string]Versions) *gittest.Repo {
	t.Helper()
	repo := Branches(t, packages)
	if _, err := repo.Output(operation, "other"); err == nil {
		t.Fatalf("git %s did not stop", operation)
	}
	return repo
}

// WantStaged fails the test unless a package is resolved, and its text has every phrase, and none that starts with "!".
func WantStaged(t testing.TB, repo *gittest.Repo, path string, phrases ...string) {
	t.Helper()
	p, err := snapshot.From(snapshot.NewSource(repo.Repo, snapshot.Offline).OpenArgument(":0:" + path))
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	var text strings.Builder
	if err := p.WriteText(&text, nil, false); err != nil {
		t.Fatal(err)
	}
	for _, phrase := range phrases {
		if bare, lacks := strings.CutPrefix(phrase, "!"); strings.Contains(text.String(), bare) == lacks {
			t.Errorf("%s does not meet %q:\n%s", path, phrase, &text)
		}
	}
}
