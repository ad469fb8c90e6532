package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// newFlaws returns the flaws of a result that no input has.
func (m *merger) newFlaws(doc *core.Document) []graphdiff.Flaw {
	flaws := slices.DeleteFunc(graphdiff.Validate(doc, m.schema), graphdiff.Violation.Refreshable)
	if len(flaws) > 0 && m.known == nil {
		var found [2][]graphdiff.Flaw
		both(func(side int) { found[side] = graphdiff.Validate(m.diffs[side].New, m.schema) })
		m.known = map[string]bool{}
		for _, flaw := range slices.Concat(found[:]...) {
			m.known[flaw.Key()] = true
		}
	}
	return slices.DeleteFunc(flaws, func(flaw graphdiff.Flaw) bool { return m.known[flaw.Key()] && !m.gainedWires(doc, flaw) })
}

// gainedWires reports whether a pin that already had too many wires has a
// combination of them that neither side has.
func (m *merger) gainedWires(doc *core.Document, flaw graphdiff.Flaw) bool {
	if flaw.Kind != graphdiff.TooManyWires {
		return false
	}
	site := flaw.Sites[0]
	links := func(doc *core.Document) []core.Value {
		list, _ := site.Path.Find(doc.Object(site.Object).Fields).Value.(*core.List)
		return list.Items()
	}
	return !slices.ContainsFunc(m.sides[:], func(side *core.Document) bool {
		return !slices.ContainsFunc(links(doc), func(link core.Value) bool { return !slices.ContainsFunc(links(side), core.KeyStep(link).Matches) })
	})
}

// settleFlaws deals with a result's new flaws. It reports whether doc, which it
// may mend, is final; otherwise it has changed the sides for another round.
func (m *merger) settleFlaws(doc *core.Document) (settled bool, err error) {
	m.followChoices(doc)
	edits := m.edits
	var left []graphdiff.Flaw
	var renamed [2][]core.Ref
	for _, flaw := range m.newFlaws(doc) {
		if flaw.Kind == graphdiff.SameName && sameObjectName(doc, flaw) {
			if ref, side := m.renamable([2]core.Ref{flaw.Sites[0].Object, flaw.Sites[1].Object}); ref != core.None {
				renamed[side] = append(renamed[side], ref)
				continue
			}
		}
		left = append(left, flaw)
		switch flaw.Kind {
		case graphdiff.HalfWire:
		case graphdiff.Undeclared:
			m.restoreDeclaration(undeclared(doc, flaw))
		default:
			m.settleFlaw(flaw)
		}
	}
	m.renameAll(renamed)
	if m.edits != edits {
		return false, nil
	}
	for _, flaw := range left {
		if !m.mend(doc, flaw) {
			return false, &blocker{Inconsistent, m.path(flaw.Sites[0]) + ": with both sides' changes, " + flaw.Message}
		}
	}
	return true, nil
}

func sameObjectName(doc *core.Document, flaw graphdiff.Flaw) bool {
	a, b := doc.Object(flaw.Sites[0].Object), doc.Object(flaw.Sites[1].Object)
	return a.Ref != b.Ref && a.Outer == b.Outer && a.Name.Fold() == b.Name.Fold()
}

func (m *merger) settleFlaw(flaw graphdiff.Flaw) {
	code := Inconsistent
	switch flaw.Kind {
	case graphdiff.SameName, graphdiff.TooManyChildren:
		code = BothAdded
	case graphdiff.TooManyWires:
		code = TwoWires
	case graphdiff.TwoParents, graphdiff.ParentCycle:
		code = TwoParents
	case graphdiff.HalfWire, graphdiff.NotListed, graphdiff.Undeclared, graphdiff.WireLoop:
	}
	c := clash{code: code, site: flaw.Sites[0], message: "with both sides' changes, " + flaw.Message}
	authored := false
	for _, site := range flaw.Sites {
		authored = authored || !m.role(site.Object).Folded()
		for side := range c.says {
			if o := m.document(side).Object(site.Object); len(flaw.Sites) > 1 && o.Exists() && site.Path.Find(o.Fields).Value != nil {
				c.says[side] = "has " + m.titles(side).Path(site.Object, site.Path)
			}
		}
	}
	switch flaw.Kind {
	case graphdiff.WireLoop:
		c.says = [2]string{m.newWire(0, flaw), m.newWire(1, flaw)}
	case graphdiff.TooManyChildren:
		c.says = [2]string{m.onlyChild(0, c.site.Object), m.onlyChild(1, c.site.Object)}
	default:
	}
	winner := m.lastWinner()
	if authored {
		winner = m.conflict(c)
	}
	for _, site := range flaw.Sites {
		m.agree(winner, site)
	}
}

