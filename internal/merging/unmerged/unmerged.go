// Package unmerged finds the packages that Git could not merge by itself: their
// three versions, and whose they are.
package unmerged

import (
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/config"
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
	// Config returns the settings that its merges go by.
	Config func() (*config.Config, error)
	// Operation is git.NoOperation for one that leaves no trace, such as a stash.
	Operation git.Operation
	// Sides has a Base also for a merge.
	git.Sides
	Packages []git.Stages
	// Others are the conflicted files that are no packages.
	Others []string
	// Tree is what Git made of all other files, for a set between two commits.
	Tree string
	// OnlySummaries spares listing each side's changes, which only JSON shows.
	OnlySummaries bool

	// incoming is the commit that the user would call theirs. In a revert it is Base.
	incoming string
	// labels are those of each commit, by path.
	labels pipeline.Memo[string, map[string]Label]
}

// InIndex returns the conflicts in the index that match the pathspecs, or all of them.
func InIndex(repo *git.Repo, pathspecs ...string) (*Set, error) {
	entries, err := repo.ListUnmerged(pathspecs...)
	if err != nil {
		return nil, err
	}
	s := newSet(repo, snapshot.NewSource(repo, snapshot.Download), entries)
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
	tree, entries, err := repo.MergeTree(append(drivers, givingUp...), oursID, theirsID)
	if err == nil {
		entries, err = matching(repo, entries, git.Comparison{Revisions: []string{oursID, theirsID}, Pathspecs: pathspecs})
	}
	if err != nil {
		return nil, err
	}
	s := newSet(repo, snapshot.NewSource(repo, snapshot.Download), entries)
	s.Operation, s.incoming, s.Tree = git.Merge, theirsID, tree
	s.setSides(git.Sides{Ours: oursID, Theirs: theirsID})
	return s, nil
}

// Replayed is Between for a merge that has been made, from one common ancestor. It writes no
// object and needs no driver, and the set has no Tree.
func Replayed(repo *git.Repo, source *snapshot.Source, sides git.Sides, pathspecs ...string) (*Set, error) {
	var entries []git.Entry
	err := repo.WithScratchObjects(func(scratch *git.Repo) (err error) {
		_, entries, err = scratch.MergeTree(givingUp, sides.Ours, sides.Theirs)
		return err
	})
	if err == nil {
		entries, err = matching(repo, entries, git.Comparison{Revisions: []string{sides.Ours, sides.Theirs}, Pathspecs: pathspecs})
	}
	if err != nil {
		return nil, err
	}
	s := newSet(repo, source, entries)
	s.Operation, s.incoming = git.Merge, sides.Theirs
	s.setSides(sides)
	s.History.Past, s.OnlySummaries = true, true
	return s, nil
}

// givingUp are the options under which Git leaves the stages of each package that both sides changed.
var givingUp = []string{"-c", "merge.binary.driver=false"}

func matching(repo *git.Repo, entries []git.Entry, c git.Comparison) ([]git.Entry, error) {
	if len(c.Pathspecs) == 0 {
		return entries, nil
	}
	changes, err := repo.Changes(c)
	wanted := map[string]bool{}
	for _, change := range changes {
		wanted[change.Path()] = true
	}
	return slices.DeleteFunc(entries, func(e git.Entry) bool { return !wanted[e.Path] }), err
}

func newSet(repo *git.Repo, source *snapshot.Source, entries []git.Entry) *Set {
	s := &Set{Repo: repo, Source: source, Config: sync.OnceValues(func() (*config.Config, error) { return config.InForce(source) })}
	var packages []git.Entry
	for _, e := range entries {
		if project.IsPackage(e.Path) && e.Mode.Regular() {
			packages = append(packages, e)
		} else {
			s.Others = append(s.Others, e.Path)
		}
	}
	if manyVersions := 200; len(packages) >= manyVersions {
		source.ReadInProcess()
	}
	s.Source.Expect(packages...)
	s.Packages, s.Others = git.GroupStages(packages), slices.Compact(s.Others)
	return s
}

func (s *Set) setSides(sides git.Sides) {
	s.Sides, s.History = sides, ancestry.Of(s.Repo, s.Source, sides)
	s.Base = s.History.Commit(git.Base)
}
