package account

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/merge/internal/rows"
)

// four is one value as the two sides, the base and the result have it.
type four = [versions]core.Value

// place is where a value stands, and what the schema says of it.
type place struct {
	object core.Ref
	path   core.Path
	role   core.Role
	rule   schema.Rule
	// tagged means that an absent value is the parent's, and not an empty one.
	tagged bool
	// lacking marks a side that does not have what holds the value, since the other added it.
	lacking [2]bool
	// twice means that both sides added what holds it.
	twice bool
}

func (p place) into(step core.Step, rule schema.Rule) place {
	return place{object: p.object, path: p.path.Then(step), role: max(p.role, rule.Role), rule: rule, lacking: p.lacking, twice: p.twice}
}

// evident reports whether one side left a value exactly alone, and the result has exactly the other's.
func evident[T comparable](v [versions]T, equal func(a, b T) bool) bool {
	for side := range 2 {
		if v[result] == v[side] && v[base] == v[1-side] {
			return true
		}
	}
	return equal(v[base], v[1]) && equal(v[result], v[0]) || equal(v[base], v[0]) && equal(v[result], v[1])
}

func (a *accountant) fields(at place, structs [versions]*core.Struct) {
	if evident(structs, func(x, y *core.Struct) bool { return core.Equal(x, y) }) {
		return
	}
	for v, parameters := range rows.Unpack(structs[:]...) {
		structs[v] = structs[v].WithValue(typed.FieldParameterData, parameters)
	}
	structs = withOneSpelling(structs)
	owners := a.owners(at, structs)
	for _, inv := range owners[0].Invariants() {
		if inv.Kind == schema.InStepLists {
			structs = a.table(at, inv, structs)
		}
	}
	for v, s := range structs {
		for _, f := range s.Fields() {
			if !slices.ContainsFunc(structs[:v], func(earlier *core.Struct) bool { return earlier.Find(f.Name, f.Index) >= 0 }) {
				a.field(at, owners, f, each(structs, func(s *core.Struct) core.Field { return s.Field(f.Name, f.Index) }))
			}
		}
	}
}

// withOneSpelling gives the versions of a pin one spelling of a value that they spell
// differently, as 0.000000 and 0.0.
func withOneSpelling(structs [versions]*core.Struct) [versions]*core.Struct {
	for v, s := range structs {
		for _, earlier := range structs[:v] {
			if typed.PinOf(s).Respells(typed.PinOf(earlier)) {
				structs[v] = s.WithValue(typed.FieldPinDefault, earlier.Get(typed.FieldPinDefault))
				break
			}
		}
	}
	return structs
}

// owners returns what has some fields, as the sides and the base have it.
func (a *accountant) owners(at place, structs [versions]*core.Struct) (owners [result]schema.Owner) {
	if len(at.path) > 0 {
		owner := a.schema.Type(cmp.Or(structs[:]...).Label())
		return [result]schema.Owner{owner, owner, owner}
	}
	holder := slices.IndexFunc(a.docs[:], func(doc *core.Document) bool { return doc.Object(at.object).Exists() })
	for v := range owners {
		if owners[v] = a.schema.Object(a.docs[holder], at.object); a.docs[v].Object(at.object).Exists() {
			owners[v] = a.schema.Object(a.docs[v], at.object)
		}
	}
	return owners
}

func (a *accountant) field(at place, owners [result]schema.Owner, some core.Field, fields [versions]core.Field) {
	if evident(fields, core.Field.Alike) {
		return
	}
	// What an object's field is can differ between versions. It is authored where a side that has
	// it says so, or else the base that had it.
	var rules []schema.Rule
	for v, owner := range owners {
		if v < base && schema.Holds(fields[v].Value) || v == base && len(rules) == 0 {
			rules = append(rules, owner.Rule(some))
		}
	}
	at = at.into(core.FieldStep(some.Name, some.Index), slices.MinFunc(rules, func(x, y schema.Rule) int { return cmp.Compare(x.Role, y.Role) }))
	if at.tagged = some.Type != nil; at.rule.Identity || at.role.Folded() {
		return
	}
	values := each(fields, func(f core.Field) core.Value { return f.Value })
	if slices.ContainsFunc(fields[:], func(f core.Field) bool { return f.Value != nil && !f.Type.Compatible(some.Type) }) {
		a.judge(at, values, func(v, w int) bool { return fields[v].Alike(fields[w]) })
		return
	}
	a.value(at, values)
}

func (a *accountant) value(at place, values four) {
	if at.role.Folded() || evident(values, core.Alike) {
		return
	}
	if at.rule.Combine == schema.Whole || at.rule.Noise != schema.NoNoise || isBlock(at.rule, values[:]...) || !a.members(at, values) {
		a.leaf(at, values)
	}
}

