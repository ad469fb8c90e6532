package status

import (
	"io"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

// RestoreResaved is Read, and then gives each package that was only resaved the bytes
// that HEAD has, on disk and in the index. The journal can take that back.
func RestoreResaved(r *history.Reader, pathspecs ...string) (*Status, error) {
	tx, err := journal.BeginIn(r.Repo, "status --restore-resaved")
	if err != nil {
		return nil, err
	}
	defer tx.Close()
	s, err := Read(r, pathspecs...)
	if err != nil {
		return nil, err
	}
	for _, p := range s.Packages {
		if !p.Restorable {
			continue
		}
		err := tx.WriteInside(p.Path, func(w io.Writer) error { return r.Copy(w, p.state.Head) })
		if err != nil {
			return nil, err
		}
		// Without this Git would go by the size that it remembers, and call the file modified.
		tx.Stage(p.Path)
		p.Restored = true
	}
	return s, tx.Commit()
}
