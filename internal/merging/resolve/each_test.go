package resolve_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/testing/resolvetest"
)

func TestManyPackagesAreResolvedInOrderAndEachFromItsOwnVersions(t *testing.T) {
	packages := map[string]resolvetest.Versions{}
	var paths []string
	for n := 100; n < 170; n++ {
		table := resolvetest.Table(t)
		table.Other = table.Other.With(t, "Elm staff", fmt.Sprint("Staff ", n))
		paths = append(paths, fmt.Sprintf("T%d.uasset", n))
		packages[paths[len(paths)-1]] = table
	}
	repo := resolvetest.Stopped(t, "merge", packages)
	r, err := resolve.NewResolver(repo.Repo)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Set.Source.Close)
	r.Picks.Rest = threeway.Theirs
	if err := r.ResolveAll(); err != nil || strings.Contains(repo.Git("status", "--porcelain"), "UU") {
		t.Fatalf("got %v", err)
	}
	if !slices.EqualFunc(r.Resolved, paths, func(c *resolve.Case, path string) bool { return c.Path == path && len(c.Theirs.List()) == 3 }) {
		t.Error("the cases are out of order, or have lost their changes")
	}
	for n, path := range paths {
		resolvetest.WantStaged(t, repo, path, fmt.Sprint("Staff ", 100+n), "Damage = 12", "Damage = 5", "!Damage = 11")
	}
}
