package resolve_test

import (
	"bufio"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func stopped(t *testing.T) (*gittest.Repo, *resolve.Resolver) {
	t.Helper()
	table := resolvetest.Table(t)
	repo := resolvetest.Stopped(t, "merge", map[string]resolvetest.Versions{"A.uasset": table, "B.uasset": table, "C.uasset": table})
	r, err := resolve.NewResolver(repo.Repo)
	if err != nil {
		t.Fatal(err)
	}
	return repo, r
}

func walk(t *testing.T, r *resolve.Resolver, typed string) string {
	t.Helper()
	var shown strings.Builder
	if err := r.Walk(resolve.Walker{In: bufio.NewReader(strings.NewReader(typed)), Out: &shown}); err != nil {
		t.Fatal(err)
	}
	return shown.String()
}

func TestWalkTakesEachAnswer(t *testing.T) {
	repo, r := stopped(t)
	shown := walk(t, r, "\r\nwhat\r\ntheirs\r\no\r\n"+"s\r\n"+"T\r\n")
	resolvetest.WantStaged(t, repo, "A.uasset", "Damage = 12", "Damage = 8", "Damage = 5", "Elm staff")
	resolvetest.WantStaged(t, repo, "C.uasset", "Damage = 12", "Damage = 9", "Damage = 5", "Elm staff")
	if status := repo.Git("status", "--porcelain", "B.uasset"); status != "UU B.uasset" || r.Done() {
		t.Errorf("the skipped package is %q", status)
	}
	for _, want := range []string{"theirs (other, Artist, ", "1. DT_Weapons › Sword › Damage", "Keep [o]urs (main) or [t]heirs (other)?"} {
		if !strings.Contains(shown, want) {
			t.Errorf("%q is not in:\n%s", want, shown)
		}
	}
}

func TestEndOfInputWritesNoHalfChosenPackage(t *testing.T) {
	repo, r := stopped(t)
	before := repo.Read("A.uasset")
	walk(t, r, "t\n")
	if len(r.Resolved) > 0 || repo.Read("A.uasset") != before {
		t.Fatal("a package was written")
	}
}

func TestChoiceForAnAbortedMergeIsNotWritten(t *testing.T) {
	repo, r := stopped(t)
	c, err := resolve.Open(r.Set, r.Set.Packages[0], resolve.Moves{})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	if err := c.Pick(resolve.Picks{Rest: threeway.Theirs}); err != nil {
		t.Fatal(err)
	}
	repo.Git("merge", "--abort")
	if err := r.Commit(c); !diag.Is(err, resolve.NotConflicted) || repo.Git("status", "--porcelain") != "" {
		t.Fatalf("got %v", err)
	}
}

func TestResolveAllWritesEveryPackageOrNone(t *testing.T) {
	repo, r := stopped(t)
	repo.Write("C.uasset", "saved in the editor")
	r.Picks.Rest = threeway.Ours
	if err := r.ResolveAll(); !diag.Is(err, resolve.EditedSince) || strings.Count(repo.Git("status", "--porcelain"), "UU") != 3 {
		t.Fatalf("got %v", err)
	}
}
