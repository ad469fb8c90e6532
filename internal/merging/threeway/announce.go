package threeway

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// underWay returns the history of the merge that runs the driver. Git names the other side
// only in `git merge`, so in a rebase or a cherry-pick it is nil.
func underWay(source *snapshot.Source) *ancestry.History {
	repo, err := source.Repo()
	if err != nil {
		return nil
	}
	if heads := repo.MergeHeads(); len(heads) == 1 {
		return ancestry.Of(repo, source, git.Sides{Ours: "HEAD", Theirs: heads[0]})
	}
	return nil
}

// announce tells of the packages that Git will not hand to the driver, once in a merge.
func announce(h *ancestry.History, w io.Writer) {
	if h == nil || !isFirstCall(h) {
		return
	}
	if count := h.DeletedAndChanged(); count > 0 {
		fmt.Fprintf(w, "git nuif: one side deleted or moved %s that the other saved; `git nuif resolve` resolves each that needs no choice\n", plaintext.Count(count, "package"))
	}
}

// isFirstCall tells one merge from the next by the lock on the index, which Git holds throughout.
func isFirstCall(h *ancestry.History) bool {
	lock, err := os.Stat(filepath.Join(h.Repo.GitDir, "index.lock"))
	if err != nil {
		return false
	}
	file, stamp := filepath.Join(h.Repo.GitDir, "nuif", "announced"), fmt.Sprintln(1, h.Theirs, lock.ModTime().UnixNano())
	if last, _ := os.ReadFile(file); string(last) == stamp {
		return false
	}
	return os.MkdirAll(filepath.Dir(file), 0o777) == nil && atomicfile.WriteFile(file, []byte(stamp)) == nil
}
