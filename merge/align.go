package merge

import (
	"bytes"
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// comesFirst orders two Documents by content. The header nearly always decides,
// which spares reading the objects.
func comesFirst(a, b *core.Document) bool {
	for _, ref := range [...]core.Ref{core.Root, core.None} {
		var digests [2]core.GUID
		both(func(side int) { digests[side] = schema.Digest([...]*core.Document{a, b}[side], ref) })
		if order := slices.Compare(digests[0][:], digests[1][:]); order != 0 {
			return order < 0
		}
	}
	return false
}

// both runs a function for each side at once.
func both(do func(side int)) { ahead.Each(2, do) }

// align gives the same objects and pins of all three Documents the same handles
// and ids, and lists each side's changes.
func (m *merger) align(base *core.Document) {
	a := additions{schema: m.schema, base: base, docs: m.inputs}
	both(func(side int) {
		a.toBase[side] = graphdiff.Match(base, a.docs[side], m.schema)
		a.followReplacedRoots(side)
	})
	a.pair()
	if m.renameMembers(&a) {
		a.pair()
	}
	var sides [2]*core.Document
	handles := a.handles()
	both(func(side int) { sides[side] = handles[side].ApplyBeside(a.docs[side], base) })
	docs := []*core.Document{base, sides[0], sides[1]}
	if m.otherBase != nil {
		docs = append(docs, m.alignedWithAny(m.otherBase, docs))
	}
	if docs = graphdiff.UnifyPins(docs...); m.otherBase != nil {
		m.otherBase = docs[3]
	}
	m.base, m.stated = docs[0], [2]*core.Document{docs[1], docs[2]}
	m.compare()
	m.reported = m.diffs
}

// alignedWithAny gives each object of a Document its handle in the first of some others that has it.
func (m *merger) alignedWithAny(doc *core.Document, others []*core.Document) *core.Document {
	matching, taken, next := make(graphdiff.Matching, doc.Limit()), map[core.Ref]bool{core.None: true}, core.None
	for _, other := range others {
		for ref, same := range graphdiff.Match(other, doc, m.schema) {
			if matching[ref] == core.None && !taken[same] {
				matching[ref], taken[same] = same, true
			}
		}
		next = max(next, other.Limit())
	}
	matching.Complete(doc, next)
	return matching.Apply(doc)
}

// compare lists each side's changes, as the base and the sides now stand.
func (m *merger) compare() {
	both(func(side int) { m.diffs[side] = graphdiff.CompareAligned(m.base, m.stated[side], m.schema) })
	m.sides, m.titleCache = m.stated, new([3]*title.Titles)
}

// additions decides which of the objects that both sides added are the same. Its
// Documents still have their own handles.
type additions struct {
	schema *schema.Schema
	base   *core.Document
	docs   [2]*core.Document
	toBase [2]graphdiff.Matching
	roles  [2]*schema.Roles
	// partner gives side 0's object for one of side 1's.
	partner map[core.Ref]core.Ref
	// rivals are pairs of one automatic name that turned out to be two things.
	rivals [][2]core.Ref
}

func (a *additions) added(side int, ref core.Ref) bool {
	return ref != core.None && a.toBase[side][ref] == core.None
}

func (a *additions) addsAny(side int) bool {
	return slices.Contains(a.toBase[side][core.Root:], core.None)
}

// followReplacedRoots pairs the old and the new root component of an actor that a side gave
// another class. The root holds the actor's place, which the editor carries over.
func (a *additions) followReplacedRoots(side int) {
	doc, toBase := a.docs[side], a.toBase[side]
	for o := range doc.Exports() {
		root, old := typed.Of(doc, o.Ref).Actor().Root(), typed.Of(a.base, toBase[o.Ref])
		if was := old.Actor().Root(); a.added(side, root.Ref) && root.Outer == o.Ref && was.IsExport() && was.Outer == old.Ref &&
			old.Class() != doc.ClassName(o.Ref) && !slices.Contains(toBase, was.Ref) {
			toBase[root.Ref] = was.Ref
		}
	}
}

func (a *additions) pair() {
	a.partner, a.rivals = map[core.Ref]core.Ref{}, nil
	if !a.addsAny(0) || !a.addsAny(1) {
		return
	}
	both(func(side int) { a.roles[side] = a.schema.Roles(a.docs[side]) })
	across := graphdiff.Match(a.docs[0], a.docs[1], a.schema)
	a.followRegenerated(across)
	for second, first := range across {
		if second := core.Ref(second); a.added(0, first) && a.added(1, second) && !a.differentIDs(first, second) {
			a.partner[second] = first
		}
	}
	a.pairReplacements()
	for a.splitOnce() {
	}
	a.pairTwins()
}

// followRegenerated deals with an object whose GUID was made again before the sides parted.
// Where one side's is known to be the base's, the other's with the same GUID is too.
func (a *additions) followRegenerated(across graphdiff.Matching) {
	for o := range a.docs[1].Exports() {
		refs := [2]core.Ref{across[o.Ref], o.Ref}
		for side, ref := range refs {
			inBase := a.toBase[1-side][refs[1-side]]
			if !a.added(side, ref) || inBase == core.None {
				continue
			}
			if ids := a.ids(refs[0], refs[1]); !ids[0].IsZero() && ids[0] == ids[1] &&
				a.toBase[side][a.docs[side].Object(ref).Outer] == a.base.Object(inBase).Outer && !slices.Contains(a.toBase[side], inBase) {
				a.toBase[side][ref] = inBase
			}
		}
	}
}

func (a *additions) ids(first, second core.Ref) [2]core.GUID {
	return [2]core.GUID{a.schema.Identity(a.docs[0], first), a.schema.Identity(a.docs[1], second)}
}

func (a *additions) differentIDs(first, second core.Ref) bool {
	ids := a.ids(first, second)
	return ids[0] != ids[1] && !a.roles[0].Of(first).Folded()
}

// pairReplacements pairs what both sides put in the place, and under the name, of
// one object of the base. If its GUID was merely regenerated twice, keeping both
// would double it.
func (a *additions) pairReplacements() {
	var kept [2]map[core.Ref]core.Ref
	for side, matching := range a.toBase {
		kept[side] = map[core.Ref]core.Ref{}
		for ref, inBase := range matching {
			kept[side][inBase] = core.Ref(ref)
		}
		kept[side][core.None] = core.None
	}
	paired := map[core.Ref]bool{}
	for _, first := range a.partner {
		paired[first] = true
	}
	for o := range a.base.Exports() {
		var twins [2]core.Ref
		for side, doc := range a.docs {
			_, stays := kept[side][o.Ref]
			if outer, ok := kept[side][o.Outer]; ok && !stays {
				twins[side] = doc.Child(outer, o.Name)
			}
		}
		if a.added(0, twins[0]) && a.added(1, twins[1]) && a.docs[0].ClassName(twins[0]) == a.base.ClassName(o.Ref) &&
			a.docs[1].ClassName(twins[1]) == a.base.ClassName(o.Ref) && a.partner[twins[1]] == core.None && !paired[twins[0]] {
			a.partner[twins[1]] = twins[0]
		}
	}
}

// splitOnce parts the pairs that only an automatic name holds together, where
// anything in them differs. That can make others differ, so it reports whether it
// parted any.
func (a *additions) splitOnce() (split bool) {
	handles := a.handles()
	owners := sync.OnceValue(func() [2]map[core.Ref][]string {
		return [2]map[core.Ref][]string{a.owners(0, handles[0]), a.owners(1, handles[1])}
	})
	// Two subobjects are one only when their owners are one.
	ownedApart := func(first, second core.Ref) bool {
		lacks := func(a, b []string) bool {
			return slices.ContainsFunc(b, func(owner string) bool { return !slices.Contains(a, owner) })
		}
		return !a.sharedID(first, second) && lacks(owners()[0][first], owners()[1][second]) && lacks(owners()[1][second], owners()[0][first])
	}
	for o := range a.docs[1].Objects() {
		first, paired := a.partner[o.Ref]
		if !paired {
			continue
		}
		if handles[0][a.docs[0].Object(first).Outer] != handles[1][o.Outer] {
			delete(a.partner, o.Ref)
			split = true
		} else if !o.Import && !a.roles[1].Of(o.Ref).Folded() && (!a.alike(handles, first, o.Ref) || ownedApart(first, o.Ref)) {
			split = a.splitAround(o.Ref) || split
		}
	}
	return split
}

// owners lists, for each object that a side added, the authored places that refer to it.
// Each is spelled so that it is the same on both sides.
func (a *additions) owners(side int, handles graphdiff.Matching) map[core.Ref][]string {
	doc, owners := a.docs[side], map[core.Ref][]string{}
	shared := func(key []byte, ref core.Ref) []byte { return core.AppendKey(key, handles[max(ref, 0)], nil) }
	isAdded := func(ref core.Ref) bool { return a.added(side, ref) }
	var visit func(v core.Value, rule schema.Rule, place []byte)
	visit = func(v core.Value, rule schema.Rule, place []byte) {
		switch v := v.(type) {
		case core.Ref:
			if a.added(side, v) {
				owners[v] = append(owners[v], string(place))
			}
		case *core.Struct:
			for _, f := range v.Fields() {
				if rule := a.schema.Type(v.Label()).Rule(f); !rule.Role.Folded() {
					visit(f.Value, rule, append(place, f.Name...))
				}
			}
		case *core.List:
			var before core.Value
			for _, item := range v.Items() {
				at := place
				if len(rule.Key) > 0 {
					at = core.AppendKey(at, rule.Step(item).Key, shared)
				} else if rule.Combine != schema.Set {
					at = core.AppendKey(core.AppendKey(at, before, shared), item, shared)
				}
				visit(item, schema.Rule{}, at)
				before = item
			}
		case *core.Map:
			for _, e := range v.Entries() {
				visit(e.Value, schema.Rule{}, core.AppendKey(place, e.Key, shared))
			}
		}
	}
	for o := range doc.Exports() {
		for _, f := range o.Fields.Fields() {
			if f.Name == core.FieldPins || a.roles[side].Of(o.Ref).Folded() || !(scrubber{gone: isAdded}).mentions(f.Value) {
				continue
			}
			if rule := a.schema.Object(doc, o.Ref).Rule(f); !rule.Role.Folded() {
				visit(f.Value, rule, append(shared(nil, o.Ref), f.Name...))
			}
		}
	}
	return owners
}

// sharedID reports whether a GUID shows that two additions are one object, as after
// a cherry-pick. One that copies keep shows it only under the same name, and where
// there was no original to copy.
func (a *additions) sharedID(first, second core.Ref) bool {
	id, o := a.ids(first, second)[0], a.docs[1].Object(second)
	if id.IsZero() || !a.schema.Object(a.docs[1], second).Has(schema.TraitCopiesKeepID) {
		return !id.IsZero()
	}
	return o.Name == a.docs[0].Object(first).Name &&
		!slices.ContainsFunc(a.base.Children(a.toBase[1][o.Outer]), func(ref core.Ref) bool { return a.schema.Identity(a.base, ref) == id })
}

// splitAround parts the outermost pair around an object that may be parted.
func (a *additions) splitAround(inner core.Ref) bool {
	for _, second := range a.docs[1].Lineage(inner) {
		first, paired := a.partner[second]
		if paired && !a.sharedID(first, second) && a.schema.Object(a.docs[1], second).HasAutomaticName() {
			delete(a.partner, second)
			a.rivals = append(a.rivals, [2]core.Ref{first, second})
			return true
		}
	}
	return false
}

func (a *additions) alike(handles [2]graphdiff.Matching, first, second core.Ref) bool {
	fields := func(side int, ref core.Ref) core.Value {
		return core.RewriteSymbols(a.docs[side].Object(ref).Fields.Without(core.FieldDepends), func(v core.Value) core.Value {
			if ref, ok := v.(core.Ref); ok {
				return handles[side][ref]
			}
			return v
		})
	}
	// Without a GUID only the content tells, and what the editor derives has no say in that.
	content := func(side int, ref core.Ref) []byte {
		c := colouring{additions: a, doc: a.docs[side], handles: handles[side]}
		return c.appendFields(nil, a.schema.Object(c.doc, ref), c.doc.Object(ref).Fields)
	}
	return core.Alike(fields(0, first), fields(1, second)) || a.ids(first, second) == [2]core.GUID{} && bytes.Equal(content(0, first), content(1, second))
}

// handles returns complete matchings into one set of handles.
func (a *additions) handles() (handles [2]graphdiff.Matching) {
	handles[0], handles[1] = slices.Clone(a.toBase[0]), slices.Clone(a.toBase[1])
	next := handles[0].Complete(a.docs[0], a.base.Limit())
	for second, first := range a.partner {
		handles[1][second] = handles[0][first]
	}
	handles[1].Complete(a.docs[1], next)
	return handles
}
