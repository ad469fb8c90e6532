package snapshot

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func TestGoGitReadsLooseAndPackedBlobs(t *testing.T) {
	const table = "Content/T.uasset"
	repo := gittest.New(t)
	for _, damage := range []string{"7", "8", "9"} {
		fixture.Table.With(t, "Damage = 7", "Damage = "+damage).Write(t, repo.Abs(table))
		repo.CommitAll("Set " + damage)
	}
	for _, state := range []string{"loose", "deltas by offset", "deltas by id"} {
		for _, revision := range []string{"HEAD", "HEAD~2"} {
			o := newObjects(filepath.Join(repo.CommonDir, "objects"))
			want, _ := repo.Output("cat-file", "blob", revision+":"+table)
			if got, found := o.blob(repo.Git("rev-parse", revision+":"+table)); !found || !slices.Equal(got, want) {
				t.Errorf("%s, %s: found %v, with %d of %d bytes", state, revision, found, len(got), len(want))
			}
			if _, found := o.blob(repo.Git("rev-parse", revision)); found {
				t.Errorf("%s: a commit passed for a blob", state)
			}
			o.close()
		}
		repo.Git("-c", "repack.useDeltaBaseOffset="+strconv.FormatBool(state == "loose"), "repack", "-adfq")
	}
}
