package graphdiff_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

func changeLines(diff *graphdiff.Diff) (lines []string) {
	for _, op := range diff.Changes {
		doc := diff.New
		if op.Kind == core.OpRemove {
			doc = diff.Old
		}
		lines = append(lines, fmt.Sprint(op.Role, " ", op.Kind, " ", title.New(doc).Path(op.Object, op.Path)))
	}
	return lines
}

func TestCompare(t *testing.T) {
	const zeros = "0000000000000000000000000000"
	for name, c := range map[string]struct {
		text  fixture.Text
		edits []string
		want  []string
	}{
		"a pin's value":        {fixture.Blueprint, []string{"= 100.0", "= 5.0"}, []string{"authored set EventGraph/Set Health/Health/DefaultValue"}},
		"a moved node":         {fixture.Blueprint, []string{"= 600", "= 610"}, []string{"cosmetic set EventGraph/Branch/NodePosX"}},
		"a compiler's message": {fixture.Blueprint, []string{"NodePosX = 600", "NodePosX = 600\n      ErrorMsg = \"stale\""}, nil},
		"a newer engine":       {fixture.Table, []string{"engine 5.4", "engine 5.6"}, nil},
		"a cell":               {fixture.Table, []string{"Damage = 7", "Damage = 8"}, []string{"authored set DT_Weapons/Bow/Damage"}},
		"a cache key":          {fixture.Material, []string{"00C0", "00C9"}, nil},
		"a renamed actor":      {fixture.Level, []string{"PointLight_0", "PointLight_5"}, []string{"authored rename Sun"}},
		"a regenerated GUID":   {fixture.Level, []string{zeros + "00B2", zeros + "00F2"}, nil},
		"a moved package":      {fixture.Table, []string{"DT_Weapons", "DT_Arms"}, []string{"authored rename DT_Arms"}},
	} {
		got := changeLines(graphdiff.Compare(c.text.Document(t), c.text.With(t, c.edits...).Document(t), nil))
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAReusedNameIsAnotherActor(t *testing.T) {
	got := changeLines(graphdiff.Compare(fixture.Level.Document(t), fixture.Level.With(t, "00B2", "00F2", `"Sun"`, `"Moon"`).Document(t), nil))
	if !slices.Contains(got, "authored insert Moon") || !slices.Contains(got, "authored remove Sun") {
		t.Errorf("got %q", got)
	}
}

func TestNewPinIDsAreNoChange(t *testing.T) {
	old := fixture.Blueprint.Document(t)
	objects := slices.Collect(old.Objects())
	for i, o := range objects {
		if pins := o.Fields.Get(core.FieldPins); pins != nil {
			objects[i].Fields = o.Fields.WithValue(core.FieldPins, core.Rewrite(pins, func(v core.Value) core.Value {
				if id, ok := v.(core.GUID); ok {
					return core.DeriveGUID(id.Append(nil))
				}
				return v
			}))
		}
	}
	rebuilt := core.NewDocument(old.Header(), objects, old.Storage())
	if diff := graphdiff.Compare(old, rebuilt, nil); !diff.OnlyResaved() || graphdiff.Same(old, rebuilt) {
		t.Errorf("got %q", changeLines(diff))
	}
}

// drawDocument draws one object with each kind of list, and a map.
func drawDocument(t *rapid.T) *core.Document {
	small := rapid.Int32Range(0, 6)
	object := func(field core.Name, distinct bool, element func(n int32) core.Value) core.Field {
		numbers := rapid.SliceOfN(small, 0, 6)
		if distinct {
			numbers = rapid.SliceOfNDistinct(small, 0, 6, rapid.ID)
		}
		var items []core.Value
		for _, n := range numbers.Draw(t, string(field)) {
			items = append(items, element(n))
		}
		return core.Field{Name: field, Value: core.NewList(items...)}
	}
	number := func(n int32) core.Value { return core.Int32(n) }
	variable := func(n int32) core.Value {
		return core.NewStruct("", core.Field{Name: "VarGuid", Value: number(n)}, core.Field{Name: "Value", Value: number(small.Draw(t, "value"))})
	}
	var entries []core.Entry
	for _, key := range rapid.SliceOfNDistinct(small, 0, 6, rapid.ID).Draw(t, "keys") {
		entries = append(entries, core.Entry{Key: number(key), Value: variable(key)})
	}
	fields := []core.Field{
		object("Slots", true, number), object("Nodes", false, number), object("NewVariables", true, variable), object("Plain", false, variable),
		object("Objects", false, func(n int32) core.Value { return core.Ref(n % 3) }), {Name: "Map", Value: core.NewMap(entries, nil)},
	}
	fields = rapid.Permutation(fields).Draw(t, "order")[:rapid.IntRange(3, len(fields)).Draw(t, "fields")]
	return core.NewDocument(nil, []core.Object{{Ref: core.Root + 1, Name: "A", Fields: core.NewStruct("", fields...)}}, core.Storage{})
}

func TestOperationsLeadThereAndBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		old, now := drawDocument(t), drawDocument(t)
		ops, _ := graphdiff.Operations(old, now, nil)
		doc := old.Clone()
		for _, leg := range []struct {
			ops  []core.Operation
			want *core.Document
		}{{ops, now}, {core.Invert(ops), old}} {
			done, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(leg.ops...) })
			if err != nil || len(done.Skipped()) > 0 || !graphdiff.Same(doc, leg.want) {
				t.Fatalf("the operations gave another Document: %v", err)
			}
		}
	})
}
