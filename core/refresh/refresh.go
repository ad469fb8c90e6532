// Package refresh makes a package's derived data describe its content again, after a merge
// or an edit, as a save in the editor would. The editor and the cooker find dependencies
// through that data. It also lists things that no decoded value names, so it is never made
// afresh: an entry goes when its last use did, and comes when a use did.
package refresh

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Origin is what a Document was made from. All share its handles.
type Origin struct {
	// Base is the common ancestor, and Sides what was merged. For an edit, both are the
	// package before it.
	Base  *core.Document
	Sides []*core.Document
	// New are the objects whose authored content is in no side.
	New []core.Ref
}

// Derived refreshes cache keys, the depends map, the registry and the header's other lists. [DropImports] comes after it.
func Derived(doc *core.Document, from Origin, s *schema.Schema) error {
	_, err := doc.Transact(func(*core.Transaction) error {
		if err := doc.Apply(slices.Concat(depends(doc, from), header(doc, from))...); err != nil {
			return err
		}
		return doc.Apply(s.RenewKeys(doc, from.New)...)
	})
	return err
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// withList gives a field some elements, or with none leaves it out.
func withList(fields *core.Struct, name core.Name, items []core.Value) *core.Struct {
	switch {
	case slices.Equal(items, fields.Items(name)):
		return fields
	case len(items) == 0:
		return fields.Without(name)
	}
	return fields.WithValue(name, core.NewList(items...))
}

func depends(doc *core.Document, from Origin) (ops []core.Operation) {
	for o := range doc.Exports() {
		var earlier []*core.Struct
		for _, side := range from.Sides {
			if old := side.Object(o.Ref); old.Exists() {
				earlier = append(earlier, old.Fields)
			}
		}
		if earlier != nil && !slices.Contains(earlier, o.Fields) {
			now := o
			now.Fields = withList(o.Fields, core.FieldDepends, dependsRow(o, earlier))
			ops = append(ops, core.Replace(o, now)...)
		}
	}
	return ops
}

// dependsRow leaves out what the editor did: some objects that are used are never listed.
func dependsRow(o core.Object, earlier []*core.Struct) []core.Value {
	uses := o.Fields.References()
	used, usedBefore, listedBefore := setOf(uses), map[core.Ref]bool{}, map[core.Value]bool{}
	for _, fields := range earlier {
		for _, ref := range fields.References() {
			usedBefore[ref] = true
		}
		for _, entry := range fields.Items(core.FieldDepends) {
			listedBefore[entry] = true
		}
	}
	row := slices.DeleteFunc(slices.Clone(o.Fields.Items(core.FieldDepends)), func(entry core.Value) bool {
		ref, _ := entry.(core.Ref)
		return usedBefore[ref] && !used[ref]
	})
	listed := setOf(row)
	for _, ref := range uses {
		if !listed[ref] && (listedBefore[ref] || !usedBefore[ref] && ref != o.Ref) {
			row, listed[ref] = append(row, ref), true
		}
	}
	return row
}

// DropImports removes the imports that nothing uses any more, so that their packages no longer
// ship with this one. keep names those that must stay because undecoded bytes may index them.
func DropImports(doc *core.Document, from Origin, keep func(core.Ref) bool) error {
	obsolete := make([]bool, doc.Limit())
	for _, side := range from.Sides {
		for o := range side.Exports() {
			if o.Fields != doc.Object(o.Ref).Fields {
				markUsed(obsolete, doc, o.Fields)
			}
		}
		dropped := func(ref core.Ref) bool { return from.Base.Object(ref).Exists() && !side.Object(ref).Exists() }
		for o := range doc.Objects() {
			if o.Import && slices.ContainsFunc(doc.Lineage(o.Ref), dropped) {
				mark(obsolete, doc, o.Ref)
			}
		}
	}
	needed := make([]bool, doc.Limit())
	markUsed(needed, doc, doc.Header())
	for o := range doc.Objects() {
		if !o.Import || !obsolete[o.Ref] || keep(o.Ref) {
			mark(needed, doc, o.Ref)
			markUsed(needed, doc, o.Fields)
		}
	}
	var ops []core.Operation
	for o := range doc.Objects() {
		if !needed[o.Ref] {
			ops = append(ops, core.Replace(o, core.Object{})...)
		}
	}
	_, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(ops...) })
	return err
}

// mark sets the flags of an object, and of those around it.
func mark(flags []bool, doc *core.Document, ref core.Ref) {
	for ; doc.Object(ref).Exists() && !flags[ref]; ref = doc.Object(ref).Outer {
		flags[ref] = true
	}
}

// markUsed marks what an object's fields and its row of the depends map refer to.
func markUsed(flags []bool, doc *core.Document, fields *core.Struct) {
	for _, ref := range fields.References() {
		mark(flags, doc, ref)
	}
	for _, entry := range fields.Items(core.FieldDepends) {
		ref, _ := entry.(core.Ref)
		mark(flags, doc, ref)
	}
}
