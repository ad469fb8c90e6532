package patch

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// binding finds a change's symbols in the Document that it is applied to.
type binding struct {
	change *Change
	// doc is the Document as it was before any operation.
	doc    *core.Document
	schema *schema.Schema
	// inserts holds the operation that adds each symbol's object.
	inserts map[core.Ref]step
	// vacated are the places that the patch takes an object from.
	vacated map[place]bool
	// handles has each symbol's object. One that is not there gets a free handle.
	handles    []core.Ref
	free       core.Ref
	absent     map[core.Ref]core.Ref // from such a handle to its symbol
	identities map[core.Ref]map[core.GUID][]core.Ref
	tables     map[*core.Tables]*core.Tables
}

func bind(c *Change, doc *core.Document, s *schema.Schema) *binding {
	b := &binding{
		change: c, doc: doc, schema: s, inserts: map[core.Ref]step{}, handles: make([]core.Ref, len(c.symbols)), free: doc.Limit(),
		vacated: map[place]bool{},
		absent:  map[core.Ref]core.Ref{}, identities: map[core.Ref]map[core.GUID][]core.Ref{}, tables: map[*core.Tables]*core.Tables{},
	}
	for _, s := range slices.Backward(c.steps) {
		if len(s.Path) == 0 && s.Kind != core.OpInsert {
			b.vacated[c.symbols[s.Object].place()] = true
		}
		if s.isObject(core.OpInsert) {
			b.inserts[s.Object] = s
		} else if s.isObject(core.OpRemove) {
			delete(b.inserts, s.Object)
		}
	}
	return b
}

func (b *binding) operation(op core.Operation) core.Operation {
	return rewriteRefs(op, b.handle, b.boundTables)
}

func (b *binding) boundTables(tables *core.Tables) *core.Tables {
	if b.tables[tables] == nil {
		bound := &core.Tables{Names: tables.Names, SoftPaths: tables.SoftPaths}
		for _, ref := range tables.Imports {
			bound.Imports = append(bound.Imports, b.handle(ref))
		}
		for _, ref := range tables.Exports {
			bound.Exports = append(bound.Exports, b.handle(ref))
		}
		b.tables[tables] = bound
	}
	return b.tables[tables]
}

func (b *binding) handle(ref core.Ref) core.Ref {
	if ref <= core.Root {
		return ref
	}
	if int(ref) >= len(b.handles) {
		return core.None
	}
	if b.handles[ref] == core.None {
		// The free handle stands in meanwhile, in case the outers form a cycle.
		free := b.free
		b.free++
		b.handles[ref] = free
		if found := b.find(ref); found != core.None {
			b.handles[ref] = found
		} else {
			b.absent[free] = ref
		}
	}
	return b.handles[ref]
}

// find returns the Document's object for a symbol, or None. An object that the
// patch adds is looked for only if it is derived: the other branch may have
// compiled or imported the same.
func (b *binding) find(ref core.Ref) core.Ref {
	y := b.change.symbols[ref]
	outer := b.handle(y.outer)
	if insert, added := b.inserts[ref]; added && (!insert.Role.Folded() || b.vacated[y.place()]) {
		return core.None
	}
	if y.imported != nil {
		return b.findImport(outer, y)
	}
	holders := b.holders(outer, y.id)
	if len(holders) == 1 {
		return holders[0]
	}
	if y.id.IsZero() {
		holders = b.doc.Children(outer)
	}
	named := b.named(holders, y.Name)
	if y.Twin < len(named) {
		return named[y.Twin]
	}
	return core.None
}

// named returns the objects that have a name: in its spelling, or else in any letter case.
func (b *binding) named(refs []core.Ref, name core.Name) []core.Ref {
	var exact, folded []core.Ref
	for _, ref := range refs {
		if other := b.doc.Object(ref).Name; other == name {
			exact = append(exact, ref)
		} else if len(other) == len(name) && other.Fold() == name.Fold() {
			folded = append(folded, ref)
		}
	}
	if exact == nil {
		return folded
	}
	return exact
}

func (b *binding) findImport(outer core.Ref, y symbol) core.Ref {
	var alike []core.Ref
	for _, ref := range b.named(b.doc.Children(outer), y.Name) {
		if o := b.doc.Object(ref); o.Import && b.doc.ClassName(ref).Fold() == core.Name(y.imported.Text(core.FieldClassName)).Fold() {
			alike = append(alike, ref)
		}
	}
	if len(alike) == 0 {
		return core.None
	}
	return alike[min(y.Twin, len(alike)-1)]
}

// holders returns the objects in outer that have an identity.
func (b *binding) holders(outer core.Ref, id core.GUID) []core.Ref {
	if id.IsZero() {
		return nil
	}
	if b.identities[outer] == nil {
		index := map[core.GUID][]core.Ref{}
		for _, child := range b.doc.Children(outer) {
			own := b.schema.Identity(b.doc, child)
			index[own] = append(index[own], child)
		}
		b.identities[outer] = index
	}
	return b.identities[outer][id]
}