// newWire says which of a flaw's sites a side changed.
func (m *merger) newWire(side int, flaw graphdiff.Flaw) string {
	for _, site := range flaw.Sites {
		if !core.Alike(site.Path.Find(m.base.Object(site.Object).Fields).Value, site.Path.Find(m.document(side).Object(site.Object).Fields).Value) {
			return "wired " + m.path(site)
		}
	}
	return ""
}

func (m *merger) onlyChild(side int, panel core.Ref) string {
	doc := m.document(side)
	for _, item := range doc.Object(panel).Fields.Items("Slots") {
		if slot, isRef := item.(core.Ref); isRef {
			return "holds " + m.titles(side).Object(doc.Object(slot).Fields.Ref("Content"))
		}
	}
	return "holds nothing"
}

// lastWinner is the side that derived data follows: that of the latest conflict,
// which it probably mirrors.
func (m *merger) lastWinner() int {
	if len(m.conflicts) == 0 {
		return 0
	}
	if m.conflicts[len(m.conflicts)-1].Taken == Ours {
		return m.ours
	}
	return 1 - m.ours
}

// mend repairs in the result itself what follows from a settled conflict, and
// reports whether it could.
func (m *merger) mend(doc *core.Document, flaw graphdiff.Flaw) bool {
	site := flaw.Sites[0]
	value := site.Path.Find(doc.Object(site.Object).Fields).Value
	switch flaw.Kind {
	case graphdiff.HalfWire:
		if len(m.conflicts) == 0 {
			m.conflict(clash{code: RemovedAndUsed, site: site, message: "one side removed the pin at the other end of this wire"})
		}
		apply(doc, []core.Operation{{Kind: core.OpUnlink, Object: site.Object, Path: site.Path, Old: value, Role: core.Derived}})
		return true
	case graphdiff.Undeclared:
		class, name := undeclared(doc, flaw)
		return m.declare(doc, class, name)
	default:
		return false
	}
}

// undeclared returns the class that lacks a variable, and the variable's name.
func undeclared(doc *core.Document, flaw graphdiff.Flaw) (class core.Ref, name core.Name) {
	blueprint := doc.Object(flaw.Sites[0].Object).Fields
	variable, _ := flaw.Sites[0].Path.Find(blueprint).Value.(*core.Struct)
	return blueprint.Ref("GeneratedClass"), core.Name(variable.Text("VarName"))
}

// restoreDeclaration brings back a variable's declaration where that is an export,
// as it is before 4.25.
func (m *merger) restoreDeclaration(class core.Ref, name core.Name) {
	for side, doc := range m.sides {
		m.restore(1-side, []core.Ref{doc.Child(class, name)})
	}
}

// declare copies a variable's declaration into a class or a function, from a side
// that has it.
func (m *merger) declare(doc *core.Document, owner core.Ref, name core.Value) bool {
	const list = "$Properties"
	at := core.Path{core.FieldStep(list, 0), core.MatchStep(core.NewStruct("", core.Field{Name: "Name", Value: name}), "Name")}
	for _, diff := range m.diffs {
		property := at.Find(diff.New.Object(owner).Fields).Value
		if property != nil && !slices.ContainsFunc(references(doc, property), func(ref core.Ref) bool { return !doc.Object(ref).Exists() }) {
			setField(doc, owner, list, core.NewList(append(slices.Clone(doc.Object(owner).Fields.Items(list)), property)...))
			return true
		}
	}
	return false
}