// members checks four containers member by member, and reports whether they have members.
func (a *accountant) members(at place, values four) bool {
	absent := slices.Contains(values[:], nil)
	if structs, ok := as[*core.Struct](values); ok {
		some := structs[slices.IndexFunc(values[:], func(v core.Value) bool { return v != nil })]
		if absent && at.tagged && len(some.Fields()) > 0 && some.Fields()[0].Type == nil {
			// Only a struct of tagged members can leave some of them to its parent.
			return false
		}
		a.fields(at, structs)
	} else if lists, ok := as[*core.List](values); ok {
		if areLongTables(at.rule, lists) {
			return a.longTables(at, lists)
		}
		return a.list(at, each(lists, (*core.List).Items), absent)
	} else if sets, ok := as[*core.Set](values); ok {
		at.rule = schema.Rule{Combine: schema.Set}
		a.keyed(at, each(sets, (*core.Set).Items))
		a.keyed(at, each(sets, (*core.Set).Removed))
	} else if maps, ok := as[*core.Map](values); ok {
		a.keyed(place{object: at.object, path: at.path, role: at.role, rule: schema.Rule{Combine: schema.Set}}, each(maps, (*core.Map).Removed))
		return a.entries(at, each(maps, (*core.Map).Entries))
	} else {
		return false
	}
	return true
}

// as returns the values as one kind of container, where each that is there is of that kind.
func as[T core.Value](values four) (typed [versions]T, ok bool) {
	for v, value := range values {
		var is bool
		if typed[v], is = value.(T); !is && value != nil {
			return typed, false
		}
		ok = ok || is
	}
	return typed, ok
}

// leaf checks a value that is taken whole.
func (a *accountant) leaf(at place, values four) {
	a.judge(at, values, func(v, w int) bool { return a.same(at, values[v], values[w]) })
}

// judge is the rule of the account: the result has the change of the side that made one.
func (a *accountant) judge(at place, values four, same func(v, w int) bool) {
	f := Finding{Object: at.object, Path: at.path, Values: values, Holds: [2]bool{same(result, 0), same(result, 1)}, role: at.role, whole: len(at.path) > 0}
	changed := [2]bool{!same(base, 0), !same(base, 1)}
	switch {
	case (f.Holds[0] || !changed[0]) && (f.Holds[1] || !changed[1]) && (f.Holds[0] || f.Holds[1]):
		return
	case f.Holds == [2]bool{} && !same(result, base) && values[result] != nil:
		f.Kind = FromNowhere
	case (changed[0] && changed[1] || at.twice) && f.Holds != [2]bool{}:
		f.Rule = tie(at, values, f.Holds)
	}
	for side, lacks := range at.lacking {
		if lacks {
			f.Holds[side], f.Values[side] = values[result] == nil, nil
		}
	}
	a.findings = append(a.findings, f)
}

// tie names the rule by which one of two changes to a value gives way, if there is one.
func tie(at place, values four, holds [2]bool) Rule {
	lost := values[0]
	if holds[0] {
		lost = values[1]
	}
	switch {
	case at.role == core.Cosmetic:
		return CosmeticTie
	case schema.InTransform(at.path) && (rounded(lost, values[base]) || rounded(lost, values[result])):
		return Rounding
	case respelled(lost, values[base]) || respelled(lost, values[result]):
		return LetterCase
	}
	return ""
}

// rounded reports whether two transforms, or parts of one, differ only by rounding.
func rounded(a, b core.Value) bool {
	if x, isNumber := a.(core.Float); isNumber {
		y, ok := b.(core.Float)
		return ok && schema.WithinJitter(x.Number(), y.Number())
	}
	x, _ := a.(*core.Struct)
	y, _ := b.(*core.Struct)
	return x != nil && y != nil && slices.EqualFunc(x.Fields(), y.Fields(), func(f, g core.Field) bool { return f.Name == g.Name && rounded(f.Value, g.Value) })
}

// respelled reports whether two values differ only in the letter case of names and paths, which the engine ignores.
func respelled(a, b core.Value) bool {
	fold := func(v core.Value) core.Value {
		switch v := v.(type) {
		case core.Name:
			return v.Fold()
		case core.SoftPath:
			return core.SoftPath{Sub: strings.ToLower(v.String())}
		}
		return v
	}
	return core.Alike(core.RewriteSymbols(a, fold), core.RewriteSymbols(b, fold))
}

// same reports whether two values differ in nothing that a person made.
func (a *accountant) same(at place, x, y core.Value) bool {
	if core.Alike(x, y) || a.regenerated(x) && a.regenerated(y) || at.rule.OnlyNoise(x, y) {
		return true
	}
	if (x == nil || y == nil) && at.rule.Combine == schema.Whole {
		return false
	}
	// Nothing in packed numbers is derived, and they may be very many.
	first, _ := x.(*core.List)
	second, _ := y.(*core.List)
	if !at.rule.Identifies() && (first.PackedLike(second) || isBlock(at.rule, x, y) && first.Len() != second.Len()) {
		return false
	}
	return a.sameMembers(at, x, y)
}

func (a *accountant) sameMembers(at place, x, y core.Value) bool {
	hasMembers := false
	differences := a.aside(func(a *accountant) { hasMembers = a.members(at, four{y, x, x, x}) })
	return hasMembers && len(differences) == 0
}

// regenerated reports whether a value refers to an object that the editor makes again by itself.
func (a *accountant) regenerated(v core.Value) bool {
	_, isRef := v.(core.Ref)
	return isRef && slices.ContainsFunc(a.roles[:result], func(r *schema.Roles) bool { return r.Regenerated(v) })
}
