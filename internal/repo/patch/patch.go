// Package patch is the format in which operations travel between branches.
//
// A patch names objects by their paths and GUIDs, and carries the value that each
// operation expects, so it also applies to a package that has moved on. To write one:
//
//	change, err := patch.Of(path, oldBytes, oldDocument, operations, schema)
//	err = patch.NewWriter(out).Write(change)
//
// docs/editing.md specifies the text.
package patch

import (
	"cmp"
	"encoding/hex"
	"errors"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/title"
)

// Version is the number on a patch's first line.
const Version = 1

// Change is what a patch does to one file.
type Change struct {
	// Path is from the repository's root, with forward slashes.
	Path string
	// Base is the hash of the file that the operations were made from, or "".
	Base string
	// Whole is set instead of operations when the file is added, deleted, or
	// cannot be read as a package.
	Whole *Whole
	// Line is where the text that it was read from has it.
	Line int

	// symbols are the objects that the operations mention, by the handles that
	// they use. A symbol's outer is another symbol.
	symbols []symbol
	steps   []step
	// oldTables and newTables are those of the opaque bytes in old and new values.
	oldTables, newTables *core.Tables
}

// Whole is a file's content before and after. Nil is no file.
type Whole struct{ Old, New *core.Payload }

// symbol is an object as it stands before the patch, or where the patch adds it.
type symbol struct {
	outer core.Ref
	literal.Segment
	// id identifies an export among its siblings, whatever its name.
	id core.GUID
	// imported holds an import's fields, and is nil for an export.
	imported *core.Struct
}

// place returns where the engine would take another object for this one.
func (y symbol) place() place { return place{y.outer, literal.Segment{Name: y.Name.Fold()}} }

type step struct {
	core.Operation
	// title is the readable path of the target, for a comment.
	title string
	// line is where the text has the operation.
	line int
}

func (s step) isObject(kind core.OperationKind) bool { return s.Kind == kind && len(s.Path) == 0 }

// Len returns the number of operations.
func (c *Change) Len() int { return len(c.steps) }

// Hash returns a file's hash as a patch states it.
func Hash(file *core.Payload) (string, error) {
	hash, err := file.Hash()
	return hex.EncodeToString(hash[:]), err
}

// Replacement returns the change that swaps a file's whole content.
func Replacement(path string, before, after *core.Payload) *Change {
	return &Change{Path: path, Whole: &Whole{before, after}}
}

// Of returns the change that ops make to doc. file holds doc's bytes, and may be
// nil when they are not at hand. s may be nil for the built-in schema.
func Of(path string, file *core.Payload, doc *core.Document, ops []core.Operation, s *schema.Schema) (*Change, error) {
	c := &Change{Path: path}
	if file != nil {
		var err error
		if c.Base, err = Hash(file); err != nil {
			return nil, err
		}
	}
	objects := slices.Collect(doc.Objects())
	for _, op := range ops {
		if fields, ok := op.New.(*core.Struct); ok && op.Kind == core.OpInsert && len(op.Path) == 0 && !doc.Object(op.Object).Exists() {
			objects = append(objects, core.Object{Ref: op.Object, Outer: op.Place.Outer, Name: op.Place.Name, Import: op.Place.Import, Fields: fields})
		}
	}
	union := core.NewDocument(doc.Header(), objects, core.Storage{})
	refs, titles := literal.NewRefs(union), title.New(union)
	c.symbols = make([]symbol, union.Limit())
	for o := range union.Objects() {
		c.symbols[o.Ref] = symbol{outer: o.Outer, Segment: refs.Segment(o.Ref), id: s.Identity(union, o.Ref)}
		if o.Import {
			c.symbols[o.Ref].imported = o.Fields
		}
	}
	for _, op := range authoredFirst(ops) {
		c.steps = append(c.steps, step{Operation: op, title: titles.Path(op.Object, op.Path)})
		if !noteTables(&c.oldTables, op.Old) || !noteTables(&c.newTables, op.New) {
			return nil, errors.New("the operations hold opaque bytes of more than two packages")
		}
	}
	return c, nil
}

