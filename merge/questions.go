package merge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// question is disputes that get one answer, because resolving one changes what another is about.
type question struct {
	disputes []*dispute
	// joined leads to the question that this one became part of.
	joined *question
	// certain means that it comes up whatever else is chosen, and met that it did in the last trial.
	certain, met bool
	// asked is the question in words, with its answer.
	asked *Conflict
}

func (q *question) root() *question {
	for q.joined != nil {
		q = q.joined
	}
	return q
}

// questionnaire is all that a merge may ask.
type questionnaire struct {
	*merger
	all    []*question
	byKey  map[string]*question
	claims *account.Ledger[*question]
	ids    map[string]bool
}

// combineAndAsk merges two sides that both have changes. To learn which disputes depend on
// each other it first resolves them all for ours, and then all for theirs. Those that touch
// a place in common are one question.
func (m *merger) combineAndAsk() (*Result, error) {
	var trials [2]*merger
	// The second trial starts at the first dispute, on another core.
	var second func() error
	first, err := m.try(func(*dispute, []graphdiff.Site) int {
		if second == nil {
			beside := *m
			beside.settled = maps.Clone(m.settled)
			beside.titleCache = new([3]*title.Titles)
			second = ahead.Start(func() (err error) {
				trials[1], err = beside.try(func(*dispute, []graphdiff.Site) int { return 1 - m.ours }, func(*trial) bool { return false })
				return err
			})
		}
		return m.ours
	}, func(t *trial) bool { return m.choose == nil || noConflict(t) })
	if trials[0] = first; second != nil {
		err = cmp.Or(err, second())
	}
	if err != nil {
		first.discardEncoding()
		return nil, err
	} else if len(first.conflicts) == 0 {
		return first.finish()
	}
	qs := newQuestionnaire(m, trials)
	final, err := qs.answered(trials)
	if err != nil {
		return nil, err
	}
	conflicts := qs.metIn(final)
	result, err := final.finish()
	if err != nil {
		return nil, err
	}
	result.Conflicts, result.Warnings = append(result.Conflicts, conflicts...), final.warnings()
	return result, nil
}

// metIn returns the questions that came up in a trial, and those that come up in any.
func (qs *questionnaire) metIn(trial *merger) (conflicts []Conflict) {
	for _, d := range trial.conflicts {
		qs.byKey[d.key()].root().met = true
	}
	for _, q := range qs.all {
		if q.certain || q.met {
			conflicts = append(conflicts, *qs.ask(q))
		}
	}
	return conflicts
}

func newQuestionnaire(m *merger, trials [2]*merger) *questionnaire {
	qs := &questionnaire{merger: m, byKey: map[string]*question{}, ids: map[string]bool{}}
	qs.claims = account.NewLedger[*question](m.base, m.stated[0], m.stated[1])
	disputes := slices.Concat(trials[0].conflicts, trials[1].conflicts)
	for _, d := range disputes {
		q := qs.byKey[d.key()]
		if q == nil {
			q = qs.add(d)
		}
		for _, c := range d.claims {
			if c.Side != account.Rewritten {
				qs.claims.Add(account.Claim[*question]{Object: c.Object, Path: c.Path, By: q})
			}
		}
	}
	order := map[*question]int{}
	for i, q := range qs.all {
		order[q] = i
	}
	for _, d := range disputes {
		others := qs.naming(d.site)
		for _, c := range d.claims {
			others = append(others, qs.touching(graphdiff.Site{Object: c.Object, Path: c.Path}, c.Side != account.Rewritten)...)
		}
		for _, other := range others {
			if first, second := qs.byKey[d.key()].root(), other.root(); order[first] < order[second] {
				second.joined = first
			} else if first != second {
				first.joined = second
			}
		}
	}
	for _, q := range qs.all {
		if root := q.root(); root != q {
			root.disputes = append(root.disputes, q.disputes...)
		}
	}
	qs.all = slices.DeleteFunc(qs.all, func(q *question) bool { return q.joined != nil })
	for _, d := range trials[1].conflicts {
		qs.byKey[d.key()].root().met = true
	}
	for _, d := range trials[0].conflicts {
		q := qs.byKey[d.key()].root()
		q.certain = q.met
	}
	for _, q := range qs.all {
		q.met = false
	}
	return qs
}

