package resolve

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
)

// Listing is every case of a set, already closed. Its JSON form is part of the program's interface.
type Listing struct {
	Packages []*Case `json:"packages"`
	// Others are the conflicted files that are no packages.
	Others []string `json:"others"`
	// Shared are the groups of more than one conflict, in the order of their first.
	Shared []*threeway.Group `json:"groups"`
	// Groups has those of one conflict too.
	Groups threeway.Groups `json:"-"`
	// Expand makes Write show each conflict of a group, and each package that needs no choice.
	Expand bool `json:"-"`
}

// List merges every package of a set, and writes nothing.
func List(set *unmerged.Set) (*Listing, error) { return list(set, Moves{}, func(*Case) {}) }

// list shows visit each case while it is open.
func list(set *unmerged.Set, moves Moves, visit func(*Case)) (*Listing, error) {
	l := &Listing{Packages: []*Case{}, Others: append([]string{}, set.Others...), Shared: []*threeway.Group{}, Groups: threeway.Groups{}}
	err := Each(set, moves, func(c *Case) error {
		l.Packages = append(l.Packages, c)
		l.Groups.Add(c.Outcome)
		visit(c)
		return nil
	})
	for _, c := range l.Packages {
		for _, conflict := range c.Conflicts {
			if g := l.Groups.Shared(conflict); g != nil && l.Groups.Leads(c.Path, conflict) {
				l.Shared = append(l.Shared, g)
			}
		}
	}
	return l, err
}

// NeedsNoChoice reports whether a bare `resolve` would resolve every package of a set.
func NeedsNoChoice(set *unmerged.Set) (bool, error) {
	err := Each(set, Moves{}, func(c *Case) error {
		if !c.Clean() {
			return ErrQuit
		}
		return nil
	})
	if errors.Is(err, ErrQuit) {
		return false, nil
	}
	return err == nil, err
}

// stopsGit reports whether the driver does not finish this case by itself.
func (c *Case) stopsGit() bool {
	return !c.Clean() || c.MovedTo != "" || c.correction != nil || c.stages.Ours.ID == "" || c.stages.Theirs.ID == ""
}

// Clean reports whether a merge, and a bare `resolve` after it, would need no person.
func (l *Listing) Clean() bool {
	return len(l.Others) == 0 && !slices.ContainsFunc(l.Packages, func(c *Case) bool { return !c.Clean() })
}

// StopsGit reports whether `git merge` alone would not finish.
func (l *Listing) StopsGit() bool {
	return len(l.Others) > 0 || slices.ContainsFunc(l.Packages, (*Case).stopsGit)
}

// Write prints the listing, as a forecast or with the commands that resolve it.
func (l *Listing) Write(w io.Writer, forecast bool) error {
	const mostClean = 10
	clean := 0
	for _, c := range l.Packages {
		if c.Clean() {
			clean++
		}
		leads := func(conflict threeway.Conflict) bool { return l.Groups.Leads(c.Path, conflict) }
		if !l.Expand && (c.Clean() && clean > mostClean || len(c.Conflicts) > 0 && !slices.ContainsFunc(c.Conflicts, leads)) {
			continue
		}
		s := c.Summary()
		s.Groups, s.Expand = l.Groups, l.Expand
		command := "run `git nuif resolve " + plaintext.Path(c.Name()) + "`"
		switch {
		case forecast && c.Clean() && c.stopsGit():
			s.Heading = "would stop Git, and then merge with `git nuif resolve`"
		case forecast && c.Clean():
			s.Heading = "would merge"
		case c.Clean():
			s.Heading = "no conflict; " + command + " to merge it"
		case !forecast:
			s.Next = command
		}
		if err := s.Write(w); err != nil {
			return err
		}
	}
	if !l.Expand && clean > mostClean {
		fmt.Fprintf(w, "No choice is needed in %s; --expand lists them.\n", plaintext.Count(clean-mostClean, "more package"))
	}
	if !l.Expand && len(l.Shared) > 0 {
		fmt.Fprintf(w, "A group takes one choice, as in `git nuif resolve --theirs=%s`; --expand lists each of its conflicts.\n", l.Shared[0].ID)
	}
	for _, path := range l.Others {
		fmt.Fprintf(w, "%s: in conflict, and not a package\n", plaintext.Line(path))
	}
	if len(l.Packages)+len(l.Others) == 0 {
		fmt.Fprintln(w, "No conflicts.")
	}
	return nil
}
