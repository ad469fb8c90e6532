package graphdiff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Matching gives, for each handle of a newer Document, the handle of the same
// object in an older one, or None.
type Matching []core.Ref

// Match finds which objects of two Documents are the same. An object is known by
// its outer and then by its GUID where that is unique among its siblings, and
// otherwise by its name and class.
func Match(old, now *core.Document, s *schema.Schema) Matching {
	m := &matcher{
		docs: [2]*core.Document{old, now}, schema: s, ids: [2]identities{identitiesOf(old, s), identitiesOf(now, s)},
		partner: [2][]core.Ref{make([]core.Ref, old.Limit()), make([]core.Ref, now.Limit())},
	}
	m.partner[0][core.Root], m.partner[1][core.Root] = core.Root, core.Root
	m.matchInside(core.None, core.None)
	m.matchMovedActor()
	m.matchByReferrer()
	return m.partner[1]
}

type matcher struct {
	docs    [2]*core.Document
	schema  *schema.Schema
	partner [2][]core.Ref
	ids     [2]identities
}

// identities are the GUIDs of a Document's exports, and those among them that another object lends.
type identities struct {
	of   []core.GUID
	lent map[core.Ref]core.GUID
}

type identitiesBy struct{ *schema.Schema }

func identitiesOf(doc *core.Document, s *schema.Schema) identities {
	return core.Remember(doc, identitiesBy{s}, func() identities {
		ids := identities{make([]core.GUID, doc.Limit()), typed.LentIDs(doc)}
		for o := range doc.Exports() {
			ids.of[o.Ref] = cmp.Or(s.Identity(doc, o.Ref), ids.lent[o.Ref])
		}
		return ids
	})
}

// sibling is an object that awaits its partner.
type sibling struct {
	core.Object
	class core.Name
	id    core.GUID
}

// trait is what two siblings must share in one round. The zero trait takes no part.
type trait struct {
	id       core.GUID
	name     core.Name
	class    core.Name
	imported bool
}

func (m *matcher) pair(old, now core.Ref) {
	m.partner[0][old], m.partner[1][now] = now, old
	m.matchInside(old, now)
}

func (m *matcher) matchInside(old, now core.Ref) {
	were, are := m.docs[0].Children(old), m.docs[1].Children(now)
	if len(were) == 0 || len(are) == 0 {
		return
	}
	if slices.EqualFunc(were, are, m.plainlySame) {
		for i := range were {
			m.pair(were[i], are[i])
		}
		return
	}
	all := [2][]sibling{m.siblings(0, old), m.siblings(1, now)}
	left := m.round(all, all, func(s sibling) trait { return trait{s.id, s.Name, s.class, s.Import} }, nil)
	left = m.round(left, all, func(s sibling) trait { return trait{id: s.id} }, nil)
	left = m.round(left, left, func(s sibling) trait { return trait{name: s.Name.Fold(), imported: s.Import} }, m.sameDespiteID)
	if old == core.None {
		// A package that was moved renames its asset, its class and their defaults.
		left = m.round(left, all, topLevelTrait, nil)
	} else {
		left = m.round(left, all, levelScriptTrait, nil)
	}
	left = m.round(left, all, editorDataTrait, nil)
	m.pairTwins(left)
}

// plainlySame reports whether two objects agree in every trait.
func (m *matcher) plainlySame(old, now core.Ref) bool {
	was, is := m.docs[0].Object(old), m.docs[1].Object(now)
	return was.Name == is.Name && was.Import == is.Import && m.ids[0].of[old] == m.ids[1].of[now] && m.docs[0].ClassName(old) == m.docs[1].ClassName(now)
}

func (m *matcher) siblings(side int, outer core.Ref) []sibling {
	doc := m.docs[side]
	siblings := make([]sibling, 0, len(doc.Children(outer)))
	for _, ref := range doc.Children(outer) {
		s := sibling{Object: doc.Object(ref)}
		if !s.Import {
			s.class, s.id = doc.ClassName(ref), m.ids[side].of[ref]
		}
		siblings = append(siblings, s)
	}
	return siblings
}