func (qs *questionnaire) add(d *dispute) *question {
	q := &question{disputes: []*dispute{d}}
	qs.all, qs.byKey[d.key()] = append(qs.all, q), q
	return q
}

// touching returns the questions that decide a place, or with inside whether an object that
// only one side's value there refers to is in the result.
func (qs *questionnaire) touching(site graphdiff.Site, inside bool) (found []*question) {
	claims := qs.claims.Around(site.Object, site.Path)
	if inside && len(site.Path) > 0 {
		for _, ref := range account.Disputed(qs.valueAt(0, site), qs.valueAt(1, site)) {
			if qs.base.Object(ref).Exists() && (!qs.stated[0].Object(ref).Exists() || !qs.stated[1].Object(ref).Exists()) {
				claims = append(claims, qs.claims.Around(ref, nil)...)
			}
		}
	}
	for _, c := range claims {
		found = append(found, c.By.root())
	}
	return found
}

// naming returns, for a whole list, the questions that decide a name of one of its elements.
func (qs *questionnaire) naming(list graphdiff.Site) (found []*question) {
	if len(list.Path) != 1 {
		return nil
	}
	isList := func(to schema.Route) bool { return to.Field() == list.Path[0].Name }
	for _, doc := range qs.stated {
		for _, inv := range qs.schema.Object(doc, list.Object).Invariants() {
			if inv.Kind != schema.Names || !slices.ContainsFunc(inv.To, isList) {
				continue
			}
			for _, use := range schema.FindAll(doc, schema.AtObject(list.Object), inv.Of) {
				if !schema.IsZero(use.Value) {
					found = append(found, qs.touching(graphdiff.Site{Object: use.Object, Path: qs.schema.ByIdentity(doc, use)}, false)...)
				}
			}
		}
	}
	return found
}

// answered returns the trial that has the chosen sides.
func (qs *questionnaire) answered(trials [2]*merger) (*merger, error) {
	for _, trial := range trials {
		disagrees := func(d *dispute) bool { return qs.winner(qs.byKey[d.key()].root()) != d.winner }
		if len(trial.conflicts) > 0 && !slices.ContainsFunc(trial.conflicts, disagrees) {
			return trial, nil
		}
	}
	return qs.try(qs.decide, func(*trial) bool { return true })
}

// decide answers a dispute. One that only this mix of choices brings up follows the
// questions that it touches if they agree, and is otherwise a new question.
func (qs *questionnaire) decide(d *dispute, sites []graphdiff.Site) int {
	if q := qs.byKey[d.key()]; q != nil {
		return qs.winner(q.root())
	}
	var touched []*question
	for _, site := range sites {
		touched = append(touched, qs.touching(site, true)...)
		for _, c := range qs.claims.Beneath(site.Object, site.Path) {
			touched = append(touched, c.By.root())
		}
	}
	if len(touched) == 0 || slices.ContainsFunc(touched, func(q *question) bool { return qs.winner(q) != qs.winner(touched[0]) }) {
		return qs.winner(qs.add(d))
	}
	qs.byKey[d.key()] = touched[0]
	return qs.winner(touched[0])
}

func (qs *questionnaire) winner(q *question) int { return qs.sideNumber(qs.ask(q).Taken) }

// ask puts a question into words, and to the caller, once.
func (qs *questionnaire) ask(q *question) *Conflict {
	if q.asked == nil {
		c := qs.inWords(q.disputes)
		c.ID = newID(qs.ids, q.disputes[0].key()+c.Path)
		if q.asked = &c; qs.choose != nil {
			c.Taken = qs.choose(c)
		}
	}
	return q.asked
}

// try merges under one set of choices. It returns a merger of its own, which has the
// disputes that came up even where it fails.
func (m *merger) try(decide func(d *dispute, sites []graphdiff.Site) int, wanted func(*trial) bool) (*merger, error) {
	t := *m
	t.trial = trial{
		decide: decide, wanted: wanted, sides: [2]*core.Document{m.sides[0].Clone(), m.sides[1].Clone()}, stated: m.stated,
		raised: map[string]*dispute{}, ledger: account.NewLedger[reason](m.base, m.stated[0], m.stated[1]),
		renames: slices.Clone(m.renames), excused: slices.Clone(m.excused),
	}
	return &t, t.combine()
}

func noConflict(t *trial) bool { return len(t.conflicts) == 0 }
