package core

import (
	"errors"
	"slices"
)

// ErrNoTransaction is returned for a change outside a transaction.
var ErrNoTransaction = errors.New("a Document changes only inside a transaction")

// Transaction is a scope of changes to one Document that land together or not
// at all. Transactions nest: an inner one hands its changes to the outer, and
// only the outermost commits.
type Transaction struct {
	document *Document
	outer    *Transaction
	before   []Object // each changed object as it was; Fields is nil for none
	applied  []Operation
	skipped  []*MismatchError
	ended    bool
}

// Transact runs change in a transaction. If change returns an error, panics or
// cancels, the Document is as it was. The finished Transaction tells what was
// applied and skipped.
func (d *Document) Transact(change func(*Transaction) error) (*Transaction, error) {
	t := &Transaction{document: d, outer: d.open}
	d.open = t
	defer func() {
		t.Cancel()
		d.open = t.outer
	}()
	if err := change(t); err != nil || t.ended {
		return t, err
	}
	if outer := t.outer; outer != nil {
		if outer.ended {
			return t, ErrNoTransaction
		}
		outer.before = append(outer.before, t.before...)
		outer.applied = append(outer.applied, t.applied...)
		outer.skipped = append(outer.skipped, t.skipped...)
	}
	t.ended, t.before = true, nil
	return t, nil
}

// Cancel takes back the transaction's changes, with those of any transaction
// that is open inside it, and ends it. It does nothing once it has ended.
func (t *Transaction) Cancel() {
	if t.ended {
		return
	}
	if inner := t.document.open; inner != t {
		for inner.outer != t {
			inner = inner.outer
		}
		inner.Cancel()
	}
	for _, o := range slices.Backward(t.before) {
		t.document.replace(o.Ref, o)
	}
	t.ended, t.before, t.applied = true, nil, nil
}

// Applied returns the operations that took effect, in order.
func (t *Transaction) Applied() []Operation { return t.applied }

// Skipped returns the operations, none of them authored, that did not hold.
func (t *Transaction) Skipped() []*MismatchError { return t.skipped }

// Apply applies operations in order, in the innermost open transaction. It
// stops with a [*MismatchError] at the first authored one that does not hold.
func (d *Document) Apply(ops ...Operation) error {
	if d.open == nil || d.open.ended {
		return ErrNoTransaction
	}
	batch := d.Batch()
	defer batch.Flush()
	for _, op := range ops {
		if err := batch.Apply(op); err != nil {
			return err
		}
	}
	return nil
}

// change applies an operation so that the open transaction can take it back.
func (d *Document) change(op Operation) *MismatchError {
	before := d.Object(op.Object)
	after, mismatch := op.applyTo(before)
	if mismatch != nil {
		return mismatch
	}
	if t := d.open; len(t.before) == 0 || t.before[len(t.before)-1].Ref != op.Object {
		before.Ref = op.Object
		t.before = append(t.before, before)
	}
	d.replace(op.Object, after)
	return nil
}

func (d *Document) replace(ref Ref, o Object) {
	d.memos.Store(nil)
	if old := d.Object(ref); old.Exists() != o.Exists() || old.Outer != o.Outer || old.Name != o.Name {
		d.family.Store(nil)
	}
	if o.Exists() {
		d.put(o)
	} else {
		d.objects[ref], d.classes[ref] = Object{}, None
	}
}
