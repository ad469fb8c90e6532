package web

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// answer is a side in the page's words.
type answer string

const (
	unanswered answer = ""
	mine       answer = "mine"
	theirs     answer = "theirs"
	// mixed is a group whose members have both answers.
	mixed answer = "mixed"
)

func (e *entry) side(a answer) threeway.Side {
	switch {
	case a != mine && a != theirs:
		return ""
	case (a == mine) == (e.Mine() == threeway.Ours):
		return threeway.Ours
	}
	return threeway.Theirs
}

func (e *entry) answer(side threeway.Side) answer {
	switch side {
	case "":
		return unanswered
	case e.Mine():
		return mine
	}
	return theirs
}

// The scopes of a pick that are no question's key.
const (
	everything    = "*"
	sectionPrefix = "in:"
)

// pick gives one answer, or none, to a question, a package or everything, and keeps it.
func (s *session) pick(scope string, a answer) error {
	ids := map[*entry][]string{}
	if owner, isSection := strings.CutPrefix(scope, sectionPrefix); isSection || scope == everything {
		for _, e := range s.packages {
			if (!isSection || e.owner == owner) && len(e.Conflicts) > 0 {
				ids[e] = nil
			}
		}
	} else if q := s.list().find(scope); q != nil {
		for _, m := range q.members {
			ids[m.entry] = append(ids[m.entry], cmp.Or(m.ID, accepted))
		}
	}
	before, late := map[*entry]threeway.Choices{}, error(diag.Refuse(outdated, "That question is no longer open, so your pick changed nothing."))
	var failure error
	for _, e := range s.packages {
		if _, chosen := ids[e]; !chosen {
			continue
		} else if e.standing != conflicted {
			late = diag.Refuse(outdated, "%s was already %s, so your pick changed nothing.", e.title, e.standing.happened())
			continue
		}
		before[e] = s.kept.of(e.stages)
		failure = cmp.Or(failure, s.choose(e, ids[e], e.side(a)))
	}
	if len(before) == 0 {
		return late
	}
	s.earlier = append(s.earlier, before)
	return cmp.Or(s.save(), failure)
}

func (st standing) happened() string {
	if st == written {
		return "written and staged"
	}
	return "resolved outside this page"
}

// choose gives a side to some conflicts of a package or, with none named, to all. On an error its picks stay.
func (s *session) choose(e *entry, ids []string, side threeway.Side) error {
	defer s.trim()
	if err := s.load(e); err != nil {
		return err
	}
	picks := threeway.Choices{}
	if ids != nil {
		picks = e.Choices()
	}
	for _, id := range ids {
		if picks[id] = side; side == "" {
			delete(picks, id)
		}
	}
	err := e.ChooseOnly(picks)
	if err == nil && ids == nil {
		if err = e.Pick(resolve.Picks{Rest: side}); diag.Is(err, resolve.Undecided) {
			err = diag.Refuse(resolve.Undecided, "%s cannot take one side in everything without losing the other's edits. Answer its questions one by one.", e.title)
		}
	}
	if err == nil {
		s.kept.set(e.stages, e.Choices())
	}
	return cmp.Or(err, s.load(e))
}

// undo takes the latest pick back.
func (s *session) undo() error {
	if len(s.earlier) == 0 {
		return nil
	}
	last := s.earlier[len(s.earlier)-1]
	s.earlier = slices.Delete(s.earlier, len(s.earlier)-1, len(s.earlier))
	for e, picks := range last {
		if e.standing != conflicted {
			continue
		}
		s.kept.set(e.stages, picks)
		if err := s.load(e); err != nil {
			return err
		}
		s.trim()
	}
	return s.save()
}

func (s *session) save() error {
	file := keptFile(s.resolver.Set.Repo)
	defer s.touch()
	err := s.kept.write(file)
	s.keptStamp = stampOf(file)
	return err
}
