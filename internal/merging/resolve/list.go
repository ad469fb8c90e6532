package resolve

import (
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
)

// Listing is every case of a set, already closed. Its JSON form is part of the program's interface.
type Listing struct {
	Packages []*Case `json:"packages"`
	// Others are the conflicted files that are no packages.
	Others []string `json:"others"`
}

// List merges every package of a set, and writes nothing.
func List(set *unmerged.Set) (*Listing, error) {
	l := &Listing{Packages: []*Case{}, Others: append([]string{}, set.Others...)}
	return l, Each(set, Moves{}, func(c *Case) error {
		l.Packages = append(l.Packages, c)
		return nil
	})
}

// NeedsPerson reports whether Git would stop at this case. It cannot follow a move by itself.
func (c *Case) NeedsPerson() bool { return !c.Clean() || c.MovedTo != "" }

// Clean reports whether a merge would go through with no help.
func (l *Listing) Clean() bool {
	return len(l.Others) == 0 && !slices.ContainsFunc(l.Packages, (*Case).NeedsPerson)
}

// Write prints the listing, as a forecast or with the commands that resolve it.
func (l *Listing) Write(w io.Writer, forecast bool) error {
	for _, c := range l.Packages {
		s := c.Summary()
		command := "run `git nuif resolve " + plaintext.Path(c.Name()) + "`"
		switch {
		case forecast && c.Clean() && c.MovedTo != "":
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
	for _, path := range l.Others {
		fmt.Fprintf(w, "%s: in conflict, and not a package\n", plaintext.Line(path))
	}
	if len(l.Packages)+len(l.Others) == 0 {
		fmt.Fprintln(w, "No conflicts.")
	}
	return nil
}
