package web

import (
	"fmt"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// farewell is the last page.
type farewell struct {
	Heading, Next string
	Packages      []account
	// Left is how many packages are still in conflict.
	Left    int
	CanUndo bool
}

// account is what became of a package.
type account struct {
	Title, File, Outcome string
	Warnings, Notes      []string
}

func (s *session) farewell() (f farewell) {
	switch s.ending {
	case aborted:
		return farewell{Heading: "The " + s.operation() + " was aborted", Next: "Git has put the files back as they were before it, and the picks are dropped."}
	case overtaken:
		return farewell{
			Heading: "The " + s.operation() + " went on without this page",
			Next:    "Picks that were not written are dropped. If Git has stopped at new conflicts, run `git nuif resolve --web` again.",
		}
	case finished, stopped:
	}
	for _, e := range s.packages {
		a := account{Title: e.title, File: e.Name(), Outcome: sentence(e.standing.happened())}
		switch e.standing {
		case conflicted:
			f.Left++
			continue
		case written:
			f.CanUndo, a.Outcome, a.Warnings = true, sentence(e.Personal(e.Resolution())), e.WarningLines()
			for _, note := range e.Notes {
				a.Notes = append(a.Notes, sentence(e.Personal(note)))
			}
		case resolvedElsewhere:
		}
		f.Packages = append(f.Packages, a)
	}
	f.Heading = fmt.Sprintf("%d of %s resolved", len(f.Packages), plaintext.Count(len(s.packages), "package"))
	var err error
	if f.Next, err = s.resolver.Next(); err != nil {
		f.Next = diag.From(err).Summary()
	}
	return f
}
