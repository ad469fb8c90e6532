package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Diff is what a person changed between two Documents.
type Diff struct {
	// Old and New are the Documents with one set of handles, Old's, and one set of
	// pin ids, New's.
	Old, New *core.Document
	// Changes are authored or cosmetic: what merely saving changes is left out.
	// Added objects come first, outers before what is inside them, and removed
	// objects last.
	Changes []core.Operation
	// OldRoles and NewRoles are the roles of each Document's objects.
	OldRoles, NewRoles *schema.Roles

	schema *schema.Schema
}

// Compare lists the changes between two Documents. A nil one stands for a package
// that does not exist.
func Compare(old, now *core.Document, s *schema.Schema) *Diff {
	old, now = orEmpty(old), orEmpty(now)
	docs := UnifyPins(old, Align(old, now, s))
	return CompareAligned(docs[0], docs[1], s)
}

func orEmpty(doc *core.Document) *core.Document {
	if doc == nil {
		return core.NewDocument(nil, nil, core.Storage{})
	}
	return doc
}

// CompareAligned is Compare for Documents that share their handles and pin ids.
func CompareAligned(old, now *core.Document, s *schema.Schema) *Diff {
	d := newDiff(old, now, s)
	d.Changes = d.objects(false)
	return d
}

func newDiff(old, now *core.Document, s *schema.Schema) *Diff {
	return &Diff{Old: old, New: now, OldRoles: s.Roles(old), NewRoles: s.Roles(now), schema: s}
}

// OnlyResaved reports whether nothing differs but what merely saving changes.
func (d *Diff) OnlyResaved() bool { return len(d.Changes) == 0 }

// Authored reports whether any change is more than cosmetic.
func (d *Diff) Authored() bool { return slices.ContainsFunc(d.Changes, isAuthored) }

func isAuthored(op core.Operation) bool { return op.Role == core.Authored }

// Values lists the changes between two values that use the Diff's handles, as
// paths from them. The rule is that of the field that holds them.
func (d *Diff) Values(old, now core.Value, rule schema.Rule) []core.Operation {
	if core.Alike(old, now) {
		return nil
	}
	w := walker{Diff: d}
	w.value(core.Operation{Kind: core.OpSet, Old: old, New: now, Role: rule.Role}, rule)
	return w.ops
}

// Fields is Values for two states of the fields of one of the Diff's objects.
func (d *Diff) Fields(ref core.Ref, old, now *core.Struct) []core.Operation {
	w := walker{Diff: d}
	w.fields(core.Operation{Object: ref}, d.Owner(ref), old, now)
	return w.ops
}

// Operations returns the operations that turn old into exactly now, derived data
// included. They use old's handles, and new ones from its Limit on; aligned is now
// with those handles.
func Operations(old, now *core.Document, s *schema.Schema) (ops []core.Operation, aligned *core.Document) {
	aligned = Align(old, now, s)
	return newDiff(old, aligned, s).objects(true), aligned
}

// Same reports whether two Documents have the same content, whatever their
// handles and storage.
func Same(a, b *core.Document) bool {
	b = Align(a, b, nil)
	for ref := core.Root; ref < max(a.Limit(), b.Limit()); ref++ {
		x, y := a.Object(ref), b.Object(ref)
		if x.Exists() != y.Exists() || x.Place() != y.Place() || !core.Equal(x.Fields, y.Fields) {
			return false
		}
	}
	return true
}

func (d *Diff) objects(exact bool) []core.Operation {
	w := walker{Diff: d, exact: exact}
	w.whole(d.New, d.Old, core.None, d.NewRoles, 0)
	changed := inParts(d.Old, func(from, to core.Ref) []core.Operation {
		part := walker{Diff: d, exact: exact}
		for ref := from; ref < to; ref++ {
			if old, now := d.Old.Object(ref), d.New.Object(ref); old.Exists() && now.Exists() {
				part.object(old, now)
			}
		}
		return part.ops
	})
	removed := walker{Diff: d, exact: exact}
	removed.whole(d.Old, d.New, core.None, d.OldRoles, 0)
	return slices.Concat(w.ops, changed, core.Invert(removed.ops))
}

// inParts works on several ranges of a Document's handles at once, and joins their results in order.
func inParts[T any](doc *core.Document, work func(from, to core.Ref) []T) []T {
	const objectsPerPart, mostParts = 256, 8
	parts := make([][]T, min(1+int(doc.Limit())/objectsPerPart, mostParts))
	bound := func(i int) core.Ref { return max(core.Root, core.Ref(int(doc.Limit())*i/len(parts))) }
	ahead.Each(len(parts), func(i int) { parts[i] = work(bound(i), bound(i+1)) })
	return slices.Concat(parts...)
}

// whole inserts the objects inside outer that doc has and other lacks.
func (w *walker) whole(doc, other *core.Document, outer core.Ref, roles *schema.Roles, depth int) {
	for _, ref := range doc.Children(outer) {
		if !other.Object(ref).Exists() {
			op := core.Replace(core.Object{}, doc.Object(ref))[0]
			op.Role = roles.Of(ref)
			w.emit(op)
		}
		if depth < core.MaxDepth {
			w.whole(doc, other, ref, roles, depth+1)
		}
	}
}

func (w *walker) object(old, now core.Object) {
	if old == now {
		return
	}
	role := min(w.OldRoles.Of(old.Ref), w.NewRoles.Of(now.Ref))
	if old.Import && old.Name.Fold() != now.Name.Fold() {
		// Only the level of an external actor is matched under another name.
		w.emit(core.Operation{Kind: core.OpRename, Object: old.Ref, Old: old.Name, New: now.Name})
		old.Name = now.Name
	}
	if role.Folded() && !w.exact {
		return
	}
	if old.Outer != now.Outer {
		w.emit(core.Operation{Kind: core.OpMove, Object: old.Ref, Old: old.Outer, New: now.Outer, Role: role})
	}
	if old.Name != now.Name {
		op := core.Operation{Kind: core.OpRename, Object: old.Ref, Old: old.Name, New: now.Name, Role: role}
		if w.Owner(now.Ref).Has(schema.TraitRemade) || now.Fields.Get(typed.FieldNodeID) != nil || old.Name.Fold() == now.Name.Fold() {
			op.Role = core.Derived
		}
		w.emit(op)
	}
	if !w.same(old.Fields, now.Fields) {
		w.fields(core.Operation{Object: old.Ref, Role: role}, w.schema.Object(w.New, now.Ref), old.Fields, now.Fields)
	}
}
