package unmerged

import (
	"io/fs"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Move is a package that one side moved or renamed while the other edited it.
type Move struct {
	// By is git.Ours or git.Theirs.
	By git.Stage
	To git.Entry
	// Certain is false for a guess, which a person has to confirm.
	Certain bool
}

// FindMove looks for where a side that deleted a package, or left a redirector,
// has put it. It is certain of a redirector's target, and of the only new
// package with the same file name and class.
func (s *Set) FindMove(p git.Stages) *Move {
	departure, oursGone := s.Moves.Departure(git.Change{Old: p.Base, New: p.Ours})
	theirs, theirsGone := s.Moves.Departure(git.Change{Old: p.Base, New: p.Theirs})
	if oursGone == theirsGone || p.Base.ID == "" {
		return nil
	}
	by := git.Ours
	if theirsGone {
		by, departure = git.Theirs, theirs
	}
	if to, certain, found := s.Moves.Find(departure, s.arrivalsOf(by)); found {
		return &Move{By: by, To: to, Certain: certain}
	}
	return nil
}

// MoveTo is the move that a person states: to is the new path, from the root.
func (s *Set) MoveTo(p git.Stages, to string) (*Move, error) {
	for _, by := range []git.Stage{git.Ours, git.Theirs} {
		if _, gone := s.Moves.Departure(git.Change{Old: p.Base, New: *p.Of(by)}); !gone {
			continue
		}
		for _, a := range s.arrivalsOf(by) {
			if a.Path == to {
				return &Move{By: by, To: a, Certain: true}, nil
			}
		}
	}
	return nil, diag.New(diag.FileNotFound, "%w among the packages added by a side that removed %s", fs.ErrNotExist, p.Path).In(to)
}

func (s *Set) arrivalsOf(side git.Stage) []git.Entry {
	commit := s.Ours
	if side == git.Theirs {
		commit = s.Theirs
	}
	if known, ok := s.arrivals[commit]; ok || commit == "" || s.Base == "" {
		return known
	}
	changes, _ := s.Repo.Changes(git.Comparison{Revisions: []string{s.Base, commit}})
	var added []git.Entry
	for _, c := range changes {
		if c.Status == 'A' && project.IsPackage(c.New.Path) {
			added = append(added, c.New)
		}
	}
	s.Source.Expect(added...)
	s.arrivals[commit] = added
	return added
}
