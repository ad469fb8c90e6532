package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

func (m *merger) limit() core.Ref { return max(m.sides[0].Limit(), m.sides[1].Limit()) }

// role returns an object's role, by the sides that have it.
func (m *merger) role(ref core.Ref) core.Role {
	role := core.CacheKey
	for _, diff := range m.diffs {
		if diff.New.Object(ref).Exists() {
			role = min(role, diff.NewRoles.Of(ref))
		}
	}
	return role
}

// mergeObjects returns the sides combined, with every import that either has.
func (m *merger) mergeObjects() *core.Document {
	objects := make([]core.Object, m.limit())
	c := combiner{merger: m}
	for ref := core.Root; ref < m.limit(); ref++ {
		objects[ref] = c.object(m.base.Object(ref), [2]core.Object{m.sides[0].Object(ref), m.sides[1].Object(ref)})
	}
	m.dropOrphans(objects)
	gone := func(ref core.Ref) bool {
		return ref != core.None && (ref < 0 || int(ref) >= len(objects) || !objects[ref].Exists())
	}
	for ref, o := range objects {
		if refersTo(o.Fields, gone) {
			objects[ref].Fields = m.withoutDangling(o, gone)
		}
	}
	header := objects[core.Root].Fields
	return core.NewDocument(header, slices.DeleteFunc(objects[core.Root+1:], func(o core.Object) bool { return !o.Exists() }), m.sides[0].Storage())
}

func (c combiner) object(base core.Object, sides [2]core.Object) core.Object {
	if !sides[0].Exists() || !sides[1].Exists() {
		only := sides[0]
		if !only.Exists() {
			only = sides[1]
		}
		if base.Exists() && !only.Import {
			return core.Object{}
		}
		return only
	}
	o := sides[0]
	if o.Import {
		if base.Exists() && o.Name.Fold() != sides[1].Name.Fold() {
			o.Name = c.name(place{object: o.Ref}, base, sides)
		}
		// An import ships if either side needs it to.
		if !sides[1].Fields.Bool(core.FieldEditorOnly) {
			o.Fields = o.Fields.Without(core.FieldEditorOnly)
		}
		return o
	}
	at := place{object: o.Ref, role: c.role(o.Ref)}
	class := c.sides[0].ClassName(o.Ref)
	if !base.Exists() && !at.role.Folded() {
		labelled := func(side int) core.Value { return core.NewStruct(class, sides[side].Fields.Fields()...) }
		return sides[c.addedTwice(at, [2]core.Value{labelled(0), labelled(1)})]
	}
	o.Name = c.name(at, base, sides)
	o.Fields = c.objectFields(at, class, base.Fields, [2]*core.Struct{sides[0].Fields, sides[1].Fields})
	return o
}

// ingredients are what the combined fields of an object follow from, where nothing in them is disputed.
type ingredients struct {
	object    core.Ref
	base      *core.Struct
	sides     [2]*core.Struct
	favourite int
}

// objectFields merges an export's fields, unless an earlier round has.
func (c combiner) objectFields(at place, class core.Name, base *core.Struct, sides [2]*core.Struct) *core.Struct {
	if base == sides[1] {
		return sides[0]
	}
	key, decisions := ingredients{at.object, base, sides, c.favourite(at.object)}, c.decisions
	merged, known := c.settled[key]
	if !known {
		if merged = c.exportFields(at, class, base, sides); c.decisions == decisions {
			c.settled[key] = merged
		}
	}
	return merged
}

func (c combiner) name(at place, base core.Object, sides [2]core.Object) core.Name {
	switch {
	case sides[0].Name == base.Name:
		return sides[1].Name
	case sides[1].Name == base.Name || sides[1].Name == sides[0].Name || at.role.Folded():
		return sides[0].Name
	case c.schema.Object(c.sides[0], sides[0].Ref).HasAutomaticName() && c.schema.Object(c.sides[1], sides[1].Ref).HasAutomaticName():
		c.claimExactly(reason{rule: AutomaticName}, at.site())
		return sides[0].Name
	}
	return sides[c.contest(at, BothChanged, "the sides gave it different names")].Name
}

// exportFields takes from one side the fields that a class writes after the tags and that the
// schema does not mention. They hang together in ways that only the class knows.
func (c combiner) exportFields(at place, class core.Name, base *core.Struct, sides [2]*core.Struct) *core.Struct {
	if core.Equal(base, sides[1]) {
		return sides[0]
	}
	if core.Equal(base, sides[0]) {
		return sides[1]
	}
	sides = c.oneScriptRun(at, class, base, sides)
	owner := c.owner(at, class)
	together := func(f core.Field) bool {
		if !owner.Mentions(f.Name) {
			return f.Type == nil && at.object != core.Root && f.Name != core.FieldClass && f.Name != core.FieldSuper
		}
		return owner.Rule(f).Combine == schema.Together
	}
	differ := false
	for a, b := range core.PairFields(sides[0], sides[1]) {
		differ = differ || !a.Alike(b.Field) && (a.Value != nil && together(a.Field) || b.Value != nil && together(b.Field))
	}
	if !differ {
		return c.fields(at, class, base, sides)
	}
	part := func(s *core.Struct, wanted bool) []core.Field {
		return slices.DeleteFunc(slices.Clone(s.Fields()), func(f core.Field) bool { return together(f) != wanted })
	}
	was := core.NewStruct(class, part(base, true)...)
	parts := [2]*core.Struct{core.NewStruct(class, part(sides[0], true)...), core.NewStruct(class, part(sides[1], true)...)}
	if _, agreed := unchangedSide(was, [2]core.Value{parts[0], parts[1]}); !agreed {
		// With the loser's fields as the base's, only the winner has changed them.
		loser := 1 - c.togetherFrom(at, was, parts)
		base = core.NewStruct("", append(part(base, false), parts[loser].Fields()...)...)
	}
	return c.fields(at, class, base, sides)
}

