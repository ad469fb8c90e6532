package unmerged

import (
	"io/fs"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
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
func (s *Set) FindMove(p Stages) *Move {
	oursGone, oursTargets := s.gone(p.Ours)
	theirsGone, theirsTargets := s.gone(p.Theirs)
	if oursGone == theirsGone {
		return nil
	}
	by, targets := git.Ours, oursTargets
	if theirsGone {
		by, targets = git.Theirs, theirsTargets
	}
	departure := moved.Departure{Entry: p.Base, Targets: targets}
	if to, certain, found := departure.Find(s.arrivalsOf(by), s.header); found && p.Base.ID != "" {
		return &Move{By: by, To: to, Certain: certain}
	}
	return nil
}

// MoveTo is the move that a person states: to is the new path, from the root.
func (s *Set) MoveTo(p Stages, to string) (*Move, error) {
	for _, by := range []git.Stage{git.Ours, git.Theirs} {
		if gone, _ := s.gone(*p.Of(by)); !gone {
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

// gone reports whether a side's version is absent or a redirector, and the packages that such a one names.
func (s *Set) gone(e git.Entry) (gone bool, targets []string) {
	targets, isRedirector := moved.Targets(s.header(e))
	return isRedirector || e.ID == "", targets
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
	var ids []string
	for _, c := range changes {
		if c.Status == 'A' && project.IsPackage(c.New.Path) {
			added, ids = append(added, c.New), append(ids, c.New.ID)
		}
	}
	s.Source.Prefetch(ids...)
	s.arrivals[commit] = added
	return added
}

// header is nil for a version that is absent or unreadable.
func (s *Set) header(e git.Entry) *codec.Header {
	if header, known := s.headers[e.ID]; known || e.ID == "" {
		return header
	}
	f, err := s.Source.OpenBlob(e.ID, e.Path)
	if err != nil {
		return nil
	}
	defer f.Close()
	header, _ := snapshot.ReadHeader(f)
	s.headers[e.ID] = header
	return header
}
