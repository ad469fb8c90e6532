package graphdiff

import (
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Align returns now with the handles of old, so that the same object has the same
// handle in both and their values can be compared. Objects that old lacks get
// handles from its Limit on.
func Align(old, now *core.Document, s *schema.Schema) *core.Document {
	matching := Match(old, now, s)
	matching.Complete(now, old.Limit())
	return matching.ApplyBeside(now, old)
}

// Complete gives each unmatched object of doc a handle from next on, and returns
// the first handle that is still free.
func (m Matching) Complete(doc *core.Document, next core.Ref) core.Ref {
	for o := range doc.Objects() {
		if m[o.Ref] == core.None {
			m[o.Ref] = next
			next++
		}
	}
	return next
}

// Apply returns doc with the handles of a complete matching. It encodes to the
// same bytes.
func (m Matching) Apply(doc *core.Document) *core.Document {
	moved := false
	for o := range doc.Objects() {
		moved = moved || m[o.Ref] != o.Ref
	}
	if !moved {
		return doc
	}
	return m.ApplyBeside(doc, orEmpty(nil))
}

// ApplyBeside is Apply for a matching onto old. The result shares with old each value
// that they have in common, which saves memory and makes comparing them quick.
func (m Matching) ApplyBeside(doc, old *core.Document) *core.Document {
	r := renumberer{matching: m, tables: map[*core.Tables]*core.Tables{nil: nil}}
	objects := inParts(doc, func(from, to core.Ref) []core.Object {
		part := make([]core.Object, 0, to-from)
		for ref := max(from, core.Root+1); ref < to; ref++ {
			if o := doc.Object(ref); o.Exists() {
				o.Ref, o.Outer, o.Fields = m[ref], r.ref(o.Outer), r.shared(o.Fields, old.Object(m[ref]).Fields)
				part = append(part, o)
			}
		}
		return part
	})
	storage := doc.Storage()
	storage = core.Storage{Tables: r.table(storage.Tables), Stamps: r.fields(storage.Stamps), BodiesSize: storage.BodiesSize}
	return core.NewDocument(r.shared(doc.Header(), old.Header()), objects, storage)
}

type renumberer struct {
	matching Matching
	mu       sync.Mutex
	tables   map[*core.Tables]*core.Tables
}

// lost stands for an object that a value names and the Document does not have.
const lost core.Ref = -1

func (r *renumberer) ref(ref core.Ref) core.Ref {
	switch {
	case ref == core.None:
		return ref
	case ref < 0 || int(ref) >= len(r.matching) || r.matching[ref] == core.None:
		return lost
	}
	return r.matching[ref]
}

func (r *renumberer) fields(s *core.Struct) *core.Struct {
	s, _ = core.RewriteSymbols(s, r.value).(*core.Struct)
	return s
}

func (r *renumberer) value(v core.Value) core.Value {
	switch x := v.(type) {
	case core.Ref:
		if ref := r.ref(x); ref != x {
			return ref
		}
	case *core.Opaque:
		if x.Tables != nil {
			copied := *x
			copied.Tables = r.table(x.Tables)
			return &copied
		}
	}
	return v
}

func (r *renumberer) table(old *core.Tables) *core.Tables {
	r.mu.Lock()
	defer r.mu.Unlock()
	tables, known := r.tables[old]
	if !known {
		tables = &core.Tables{Names: old.Names, SoftPaths: old.SoftPaths, Imports: r.refs(old.Imports), Exports: r.refs(old.Exports)}
		r.tables[old] = tables
	}
	return tables
}

func (r *renumberer) refs(old []core.Ref) []core.Ref {
	refs := make([]core.Ref, len(old))
	for i, ref := range old {
		refs[i] = r.ref(ref)
	}
	return refs
}
