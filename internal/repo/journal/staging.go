package journal

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// Staging is what a command did to the index.
type Staging struct {
	Paths []string `json:"paths"`
	// Operation is the state of the merge or rebase. Once that has moved on,
	// the entries mean nothing and the index is left alone.
	Operation string `json:"operation"`
	// Before is the entries that the paths had. Afterwards they match the work tree.
	Before []git.Entry `json:"before"`
}

func (j *Journal) planStaging(paths []string) (*Staging, error) {
	if j.repo == nil {
		return nil, diag.New(git.NoWorkTree, "only a work tree can stage files")
	}
	before, err := j.repo.ListIndex()
	before = slices.DeleteFunc(before, func(e git.Entry) bool { return !slices.Contains(paths, e.Path) })
	return &Staging{Paths: paths, Operation: j.operation(), Before: before}, err
}

func (j *Journal) operation() string {
	head, _ := j.repo.Resolve("HEAD")
	_, incoming := j.repo.Incoming()
	return head + " " + incoming
}

func (j *Journal) moveIndex(r *Record) error { return j.setIndex(r.Index, !r.Undone) }

func (j *Journal) restoreIndex(r *Record) error {
	now, err := j.planStaging(r.Index.Paths)
	if err != nil || slices.Equal(now.Before, r.Index.Before) != r.Undone {
		// It never moved, as when Git's own lock on it was the cause of the failure.
		return err
	}
	return j.setIndex(r.Index, r.Undone)
}

func (j *Journal) setIndex(s *Staging, staged bool) error {
	if j.operation() != s.Operation {
		return nil
	}
	if err := j.step(); err != nil {
		return err
	}
	if staged {
		return j.repo.Add(s.Paths...)
	}
	return j.repo.SetIndex(s.Paths, s.Before)
}
