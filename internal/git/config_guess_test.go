package git_test

import (
	"path/filepath"
	"testing"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func TestASettingIsSuspectedWhereverItIsMade(t *testing.T) {
	const key = "nuif.fullText"
	for name, args := range map[string][]string{
		"local": {"--local", key, "true"}, "global": {"--global", "NUIF.FULLTEXT", "1"}, "included": {"include.path", "other"},
	} {
		t.Run(name, func(t *testing.T) {
			repo, linked := gittest.New(t), filepath.Join(t.TempDir(), "linked")
			repo.Git("commit", "--allow-empty", "-qm", "Start")
			repo.Git("worktree", "add", "-q", linked)
			if git.MayHaveSetting(repo.Root, key) || git.MayHaveSetting(linked, key) {
				t.Error("it is suspected before it is set")
			}
			repo.Git(append([]string{"config"}, args...)...)
			if !git.MayHaveSetting(repo.Root, key) || !git.MayHaveSetting(linked, key) {
				t.Error("it is missed")
			}
		})
	}
}
