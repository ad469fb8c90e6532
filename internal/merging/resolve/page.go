package resolve

import (
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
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

// drawn is what has been prepared for the pictures of a case, and from which outcome.
type drawn struct {
	*page.ThreeWay
	of *threeway.Outcome
}

// ThreeWay returns the sides of an open case beside the outcome of the present choices.
func (c *Case) ThreeWay() *page.ThreeWay {
	v := c.versions
	switch {
	case c.drawn.ThreeWay != nil:
	case c.unchosen.Merge != nil && v.Base.Exists() && !c.unchosen.IsWhole():
		c.drawn.ThreeWay = page.NewThreeWay(c.unchosen.Merge.Ours, c.unchosen.Merge.Theirs)
	default:
		c.drawn.ThreeWay = page.NewWholeThreeWay(v.Base.Document, v.Ours.Document, v.Theirs.Document, v.Config.Schema())
	}
	if c.drawn.of != c.Outcome {
		c.drawn.SetResult(c.resultDocument())
		c.drawn.of = c.Outcome
	}
	return c.drawn.ThreeWay
}

func (c *Case) resultDocument() *core.Document {
	for _, v := range []threeway.Version{c.versions.Ours, c.versions.Theirs} {
		if v.File == c.Result {
			return v.Document
		}
	}
	if c.Merge == nil {
		return nil
	}
	return c.Merge.Document
}

// ActorName is what the Outliner calls an open case's external actor, or "" for another package.
func (c *Case) ActorName() string { return c.versions.ActorName() }
