package hooks

import (
	"context"
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/catalog"
	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// includeRegistries adds the staged registries to a `git commit FILES` that is refused without them.
// An editor's Git plugin commits that way, and cannot name a file that is no package.
func includeRegistries(ctx context.Context, repo *git.Repo, w io.Writer) error {
	staged, err := repo.LeftOut(":(top,glob)**/" + registry.FileName)
	if err != nil || len(staged) == 0 {
		return err
	}
	checks, err := check.Select(catalog.All(), "Versions", nil)
	if err != nil {
		return err
	}
	scope, err := check.Staged(repo, snapshot.Offline)
	if err != nil {
		return err
	}
	result, err := check.Run(ctx, scope, checks, check.Options{})
	if err != nil || !result.Failed() {
		return err
	}
	for _, e := range staged {
		fmt.Fprintf(w, "git nuif: this commit also takes the staged %s, which its packages need.\n", plaintext.Line(repo.Suggest(e.Path)))
	}
	return repo.SetIndex(nil, staged)
}
