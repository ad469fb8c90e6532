package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// dispute is one place at which the sides' changes cannot both be had. Disputes that
// depend on each other make one question, and a question is a Conflict.
type dispute struct {
	code    Code
	site    graphdiff.Site
	message string
	// also are further places that the winner decides.
	also []graphdiff.Site
	// says gives a side's part, and values its value, where that is not what it has at the site.
	says   [2]string
	values [2]core.Value
	// path, place and base stand in for the site's, where those would tell a person nothing.
	path, place, base string
	// orderOnly means that the site is a list, and only its order is decided.
	orderOnly bool
	cause     Cause

	winner int
	// claims are the places at which resolving it may have cost a change.
	claims []claim
}

// reason is what a claim rests on: a dispute, or else a rule.
type reason struct {
	dispute *dispute
	rule    Rule
}

type claim = account.Claim[reason]

// key is the same for the same dispute in each trial.
func (d *dispute) key() string { return string(d.code) + account.Key(d.site.Object, d.site.Path) }

// conflict records a dispute, and returns the side that wins it.
func (m *merger) conflict(d dispute) int { return m.raise(d).winner }

// resolve records a dispute, and carries out the choice. What that changes is the dispute's.
func (m *merger) resolve(d dispute, carryOut func(winner int)) {
	m.within(m.raise(d), carryOut)
}

func (m *merger) within(d *dispute, carryOut func(winner int)) {
	outer := m.resolving
	m.resolving = d
	carryOut(d.winner)
	m.resolving = outer
}

func (m *merger) raise(proposed dispute) *dispute {
	m.decisions++
	if d := m.raised[proposed.key()]; d != nil {
		return d
	}
	d := &proposed
	sites := append([]graphdiff.Site{d.site}, d.also...)
	d.winner = m.decide(d, sites)
	m.conflicts, m.raised[d.key()] = append(m.conflicts, d), d
	if d.orderOnly {
		m.claimExactly(reason{dispute: d}, d.site)
		return d
	}
	m.within(d, func(int) {
		for _, site := range sites {
			m.claim(site)
		}
	})
	return d
}

// claim gives a place to the dispute that is being resolved: its winner's value is to stand
// there. With a pin goes the far end of each wire that only one side has.
func (m *merger) claim(site graphdiff.Site) {
	d := m.resolving
	if d == nil || m.role(site.Object).Folded() {
		return
	}
	for _, site := range append(m.farEnds(site), site) {
		c := claim{Object: site.Object, Path: site.Path, Side: d.winner, By: reason{dispute: d}}
		d.claims = append(d.claims, c)
		m.ledger.Add(c)
	}
}

// claimExactly accounts for the one value at a place, whatever it is.
func (m *merger) claimExactly(by reason, site graphdiff.Site) {
	m.decisions++
	c := claim{Object: site.Object, Path: site.Path, Side: account.Rewritten, By: by}
	if m.ledger.Add(c); by.dispute != nil {
		by.dispute.claims = append(by.dispute.claims, c)
	}
}

// disputeAt returns the dispute that has claimed a place, or nil.
func (m *merger) disputeAt(site graphdiff.Site) *dispute {
	for _, c := range m.ledger.Around(site.Object, site.Path) {
		if c.Side != account.Rewritten {
			return c.By.dispute
		}
	}
	return nil
}

// wireSite is where a pin keeps its end of the wire to another.
func wireSite(near, far typed.End) graphdiff.Site {
	return graphdiff.Site{Object: near.Node, Path: append(near.Path(), core.FieldStep(typed.FieldPinLinks, 0), core.KeyStep(far.Link()))}
}

// wireAt returns the wire of which a place is one end.
func wireAt(site graphdiff.Site) (near, far typed.End, is bool) {
	if len(site.Path) != 4 || site.Path[0].Name != core.FieldPins || site.Path[2].Name != typed.FieldPinLinks {
		return near, far, false
	}
	return typed.End{Node: site.Object, Pin: typed.PinOf(site.Path[1].Key).ID()}, typed.EndOf(site.Path[3].Key), true
}

func hasWire(doc *core.Document, near, far typed.End) bool {
	return slices.Contains(typed.Of(doc, near.Node).Node().Pin(near.Pin).Links(), far)
}

// farEnds returns the other ends of the wires at a place that only one side has.
func (m *merger) farEnds(site graphdiff.Site) (ends []graphdiff.Site) {
	if near, far, is := wireAt(site); is {
		return []graphdiff.Site{wireSite(far, near)}
	}
	if len(site.Path) > 0 && site.Path[0].Name != core.FieldPins || len(site.Path) > 2 && site.Path[2].Name != typed.FieldPinLinks {
		return nil
	}
	for side, doc := range m.stated {
		for _, pin := range typed.Of(doc, site.Object).Node().Pins() {
			if len(site.Path) > 1 && !site.Path[1].Matches(pin.Fields) {
				continue
			}
			near := typed.End{Node: site.Object, Pin: pin.ID()}
			for _, far := range pin.Links() {
				if !hasWire(m.stated[1-side], near, far) {
					ends = append(ends, wireSite(far, near))
				}
			}
		}
	}
	return ends
}

// valueAt returns what a side had at a place before any choice: a value, or an object's fields.
func (m *merger) valueAt(side int, site graphdiff.Site) core.Value {
	if o := m.stated[side].Object(site.Object); o.Exists() {
		return site.Path.Find(o.Fields).Value
	}
	return nil
}

// lastWinner is the side that derived data follows: that of the latest conflict,
// which it probably mirrors.
func (m *merger) lastWinner() int {
	if len(m.conflicts) == 0 {
		return 0
	}
	return m.conflicts[len(m.conflicts)-1].winner
}
