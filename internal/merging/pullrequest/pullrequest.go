// Package pullrequest merges a pull request's base into its branch where the
// host cannot, since a merge button runs no driver.
//
// Neither branch is checked out. Nothing of theirs is run, and the attributes
// and the merge policy are those of the clone's own work tree.
package pullrequest

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/crossfile"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/repo/config"
)

// Request names the two branches on the remote.
type Request struct {
	Base, Head string
	// ForkRef is where the remote shows a branch that lives in a fork. Such a one is never pushed to.
	ForkRef string
}

// State is what came of a request.
type State string

// The states of a Result.
const (
	// Untouched is a pull request with no package that both branches changed.
	Untouched  State = "untouched"
	Pushed     State = "pushed"
	Mergeable  State = "mergeable" // and not pushed: a dry run, or a fork
	Conflicted State = "conflicted"
	// Refused is a merge that the remote did not take. Update returns the reason as its error.
	Refused State = "refused"
)

// Result is what Update found and did. Its JSON form is part of the program's interface.
type Result struct {
	Base   string `json:"base"`
	Head   string `json:"head"`
	State  State  `json:"state"`
	Commit string `json:"commit,omitempty"`
	*resolve.Listing
	// Breaks are the conflicts between different packages.
	Breaks []crossfile.Break `json:"breaks,omitempty"`
	// NeedsResave are the packages that a merge on the branch made, until an editor saves them.
	NeedsResave []string `json:"needsResave,omitempty"`
	// Followed are the packages of one branch that follow a move of the other.
	Followed []follow.Rewrite `json:"followed,omitempty"`
}

// Updater works in one clone.
type Updater struct {
	Repo   *git.Repo
	Remote string
	DryRun bool
}

// Update merges the base into the head and pushes it, if only packages stand in the way and all of them merge.
func (u Updater) Update(r Request) (*Result, error) {
	base, err := u.Repo.Fetch(u.Remote, "refs/heads/"+r.Base, "refs/remotes/"+u.Remote+"/"+r.Base)
	if err != nil {
		return nil, err
	}
	from, to := "refs/heads/"+r.Head, "refs/remotes/"+u.Remote+"/"+r.Head
	if r.ForkRef != "" {
		from, to = r.ForkRef, ""
	}
	head, err := u.Repo.Fetch(u.Remote, from, to)
	if err != nil {
		return nil, err
	}
	set, err := unmerged.Between(u.Repo, head, base)
	if err != nil {
		return nil, err
	}
	result := &Result{Base: r.Base, Head: r.Head}
	if err := u.attempt(result, set, head, base, !u.DryRun && r.ForkRef == ""); err != nil {
		return result, err
	}
	result.NeedsResave, err = u.waiting(set.Source, base, cmp.Or(result.Commit, head))
	return result, err
}

func (u Updater) attempt(result *Result, set *unmerged.Set, head, base string, mayPush bool) (err error) {
	if result.Listing, err = resolve.List(set); err != nil {
		return err
	}
	if result.State = Untouched; len(result.Packages) == 0 {
		return nil
	}
	if result.State = Conflicted; !result.Clean() {
		return nil
	}
	tree, followed, err := resolve.Tree(set)
	if err != nil {
		return err
	}
	if result.Followed = followed; slices.ContainsFunc(followed, func(r follow.Rewrite) bool { return r.Problem != nil }) {
		return nil
	}
	if result.Breaks, err = breaksIn(set, tree); err != nil || len(result.Breaks) > 0 {
		return err
	}
	if result.State = Mergeable; !mayPush {
		return nil
	}
	commit, err := u.commit(result, tree, head, base)
	if err != nil {
		return err
	}
	if err := u.push(commit, result.Head); err != nil {
		result.State = Refused
		return err
	}
	result.State, result.Commit = Pushed, commit
	return nil
}

// breaksIn finds the uses of what the other branch removed or the merge renamed,
// which no driver sees. Those that may be harmless do not stop the merge.
func breaksIn(set *unmerged.Set, tree string) ([]crossfile.Break, error) {
	reader, err := history.NewReader(set.Source, config.InForce)
	if err != nil {
		return nil, err
	}
	merged, err := set.Source.Revision(tree)
	if err != nil {
		return nil, err
	}
	breaks, err := crossfile.Find(reader, remerge.MergeEvent{Sides: set.Sides}, merged)
	return slices.DeleteFunc(breaks, func(b crossfile.Break) bool { return b.Native || b.RenamedTo != "" && !b.Certain }), err
}

func (u Updater) commit(r *Result, tree, head, base string) (string, error) {
	message := fmt.Sprintf("Merge branch '%s' into %s\n\ngit-nuif merged these packages. Open, compile and save them in the editor:\n", r.Base, r.Head)
	for _, c := range r.Packages {
		message += "\n    " + plaintext.Line(c.Path)
	}
	return u.Repo.CommitMerge(tree, head, base, message+"\n")
}

// Write prints the result as plain text.
func (r *Result) Write(w io.Writer) error {
	base, head := plaintext.Line(r.Base), plaintext.Line(r.Head)
	_, err := fmt.Fprintln(w, map[State]string{
		Untouched:  "No package was changed in both " + head + " and " + base + ".",
		Pushed:     "Merged " + base + " into " + head + ", and pushed it.",
		Mergeable:  base + " merges into " + head + ". Nothing was pushed.",
		Refused:    base + " merges into " + head + ", but the push was refused.",
		Conflicted: base + " does not merge into " + head + " without a person. Nothing was pushed.",
	}[r.State])
	switch r.State {
	case Pushed:
		for _, c := range r.Packages {
			err = cmp.Or(err, c.Summary().Write(w))
		}
	case Mergeable, Conflicted:
		err = cmp.Or(err, r.Listing.Write(w, true))
		for _, b := range r.Breaks {
			fmt.Fprintln(w, plaintext.Line(b.File+": "+b.Account()))
		}
	case Untouched, Refused:
	}
	for _, f := range r.Followed {
		fmt.Fprintln(w, plaintext.Line(f.Path+": "+f.Account()))
	}
	if len(r.NeedsResave) > 0 {
		fmt.Fprintln(w, "Open, compile and save these, or run `git nuif verify --save`:")
	}
	for _, path := range r.NeedsResave {
		fmt.Fprintln(w, "  "+plaintext.Line(path))
	}
	return err
}
