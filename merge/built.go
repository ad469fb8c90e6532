package merge

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Built data, such as a level's geometry, is made in one go and indexes itself. A mixture
// of two builds would contradict itself, so each build comes from one side whole.

// takeBuilds does that for each of the schema's builds, and returns those that both
// sides made, which neither side's describes the result.
func (m *merger) takeBuilds(doc *core.Document) (stale []string) {
	base := m.schema.Builds(m.base)
	sides := [2]map[string]schema.Build{m.schema.Builds(m.diffs[0].New), m.schema.Builds(m.diffs[1].New)}
	for _, name := range slices.Sorted(maps.Keys(sides[0])) {
		builds := [2]schema.Build{sides[0][name], sides[1][name]}
		if builds[0].Digest == base[name].Digest || builds[1].Digest == base[name].Digest || builds[1].Digest.IsZero() {
			continue
		}
		if builds[0].Digest != builds[1].Digest {
			stale = append(stale, name)
		}
		winner := m.lastWinner()
		m.takeObjects(doc, winner, slices.Concat(builds[0].Objects, builds[1].Objects))
		for _, at := range slices.Concat(builds[0].Fields, builds[1].Fields) {
			m.takeField(doc, winner, at.Object, at.Path[0].Name)
		}
	}
	return stale
}

// takeObjects makes some derived objects as a side has them, or removes those that it lacks.
// One whose outer is gone, or whose name another object has, is left out.
func (m *merger) takeObjects(doc *core.Document, side int, refs []core.Ref) {
	from, objects := m.diffs[side].New, map[core.Ref]core.Object{}
	for _, ref := range refs {
		objects[ref] = from.Object(ref)
	}
	var ops []core.Operation
	for _, ref := range slices.Sorted(maps.Keys(objects)) {
		o := objects[ref]
		twin := doc.Child(o.Outer, o.Name)
		_, twinGoes := objects[twin]
		if kept := doc.Object(ref); kept.Exists() && o.Exists() && twin != core.None && !twinGoes {
			o.Outer, o.Name = kept.Outer, kept.Name
		} else if twin != core.None && !twinGoes || !doc.Object(o.Outer).Exists() && !objects[o.Outer].Exists() {
			o = core.Object{}
		}
		ops = append(ops, core.Replace(doc.Object(ref), o)...)
	}
	apply(doc, ops)
}

// takeField gives an object a side's value of one field, where both have the object.
func (m *merger) takeField(doc *core.Document, side int, ref core.Ref, name core.Name) {
	old, from := doc.Object(ref), m.diffs[side].New.Object(ref)
	if !old.Exists() || !from.Exists() || old.Fields.Get(name) == from.Fields.Get(name) {
		return
	}
	now := old
	if now.Fields = old.Fields.Without(name); from.Fields.Get(name) != nil {
		now.Fields = old.Fields.With(from.Fields.Field(name, 0))
	}
	apply(doc, core.Replace(old, now))
}

// dropStaleUses takes out of derived data the references to objects that are gone, and to
// assets that a side stopped using and only derived data still names. Those would go on
// shipping with the package, or fail to load once someone deletes them.
func (m *merger) dropStaleUses(doc *core.Document) {
	gone := m.stale(doc)
	s := scrubber{schema: m.schema, gone: gone}
	var ops []core.Operation
	for ref := core.Root; ref < doc.Limit(); ref++ {
		if o := doc.Object(ref); o.Exists() && !o.Import && refersTo(o.Fields, gone) {
			now := o
			fallbacks := []core.Value{m.diffs[0].New.Object(ref).Fields, m.diffs[1].New.Object(ref).Fields}
			now.Fields = s.object(m.schema.Object(doc, ref), schema.WithoutDeclarations(o.Fields, s.mentions), fallbacks)
			ops = append(ops, core.Replace(o, now)...)
		}
	}
	apply(doc, ops)
}

// stale returns the test for such a reference.
func (m *merger) stale(doc *core.Document) func(core.Ref) bool {
	abandoned := map[core.Ref]bool{}
	for _, ref := range doc.Children(core.None) {
		o, inBoth := doc.Object(ref), m.diffs[0].New.Object(ref).Exists() && m.diffs[1].New.Object(ref).Exists()
		// A conflict may have turned down the only use of an import that one side added.
		if o.Import && !inBoth && !strings.HasPrefix(string(o.Name), "/Script/") && (m.base.Object(ref).Exists() || len(m.conflicts) > 0) {
			abandoned[ref] = true
		}
	}
	packageOf := make([]core.Ref, doc.Limit())
	for o := range doc.Objects() {
		if o.Import {
			packageOf[o.Ref] = doc.Lineage(o.Ref)[0]
		}
	}
	if len(abandoned) > 0 {
		roles := m.schema.Roles(doc)
		for o := range doc.Exports() {
			needs := core.Value(o.Fields)
			if roles.Of(o.Ref).Folded() {
				needs = core.NewList(o.Fields.Get(core.FieldClass), o.Fields.Get(core.FieldSuper), o.Fields.Get(core.FieldTemplate))
			}
			for _, ref := range append(references(doc, needs), o.Outer) {
				if doc.Object(ref).Import {
					delete(abandoned, packageOf[ref])
				}
			}
		}
	}
	return func(ref core.Ref) bool {
		o := doc.Object(ref)
		return ref != core.None && !o.Exists() || o.Import && len(abandoned) > 0 && abandoned[packageOf[ref]]
	}
}