// noteTables records the tables of v's opaque bytes, and reports whether they
// are the same as those recorded before.
func noteTables(tables **core.Tables, v core.Value) (same bool) {
	same = true
	core.WalkSymbols(v, func(v core.Value) bool {
		if o, ok := v.(*core.Opaque); ok && o.Tables != nil {
			*tables = cmp.Or(*tables, o.Tables)
			same = same && *tables == o.Tables
		}
		return true
	})
	return same
}

// authoredFirst moves the work of people to the top. Operations that may depend
// on each other, being on one field or on one added or removed object, keep their order.
func authoredFirst(ops []core.Operation) []core.Operation {
	type target struct {
		object core.Ref
		field  core.Name
	}
	whole := map[core.Ref]bool{}
	for _, op := range ops {
		whole[op.Object] = whole[op.Object] || len(op.Path) == 0
	}
	targetOf := func(op core.Operation) target {
		if whole[op.Object] {
			return target{object: op.Object}
		}
		return target{op.Object, op.Path[0].Name}
	}
	roles := map[target]core.Role{}
	for _, op := range ops {
		if role, seen := roles[targetOf(op)]; !seen || op.Role < role {
			roles[targetOf(op)] = op.Role
		}
	}
	ops = slices.Clone(ops)
	slices.SortStableFunc(ops, func(a, b core.Operation) int { return cmp.Compare(roles[targetOf(a)], roles[targetOf(b)]) })
	return ops
}

// Reverse returns the change that takes c back. It has no base.
func (c *Change) Reverse() *Change {
	if c.Whole != nil {
		return &Change{Path: c.Path, Whole: &Whole{c.Whole.New, c.Whole.Old}, Line: c.Line}
	}
	r := &Change{Path: c.Path, symbols: slices.Clone(c.symbols), oldTables: c.newTables, newTables: c.oldTables}
	for _, s := range c.steps {
		if s.Object > core.Root {
			r.symbols[s.Object].follow(s)
		}
		s.Operation = s.Inverse()
		r.steps = append(r.steps, s)
	}
	slices.Reverse(r.steps)
	return r
}

// follow brings a symbol up to date with an operation on its object.
func (y *symbol) follow(s step) {
	switch {
	case s.isObject(core.OpRename):
		y.Name, _ = s.New.(core.Name)
		y.Twin = 0
	case s.isObject(core.OpMove):
		y.outer, _ = s.New.(core.Ref)
		y.Twin = 0
	case s.isObject(core.OpInsert):
		y.Twin = 0
	case len(s.Path) == 1 && s.Old == core.Value(y.id):
		y.id, _ = s.New.(core.GUID)
	case len(s.Path) == 1 && y.imported != nil && s.New == nil:
		y.imported = y.imported.Without(s.Path[0].Name)
	case len(s.Path) == 1 && y.imported != nil:
		y.imported = y.imported.WithValue(s.Path[0].Name, s.New)
	}
}

// rewriteRefs returns op with each reference in its path and values replaced,
// also those in the tables of its opaque bytes. tables remembers their copies.
func rewriteRefs(op core.Operation, replace func(core.Ref) core.Ref, tables func(*core.Tables) *core.Tables) core.Operation {
	change := func(v core.Value) core.Value {
		switch v := v.(type) {
		case core.Ref:
			return replace(v)
		case *core.Opaque:
			if v.Tables != nil {
				bound := *v
				bound.Tables = tables(v.Tables)
				return &bound
			}
		}
		return v
	}
	op.Path = slices.Clone(op.Path)
	for i := range op.Path {
		op.Path[i].Key = core.RewriteSymbols(op.Path[i].Key, change)
	}
	op.After.Key, op.WasAfter.Key = core.RewriteSymbols(op.After.Key, change), core.Rewrite(op.WasAfter.Key, change)
	op.Object, op.Old, op.New = replace(op.Object), core.RewriteSymbols(op.Old, change), core.Rewrite(op.New, change)
	return op
}

// eachRef calls visit for the references in some values.
func eachRef(visit func(core.Ref), values ...core.Value) {
	for _, v := range values {
		core.WalkSymbols(v, func(v core.Value) bool {
			if ref, ok := v.(core.Ref); ok && ref > core.Root {
				visit(ref)
			}
			return true
		})
	}
}

func keysOf(path core.Path) []core.Value {
	keys := make([]core.Value, len(path))
	for i := range path {
		keys[i] = path[i].Key
	}
	return keys
}
