// Package unmerged finds the packages that Git could not merge by itself: their
// three versions, and whose they are.
package unmerged

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/setup"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Set is the conflicted paths of one merge, rebase, cherry-pick, revert or stash.
type Set struct {
	Repo   *git.Repo
	Source *snapshot.Source
	// History is of the sides, and knows nothing where Git names none.
	History *ancestry.History
	// Operation is git.NoOperation for one that leaves no trace, such as a stash.
	Operation git.Operation
	// Sides has a Base also for a merge.
	git.Sides
	Packages []git.Stages
	// Others are the conflicted files that are no packages.
	Others []string
	// Tree is what Git made of all other files, for a set between two commits.
	Tree string

	// incoming is the commit that the user would call theirs. In a revert it is Base.
	incoming string
}

// InIndex returns the conflicts in the index that match the pathspecs, or all of them.
func InIndex(repo *git.Repo, pathspecs ...string) (*Set, error) {
	entries, err := repo.ListUnmerged(pathspecs...)
	if err != nil {
		return nil, err
	}
	s := newSet(repo, entries)
	if len(s.Packages) == 0 && !repo.Stopped() {
		s.setSides(git.Sides{})
		return s, nil
	}
	s.Operation, s.incoming = repo.Incoming()
	// A conflict can be resolved without the side that a first commit lacks.
	sides, _ := repo.SidesOf(s.Operation, s.incoming)
	s.setSides(sides)
	return s, nil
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
	tree, entries, err := repo.MergeTree(append(drivers, "-c", "merge.binary.driver=false"), oursID, theirsID)
	if err == nil && len(pathspecs) > 0 {
		entries, err = matching(repo, entries, git.Comparison{Revisions: []string{oursID, theirsID}, Pathspecs: pathspecs})
	}
	if err != nil {
		return nil, err
	}
	s := newSet(repo, entries)
	s.Operation, s.incoming, s.Tree = git.Merge, theirsID, tree
	s.setSides(git.Sides{Ours: oursID, Theirs: theirsID})
	return s, nil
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
	s := &Set{Repo: repo, Source: snapshot.NewSource(repo, snapshot.Download)}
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
	return s
}

func (s *Set) setSides(sides git.Sides) {
	s.Sides, s.History = sides, ancestry.Of(s.Repo, s.Source, sides)
	s.Base = s.History.Commit(git.Base)
}
