package journal

import (
	"slices"
	"strings"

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
	before, err := j.entriesOf(paths)
	return &Staging{Paths: paths, Operation: j.operation(paths), Before: before}, err
}

// entriesOf returns what the index has for paths.
func (j *Journal) entriesOf(paths []string) ([]git.Entry, error) {
	wanted := make(map[string]bool, len(paths))
	for _, path := range paths {
		wanted[path] = true
	}
	entries, err := j.repo.Recursively().ListIndex()
	return slices.DeleteFunc(entries, func(e git.Entry) bool { return !wanted[e.Path] }), err
}

// operation spells the state of each repository that holds one of the paths.
func (j *Journal) operation(paths []string) string {
	var states []string
	seen := map[*git.Repo]bool{}
	for _, path := range paths {
		if holder, _ := j.repo.Holding(path); !seen[holder] {
			head, _ := holder.Resolve("HEAD")
			_, incoming := holder.Incoming()
			seen[holder], states = true, append(states, head+" "+incoming)
		}
	}
	return strings.Join(states, ", ")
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
	if j.operation(s.Paths) != s.Operation {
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
