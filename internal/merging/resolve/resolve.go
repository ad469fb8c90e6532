package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

// Resolver resolves the conflicted packages of the index.
type Resolver struct {
	Set   *unmerged.Set
	Moves Moves
	Picks Picks
	// Force replaces a file that was saved after the merge stopped.
	Force bool
	// Personal makes Report say "my side" and "their side", as the page in which the person chose.
	Personal bool
	// Resolved are the cases that have been written and staged.
	Resolved []*Case
	// Left are those that ResolveAll did not write, because a conflict is open.
	Left []*Case
	// Followed are the other packages that FollowMoves has rewritten.
	Followed []follow.Rewrite
}

// NewResolver finds the packages that match the pathspecs, and refuses if there is none.
func NewResolver(repo *git.Repo, pathspecs ...string) (*Resolver, error) {
	set, err := unmerged.InIndex(repo, pathspecs...)
	if err != nil || len(set.Packages) > 0 {
		return &Resolver{Set: set}, err
	}
	if len(pathspecs) == 0 {
		return nil, diag.Refuse(NotConflicted, "no package is in conflict")
	}
	return nil, diag.Refuse(NotConflicted, "is not a package in conflict").In(strings.Join(pathspecs, ", ")).
		WithRemedy("see `git nuif conflicts`")
}

