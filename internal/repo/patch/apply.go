package patch

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// Miss is an operation that does not hold.
type Miss struct {
	// Line is where the patch has it.
	Line      int    `json:"line"`
	Operation string `json:"operation"`
	Path      string `json:"path"`
	Reason    string `json:"reason"`
}

func (m Miss) String() string {
	return fmt.Sprintf("line %d: cannot %s %s: %s", m.Line, m.Operation, m.Path, m.Reason)
}

// Result is what became of a change.
type Result struct {
	// Document is the changed package, or nil when an operation failed.
	Document *core.Document
	// Applied are the operations that took effect, with the Document's handles.
	Applied []core.Operation
	// Failed are the authored operations that do not hold, and Skipped the others.
	Failed, Skipped []Miss
}

type applier struct {
	*binding
	result Result
	// now is the Document that changes.
	now *core.Document
	// batch applies the steps to now.
	batch *core.Batch
	// names is made for the first miss.
	names *title.Titles
	// sources gives the operation that put each added, moved, renamed or
	// removed object where it is.
	sources map[core.Ref]step
	removed map[core.Ref]core.Operation
}

// Apply applies the operations to a copy of doc, wherever what they expect
// still holds. s may be nil for the built-in schema.
func (c *Change) Apply(doc *core.Document, s *schema.Schema) (*Result, error) {
	a := &applier{
		binding: bind(c, doc, s), now: doc.Clone(),
		sources: map[core.Ref]step{}, removed: map[core.Ref]core.Operation{},
	}
	transaction, err := a.now.Transact(func(*core.Transaction) error {
		a.batch = a.now.Batch()
		for _, s := range c.steps {
			if err := a.apply(s); err != nil {
				return err
			}
		}
		a.batch.Flush()
		return errors.Join(a.keepWhatIsUsed(), a.resolveNames())
	})
	if err != nil {
		return nil, err
	}
	if len(a.result.Failed) == 0 {
		a.result.Document, a.result.Applied = a.withFittingTables(), transaction.Applied()
	}
	return &a.result, nil
}

func (a *applier) miss(s step, reason string) {
	miss := Miss{Line: s.line, Operation: s.Kind.String(), Path: a.describe(s), Reason: reason}
	if s.Role == core.Authored {
		a.result.Failed = append(a.result.Failed, miss)
	} else {
		a.result.Skipped = append(a.result.Skipped, miss)
	}
}

func (a *applier) describe(s step) string {
	op := a.operation(s.Operation)
	return a.titles().Path(op.Object, op.Path)
}

// titles names the objects of the package, and those of the patch that it lacks.
func (a *applier) titles() *title.Titles {
	if a.names != nil {
		return a.names
	}
	objects := slices.Collect(a.doc.Objects())
	for i, y := range a.change.symbols {
		if symbol := core.Ref(i); a.change.knows(symbol) && !a.doc.Object(a.handle(symbol)).Exists() {
			fields, _ := a.operation(a.inserts[symbol].Operation).New.(*core.Struct)
			objects = append(objects, core.Object{Ref: a.handle(symbol), Outer: a.handle(y.outer), Name: y.Name, Import: y.imported != nil, Fields: fields})
		}
	}
	a.names = title.New(core.NewDocument(a.doc.Header(), objects, core.Storage{}))
	return a.names
}

func (a *applier) apply(s step) error {
	op := a.operation(s.Operation)
	// As an authored operation it reports a mismatch, and is not skipped in silence.
	op.Role = core.Authored
	switch o := a.now.Object(op.Object); {
	case s.isObject(core.OpInsert) && o.Exists():
		return nil
	case s.isObject(core.OpInsert):
		y := a.change.symbols[s.Object]
		op.Place = core.Place{Outer: a.handle(y.outer), Name: y.Name, Import: y.imported != nil}
		if len(a.holders(op.Place.Outer, y.id)) > 0 && !a.sharesIdentity(s.Object) {
			a.miss(s, "the package already has it")
			return nil
		}
	case !o.Exists():
		a.miss(s, "the package has no such object")
		return nil
	case s.isObject(core.OpRemove):
		op.Place = core.Place{Outer: o.Outer, Name: o.Name, Import: o.Import}
	}
	if missing := a.provide(append(keysOf(op.Path), op.New, op.Place.Outer)...); missing != core.None {
		a.miss(s, "it needs "+a.titles().Path(a.handle(missing), nil)+", which the package does not have")
		return nil
	}
	err := a.batch.Apply(op)
	mismatch, isMismatch := errors.AsType[*core.MismatchError](err)
	if isMismatch && mismatch.Found != nil && op.Old != nil && a.alike(op, mismatch.Found) {
		op.Old = mismatch.Found
		err = a.batch.Apply(op)
		mismatch, isMismatch = errors.AsType[*core.MismatchError](err)
	}
	switch {
	case isMismatch:
		a.miss(s, a.explain(mismatch))
		return nil
	case s.isObject(core.OpRemove):
		a.removed[op.Object] = op
	}
	if len(s.Path) == 0 {
		a.sources[op.Object] = s
	}
	return err
}

