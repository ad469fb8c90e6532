package core_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

func row(id, price int) *core.Struct {
	return core.NewStruct("", field("Id", core.Name(fmt.Sprint("R", id))), field("Price", core.Int32(int32(price))))
}

// A run of operations takes a way of its own through a long container.
func TestARunOfOperationsDoesWhatEachDoesAlone(t *testing.T) {
	const size = 100
	var rows, names []core.Value
	var entries []core.Entry
	for id := range size {
		rows, names = append(rows, row(id, 0)), append(names, row(id, 0).Get("Id"))
		entries = append(entries, core.Entry{Key: names[id], Value: rows[id]})
	}
	byName := func(id int) core.Step { return core.KeyStep(row(id, 0).Get("Id")) }
	asRow := func(id, price int) core.Value { return row(id, price) }
	for name, c := range map[string]struct {
		container core.Value
		step      func(id int) core.Step
		member    func(id, price int) core.Value
	}{
		"map":        {core.NewMap(entries, nil), byName, asRow},
		"set":        {core.NewSet(names, nil), byName, func(id, _ int) core.Value { return row(id, 0).Get("Id") }},
		"keyed list": {core.NewList(rows...), func(id int) core.Step { return core.MatchStep(row(id, 0), "Id") }, asRow},
		"plain list": {core.NewList(rows...), core.PositionStep, asRow},
	} {
		for seed := range uint64(30) {
			r := rand.New(rand.NewPCG(seed, 1))
			var ops []core.Operation
			for range 400 {
				id := r.IntN(size + 20)
				op := core.Operation{Object: door, Path: core.Path{core.FieldStep("Rows", 0), c.step(id)}, Role: core.Derived}
				if r.IntN(8) > 0 {
					op.After = c.step(r.IntN(size + 20))
				}
				switch kind := r.IntN(40); {
				case kind == 0:
					op.Kind, op.Old, op.New = core.OpSet, c.member(id, 0), c.member(r.IntN(size), 0)
				case kind < 5:
					op.Kind, op.New = core.OpInsert, c.member(id, 0)
				case kind < 9:
					op.Kind, op.Old = core.OpRemove, c.member(id, r.IntN(2))
				case kind < 14:
					op.Kind = core.OpMove
				default:
					op.Kind, op.Path, op.Old, op.New = core.OpSet, op.Path.Then(core.FieldStep("Price", 0)), core.Int32(r.Int32N(2)), core.Int32(r.Int32N(2))
				}
				ops = append(ops, op)
			}
			start := core.NewDocument(nil, []core.Object{{Ref: door, Fields: core.NewStruct("", field("Rows", c.container))}}, core.Storage{})
			together, alone := start.Clone(), start.Clone()
			run, err := together.Transact(func(*core.Transaction) error { return together.Apply(ops...) })
			each, _ := alone.Transact(func(*core.Transaction) error {
				for _, op := range ops {
					if err := alone.Apply(op); err != nil {
						t.Fatal(err)
					}
				}
				return nil
			})
			if err != nil || len(run.Applied()) == 0 || len(run.Skipped()) != len(each.Skipped()) || !core.Equal(together.Object(door).Fields, alone.Object(door).Fields) {
				t.Fatalf("%s, seed %d: %v; skipped %d and %d, or the results differ", name, seed, err, len(run.Skipped()), len(each.Skipped()))
			}
			_, _ = together.Transact(func(undone *core.Transaction) error {
				defer undone.Cancel()
				return together.Apply(ops...)
			})
			if !core.Equal(together.Object(door).Fields, alone.Object(door).Fields) {
				t.Fatalf("%s, seed %d: a cancelled run left changes", name, seed)
			}
		}
	}
}