func (c combiner) togetherFrom(at place, base *core.Struct, sides [2]*core.Struct) int {
	if side, found := c.onlyAuthor(at, base, [2]core.Value{sides[0], sides[1]}); found {
		return side
	}
	d := dispute{code: BothChanged, message: "both sides changed data that cannot be combined"}
	d.site = graphdiff.Site{Object: at.object, Path: c.authored(sides[0], sides[1], at)[0].Path[:1]}
	for _, f := range slices.Concat(sides[0].Fields(), sides[1].Fields()) {
		d.also = append(d.also, at.then(core.FieldStep(f.Name, f.Index), schema.Rule{}).site())
	}
	return c.conflict(d)
}

// dropOrphans removes what is inside a removed object, and additions that nothing leads
// to any more. An authored one goes only with the dispute that turned down the way to it.
func (m *merger) dropOrphans(objects []core.Object) {
	isAdded := make([]bool, m.limit())
	for _, o := range objects {
		if o.Exists() && !o.Import && o.Ref != core.Root && !m.base.Object(o.Ref).Exists() {
			isAdded[o.Ref] = true
		}
	}
	if slices.Contains(isAdded, true) {
		merged := func(ref core.Ref) core.Object { return objects[ref] }
		now := reached(merged, isAdded, m.changedFields(merged, isAdded))
		for side, doc := range m.stated {
			for ref := range reached(doc.Object, isAdded, m.changedFields(doc.Object, isAdded)) {
				if isAdded[ref] && !now[ref] && m.role(ref).Folded() {
					objects[ref] = core.Object{}
				}
			}
			for _, d := range m.conflicts {
				for ref := range reached(doc.Object, isAdded, m.turnedDown(d, side)) {
					if isAdded[ref] && !now[ref] && objects[ref].Exists() {
						objects[ref] = core.Object{}
						m.within(d, func(int) { m.claim(graphdiff.Site{Object: ref}) })
					}
				}
			}
		}
	}
	for again := true; again; {
		again = false
		for ref, o := range objects {
			if o.Exists() && o.Outer != core.None && !objects[o.Outer].Exists() {
				objects[ref], again = core.Object{}, true
			}
		}
	}
}

// turnedDown returns the values that a side had where it lost a dispute.
func (m *merger) turnedDown(d *dispute, side int) []core.Value {
	if d.winner == side {
		return nil
	}
	lost := []core.Value{d.values[side]}
	for _, c := range d.claims {
		lost = append(lost, m.valueAt(side, graphdiff.Site{Object: c.Object, Path: c.Path}))
	}
	return lost
}

// changedFields returns those of the base's objects that a version changed.
func (m *merger) changedFields(object func(core.Ref) core.Object, isAdded []bool) (changed []core.Value) {
	for ref := core.Root + 1; ref < m.limit(); ref++ {
		if o := object(ref); !isAdded[ref] && o.Exists() && o.Fields != m.base.Object(ref).Fields && !typed.Of(m.base, ref).IsMetaData() {
			changed = append(changed, o.Fields)
		}
	}
	return changed
}

// reached returns the added objects to which references lead from some values, and those around them.
func reached(object func(core.Ref) core.Object, isAdded []bool, queue []core.Value) map[core.Ref]bool {
	found := map[core.Ref]bool{}
	unreached := func(ref core.Ref) bool { return ref > 0 && int(ref) < len(isAdded) && isAdded[ref] && !found[ref] }
	visit := func(v core.Value) bool {
		for ref, _ := v.(core.Ref); unreached(ref); ref = object(ref).Outer {
			found[ref], queue = true, append(queue, object(ref).Fields)
		}
		fields, _ := v.(*core.Struct)
		return fields.Label() != typed.LabelPin && fields.Label() != typed.LabelLink
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if fields, isStruct := queue[0].(*core.Struct); !isStruct {
			core.WalkSymbols(queue[0], visit)
		} else if slices.ContainsFunc(fields.References(), unreached) {
			core.WalkSymbols(fields.Without(core.FieldDepends), visit)
		}
	}
	return found
}

// withoutDangling returns an object's fields without references to objects that are gone.
// Where that loses authored data, the account finds it.
func (m *merger) withoutDangling(o core.Object, gone func(core.Ref) bool) *core.Struct {
	s := scrubber{schema: m.schema, gone: gone}
	return s.object(m.owner(place{object: o.Ref}, ""), o.Fields, []core.Value{m.sides[0].Object(o.Ref).Fields, m.sides[1].Object(o.Ref).Fields})
}
