// Package unmerged finds the packages that Git could not merge by itself: their
// three versions, whose they are, and where a side has moved one to.
package unmerged

import (
	"slices"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/setup"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Set is the conflicted paths of one merge, rebase, cherry-pick, revert or stash.
type Set struct {
	Repo   *git.Repo
	Source *snapshot.Source
	Moves  *moved.Detector
	// Operation is git.NoOperation for one that leaves no trace, such as a stash.
	Operation git.Operation
	// Sides has a Base also for a merge.
	git.Sides
	Packages []git.Stages
	// Others are the conflicted files that are no packages.
	Others []string

	// incoming is the commit that the user would call theirs. In a revert it is Base.
	incoming string
	arrivals map[string][]git.Entry
	files    map[git.Stage]*snapshot.Snapshot
}

// InIndex returns the conflicts in the index that match the pathspecs, or all of them.
func InIndex(repo *git.Repo, pathspecs ...string) (*Set, error) {
	entries, err := repo.ListUnmerged(pathspecs...)
	if err != nil {
		return nil, err
	}
	s := newSet(repo, entries)
	if len(s.Packages) == 0 {
		return s, nil
	}
	s.Operation, s.incoming = repo.Incoming()
	// A conflict can be resolved without the side that a first commit lacks.
	if s.Sides, _ = repo.SidesOf(s.Operation, s.incoming); s.Operation == git.Merge {
		err = s.findBase()
	}
	return s, err
}

// Between returns the paths that both revisions changed, and so a merge of
// theirs into ours would have to combine. It changes nothing.
func Between(repo *git.Repo, ours, theirs string, pathspecs ...string) (*Set, error) {
	oursID, err := repo.Commit(ours)
	if err != nil {
		return nil, err
	}
	theirsID, err := repo.Commit(theirs)
	if err != nil {
		return nil, err
	}
	drivers, err := setup.DriverFlags()
	if err != nil {
		return nil, err
	}
	// Common ancestors are merged as ever. Only the last step gives up, which leaves its stages.
	_, entries, err := repo.MergeTree(append(drivers, "-c", "merge.binary.driver=false"), oursID, theirsID)
	if err == nil && len(pathspecs) > 0 {
		entries, err = matching(repo, entries, git.Comparison{Revisions: []string{oursID, theirsID}, Pathspecs: pathspecs})
	}
	if err != nil {
		return nil, err
	}
	s := newSet(repo, entries)
	s.Operation, s.Ours, s.Theirs, s.incoming = git.Merge, oursID, theirsID, theirsID
	return s, s.findBase()
}

func matching(repo *git.Repo, entries []git.Entry, c git.Comparison) ([]git.Entry, error) {
	changes, err := repo.Changes(c)
	wanted := map[string]bool{}
	for _, change := range changes {
		wanted[change.Path()] = true
	}
	return slices.DeleteFunc(entries, func(e git.Entry) bool { return !wanted[e.Path] }), err
}

func newSet(repo *git.Repo, entries []git.Entry) *Set {
	s := &Set{Repo: repo, Source: snapshot.NewSource(repo, snapshot.Download), arrivals: map[string][]git.Entry{}, files: map[git.Stage]*snapshot.Snapshot{}}
	var packages []git.Entry
	for _, e := range entries {
		if project.IsPackage(e.Path) && e.Mode.Regular() {
			packages = append(packages, e)
		} else {
			s.Others = append(s.Others, e.Path)
		}
	}
	s.Source.Expect(packages...)
	s.Packages, s.Others = git.GroupStages(packages), slices.Compact(s.Others)
	s.Moves = moved.NewDetector(s.Source, schema.Default())
	return s
}

func (s *Set) findBase() error {
	bases, err := s.Repo.MergeBases(s.Ours, s.Theirs)
	if len(bases) > 0 {
		s.Base = bases[0]
	}
	return err
}
