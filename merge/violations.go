package merge

import (
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// stage is one part of validation.
type stage struct {
	validate func(*core.Document, *schema.Schema) []graphdiff.Violation
	// known gives the keys of the violations that the inputs have.
	known func() map[string]bool
}

func (m *merger) newStage(validate func(*core.Document, *schema.Schema) []graphdiff.Violation) stage {
	return stage{validate, sync.OnceValue(func() map[string]bool {
		var found [2][]graphdiff.Violation
		both(func(side int) { found[side] = validate(m.diffs[side].New, m.schema) })
		known := map[string]bool{}
		for _, v := range slices.Concat(found[:]...) {
			known[v.Key()] = true
		}
		return known
	})}
}

// newViolations returns those of a result that no input has.
func (m *merger) newViolations(doc *core.Document, s stage) []graphdiff.Violation {
	return slices.DeleteFunc(s.validate(doc, m.schema), func(v graphdiff.Violation) bool {
		return v.Refreshable() || s.known()[v.Key()] && !m.gainedWires(doc, v)
	})
}

// gainedWires reports whether a pin that already had too many wires has a
// combination of them that neither side has.
func (m *merger) gainedWires(doc *core.Document, v graphdiff.Violation) bool {
	if v.Kind != graphdiff.TooManyWires {
		return false
	}
	site := v.Sites[0]
	links := func(doc *core.Document) []core.Value {
		list, _ := site.Path.Find(doc.Object(site.Object).Fields).Value.(*core.List)
		return list.Items()
	}
	return !slices.ContainsFunc(m.sides[:], func(side *core.Document) bool {
		return !slices.ContainsFunc(links(doc), func(link core.Value) bool { return !slices.ContainsFunc(links(side), core.KeyStep(link).Matches) })
	})
}

// validate reports whether a result breaks nothing new. Otherwise it changes the sides, so
// that the next round's does not. A stage waits until those before it have nothing to change.
func (m *merger) validate(doc *core.Document) (valid bool, err error) {
	var found []graphdiff.Violation
	edits := m.edits
	for _, s := range m.stages {
		more := m.newViolations(doc, s)
		if m.resolveViolations(doc, more); m.edits != edits {
			return false, nil
		}
		found = append(found, more...)
	}
	if len(found) == 0 {
		return true, nil
	}
	// The values at the sites were not enough, so their objects go whole, and then what leads to them.
	for _, v := range found {
		objects := make([]graphdiff.Site, len(v.Sites))
		for i, site := range v.Sites {
			objects[i].Object = site.Object
		}
		if m.resolveViolation(v, objects); m.edits == edits {
			m.resolveViolation(v, m.referrers(v.Sites[0].Object))
		}
	}
	if m.edits == edits {
		return false, &blocker{Inconsistent, m.place(found[0].Sites[0]) + ": with both sides' changes, " + found[0].Message}
	}
	return false, nil
}

func (m *merger) resolveViolations(doc *core.Document, found []graphdiff.Violation) {
	var renamed [2][]core.Ref
	for _, v := range found {
		switch {
		case v.Kind == graphdiff.SameName && m.nameEither(doc, v, &renamed):
		case v.Kind == graphdiff.HalfWire:
			m.finishWire(doc, v.Sites[0])
		case v.Kind == graphdiff.Undeclared:
			m.restoreDeclaration(doc, v.Sites[0])
		default:
			m.resolveViolation(v, v.Sites)
		}
	}
	m.renameAll(renamed)
}

// referrers returns the authored properties that refer to an object on either side.
func (m *merger) referrers(ref core.Ref) (sites []graphdiff.Site) {
	for _, doc := range m.stated {
		for o := range doc.Exports() {
			for _, f := range o.Fields.Fields() {
				if f.Name != core.FieldDepends && !m.role(o.Ref).Folded() && slices.Contains(references(doc, f.Value), ref) && m.base.Object(o.Ref).Exists() {
					sites = append(sites, graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(f.Name, f.Index)}})
				}
			}
		}
	}
	return sites
}

// nameEither picks, of two objects with one name, one that may have another.
func (m *merger) nameEither(doc *core.Document, v graphdiff.Violation, renamed *[2][]core.Ref) bool {
	a, b := doc.Object(v.Sites[0].Object), doc.Object(v.Sites[len(v.Sites)-1].Object)
	if a.Ref == b.Ref || a.Outer != b.Outer || a.Name.Fold() != b.Name.Fold() {
		return false
	}
	ref, side := m.renamable([2]core.Ref{a.Ref, b.Ref})
	if ref != core.None {
		renamed[side] = append(renamed[side], ref)
	}
	return ref != core.None
}

