package patch_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/repo/patch"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

func write(t testing.TB, older, newer *core.Document) string {
	t.Helper()
	ops, _ := graphdiff.Operations(older, newer, nil)
	change, err := patch.Of("Content/A.uasset", nil, older, ops, nil)
	var text strings.Builder
	if err == nil {
		err = patch.NewWriter(&text).Write(change)
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// between returns the change from one Document to another, as read from its text.
func between(t testing.TB, older, newer *core.Document) *patch.Change {
	t.Helper()
	text := write(t, older, newer)
	if text == "" {
		return &patch.Change{}
	}
	changes, err := patch.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return changes[0]
}

const (
	lastLine = `in InString: string = "The door is locked"`
	beep     = lastLine + `
    node Extra_1: K2Node_CallFunction
      FunctionReference = MemberReference{MemberParent = @/Script/Audio.Beeper, MemberName = Beep}
      NodeGuid = 0000000000000000000000000000BEE9
      in execute`
	crate = `    object PointLight_0:`
	lamp  = `    object PointLight_1: PointLight
      ActorGuid = 000000000000000000000000000000B3
      ActorLabel = "Lamp"
` + crate
)

type edits = []string

func TestAppliesAndReverses(t *testing.T) {
	for name, c := range map[string]struct {
		base fixture.Text
		edit edits
	}{
		"pin default":  {fixture.Blueprint, edits{"= 100.0", "= 50.0"}},
		"wired node":   {fixture.Blueprint, edits{lastLine, beep, "out else", "out else -> Extra_1.execute"}},
		"variable":     {fixture.Blueprint, edits{`"Stats"`, `"Combat"`}},
		"import":       {fixture.Blueprint, edits{"SM_Door", "SM_Gate"}},
		"renamed":      {fixture.Level, edits{"PointLight_0", "PointLight_7"}},
		"rows":         {fixture.Table, edits{"Sword =>", "Axe =>", "Damage = 4", "Damage = 5"}},
		"slot order":   {fixture.Widget, edits{"[@VerticalBoxSlot_0, @VerticalBoxSlot_1]", "[@VerticalBoxSlot_1, @VerticalBoxSlot_0]"}},
		"retyped":      {fixture.Level, edits{"Intensity: float", "Intensity: double"}},
		"opaque bytes": {fixture.Material, edits{"  TwoSided = true", "  Odd: OddProperty = opaque\"AQAAAA==\""}},
	} {
		t.Run(name, func(t *testing.T) {
			older, newer := c.base.Document(t), c.base.With(t, c.edit...).Document(t)
			change := between(t, older, newer)
			if change.Len() == 0 {
				t.Fatal("the patch is empty")
			}
			if transform(t, change, older, newer) != "exact" || transform(t, change.Reverse(), newer, older) != "exact" {
				t.Error("the result cannot be written")
			}
		})
	}
}

func TestAppliesToAPackageThatMovedOn(t *testing.T) {
	for name, c := range map[string]struct {
		base         fixture.Text
		patch, moved edits
		failure      string
	}{
		"another value":      {fixture.Table, edits{"Damage = 10", "Damage = 12"}, edits{"Damage = 7", "Damage = 8"}, ""},
		"a renamed actor":    {fixture.Level, edits{"= 8.0", "= 9.0"}, edits{"PointLight_0", "PointLight_7"}, ""},
		"the same import":    {fixture.Level, edits{`ActorLabel = "Floor"`, "ActorLabel = \"Floor\"\n      Kind = @/Script/Game.Kind"}, edits{`ActorLabel = "Sun"`, "ActorLabel = \"Sun\"\n      Kind = @/Script/Game.Kind"}, ""},
		"the same value":     {fixture.Table, edits{"Damage = 10", "Damage = 12"}, edits{"Damage = 10", "Damage = 11"}, "DT_Weapons/Sword/Damage: expected 10, found 11"},
		"a removed row":      {fixture.Table, edits{"Damage = 10", "Damage = 12"}, edits{"Sword =>", "Axe =>"}, "what holds the value is gone"},
		"a reused name":      {fixture.Level, edits{"= 8.0", "= 9.0"}, edits{"B2", "BB"}, "no such object"},
		"a taken name":       {fixture.Level, edits{crate, lamp}, edits{crate, strings.Replace(lamp, "B3", "B4", 1)}, "another object there is named PointLight_1"},
		"an actor it has":    {fixture.Level, edits{crate, lamp}, edits{crate, lamp}, "already has it"},
		"a new use":          {fixture.Level.With(t, crate, lamp), edits{lamp, crate}, edits{`"Floor"`, "\"Floor\"\n      Light = @PointLight_1"}, "Floor still uses it"},
		"a removed referent": {fixture.Level.With(t, crate, lamp), edits{`"Floor"`, "\"Floor\"\n      Light = @PointLight_1"}, edits{lamp, crate}, "it needs PointLight_1,"},
	} {
		t.Run(name, func(t *testing.T) {
			change, moved := between(t, c.base.Document(t), c.base.With(t, c.patch...).Document(t)), c.base.With(t, c.moved...)
			if c.failure == "" {
				transform(t, change, moved.Document(t), moved.With(t, c.patch...).Document(t))
				return
			}
			result, err := change.Apply(moved.Document(t), nil)
			if err != nil || result.Document != nil || !strings.Contains(result.Failed[0].String(), c.failure) {
				t.Errorf("got %v and %v, want a failure with %q", err, result.Failed, c.failure)
			}
		})
	}
}

func TestRenamesANodeWhoseNameIsTaken(t *testing.T) {
	base := fixture.Blueprint
	change := between(t, base.Document(t), base.With(t, lastLine, beep).Document(t))
	result, err := change.Apply(base.With(t, lastLine, strings.Replace(beep, "BEE9", "0AAA", 1)).Document(t), nil)
	if err != nil || result.Document == nil {
		t.Fatal(err, result.Failed)
	}
	doc := result.Document
	graph := doc.Child(doc.Asset(), "EventGraph")
	if id := doc.Object(doc.Child(graph, "Extra_2")).Fields.GUID("NodeGuid"); id != (core.GUID{3: 0xBEE9}) {
		t.Errorf("Extra_2 is the node %s", id)
	}
	if violations := graphdiff.Validate(doc, nil); len(violations) != len(graphdiff.Validate(base.Document(t), nil)) {
		t.Error(violations)
	}
}

func TestNamesTheLineOfAFault(t *testing.T) {
	const start = "nuif patch 1\nfile \"A.uasset\"\n"
	for text, want := range map[string]string{
		"":                                  `line 1, column 1: expected "nuif patch 1"`,
		"diff --git a b":                    `line 1, column 1: expected "nuif patch 1"`,
		"nuif patch 2":                      "line 1, column 12: the text has version 2",
		start + "  change @A B":             "line 3, column 3: expected set, insert",
		start + "  set @A\n    new = 1":     "line 3, column 3: set needs a path",
		start + "  insert @A B[#0]":         "line 3, column 3: insert needs a new value",
		start + "  rename @A\n    new = 1":  "line 3, column 3: rename needs the old and the new name",
		start + "  set @A B\n    new = 1 2": "line 4, column 13: expected the end of the line",
		start + "  set @A B\n    value = 1": "line 4, column 5: expected old, new",
		start + "  set @A B\n    new = opaque\"\"{Indices = true}": `need a "tables new" section`,
	} {
		_, err := patch.Parse(text)
		if _, ok := errors.AsType[*literal.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParseAndApply(f *testing.F) {
	doc := fixture.Blueprint.Document(f)
	f.Add(write(f, doc, fixture.Blueprint.With(f, lastLine, beep, "out else", "out else -> Extra_1.execute", "SM_Door", "SM_Gate").Document(f)))
	f.Add(write(f, doc, fixture.Blueprint.With(f, "graph Open", "graph Close", "Lamp_GEN", "Bulb_GEN").Document(f)))
	f.Fuzz(func(t *testing.T, text string) {
		changes, err := patch.Parse(text)
		if err != nil {
			return
		}
		for _, change := range changes {
			for _, c := range []*patch.Change{change, change.Reverse()} {
				if result, err := c.Apply(doc, nil); err != nil || (result.Document == nil) != (len(result.Failed) > 0) {
					t.Fatalf("got %v and %v", result, err)
				}
			}
		}
	})
}
