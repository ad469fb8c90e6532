package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// excuse is an Excuse before it is put into words.
type excuse struct {
	rule Rule
	site graphdiff.Site
}

// accountFor compares a result with the inputs. Each finding that no rule excuses and no
// dispute has claimed becomes a dispute at its place, and the result must be made again.
func (m *merger) accountFor(doc *core.Document) (balanced bool, err error) {
	var excused []excuse
	var open []account.Finding
	for _, f := range m.check(doc) {
		rule := Rule(f.Rule)
		if rule == "" {
			c, explained := m.ledger.Explain(f, doc)
			if rule = c.By.rule; !explained {
				open = append(open, f)
			}
		}
		if rule != "" {
			excused = append(excused, excuse{rule, graphdiff.Site{Object: f.Object, Path: f.Path}})
		}
	}
	if len(open) == 0 {
		m.excused = append(m.excused, excused...)
		return true, nil
	}
	edits, disputes := m.edits, len(m.conflicts)
	for _, f := range open {
		m.disputeFinding(doc, f)
	}
	if m.edits == edits && len(m.conflicts) == disputes {
		return false, &blocker{Unverified, m.path(graphdiff.Site{Object: open[0].Object, Path: open[0].Path}) + ": " + findingMessages[open[0].Kind]}
	}
	return false, nil
}

var findingMessages = [...]string{
	account.Missing:     "one side's change here did not reach the result",
	account.Misplaced:   "the sides' changes to this list could not be put in an order that keeps both",
	account.FromNowhere: "combining the sides gave a value here that neither has",
}

func (m *merger) disputeFinding(doc *core.Document, f account.Finding) {
	d := dispute{code: Unaccounted, site: graphdiff.Site{Object: f.Object, Path: f.Path}, message: findingMessages[f.Kind]}
	if at := slices.IndexFunc(d.site.Path, func(step core.Step) bool { return step.Kind == core.StepPosition }); at >= 0 {
		// The versions need not agree on what stands at a position.
		d.site.Path = d.site.Path[:at]
	}
	gone := slices.DeleteFunc(account.Disputed(f.Values[:]...), func(ref core.Ref) bool { return doc.Object(ref).Exists() })
	switch {
	case m.otherBase != nil && !core.Alike(d.site.Path.Find(m.base.Object(f.Object).Fields).Value, d.site.Path.Find(m.otherBase.Object(f.Object).Fields).Value):
		d.code, d.message, d.base = BothChanged, "the sides differ here, and so do their common ancestors", "(unknown)"
	case len(gone) > 0:
		d.code, d.message = RemovedAndUsed, "it refers to something that one side removed"
	}
	m.resolve(d, func(winner int) {
		m.agree(winner, d.site)
		if near, far, is := wireAt(d.site); is && hasWire(m.stated[winner], near, far) {
			m.restore(1-winner, []core.Ref{far.Node})
		}
	})
}

// holdsBoth reports whether one side, as it stands, has all of the other's changes too.
func (m *merger) holdsBoth(side int) bool {
	return len(m.check(m.stated[side])) == 0
}

func (m *merger) check(doc *core.Document) []account.Finding {
	findings := account.Check(m.base, m.stated, doc, m.schema)
	if m.otherBase != nil {
		findings = append(findings, account.Check(m.otherBase, m.stated, doc, m.schema)...)
	}
	return findings
}

// warnings lists what the choices left loose: an input, or an event's handle, that has a
// wire on each side which has its node, and none in the result.
func (m *merger) warnings() (warnings []Warning) {
	for o := range m.merged.Exports() {
		if o.Fields == m.stated[0].Object(o.Ref).Fields || o.Fields == m.stated[1].Object(o.Ref).Fields {
			continue
		}
		for _, pin := range typed.Of(m.merged, o.Ref).Node().Pins() {
			wasLoose := slices.ContainsFunc(m.stated[:], func(side *core.Document) bool {
				had := typed.Of(side, o.Ref).Node().Pin(pin.ID())
				return had.Fields != nil && !had.IsWired()
			})
			if pin.IsWired() || wasLoose || pin.IsOutput() && !pin.IsEventHandle() {
				continue
			}
			w := Warning{Site: graphdiff.Site{Object: o.Ref}, Message: "nothing runs this node any more"}
			if pin.IsEventHandle() && pin.IsOutput() {
				w.Message = "this event is no longer bound"
			} else if !pin.IsExec() {
				w.Site.Path, w.Message = typed.End{Node: o.Ref, Pin: pin.ID()}.Path(), "this input has lost its wire"
			}
			w.Path, w.Place = m.path(w.Site), m.place(w.Site)
			warnings = append(warnings, w)
		}
	}
	return warnings
}
