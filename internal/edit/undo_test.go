package edit_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// drawOperation returns an operation that holds on doc.
func drawOperation(t *rapid.T, doc *core.Document) core.Operation {
	var exports []core.Object
	for o := range doc.Exports() {
		exports = append(exports, o)
	}
	o, fresh := rapid.SampledFrom(exports).Draw(t, "object"), core.Name("New"+strconv.Itoa(int(rapid.Uint32().Draw(t, "name"))))
	switch kind := rapid.IntRange(0, 9).Draw(t, "kind"); {
	case doc.Child(o.Outer, fresh) != core.None || doc.Child(o.Ref, fresh) != core.None:
	case kind == 0:
		return core.Operation{Kind: core.OpRename, Object: o.Ref, Old: o.Name, New: fresh}
	case kind == 1:
		return core.Operation{Kind: core.OpInsert, Object: doc.Limit(), Place: core.Place{Outer: o.Ref, Name: fresh},
			New: core.NewStruct("", core.Field{Name: core.FieldClass, Value: o.Fields.Get(core.FieldClass)})}
	}
	return drawEdit(t, core.Operation{Object: o.Ref}, o.Fields)
}

// drawEdit returns an operation on a member of v, or on something further in.
func drawEdit(t *rapid.T, op core.Operation, v core.Value) core.Operation {
	var steps []core.Step
	s, _ := v.(*core.Struct)
	for _, f := range s.Fields() {
		steps = append(steps, core.FieldStep(f.Name, f.Index))
	}
	m, _ := v.(*core.Map)
	for _, e := range m.Entries() {
		steps = append(steps, core.KeyStep(e.Key))
	}
	list, _ := v.(*core.List)
	for i := range list.Items() {
		steps = append(steps, core.PositionStep(i))
	}
	at := rapid.IntRange(0, len(steps)-1).Draw(t, "member")
	member := core.Path{steps[at]}.Find(v)
	op.Kind, op.Path, op.Old, op.OldType = core.OpSet, op.Path.Then(steps[at]), member.Value, member.Type
	if at > 0 {
		op.WasAfter = steps[at-1]
	}
	if hasMembers(member.Value) && rapid.Bool().Draw(t, "deeper") {
		return drawEdit(t, core.Operation{Object: op.Object, Path: op.Path}, member.Value)
	}
	switch remove := rapid.Bool().Draw(t, "remove"); {
	case remove && s == nil:
		op.Kind = core.OpRemove
	case remove && member.Type != nil:
	case m != nil:
		op.Kind, op.Old = core.OpMove, nil
	default:
		op.New, op.NewType = changed(t, member.Value), member.Type
	}
	return op
}

func hasMembers(v core.Value) bool {
	s, _ := v.(*core.Struct)
	m, _ := v.(*core.Map)
	list, _ := v.(*core.List)
	return len(s.Fields())+len(m.Entries())+len(list.Items()) > 0
}

func changed(t *rapid.T, v core.Value) core.Value {
	switch v := v.(type) {
	case core.Bool:
		return !v
	case core.String:
		return v + core.String(rapid.StringMatching(`[a-zé"\\\n]{1,3}`).Draw(t, "suffix"))
	case core.Name:
		return v + "X"
	case core.Float:
		v.Bits++
		return v
	}
	return v
}

func drawEdits(t *rapid.T, doc *core.Document) []core.Operation {
	done, err := doc.Transact(func(*core.Transaction) error {
		for range rapid.IntRange(1, 12).Draw(t, "operations") {
			if err := doc.Apply(drawOperation(t, doc)); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return done.Applied()
}

func documents(t *testing.T) *rapid.Generator[*core.Document] {
	return rapid.SampledFrom([]*core.Document{
		fixture.Blueprint.Document(t), fixture.Level.Document(t), fixture.Material.Document(t), fixture.Table.Document(t), fixture.Widget.Document(t),
	})
}

func TestAnyOperationsUndoToTheSameBytes(t *testing.T) {
	docs := documents(t)
	rapid.Check(t, func(t *rapid.T) {
		original := docs.Draw(t, "package")
		doc := original.Clone()
		inverse := core.Invert(drawEdits(t, doc))
		_, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(inverse...) })
		got, _ := codec.EncodeBytes(doc)
		if want, _ := codec.EncodeBytes(original); err != nil || len(want) == 0 || !bytes.Equal(got, want) {
			t.Fatalf("the bytes differ: %v", err)
		}
	})
}

func TestAnyOperationsTravelInAPatch(t *testing.T) {
	docs := documents(t)
	rapid.Check(t, func(t *rapid.T) {
		before := docs.Draw(t, "package")
		after := before.Clone()
		var text bytes.Buffer
		change, err := patch.Of("A.uasset", nil, before, drawEdits(t, after), nil)
		if err != nil || patch.NewWriter(&text).Write(change) != nil {
			t.Fatal(err)
		}
		changes, err := patch.Parse(text.String())
		if err != nil {
			t.Fatal(err, text.String())
		}
		for change, docs := range map[*patch.Change][2]*core.Document{changes[0]: {before, after}, changes[0].Reverse(): {after, before}} {
			if result, err := change.Apply(docs[0], nil); err != nil || result.Document == nil || !graphdiff.Same(result.Document, docs[1]) {
				t.Fatal(err, result.Failed, text.String())
			}
		}
	})
}

func TestSettingAValueBackGivesTheSameBytes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "DT.uasset")
	fixture.Table.Write(t, file)
	for _, value := range []string{"12", "10"} {
		if _, err := (edit.Assignment{Source: snapshot.Folder(filepath.Dir(file)).Source, File: file, Path: "DT_Weapons/Sword/Damage", Value: value}).Run(); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(file); bytes.Equal(got, fixture.Table.Bytes(t)) != (value == "10") {
			t.Errorf("wrong bytes after setting %s", value)
		}
	}
}