// round pairs those of left whose trait is unique among both sides of within,
// and returns the rest.
func (m *matcher) round(left, within [2][]sibling, traitOf func(sibling) trait, accept func(old, now sibling) bool) [2][]sibling {
	if len(left[0]) == 0 || len(left[1]) == 0 {
		return left
	}
	type holders struct {
		count [2]int32
		old   int32
	}
	seen, wanted := make(map[trait]*holders, len(left[1])), make([]holders, len(left[1]))
	for i, now := range left[1] {
		if t := traitOf(now); t != (trait{}) {
			seen[t] = &wanted[i]
		}
	}
	if len(seen) == 0 {
		return left
	}
	for side, siblings := range within {
		for i, s := range siblings {
			if h := seen[traitOf(s)]; h != nil {
				if h.count[side]++; side == 0 {
					h.old = int32(i)
				}
			}
		}
	}
	var rest [2][]sibling
	for i, now := range left[1] {
		h := wanted[i]
		if old := within[0][h.old]; h.count == [2]int32{1, 1} && m.partner[0][old.Ref] == core.None && (accept == nil || accept(old, now)) {
			m.pair(old.Ref, now.Ref)
		} else {
			rest[1] = append(rest[1], now)
		}
	}
	for _, old := range left[0] {
		if m.partner[0][old.Ref] == core.None {
			rest[0] = append(rest[0], old)
		}
	}
	return rest
}

// sameDespiteID decides about two siblings of one name. With different GUIDs they
// are two things, as when a deleted actor's name is used again, unless nothing
// else tells them apart: then the GUID was regenerated.
func (m *matcher) sameDespiteID(old, now sibling) bool {
	if old.class.Fold() != now.class.Fold() {
		return false
	}
	if old.id == now.id || old.id.IsZero() || now.id.IsZero() {
		return true
	}
	if !m.ids[0].lent[old.Ref].IsZero() {
		// A widget is the same under the same name. A task is the same only with its node.
		return typed.Of(m.docs[0], old.Outer).IsWidgetTree() || m.sameLenderShape(old, now)
	}
	return core.Alike(shape(old.Fields), shape(now.Fields))
}

// sameLenderShape reports whether the nodes of two tasks differ only in GUIDs and references.
func (m *matcher) sameLenderShape(old, now sibling) bool {
	var shapes [2]core.Value
	for side, s := range [...]sibling{old, now} {
		for o := range m.docs[side].Exports() {
			if typed.Of(m.docs[side], o.Ref).Node().Instance().Ref == s.Ref {
				shapes[side] = shape(o.Fields)
			}
		}
	}
	return core.Alike(shapes[0], shapes[1])
}

// shape returns fields without their references and GUIDs.
func shape(fields *core.Struct) core.Value {
	return core.RewriteSymbols(fields.Without(core.FieldDepends), func(v core.Value) core.Value {
		switch v.(type) {
		case core.Ref, core.GUID:
			return core.None
		}
		return v
	})
}

// editorDataTrait finds a material's editor data, which is renamed with the material.
func editorDataTrait(s sibling) trait {
	if strings.HasSuffix(string(s.class), "EditorOnlyData") {
		return trait{class: s.class}
	}
	return trait{}
}

func topLevelTrait(s sibling) trait {
	switch {
	case s.Import || s.class == typed.ClassRedirector:
		return trait{}
	case strings.HasPrefix(string(s.Name), typed.DefaultsPrefix):
		return trait{name: typed.DefaultsPrefix}
	}
	return trait{class: s.class}
}

// levelScriptTrait finds a level's Blueprint, which is named after the level.
func levelScriptTrait(s sibling) trait {
	if s.class == "LevelScriptBlueprint" {
		return trait{class: s.class}
	}
	return trait{}
}

// matchMovedActor pairs the levels that two versions of an external actor stand
// in, which are imports with other names once the level has been renamed.
func (m *matcher) matchMovedActor() {
	var lineages [2][]core.Ref
	for side, doc := range m.docs {
		if !m.hasUnmatchedExport(side) {
			return
		}
		lineages[side] = doc.Lineage(doc.Asset())
	}
	was, is := lineages[0], lineages[1]
	last := len(was) - 1
	if last < 1 || len(is) != len(was) || m.docs[0].Object(was[last]).Name != m.docs[1].Object(is[last]).Name {
		return
	}
	for i := range last {
		if m.partner[0][was[i]] == core.None && m.partner[1][is[i]] == core.None {
			m.pair(was[i], is[i])
		}
	}
}

