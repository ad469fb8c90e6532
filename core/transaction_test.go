package core_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

const door = core.Root + 1

func doorDocument() *core.Document {
	fields := core.NewStruct("", field("Health", core.Int32(1)), field("Tags", core.NewList(core.Name("A"), core.Name("B"))))
	return core.NewDocument(nil, []core.Object{{Ref: door, Name: "Door", Fields: fields}}, core.Storage{})
}

func setHealth(old, now int32) core.Operation {
	return core.Operation{Kind: core.OpSet, Object: door, Path: core.Path{core.FieldStep("Health", 0)}, Old: core.Int32(old), New: core.Int32(now)}
}

func health(doc *core.Document) int64 { return doc.Object(door).Fields.Int("Health") }

func TestChangeOutsideATransactionFails(t *testing.T) {
	doc := doorDocument()
	if err := doc.Apply(setHealth(1, 2)); !errors.Is(err, core.ErrNoTransaction) || health(doc) != 1 {
		t.Errorf("got %v, and health %d", err, health(doc))
	}
}

func TestTransactionLandsWholeOrNotAtAll(t *testing.T) {
	doc := doorDocument()
	_, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(setHealth(1, 2), setHealth(7, 8)) })
	if mismatch, ok := errors.AsType[*core.MismatchError](err); !ok || mismatch.Found != core.Int32(2) || health(doc) != 1 {
		t.Errorf("got %v, and health %d", err, health(doc))
	}
}

func TestPanicCancelsATransaction(t *testing.T) {
	doc := doorDocument()
	defer func() {
		if recover() == nil || health(doc) != 1 {
			t.Errorf("health is %d", health(doc))
		}
	}()
	_, _ = doc.Transact(func(*core.Transaction) error { panic(doc.Apply(setHealth(1, 2))) })
}

func TestOnlyTheOutermostTransactionCommits(t *testing.T) {
	for _, c := range []struct {
		cancelInner, cancelOuter bool
		want                     int64
	}{{false, false, 3}, {true, false, 2}, {false, true, 1}} {
		doc := doorDocument()
		step := func(tx *core.Transaction, cancel bool, err error) error {
			if cancel {
				tx.Cancel()
			}
			return err
		}
		_, err := doc.Transact(func(outer *core.Transaction) error {
			first := doc.Apply(setHealth(1, 2))
			_, second := doc.Transact(func(inner *core.Transaction) error { return step(inner, c.cancelInner, doc.Apply(setHealth(2, 3))) })
			return step(outer, c.cancelOuter, errors.Join(first, second))
		})
		if err != nil || health(doc) != c.want {
			t.Errorf("%+v: got %v, and health %d", c, err, health(doc))
		}
	}
}

func TestOnlyAnAuthoredOperationFails(t *testing.T) {
	doc, stale := doorDocument(), setHealth(7, 8)
	stale.Role = core.Cosmetic
	done, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(stale, setHealth(1, 2)) })
	if err != nil || len(done.Skipped()) != 1 || len(done.Applied()) != 1 || health(doc) != 2 {
		t.Errorf("got %v, and health %d", err, health(doc))
	}
}

func TestEachOperationHasAnInverse(t *testing.T) {
	tag := func(name core.Name) core.Path { return core.Path{core.FieldStep("Tags", 0), core.KeyStep(name)} }
	const frame = door + 1
	ops := []core.Operation{
		setHealth(1, 2),
		{Kind: core.OpInsert, Object: door, Path: tag("C"), New: core.Name("C"), After: core.KeyStep(core.Name("A"))},
		{Kind: core.OpMove, Object: door, Path: tag("A"), After: core.KeyStep(core.Name("B"))},
		{Kind: core.OpRemove, Object: door, Path: tag("B"), Old: core.Name("B"), WasAfter: core.KeyStep(core.Name("C"))},
		{Kind: core.OpInsert, Object: frame, New: core.NewStruct(""), Place: core.Place{Name: "Frame"}},
		{Kind: core.OpMove, Object: door, Old: core.None, New: frame},
		{Kind: core.OpRename, Object: door, Old: core.Name("Door"), New: core.Name("Gate")},
	}
	doc := doorDocument()
	state := func(ops []core.Operation) string {
		if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(ops...) }); err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(doc.PathName(door), health(doc), doc.Object(door).Fields.Items("Tags"), doc.Child(core.None, "frame") == frame)
	}
	if got := state(ops); got != "Frame.Gate2 [C A] true" {
		t.Errorf("after the operations: %s", got)
	}
	if got := state(core.Invert(ops)); got != "Door1 [A B] false" {
		t.Errorf("after their inverses: %s", got)
	}
}

func ExampleDocument_Transact() {
	doc := doorDocument()
	done, err := doc.Transact(func(*core.Transaction) error {
		return doc.Apply(core.Operation{
			Kind: core.OpSet, Object: doc.Child(core.None, "Door"), Path: core.Path{core.FieldStep("Health", 0)},
			Old: core.Int32(1), New: core.Int32(100),
		})
	})
	fmt.Println(health(doc), err)

	_, err = doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Invert(done.Applied())...) })
	fmt.Println(health(doc), err)
	// Output:
	// 100 <nil>
	// 1 <nil>
}
