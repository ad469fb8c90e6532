package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// member is one conflict or, with no ID, a package that has none.
type member struct {
	*entry
	threeway.Conflict
}

// question is what one pick decides: a conflict, a group of them, or a review.
type question struct {
	// Key names it in the page's address.
	Key, Title string
	members    []member
	// Parts are a group's conflicts, each as a question of its own, and Group leads back from one.
	Parts []*question
	Group *question
}

// Answer is unanswered while any member is.
func (q *question) Answer() (all answer) {
	for _, m := range q.members {
		side := m.Chosen
		if m.ID == "" {
			side = m.Choices()[accepted]
		}
		switch a := m.answer(side); {
		case a == unanswered:
			return unanswered
		case all != unanswered && a != all:
			all = mixed
		default:
			all = a
		}
	}
	return all
}

// Asks is false for a package that needs nothing from anyone.
func (q *question) Asks() bool { return q.members[0].ID != "" || q.members[0].Review }

// Raised reports whether it is there only because earlier picks do not fit together.
func (q *question) Raised() bool {
	return q.members[0].ID != "" && !q.members[0].first[q.members[0].ID]
}

// IsReview reports whether it asks only for a look at a clean merge.
func (q *question) IsReview() bool { return q.members[0].awaitsReview() }

// Closed reports whether all of its packages have left the conflict.
func (q *question) Closed() bool {
	return !slices.ContainsFunc(q.members, func(m member) bool { return m.standing == conflicted })
}

// Open reports whether it still waits for a person.
func (q *question) Open() bool {
	return slices.ContainsFunc(q.members, func(m member) bool {
		return m.standing == conflicted && m.Chosen == "" && (m.ID != "" || !m.answered())
	})
}

// section is a package, or a level with its external actors.
type section struct {
	// Owner is "" for the sections that gather from several packages.
	Owner, Title string
	Questions    []*question
}

// Closed reports whether nothing in it can be picked any more.
func (s *section) Closed() bool {
	return !slices.ContainsFunc(s.Questions, func(q *question) bool { return !q.Closed() })
}

// list is every question of the merge.
type list struct {
	Sections []*section
	// Quiet are the packages that need no choice.
	Quiet []*question
}

func (s *session) list() (l list) {
	groups, sections, byKey := threeway.Groups{}, map[string]*section{}, map[string]*question{}
	for _, e := range s.packages {
		groups.Add(e.Outcome)
	}
	var all []*question
	for _, e := range s.packages {
		if len(e.Conflicts) == 0 {
			all = append(all, &question{Key: e.Path, Title: e.title, members: []member{{entry: e}}})
		}
		for _, c := range e.Conflicts {
			q := &question{Key: e.Path + "#" + c.ID, Title: e.titleOf(c), members: []member{{e, c}}}
			g := groups.Shared(c)
			if g == nil {
				all = append(all, q)
				continue
			}
			if q.Group = byKey[g.ID]; q.Group == nil {
				q.Group = &question{Key: g.ID, Title: sentence(e.Personal(g.Words))}
				byKey[g.ID], all = q.Group, append(all, q.Group)
			}
			q.Group.Parts, q.Group.members = append(q.Group.Parts, q), append(q.Group.members, q.members...)
		}
	}
	namesakes := map[string]int{}
	for _, q := range all {
		if !q.Asks() {
			l.Quiet = append(l.Quiet, q)
			continue
		}
		owner, title := q.members[0].owner, assetName(q.members[0].owner)
		if slices.ContainsFunc(q.members, func(m member) bool { return m.owner != owner }) {
			owner, title = "", "Several packages"
		}
		if sections[owner] == nil {
			sections[owner] = &section{Owner: owner, Title: title}
			l.Sections = append(l.Sections, sections[owner])
		}
		if namesakes[owner+q.Title]++; namesakes[owner+q.Title] > 1 {
			q.Title += fmt.Sprintf(" (%d)", namesakes[owner+q.Title])
		}
		sections[owner].Questions = append(sections[owner].Questions, q)
	}
	return l
}

// titleOf is a conflict's place without the package, which its section names.
func (e *entry) titleOf(c threeway.Conflict) string {
	place := c.Words.Place
	if kind, isObject := strings.CutSuffix(c.Words.Base, " "+place); isObject && len(c.Site.Path) == 0 {
		return place + " (" + kind + ")"
	}
	return cmp.Or(strings.TrimPrefix(place, assetName(e.Path)+" › "), e.title)
}

func (l list) asked() (questions []*question) {
	for _, s := range l.Sections {
		questions = append(questions, s.Questions...)
	}
	return questions
}

func (l list) find(key string) *question {
	for _, q := range append(l.asked(), l.Quiet...) {
		for _, q := range append([]*question{q}, q.Parts...) {
			if q.Key == key {
				return q
			}
		}
	}
	return nil
}

// first is where a visit starts.
func (l list) first() *question {
	all := append(l.asked(), l.Quiet...)
	return all[max(slices.IndexFunc(all, (*question).Open), 0)]
}
