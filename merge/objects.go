package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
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
	var ops []core.Operation
	doc := m.sides[0].Clone()
	for ref := core.Root; ref < m.limit(); ref++ {
		if o := &objects[ref]; o.Exists() {
			o.Fields = m.withoutDangling(*o, gone)
		}
		ops = append(ops, core.Replace(doc.Object(ref), objects[ref])...)
	}
	apply(doc, ops)
	return doc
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

func (c combiner) name(at place, base core.Object, sides [2]core.Object) core.Name {
	switch {
	case sides[0].Name == base.Name:
		return sides[1].Name
	case sides[1].Name == base.Name || sides[1].Name == sides[0].Name || at.role.Folded():
		return sides[0].Name
	case automaticName(c.sides[0], sides[0]) && automaticName(c.sides[1], sides[1]):
		return sides[0].Name
	}
	return sides[c.clash(at, BothChanged, "the sides gave it different names")].Name
}

// objectFields merges an export's fields. What its class writes after the tags
// hangs together in ways that only the class knows, so those fields that the
// schema does not mention come from one side.
func (c combiner) objectFields(at place, class core.Name, base *core.Struct, sides [2]*core.Struct) *core.Struct {
	if core.Equal(base, sides[1]) {
		return sides[0]
	}
	if core.Equal(base, sides[0]) {
		return sides[1]
	}
	together := func(f core.Field) bool {
		if !c.owner(at, class).Mentions(f.Name) {
			return f.Type == nil && at.object != core.Root && f.Name != core.FieldClass && f.Name != core.FieldSuper
		}
		return c.owner(at, class).Rule(f).Combine == schema.Together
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
	at.path = c.authored(sides[0], sides[1], at)[0].Path[:1]
	return c.clash(at, BothChanged, "both sides changed data that cannot be combined")
}

// dropOrphans removes what is inside a removed object, and additions that nothing
// leads to any more, because the other side's value was taken in their place.
func (m *merger) dropOrphans(objects []core.Object) {
	var added []core.Ref
	for _, o := range objects {
		if o.Exists() && !o.Import && o.Ref != core.Root && !m.base.Object(o.Ref).Exists() {
			added = append(added, o.Ref)
		}
	}
	if len(added) > 0 {
		now := m.reached(func(ref core.Ref) core.Object { return objects[ref] }, added)
		before := [2]map[core.Ref]bool{m.reached(m.diffs[0].New.Object, added), m.reached(m.diffs[1].New.Object, added)}
		for _, ref := range added {
			if !now[ref] && (before[0][ref] || before[1][ref]) && (len(m.conflicts) > 0 || m.role(ref).Folded()) {
				objects[ref] = core.Object{}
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

// reached returns the added objects to which references lead from older ones.
func (m *merger) reached(object func(core.Ref) core.Object, added []core.Ref) map[core.Ref]bool {
	isAdded, reached := make([]bool, m.limit()), make(map[core.Ref]bool, len(added))
	for _, ref := range added {
		isAdded[ref] = true
	}
	var queue []core.Ref
	for ref := core.Root + 1; ref < m.limit(); ref++ {
		if o := object(ref); !isAdded[ref] && o.Exists() && o.Fields != m.base.Object(ref).Fields && o.Name != "PackageMetaData" {
			queue = append(queue, ref)
		}
	}
	visit := func(v core.Value) bool {
		if ref, ok := v.(core.Ref); ok && ref > 0 && int(ref) < len(isAdded) && isAdded[ref] && !reached[ref] {
			reached[ref], queue = true, append(queue, ref, object(ref).Outer)
			reached[object(ref).Outer] = true
		}
		fields, isStruct := v.(*core.Struct)
		return !isStruct || fields.Label() != "Pin"
	}
	for done := map[core.Ref]bool{}; len(queue) > 0; queue = queue[1:] {
		if !done[queue[0]] {
			done[queue[0]] = true
			for _, f := range object(queue[0]).Fields.Fields() {
				if f.Name != core.FieldDepends {
					core.Walk(f.Value, visit)
				}
			}
		}
	}
	return reached
}

// withoutDangling returns an object's fields without references to objects that
// are gone. Where that loses authored data, some conflict must account for it.
func (m *merger) withoutDangling(o core.Object, gone func(core.Ref) bool) *core.Struct {
	s := scrubber{schema: m.schema, gone: gone}
	class := m.sides[0].ClassName(o.Ref)
	if class == "" {
		class = m.sides[1].ClassName(o.Ref)
	}
	fields := s.object(class, o.Fields, []core.Value{m.sides[0].Object(o.Ref).Fields, m.sides[1].Object(o.Ref).Fields})
	if fields == o.Fields || len(m.conflicts) > 0 || m.role(o.Ref).Folded() {
		return fields
	}
	for _, op := range m.authored(core.NewStruct(class, o.Fields.Fields()...), core.NewStruct(class, fields.Fields()...), place{}) {
		if ref, _ := op.Old.(core.Ref); ref == core.None || !m.role(ref).Folded() {
			m.conflict(clash{code: RemovedAndUsed, site: graphdiff.Site{Object: o.Ref, Path: op.Path}, message: "it refers to something that one side removed"})
		}
	}
	return fields
}
