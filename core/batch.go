package core

import "slices"

// Batch applies operations one at a time, as [Document.Apply] does, for a caller that acts on
// each outcome. A run of them in one long list or map takes linear time. Until Flush, the
// Document may show that list as it was, and nothing else may change the Document.
type Batch struct {
	document *Document
	// object and path lead to the long container that the last run operations went into.
	object Ref
	path   Path
	run    int
	draft  *draft
}

// Batch returns a Batch for the innermost open transaction.
func (d *Document) Batch() *Batch { return &Batch{document: d} }

// Apply applies one operation. It returns a [*MismatchError] for an authored one that does not hold.
func (b *Batch) Apply(op Operation) error {
	t := b.document.open
	if t == nil || t.ended {
		return ErrNoTransaction
	}
	switch mismatch := b.apply(op); {
	case mismatch == nil:
		t.applied = append(t.applied, op)
	case op.Role == Authored:
		return mismatch
	default:
		t.skipped = append(t.skipped, mismatch)
	}
	return nil
}

func (b *Batch) apply(op Operation) *MismatchError {
	// A draft costs as much as some copies, so it waits for a run.
	const longRun = 8
	if !b.continues(op) {
		b.Flush()
		b.object, b.path = op.Object, toLongContainer(b.document.Object(op.Object).Fields, op.Path)
	}
	if b.run++; b.run == longRun && b.path != nil {
		c, _ := containerOf(b.path.Find(b.document.Object(op.Object).Fields).Value)
		b.draft = newDraft(c, op.Path[len(b.path)])
	}
	if b.draft != nil {
		if could, mismatch := b.draft.apply(op, op.Path[len(b.path):]); could {
			return mismatch
		}
		b.Flush()
	}
	return b.document.change(op)
}

func (b *Batch) continues(op Operation) bool {
	return b.path != nil && op.Object == b.object && len(op.Path) > len(b.path) && slices.EqualFunc(b.path, op.Path[:len(b.path)], func(s, t Step) bool {
		return s.Kind == t.Kind && s.Index == t.Index && s.Name == t.Name && Equal(s.Key, t.Key)
	})
}

// Flush brings the Document up to date. Call it before the transaction ends.
func (b *Batch) Flush() {
	if b.draft != nil {
		was := b.path.Find(b.document.Object(b.object).Fields)
		// The container is still where the draft found it, so this holds.
		_ = b.document.change(Operation{Kind: OpSet, Object: b.object, Path: b.path, Old: was.Value, New: b.draft.value(), OldType: was.Type, NewType: was.Type})
	}
	b.path, b.run, b.draft = nil, 0, nil
}

// toLongContainer returns the path to the first long list, set or map that a path goes into, or nil.
func toLongContainer(fields *Struct, path Path) Path {
	const long = 64
	for n := 1; n < len(path); n++ {
		if path[n].Kind == StepField {
			continue
		}
		if c, _ := containerOf(path[:n].Find(fields).Value); c.size() >= long {
			return path[:n:n]
		}
	}
	return nil
}
