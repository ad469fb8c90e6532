package catalog

import (
	"fmt"
	"testing"

	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// BenchmarkGroups runs each built-in group over a work tree of 10,000 small Blueprints.
func BenchmarkGroups(b *testing.B) {
	repo := gittest.New(b)
	blueprint := string(fixture.Blueprint.Bytes(b))
	for i := range 10_000 {
		repo.Write(fmt.Sprintf("Content/%d/BP_%d.uasset", i/100, i), blueprint)
	}
	for _, group := range (check.Groups{}).Names() {
		b.Run(group, func(b *testing.B) {
			checks, err := check.Select(All(), "Group:"+group, nil)
			for err == nil && b.Loop() {
				var scope *check.Scope
				if scope, err = check.WorkTree(repo.Repo, snapshot.Offline); err == nil {
					_, err = check.Run(b.Context(), scope, checks, check.Options{})
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