// transact runs write in a transaction, and commits it.
func (r *Resolver) transact(command string, write func(*journal.Transaction) error) error {
	tx, err := journal.BeginIn(r.Set.Repo, command)
	if err != nil {
		return err
	}
	defer tx.Close()
	if err := write(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func (r *Resolver) subject() string {
	if len(r.Set.Packages) == 1 {
		return r.Set.Packages[0].Path
	}
	return plaintext.Count(len(r.Set.Packages), "package")
}

// List merges every package as this resolver would, and writes nothing.
func (r *Resolver) List() (*Listing, error) {
	l, err := list(r.Set, r.Moves, func(*Case) {})
	return l, cmp.Or(err, r.Picks.checkGroups(l.Groups))
}

// ResolveAll writes, in one step, each package in which the picks leave nothing open. It
// refuses if there is no such package.
func (r *Resolver) ResolveAll() error {
	var cases []*Case
	var undecided error
	groups := threeway.Groups{}
	err := r.transact("resolve "+r.subject(), func(tx *journal.Transaction) error {
		var grouping sync.Mutex
		pick := func(c *Case) error {
			grouping.Lock()
			groups.Add(c.Outcome)
			grouping.Unlock()
			return c.Pick(r.Picks)
		}
		err := eachPrepared(r.Set, r.Moves, pick, func(c *Case) error {
			if err := c.undecided(); err != nil {
				undecided, r.Left = cmp.Or(undecided, err), append(r.Left, c)
				return nil
			}
			cases = append(cases, c)
			return c.Write(tx, r.Force)
		})
		if err = cmp.Or(err, r.Picks.checkGroups(groups)); len(cases) == 0 {
			return cmp.Or(err, undecided)
		}
		return err
	})
	if err == nil {
		r.Resolved = cases
	}
	return err
}

// Commit writes and stages one case for which a person has chosen.
func (r *Resolver) Commit(c *Case) error {
	return r.CommitEach(c.Path, func(write func(*Case, Saved) error) error { return write(c, KeepOut) })
}

// Saved is what to do with a file that has been saved since the merge stopped.
type Saved uint8

// KeepOut refuses to touch it unless the resolver has Force, Replace writes the result over it, and
// Keep stages it in place of the result.
const (
	KeepOut Saved = iota
	Replace
	Keep
)

// CommitEach writes and stages, in one step, the cases that each gives to write. A person may have
// taken long to choose, so it first checks that the index still has the same conflicts.
func (r *Resolver) CommitEach(subject string, each func(write func(*Case, Saved) error) error) error {
	var cases []*Case
	err := r.transact("resolve "+subject, func(tx *journal.Transaction) error {
		entries, err := r.Set.Repo.ListUnmerged()
		if err != nil {
			return err
		}
		now := git.GroupStages(entries)
		return each(func(c *Case, saved Saved) error {
			if !slices.Contains(now, c.stages) {
				return diag.Refuse(NotConflicted, "is no longer in this conflict, so nothing was written").In(c.Name())
			}
			if cases = append(cases, c); saved == Keep {
				return c.keepSaved(tx)
			}
			return c.Write(tx, r.Force || saved == Replace)
		})
	})
	if err == nil {
		r.Resolved = append(r.Resolved, cases...)
	}
	return err
}

// Walk asks about whatever the picks leave open, and writes each package as soon as it is resolved.
func (r *Resolver) Walk(w Walker) error {
	l, err := r.List()
	if err != nil {
		return err
	}
	w.groups, w.answers = l.Groups, map[string]string{}
	err = Each(r.Set, r.Moves, func(c *Case) error {
		if err := c.CheckWorkTree(); err != nil && !r.Force {
			return err
		}
		if err := c.Pick(r.Picks); err != nil {
			return err
		}
		if err := w.Walk(c); errors.Is(err, ErrSkipped) {
			return nil
		} else if err != nil {
			return err
		}
		return r.Commit(c)
	})
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

// FollowMoves makes the packages that are not in conflict follow the other side's moves.
func (r *Resolver) FollowMoves() error {
	if r.Moves.Ignore {
		return nil
	}
	settings, err := r.Set.Config()
	if err == nil {
		r.Followed, err = follow.InWorkTree(r.Set.History, settings.Schema(), "resolve: follow moves")
	}
	return err
}

// WriteVersions writes each package's three versions below dir, and returns their paths.
func (r *Resolver) WriteVersions(dir string) (all []string, err error) {
	err = r.transact("resolve --write-versions "+r.subject(), func(tx *journal.Transaction) error {
		return Each(r.Set, r.Moves, func(c *Case) error {
			written, err := c.WriteVersions(tx, dir)
			all = append(all, written...)
			return err
		})
	})
	return all, err
}

// Done reports whether every package was resolved.
func (r *Resolver) Done() bool { return len(r.Resolved) == len(r.Set.Packages) }

// Report says what was written, and what comes next.
func (r *Resolver) Report(w io.Writer) error {
	for _, c := range r.Resolved {
		line := plaintext.Line
		if r.Personal {
			line = func(sentence string) string { return plaintext.Line(c.Personal(sentence)) }
		}
		fmt.Fprintf(w, "%s: %s\n", plaintext.Line(c.Name()), line(c.Resolution()))
		for _, warning := range c.WarningLines() {
			fmt.Fprintf(w, "  warning: %s\n", plaintext.Line(warning))
		}
		for _, note := range c.Notes {
			fmt.Fprintf(w, "  note: %s\n", line(note))
		}
		fmt.Fprint(w, c.SchemaText())
	}
	for _, f := range r.Followed {
		fmt.Fprintln(w, plaintext.Line(r.Set.Repo.Display(f.Path)+": "+f.Account()))
	}
	for _, c := range r.Left {
		if open := len(c.Open()); open < len(c.Conflicts) {
			fmt.Fprintf(w, "%s: not written, because it has %s; give all of its choices at once\n", plaintext.Line(c.Name()), plaintext.Count(open, "more conflict"))
		}
	}
	next, err := r.Next()
	fmt.Fprintln(w, next)
	return err
}

// Resolution says what Write has done.
func (c *Case) Resolution() string {
	if c.Reason != "" {
		return c.Reason + "; staged"
	}
	taken := map[threeway.Side]int{}
	for _, conflict := range c.Conflicts {
		if conflict.Whole && c.deleted {
			return "deleted as in " + string(conflict.Chosen) + ", and staged"
		} else if conflict.Whole {
			return "took " + string(conflict.Chosen) + " whole, without the other side's edits, and staged"
		}
		taken[conflict.Chosen]++
	}
	text := "merged"
	for _, side := range []threeway.Side{threeway.Ours, threeway.Theirs} {
		if taken[side] > 0 {
			text += fmt.Sprintf(", with %s in %s", side, plaintext.Count(taken[side], "conflict"))
		}
	}
	return text + ", and staged"
}

// Next is the sentence that says what is left to do.
func (r *Resolver) Next() (string, error) {
	left, err := unmerged.InIndex(r.Set.Repo)
	switch {
	case err != nil:
		return "", err
	case len(left.Packages)+len(left.Others) > 0:
		return "Still in conflict: " + plaintext.Count(len(left.Packages)+len(left.Others), "file") + ". See `git nuif conflicts`.", nil
	case left.Operation == git.NoOperation:
		return "No conflict is left.", nil
	}
	return fmt.Sprintf("No conflict is left. Run `git %s --continue`.", left.Operation), nil
}
