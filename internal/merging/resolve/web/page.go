package web

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
	"github.com/git-nuif/git-nuif/internal/view/page"
)

var (
	//go:embed page.html
	pageBody string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// view is what the page shows: a package, or the end.
type view struct {
	Case          *resolve.Case
	Turn          int
	Number, Count int
	Problem       string
	EditedSince   bool
	// Sides has the user's own first, whichever Git calls ours.
	Sides     [2]side
	Conflicts []shownConflict

	Resolved []*resolve.Case
	Next     string
}

type side struct {
	unmerged.Label
	Side    threeway.Side
	Word    string
	Changes []threeway.Change
}

type shownConflict struct {
	threeway.Conflict
	Number  int
	Options [2]option
}

type option struct {
	side
	Value   string
	Checked bool
	Drawing template.HTML
}

// mostDrawn bounds the page's size. Further conflicts have their words alone.
const mostDrawn = 200

func (s *walk) view() (view, error) {
	r, c := s.resolver, s.current
	v := view{Case: c, Turn: s.turn, Number: s.at + 1, Count: len(r.Set.Packages), Problem: s.problem, Resolved: r.Resolved}
	if c == nil {
		if s.failure != nil {
			v.Problem = diag.From(s.failure).Summary()
		}
		var err error
		v.Next, err = r.Next()
		return v, err
	}
	v.EditedSince = !r.Force && diag.Is(c.CheckWorkTree(), resolve.EditedSince)
	v.Sides = [2]side{{Label: c.OursIs, Side: threeway.Ours, Changes: c.Ours.List()}, {Label: c.TheirsIs, Side: threeway.Theirs, Changes: c.Theirs.List()}}
	if c.TheirsIs.Mine {
		v.Sides[0], v.Sides[1] = v.Sides[1], v.Sides[0]
	}
	v.Sides[0].Word, v.Sides[1].Word = "Mine", "Theirs"
	var surroundings *page.Surroundings
	var err error
	if len(c.Conflicts) > 0 && !c.IsWhole() {
		if surroundings, err = page.NewSurroundings(c.Merge.Ours, c.Merge.Theirs); err != nil {
			return v, err
		}
	}
	for i, conflict := range c.Conflicts {
		shown := shownConflict{Conflict: conflict, Number: i + 1}
		var drawings [2]template.HTML
		if surroundings != nil && i < mostDrawn {
			if drawings, err = surroundings.At(conflict.Site); err != nil {
				return v, err
			}
		}
		for j, of := range v.Sides {
			shown.Options[j] = option{of, conflict.Ours, conflict.Chosen == of.Side, drawings[0]}
			if of.Side == threeway.Theirs {
				shown.Options[j].Value, shown.Options[j].Drawing = conflict.Theirs, drawings[1]
			}
		}
		v.Conflicts = append(v.Conflicts, shown)
	}
	return v, nil
}

func (s *walk) writePage(w io.Writer) error {
	v, err := s.view()
	if err != nil {
		return err
	}
	body, err := template.New("resolve").Funcs(template.FuncMap{"count": plaintext.Count}).Parse(pageBody)
	if err != nil {
		return err
	}
	shell := htmlpage.Page{Title: "Resolve conflicts", Style: page.ExcerptStyle() + pageStyle, Served: true}
	if v.Case != nil {
		shell.Title, shell.Script = "Resolve "+v.Case.Path, pageScript
	}
	return htmlpage.Write(w, shell, body, v)
}

// Worded turns Git's names for the sides, in one of this program's sentences, into the page's.
func (v view) Worded(sentence string) string {
	words := strings.Split(sentence, " ")
	for i, word := range words {
		for _, s := range v.Sides {
			if rest, ok := strings.CutPrefix(word, string(s.Side)); ok && strings.Trim(rest, ",.:;") == "" {
				words[i] = strings.ToLower(s.Word) + rest
			}
		}
	}
	return strings.Join(words, " ")
}