// resolveViolation makes both sides have one side's values at some sites.
func (m *merger) resolveViolation(v graphdiff.Violation, sites []graphdiff.Site) {
	agree := func(winner int) {
		for _, site := range sites {
			m.agree(winner, site)
		}
	}
	if v.Derived {
		agree(m.lastWinner())
		return
	}
	d := dispute{code: Inconsistent, site: v.Sites[0], also: v.Sites[1:], message: "with both sides' changes, " + v.Message}
	switch v.Kind {
	case graphdiff.SameName, graphdiff.TooManyChildren:
		d.code = BothAdded
	case graphdiff.TooManyWires:
		d.code, d.message = TwoWires, "each side wired this pin to something else, and it takes only one wire"
	case graphdiff.TwoParents, graphdiff.ParentCycle:
		d.code = TwoParents
	default:
	}
	for side := range d.says {
		d.says[side] = m.partIn(side, v)
	}
	m.resolve(d, agree)
}

// partIn says what a side contributed to a violation.
func (m *merger) partIn(side int, v graphdiff.Violation) string {
	if v.Kind == graphdiff.TooManyChildren {
		for _, child := range typed.Of(m.document(side), v.Sites[0].Object).Widget().Children() {
			return "holds " + m.titles(side).Object(child)
		}
		return "holds nothing"
	}
	// What a side has says more than what it removed to make room for that.
	has := slices.DeleteFunc(slices.Clone(v.Sites), func(site graphdiff.Site) bool { return m.valueAt(side, site) == nil })
	for _, site := range append(has, v.Sites...) {
		if len(v.Sites) == 1 || core.Alike(site.Path.Find(m.base.Object(site.Object).Fields).Value, m.valueAt(side, site)) {
			continue
		}
		switch {
		case m.valueAt(side, site) == nil:
			return "removed " + m.mention(site)
		case v.Kind == graphdiff.WireLoop:
			return "wired " + m.mention(site)
		case len(site.Path) == 0 || v.Kind == graphdiff.TwoParents:
			return "has " + m.titles(side).Mention(site.Object, site.Path)
		}
		return "has " + m.titles(side).Mention(site.Object, site.Path) + " = " + m.shown(side, site)
	}
	return ""
}

// finishWire deals with a wire that has one end. The dispute that took the other end decides
// on both. Where there is none, one side removed the pin at the other end.
func (m *merger) finishWire(doc *core.Document, site graphdiff.Site) {
	near, far, _ := wireAt(site)
	farPin := graphdiff.Site{Object: far.Node, Path: far.Path()}
	pinStays := typed.Of(doc, far.Node).Node().Pin(far.Pin).Fields != nil
	d := m.disputeAt(site)
	if d == nil {
		d = m.raise(dispute{code: RemovedAndUsed, site: site, message: "one side removed the pin at the other end of this wire"})
	}
	m.within(d, func(winner int) {
		wired := hasWire(m.stated[winner], near, far)
		if wired && !pinStays {
			m.agree(winner, farPin)
		}
		m.claim(site)
		for side := range m.sides {
			m.setWireEnd(side, near, far, wired)
			m.setWireEnd(side, far, near, wired)
		}
	})
}

func (m *merger) setWireEnd(side int, near, far typed.End, wired bool) {
	doc, site := m.sides[side], wireSite(near, far)
	if typed.Of(doc, near.Node).Node().Pin(near.Pin).Fields == nil || hasWire(doc, near, far) == wired {
		return
	}
	op := core.Operation{Kind: core.OpLink, Object: site.Object, Path: site.Path, New: far.Link(), After: core.PositionStep(-1)}
	if !wired {
		op = op.Inverse()
	}
	m.edit(side, []core.Operation{op})
}

// restoreDeclaration brings back a variable's declaration where that is an export, as it is before 4.25.
func (m *merger) restoreDeclaration(doc *core.Document, site graphdiff.Site) {
	blueprint := typed.Of(doc, site.Object).Blueprint()
	declared, _ := site.Path.Find(blueprint.Fields).Value.(*core.Struct)
	for side, doc := range m.sides {
		m.restore(1-side, []core.Ref{doc.Child(blueprint.Generated().Ref, core.Name(typed.Variable{Fields: declared}.Name()))})
	}
}
