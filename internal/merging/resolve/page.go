package resolve

import (
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/view/page"
)

// Draw is List, and also writes the page that shows both sides of each package.
func Draw(set *unmerged.Set, w io.Writer) (*Listing, error) {
	out := page.NewConflicts()
	l, err := list(set, Moves{}, func(c *Case) {
		shown := page.Conflicted{
			Path: c.Name(), Summary: strings.Join(append([]string{c.Verdict()}, c.Notes...), "; "),
			OursIs: c.OursIs.String(), TheirsIs: c.TheirsIs.String(),
		}
		if c.Merge != nil {
			shown.Ours, shown.Theirs = c.Merge.Ours, c.Merge.Theirs
		}
		for _, x := range c.Conflicts {
			shown.Conflicts = append(shown.Conflicts, page.Conflict{Path: x.Words.Place, Message: x.Message, Base: x.Words.Base, Ours: x.Words.Ours, Theirs: x.Words.Theirs, Site: x.Site})
		}
		out.AddConflicted(shown)
	})
	if err != nil {
		return nil, err
	}
	for _, path := range set.Others {
		out.AddConflicted(page.Conflicted{Path: path, Summary: "in conflict, and not a package"})
	}
	return l, out.Write(w)
}
