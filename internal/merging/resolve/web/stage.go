package web

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/view/page"
)

// stage shows one question.
type stage struct {
	*question
	File, Message string
	// Whole means that a pick drops the other side's edits to the package.
	Whole bool
	// Sides has mine first, whichever Git calls ours.
	Sides  [2]option
	Result outcome
	Scene  page.Scene
	// Details have their values in the order of the columns.
	Details     []page.Detail
	MoreDetails bool
	Warnings    []string
	Notes       []string
	// Gone says why a closed question takes no pick.
	Gone string
}

type option struct {
	unmerged.Label
	Answer  answer
	Words   string
	Picture template.HTML
}

type outcome struct {
	Words   string
	Picture template.HTML
}

const (
	mostDrawn   = mostOpen
	mostDetails = 60
)

func (s *session) stage(q *question, tab int) (st stage) {
	first := q.members[0]
	st = stage{question: q, File: first.Name(), Whole: first.Whole}
	if st.Message = sentence(first.Personal(cmp.Or(first.Message, first.Reason, "the sides merge with no conflict"))); first.Remedy != "" {
		st.Message += "; " + first.Personal(first.Remedy)
	}
	if len(q.Parts) > 0 {
		st.File = s.resolver.Set.Repo.Display(first.owner)
		st.Message = fmt.Sprintf("One pick decides these %d", len(q.Parts))
	} else if first.owner != first.entry.Path {
		st.File = s.resolver.Set.Repo.Display(first.owner)
	}
	st.Sides = [2]option{
		{Label: first.OursIs, Answer: first.answer(threeway.Ours), Words: first.PersonalValue(cmp.Or(first.Words.Ours, first.OursSummary))},
		{Label: first.TheirsIs, Answer: first.answer(threeway.Theirs), Words: first.PersonalValue(cmp.Or(first.Words.Theirs, first.TheirsSummary))},
	}
	if len(q.Parts) > 0 && (first.Cause.Class != "" || q.members[len(q.members)-1].entry != first.entry) {
		for i := range st.Sides {
			st.Sides[i].Words = st.Sides[i].forGroup(q)
		}
	}
	if q.Closed() {
		st.Gone = first.title + " was " + first.standing.happened()
		return st
	}
	if err := s.draw(&st, tab); err != nil {
		st.Notes = append(st.Notes, "This question could not be drawn: "+err.Error())
	}
	if s.losesItsLevel(first) {
		st.Warnings = append(st.Warnings, "The level's own file is deleted, and no pick brings it back. Keep its actors only if you also restore "+st.File+".")
	}
	st.Sides[0].Picture, st.Sides[1].Picture, st.Result.Picture = st.Scene.Pictures[0], st.Scene.Pictures[1], st.Scene.Pictures[2]
	st.Result.Words = st.resultWords()
	if st.Sides[0].Answer != mine {
		st.Sides[0], st.Sides[1] = st.Sides[1], st.Sides[0]
		for i := range st.Details {
			values := &st.Details[i].Values
			values[0], values[1] = values[1], values[0]
		}
	}
	return st
}

// losesItsLevel reports whether an external actor's level was deleted without a conflict.
func (s *session) losesItsLevel(m member) bool {
	h := s.resolver.Set.History
	deleted := func(side git.Stage) bool { return h.Left(side, m.owner) && h.Moved(side, m.owner) == nil }
	return m.Code == threeway.ModifyDelete && s.entry(m.owner) == nil && (deleted(git.Ours) || deleted(git.Theirs))
}

// forGroup says what a side did to all of a group if that is the same, and else gives the first as an example.
func (o option) forGroup(q *question) string {
	words := func(m member) string {
		if m.side(o.Answer) == threeway.Ours {
			return m.Words.Ours
		}
		return m.Words.Theirs
	}
	if !slices.ContainsFunc(q.members, func(m member) bool { return words(m) != words(q.members[0]) }) {
		return "For each: " + o.Words
	}
	return "For example, " + cmp.Or(q.members[0].Words.Place, q.members[0].title) + ": " + o.Words
}

// resultWords is called while Sides are still in Git's order.
func (st *stage) resultWords() string {
	count := map[answer]int{}
	for _, m := range st.members {
		count[m.answer(m.Chosen)]++
	}
	switch a := st.Answer(); {
	case st.members[0].ID == "" && st.members[0].Reason != "":
		return "Needs no choice"
	case st.members[0].ID == "":
		return "Both sides' work together"
	case count[unanswered] == len(st.members):
		return "Not picked yet. Until you do, this shows " + string(st.Sides[0].Answer) + "."
	case a == mixed || a == unanswered:
		return fmt.Sprintf("%d mine, %d theirs, %d not picked yet", count[mine], count[theirs], count[unanswered])
	case st.Whole:
		return sentence(string(a)) + ", without the other side's edits"
	default:
		return "Merged, with " + string(a) + " here"
	}
}

// draw adds the pictures, the details, and what the merger says of the result. A picture that fails must not cost the question.
func (s *session) draw(st *stage, tab int) (err error) {
	defer diag.Recover(&err)
	defer s.trim()
	var foci []page.Focus
	at := map[*entry]int{}
	var bytes int64
	for _, m := range st.members {
		if _, known := at[m.entry]; !known {
			if m.standing != conflicted {
				continue
			} else if bytes += m.size; len(foci) == mostDrawn || len(foci) > 0 && bytes > mostOpenBytes {
				st.Notes = append(st.Notes, fmt.Sprintf("Only the first %d packages are drawn. Open the group to see each of the others.", len(foci)))
				break
			} else if err := s.load(m.entry); err != nil {
				return err
			}
			at[m.entry], foci = len(foci), append(foci, page.Focus{ThreeWay: m.ThreeWay()})
			st.addRemarks(m.entry)
		}
		if focus := &foci[at[m.entry]]; m.ID != "" && !m.Whole {
			focus.Sites = append(focus.Sites, m.sites()...)
		}
	}
	for _, focus := range foci {
		rows, more := focus.Details(mostDetails - len(st.Details))
		if st.Details, st.MoreDetails = append(st.Details, rows...), more; more {
			break
		}
	}
	for i := range st.Details {
		row := &st.Details[i]
		row.Before = s.enums.String(row.Before)
		for j := range row.Values {
			row.Values[j].Text = s.enums.String(row.Values[j].Text)
		}
	}
	st.Scene, err = page.NewScene(foci, tab)
	return err
}

func (m member) sites() []graphdiff.Site {
	sites := []graphdiff.Site{m.Site}
	for _, part := range m.Also {
		sites = append(sites, part.Site)
	}
	return sites
}

func (st *stage) addRemarks(e *entry) {
	// Before any pick the warnings would be about a result that nobody asked for.
	if len(e.Choices()) > 0 || len(e.Conflicts) == 0 {
		st.Warnings = append(st.Warnings, e.WarningLines()...)
	}
	for _, note := range e.Notes {
		if note = "Note: " + e.Personal(note); !slices.Contains(st.Notes, note) {
			st.Notes = append(st.Notes, note)
		}
	}
}