// pairTwins pairs, in order, siblings that share a name with another. Imports do
// when a package holds two objects of one name and different classes.
func (m *matcher) pairTwins(left [2][]sibling) {
	if len(left[0]) == 0 || len(left[1]) == 0 {
		return
	}
	traitOf := func(s sibling) trait {
		return trait{s.id, s.Name, s.class + core.Name(s.Fields.Text(core.FieldClassName)), s.Import}
	}
	waiting := map[trait][]core.Ref{}
	for _, old := range left[0] {
		waiting[traitOf(old)] = append(waiting[traitOf(old)], old.Ref)
	}
	for _, now := range left[1] {
		if olds := waiting[traitOf(now)]; len(olds) > 0 {
			waiting[traitOf(now)] = olds[1:]
			m.pair(olds[0], now.Ref)
		}
	}
}

// matchByReferrer pairs objects that the editor makes again or renames, by the
// field that refers to each.
func (m *matcher) matchByReferrer() {
	if !m.hasUnmatchedExport(0) || !m.hasUnmatchedExport(1) {
		return
	}
	roles := [2]*schema.Roles{m.schema.Roles(m.docs[0]), m.schema.Roles(m.docs[1])}
	remade := func(side int, ref core.Ref) bool {
		return ref > core.Root && ref < m.docs[side].Limit() && m.partner[side][ref] == core.None &&
			(roles[side].Regenerated(ref) || m.has(side, ref, schema.TraitRemade) || m.has(side, ref, schema.TraitTemplate))
	}
	progress := true
	try := func(field core.Name, was, is core.Value) {
		old, _ := was.(core.Ref)
		now, _ := is.(core.Ref)
		if remade(0, old) && remade(1, now) && m.sameKind(old, now) && (field == typed.FieldComponentTemplate || !m.has(0, old, schema.TraitTemplate)) {
			m.pair(old, now)
			progress = true
		}
	}
	for range core.MaxDepth {
		if !progress {
			return
		}
		progress = false
		for o := range m.docs[1].Exports() {
			m.eachReference(o, try)
		}
	}
}

// eachReference visits the references in like places of two objects' own fields.
func (m *matcher) eachReference(o core.Object, visit func(field core.Name, was, is core.Value)) {
	old, now := m.docs[0].Object(m.partner[1][o.Ref]).Fields, o.Fields
	for _, f := range now.Fields() {
		switch v := f.Value.(type) {
		case core.Ref:
			// A link in an old class's chain of members says nothing of what it leads to.
			if f.Name != "$Next" && f.Name != "$FirstChild" {
				visit(f.Name, old.Get(f.Name), v)
			}
		case *core.List:
			if m.schema.Object(m.docs[1], o.Ref).Rule(f).Combine != schema.Positional {
				continue
			}
			items := old.Items(f.Name)
			for i, item := range v.Items()[:min(len(items), len(v.Items()))] {
				visit(f.Name, items[i], item)
			}
		}
	}
}

func (m *matcher) has(side int, ref core.Ref, trait schema.Trait) bool {
	return m.schema.Object(m.docs[side], ref).Has(trait)
}

func (m *matcher) sameKind(old, now core.Ref) bool {
	was, is := m.docs[0].Object(old), m.docs[1].Object(now)
	return m.partner[1][is.Outer] == was.Outer && (is.Outer == core.None) == (was.Outer == core.None) &&
		(m.docs[0].ClassName(old) == m.docs[1].ClassName(now) || m.partner[1][is.Fields.Ref(core.FieldClass)] == was.Fields.Ref(core.FieldClass))
}

func (m *matcher) hasUnmatchedExport(side int) bool {
	for o := range m.docs[side].Exports() {
		if m.partner[side][o.Ref] == core.None {
			return true
		}
	}
	return false
}
