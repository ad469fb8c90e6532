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

// Meeting is two lines of work that came together. All four are commits.
type Meeting struct {
	// Result is "" while the merge is under way.
	Result       string
	Ours, Theirs string
	// Base is set where it is not the sides' common ancestor, as in a cherry-pick.
	Base string
}

// OfCommit returns the meetings of a commit's first parent with each other parent.
func OfCommit(c git.Commit) []Meeting {
	var meetings []Meeting
	for _, theirs := range c.Parents[min(1, len(c.Parents)):] {
		meetings = append(meetings, Meeting{Result: c.ID, Ours: c.Parents[0], Theirs: theirs})
	}
	return meetings
}

// OfRebase returns the meeting of a rebase, in which Git calls the upstream "ours".
func OfRebase(p git.Pull) Meeting { return Meeting{Result: p.After, Ours: p.Onto, Theirs: p.Before} }

// UnderWay returns the merge, rebase, cherry-pick or revert that Git has stopped in.
func UnderWay(repo *git.Repo) (Meeting, bool) {
	if !repo.Stopped() {
		return Meeting{}, false
	}
	operation, incoming := repo.Incoming()
	head, err := repo.Commit("HEAD")
	m := Meeting{Ours: head, Theirs: incoming}
	switch operation {
	case git.Rebase, git.CherryPick:
		m.Base, err = repo.Commit(incoming + "^")
	case git.Revert:
		m.Base = incoming
		m.Theirs, err = repo.Commit(incoming + "^")
	case git.Merge, git.NoOperation:
	}
	return m, err == nil && operation != git.NoOperation
}

// At returns the meetings that a revision is the result of: as a merge, or as
// the end of a rebase that this clone made.
func At(repo *git.Repo, revision string) ([]Meeting, error) {
	c, err := repo.Describe(revision)
	if err != nil {
		return nil, err
	}
	if meetings := OfCommit(c); meetings != nil {
		return meetings, nil
	}
	for _, p := range repo.Pulls() {
		if p.After == c.ID && p.Onto != "" && p.Onto != c.ID {
			return []Meeting{OfRebase(p)}, nil
		}
	}
	return nil, diag.New(NoMerge, "%s is not a merge", revision).WithRemedy("find one with `git log --merges`")
}

// Latest returns the meeting under way, or else those of the last pull, or else those of HEAD.
func Latest(repo *git.Repo) []Meeting {
	if m, found := UnderWay(repo); found {
		return []Meeting{m}
	}
	if pulls := repo.Pulls(); len(pulls) > 0 && repo.IsAncestor(pulls[0].After, "HEAD") {
		if pulls[0].Onto != "" {
			return []Meeting{OfRebase(pulls[0])}
		}
		if meetings, err := At(repo, pulls[0].After); err == nil {
			return meetings
		}
	}
	meetings, _ := At(repo, "HEAD")
	return meetings
}

// Choose is At, or for "" Latest. It returns at least one meeting.
func Choose(repo *git.Repo, revision string) ([]Meeting, error) {
	if revision != "" {
		return At(repo, revision)
	}
	if meetings := Latest(repo); len(meetings) > 0 {
		return meetings, nil
	}
	return nil, diag.New(NoMerge, "no merge is under way, and the last pull made none").WithRemedy("name one from `git log --merges`")
}

// IsPast reports whether a conflict that the index remembers is one of a merge or rebase that has ended.
func IsPast(repo *git.Repo, conflict Versions) bool {
	return slices.ContainsFunc(Latest(repo), func(m Meeting) bool {
		contested, _ := m.Contested(repo, git.Literal(conflict.Path))
		return len(contested) > 0 && contested[0].Ours.ID == conflict.Ours.ID
	})
}
