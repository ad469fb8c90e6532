package follow

import (
	"io"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// WorkTree is the Target that writes through a transaction.
type WorkTree struct {
	*journal.Transaction
	Staged bool
}

// Put implements Target.
func (t WorkTree) Put(path string, content *snapshot.File) error {
	if t.Staged {
		t.Stage(path)
	}
	if content == nil {
		return t.RemoveInside(path)
	}
	return t.WriteInside(path, func(w io.Writer) error {
		_, err := io.Copy(w, content.Reader())
		return err
	})
}

// InWorkTree is Moves for the files on disk, as one step that can be undone. While the merge is
// under way it stages them, and leaves those alone that are in conflict or were saved since.
func InWorkTree(h *ancestry.History, rules *schema.Schema, command string) ([]Rewrite, error) {
	if !hasMoved(h, git.Ours) && !hasMoved(h, git.Theirs) {
		return nil, nil
	}
	files, err := snapshot.NewSource(h.Repo, snapshot.Download).WorkTree()
	if err != nil {
		return nil, err
	}
	skip := map[string]bool{}
	if !h.Past {
		unstaged, err := h.Repo.ListUnstaged()
		if err != nil {
			return nil, err
		}
		conflicted, err := h.Repo.ListUnmerged()
		if err != nil {
			return nil, err
		}
		for _, e := range conflicted {
			unstaged = append(unstaged, e.Path)
		}
		for _, file := range unstaged {
			skip[file] = true
		}
	}
	tx, err := journal.BeginIn(h.Repo, command)
	if err != nil {
		return nil, err
	}
	defer tx.Close()
	done, err := Moves(h, rules, files, skip, WorkTree{tx, !h.Past})
	if err != nil || len(done) == 0 {
		return nil, err
	}
	return done, tx.Commit()
}
