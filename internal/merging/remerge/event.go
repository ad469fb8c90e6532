// Package remerge redoes a merge or a rebase that has been made, finds the edits
// that its result lacks, and brings them back.
//
// A side lost whatever merging it once more into the result would add. That
// holds however the result was made: by taking one file whole, by hand or by the driver.
package remerge

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// NoMerge is the code for a commit that is no merge.
const NoMerge diag.Code = "remerge.no-merge"

// MergeEvent is one merge, rebase, cherry-pick or revert.
type MergeEvent struct {
	// Result is its commit, or "" while the merge is under way.
	Result string
	git.Sides
}

// OfCommit returns the events of a commit's first parent with each other parent.
func OfCommit(c git.Commit) []MergeEvent {
	var events []MergeEvent
	for _, theirs := range c.Parents[min(1, len(c.Parents)):] {
		events = append(events, MergeEvent{Result: c.ID, Sides: git.Sides{Ours: c.Parents[0], Theirs: theirs}})
	}
	return events
}

// OfRebase returns the event of a rebase, in which Git calls the upstream "ours".
func OfRebase(p git.Pull) MergeEvent {
	return MergeEvent{Result: p.After, Sides: git.Sides{Ours: p.Onto, Theirs: p.Before}}
}

// UnderWay returns the merge, rebase, cherry-pick or revert that Git has stopped in.
func UnderWay(repo *git.Repo) (MergeEvent, bool) {
	if !repo.Stopped() {
		return MergeEvent{}, false
	}
	operation, incoming := repo.Incoming()
	sides, err := repo.SidesOf(operation, incoming)
	return MergeEvent{Sides: sides}, err == nil && operation != git.NoOperation
}

// At returns the events that a revision is the result of: as a merge, or as
// the end of a rebase that this clone made.
func At(repo *git.Repo, revision string) ([]MergeEvent, error) {
	c, err := repo.Describe(revision)
	if err != nil {
		return nil, err
	}
	if events := OfCommit(c); events != nil {
		return events, nil
	}
	for _, p := range repo.Pulls() {
		if p.After == c.ID && p.Onto != "" && p.Onto != c.ID {
			return []MergeEvent{OfRebase(p)}, nil
		}
	}
	return nil, diag.New(NoMerge, "%s is not a merge", revision).WithRemedy("find one with `git log --merges`")
}

// Latest returns the event under way, or else those of the last pull, or else those of HEAD.
func Latest(repo *git.Repo) []MergeEvent {
	if m, found := UnderWay(repo); found {
		return []MergeEvent{m}
	}
	if pulls := repo.Pulls(); len(pulls) > 0 && repo.IsAncestor(pulls[0].After, "HEAD") {
		if pulls[0].Onto != "" {
			return []MergeEvent{OfRebase(pulls[0])}
		}
		if events, err := At(repo, pulls[0].After); err == nil {
			return events
		}
	}
	events, _ := At(repo, "HEAD")
	return events
}

// Choose is At, or for "" Latest. It returns at least one event.
func Choose(repo *git.Repo, revision string) ([]MergeEvent, error) {
	if revision != "" {
		return At(repo, revision)
	}
	if events := Latest(repo); len(events) > 0 {
		return events, nil
	}
	return nil, diag.New(NoMerge, "no merge is under way, and the last pull made none").WithRemedy("name one from `git log --merges`")
}

// IsPast reports whether a conflict that the index remembers is one of a merge or rebase that has ended.
func IsPast(repo *git.Repo, conflict Versions) bool {
	return slices.ContainsFunc(Latest(repo), func(m MergeEvent) bool {
		contested, _ := m.Contested(repo, git.Literal(conflict.Path))
		return len(contested) > 0 && contested[0].Ours.ID == conflict.Ours.ID
	})
}