// sharesIdentity reports whether an added object's GUID is no proof that it is
// already there, since the patch knows another with that GUID or the kind of
// object repeats them.
func (a *applier) sharesIdentity(ref core.Ref) bool {
	y := a.change.symbols[ref]
	fields, _ := a.inserts[ref].New.(*core.Struct)
	if fields.Get(typed.FieldNodeID) == nil && fields.Get(typed.FieldActorID) == nil {
		return true
	}
	for other, z := range a.change.symbols {
		if core.Ref(other) != ref && z.outer == y.outer && z.id == y.id {
			return true
		}
	}
	return false
}

func (a *applier) explain(mismatch *core.MismatchError) string {
	op := mismatch.Operation
	if mismatch.Found == nil || !literal.IsScalar(mismatch.Found) || core.Equal(mismatch.Found, op.Old) {
		return mismatch.Reason
	}
	return fmt.Sprintf("expected %s, found %s", a.titles().Value(op.Old), a.titles().Value(mismatch.Found))
}

// provide adds the imports that values refer to and the package lacks. It
// returns the symbol of an export that is missing, or None.
func (a *applier) provide(values ...core.Value) (missing core.Ref) {
	eachRef(func(ref core.Ref) {
		symbol, absent := a.absent[ref]
		if !absent || a.now.Object(ref).Exists() || missing != core.None {
			return
		}
		y := a.change.symbols[symbol]
		if _, added := a.inserts[symbol]; added {
			return
		}
		if missing = symbol; y.imported == nil {
			return
		}
		// With its entry gone, a cycle of outers ends here.
		delete(a.absent, ref)
		place := core.Place{Outer: a.handle(y.outer), Name: y.Name, Import: true}
		if missing = a.provide(place.Outer); missing == core.None {
			// The handle is free, so this cannot fail.
			_ = a.batch.Apply(core.Operation{Kind: core.OpInsert, Object: ref, Place: place, New: y.imported, Role: core.Derived})
		}
		a.absent[ref] = symbol
	}, values...)
	return missing
}

// keepWhatIsUsed brings back each removed object that the package still needs.
func (a *applier) keepWhatIsUsed() error {
	for restored := len(a.removed) > 0; restored; {
		restored = false
		for ref := core.Root; ref < a.now.Limit(); ref++ {
			user := a.now.Object(ref)
			var needed []core.Ref
			eachRef(func(used core.Ref) { needed = append(needed, used) }, user.Outer, user.Fields)
			for _, used := range needed {
				removal, gone := a.removed[used]
				if !gone {
					continue
				}
				delete(a.removed, used)
				if err := a.now.Apply(removal.Inverse()); err != nil {
					return err
				}
				if restored = true; !removal.Place.Import && len(a.result.Failed) == 0 {
					a.miss(a.sources[used], title.New(a.now).Path(ref, nil)+" still uses it")
				}
				delete(a.sources, used)
			}
		}
	}
	return nil
}

// resolveNames deals with each object that the patch gave a name which is taken.
// A node gets another, since nothing knows a node by its name.
func (a *applier) resolveNames() error {
	taken := map[place]int{}
	at := func(outer core.Ref, name core.Name) place { return place{outer, literal.Segment{Name: name.Fold()}} }
	for o := range a.now.Exports() {
		taken[at(o.Outer, o.Name)]++
	}
	for o := range a.now.Exports() {
		s, placed := a.sources[o.Ref]
		if !placed || taken[at(o.Outer, o.Name)] < 2 {
			continue
		}
		if o.Fields.Get(typed.FieldNodeID) == nil {
			s.Role = core.Authored
			a.miss(s, "another object there is named "+o.Name.String())
			continue
		}
		name := o.Name
		for stem, number := o.Name.Split(); taken[at(o.Outer, name)] > 0; number++ {
			name = core.MakeName(stem, number+1)
		}
		taken[at(o.Outer, o.Name)]--
		taken[at(o.Outer, name)]++
		if err := a.now.Apply(core.Operation{Kind: core.OpRename, Object: o.Ref, Old: o.Name, New: name}); err != nil {
			return err
		}
	}
	return nil
}

// withFittingTables returns the result with the tables of the opaque bytes that
// the patch brought, if it can be written with those.
func (a *applier) withFittingTables() *core.Document {
	if a.change.newTables == nil {
		return a.now
	}
	candidate := a.now.WithStorage(core.Storage{Tables: a.boundTables(a.change.newTables), Stamps: a.now.Storage().Stamps})
	if codec.Encode(io.Discard, candidate) != nil {
		return a.now
	}
	return candidate
}
