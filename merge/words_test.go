package merge_test

import (
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

func TestConflictsReadInTheEditorsWords(t *testing.T) {
	const secondPrint = "    node Other: K2Node_CallFunction\n" +
		"      FunctionReference = MemberReference{MemberParent = @/Script/Engine.KismetSystemLibrary, MemberName = PrintString}\n  graph Open\n"
	const health = "  variable Locked: bool\n"
	mesh := func(folder string) []string { return []string{"/Game/Meshes/SM_Door", "/Game/" + folder + "/SM_Door"} }
	for name, c := range map[string]struct {
		base         fixture.Text
		ours, theirs []string
		path         string
		want         merge.Words
	}{
		"a node with a namesake": {
			fixture.Blueprint.With(t, "  graph Open\n", secondPrint), []string{"is locked", "is shut"}, []string{"is locked", "is stuck"}, "",
			merge.Words{Place: "EventGraph › Print String (after Branch) › In String", Base: `"The door is locked"`, Ours: `"The door is shut"`, Theirs: `"The door is stuck"`},
		},
		"an actor's place": {
			fixture.Level, []string{"X = 300.0", "X = 310.123456"}, []string{"X = 300.0", "X = 5.0"}, "Crate/StaticMeshComponent0/RelativeLocation",
			merge.Words{Place: "Crate › Location", Base: "X 300, Y 0, Z 50", Ours: "X 310.123, Y 0, Z 50", Theirs: "X 5, Y 0, Z 50"},
		},
		"a slot": {
			fixture.Widget, []string{"12.0f", "1.0f"}, []string{"12.0f", "2.0f"}, "Panel/VerticalBoxSlot_1/Padding/Top",
			merge.Words{Place: "Play › Slot › Padding › Top", Base: "12", Ours: "1", Theirs: "2"},
		},
		"a variable that both added": {
			fixture.Blueprint, []string{health, health + "  variable Key: int\n"}, []string{health, health + "  variable Key: bool\n"}, "BP_Door/NewVariables/Key",
			merge.Words{Place: "BP_Door › Variables › Key", Base: "(not there)", Ours: "variable Key, of type int", Theirs: "variable Key, of type bool"},
		},
		"assets of one name": {
			fixture.Blueprint, mesh("Old"), mesh("New"), "",
			merge.Words{Place: "Mesh › Static Mesh", Base: "SM_Door", Ours: "SM_Door, with SM_Door from /Game/Old", Theirs: "SM_Door, with SM_Door from /Game/New"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := merge.Merge(c.base.Document(t), c.base.With(t, c.ours...).Document(t), c.base.With(t, c.theirs...).Document(t), merge.Options{})
			if err != nil || len(result.Conflicts) != 1 {
				t.Fatal(result, err)
			}
			if got := result.Conflicts[0]; got.Words != c.want || c.path != "" && got.Path != c.path {
				t.Errorf("%s reads %+v", got.Path, got.Words)
			}
		})
	}
}
