package merge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

// excused checks a clean merge that gives want, and lists a rule.
func excused(t *testing.T, rule merge.Rule, base fixture.Text, ours, theirs, want edits) {
	t.Helper()
	result := mergeEdits(t, base, ours, theirs)
	checkContent(t, result.Document, base.With(t, want...).Document(t))
	if !slices.ContainsFunc(result.Excused, func(e merge.Excuse) bool { return e.Rule == rule }) {
		t.Errorf("want %s among %+v", rule, result.Excused)
	}
}

func TestRoundingIsForTransforms(t *testing.T) {
	moved := edits{"X = 300.0", "X = 400.0"}
	excused(t, merge.Rounding, fixture.Level, moved, edits{"X = 300.0", "X = 300.00001"}, moved)
	run(t, fixture.Level, []scenario{{name: "a light's intensity", ours: edits{"8.0", "9.0"}, theirs: edits{"8.0", "8.00001"}, code: merge.BothChanged, path: "Intensity"}})
}

func TestUpkeepOfARemovedActor(t *testing.T) {
	component := func(more string) edits {
		return edits{crate, strings.Replace(crate, "      ActorLabel", "      Glow = @Glow\n      ActorLabel", 1) +
			"      object Glow: PointLightComponent\n        AttachParent = @StaticMeshComponent0\n" +
			"        CreationMethod = EComponentCreationMethod::SimpleConstructionScript\n        UCSSerializationIndex = 0\n" + more}
	}
	removed := edits{crate, ""}
	excused(t, merge.Upkeep, fixture.Level, removed, component(""), removed)
	run(t, fixture.Level, []scenario{
		{name: "the component arrives if the actor stays", ours: edits{"8.0", "9.0"}, theirs: component("")},
		{name: "a value on the component is work", ours: removed, theirs: component("        Intensity: float = 1.0\n"), code: merge.RemovedAndEdited, path: "Crate"},
	})
}

func TestUpkeepOfARemovedCall(t *testing.T) {
	known := edits{"MemberName = PrintString}", "MemberName = PrintString, MemberGuid = AA" + zeros + "}"}
	base, removed := fixture.Blueprint.With(t, known...), edits{strings.Replace(printNode, known[0], known[1], 1), "", "out then -> Print.execute", "out then"}
	excused(t, merge.Upkeep, base, removed, edits{"PrintString", "PrintLine"}, removed)
	run(t, base, []scenario{{name: "another function", ours: removed, theirs: edits{"PrintString, MemberGuid = AA", "PrintLine, MemberGuid = BB"}, code: merge.RemovedAndEdited}})
}

func TestRespelledNumberOnARemovedNode(t *testing.T) {
	base := fixture.Blueprint.With(t, before(endOfEventGraph, call("Wait", "AA")+"      in Duration: float = \"0.200000\"\n")...)
	removed := edits{call("Wait", "AA") + "      in Duration: float = \"0.200000\"\n", ""}
	run(t, base, []scenario{{name: "is no edit", ours: removed, theirs: edits{"0.200000", "0.2", "Stats", "Vitals"}, want: removed.and(edits{"Stats", "Vitals"})}})
}

func TestWorkDoneTwice(t *testing.T) {
	ring := func(id, x string) edits {
		node := strings.Replace(call("Ring", id), "Do"+id, "Ring", 1) + "      NodePosX = " + x + "\n"
		return before(endOfEventGraph, node).and(edits{"out else", "out else -> Ring.execute"})
	}
	result := mergeEdits(t, fixture.Blueprint, ring("AA", "900"), ring("BB", "950").and(edits{"Stats", "Vitals"}))
	if calls := namesOf(result.Document, "K2Node_CallFunction"); len(calls) != 2 || result.Excused[0].Rule != merge.MadeTwice {
		t.Errorf("want one new call, got %v with %+v", calls, result.Excused)
	}
}

func TestReplacedActor(t *testing.T) {
	replaced := func(text string) string {
		return strings.NewReplacer("StaticMeshActor\n", "/Script/Shooter.Crate\n", "StaticMeshComponent0: StaticMeshComponent", "Root: SceneComponent",
			"@StaticMeshComponent0", "@Root", "        StaticMesh = @/Engine/BasicShapes/Cube.Cube\n", "").Replace(text)
	}
	placed := strings.NewReplacer("X = 300.0", "X = 700.0", "      ActorLabel", "      FolderPath = Props\n      ActorLabel").Replace(crate)
	run(t, fixture.Level, []scenario{
		{name: "moved and put in a folder", ours: edits{crate, replaced(crate)}, theirs: edits{crate, placed}, want: edits{crate, replaced(placed)}},
		{name: "a setting of the old class", ours: edits{crate, replaced(crate)}, theirs: before("        RelativeLocation", "        bCastShadow = false\n"),
			code: merge.ClassChanged, path: "Class"},
	})
}

func TestCallOfAnEventThatLostAParameter(t *testing.T) {
	const parameter = "      $UserPins = [{Name = Loud, Type = {Category = bool}}]\n      out Loud: bool\n"
	base := fixture.Blueprint.With(t, before(endOfEventGraph, "    node Alarm: K2Node_CustomEvent\n      CustomFunctionName = Alarm\n"+parameter)...)
	called := func(value string) edits {
		return before("    node Alarm", "    node Call: K2Node_CallFunction\n      FunctionReference = MemberReference{MemberName = Alarm, bSelfContext = true}\n      in Loud: bool"+value+"\n")
	}
	run(t, base, []scenario{
		{name: "left alone", ours: edits{parameter, ""}, theirs: called("")},
		{name: "given a value", ours: edits{parameter, ""}, theirs: called(" = true"), code: merge.RemovedAndUsed, path: "Alarm"},
	})
}

func TestPinAddedTwice(t *testing.T) {
	const last = "      in InString: string = \"The door is locked\"\n"
	run(t, fixture.Blueprint, []scenario{{
		name: "a wire would hide a value", ours: edits{last, last + "      in Extra: bool = true\n"},
		theirs: edits{last, last + "      in Extra: bool\n", "-> Branch.Condition", "-> Branch.Condition, Print.Extra"}, code: merge.BothAdded, path: "Extra",
	}})
}

func TestUncertainBase(t *testing.T) {
	doc := func(changes ...string) *core.Document { return dataAsset.With(t, changes...).Document(t) }
	for name, c := range map[string]struct {
		theirs    *core.Document
		conflicts int
	}{
		"the sides agree on it":  {doc("none", "a", "Gem => 9", "Gem => 8"), 0},
		"the sides differ on it": {doc("none", "b", "Gem => 9", "Gem => 8"), 1},
	} {
		result, err := merge.Merge(doc("none", "a"), doc("none", "a", "Coin => 1", "Coin => 2"), c.theirs, merge.Options{OtherBase: doc("none", "b")})
		if err != nil || len(result.Conflicts) != c.conflicts {
			t.Fatalf("%s: %v, %+v", name, err, result.Conflicts)
		}
		checkContent(t, result.Document, doc("none", "a", "Coin => 1", "Coin => 2", "Gem => 9", "Gem => 8"))
	}
}

func TestWarningOfAnInputLeftUnwired(t *testing.T) {
	source := func(name string) string {
		return "    node " + name + ": K2Node_CallFunction\n      in A: bool\n      out Result: bool"
	}
	base := fixture.Blueprint.With(t, before(endOfEventGraph, source("Near")+"\n"+source("Seen")+"\n")...)
	rewired := edits{"out Locked: bool -> Branch.Condition", "out Locked: bool"}
	ours := rewired.and(edits{source("Near"), source("Near") + " -> Branch.Condition"})
	theirs := edits{source("Near") + "\n", ""}
	docs := [3]*core.Document{base.Document(t), base.With(t, ours...).Document(t), base.With(t, theirs...).Document(t)}
	if result := merged(t, docs, merge.Ours); len(result.Warnings) > 0 {
		t.Errorf("ours is wired, and got %+v", result.Warnings)
	}
	result := merged(t, docs, merge.Theirs)
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].Path, "Condition") {
		t.Errorf("want a warning about Condition, got %+v", result.Warnings)
	}
}

func TestUpkeepOfARespawnedActor(t *testing.T) {
	const label = "      ActorLabel = \"Crate\"\n"
	unlabelled := strings.Replace(crate, label, "", 1)
	base, removed := fixture.Level.With(t, crate, unlabelled), edits{unlabelled, ""}
	respawned := func(name string) edits {
		return edits{unlabelled, strings.Replace(crate, label,
			"      SpawnCollisionHandlingMethod = ESpawnActorCollisionHandlingMethod::AlwaysSpawn\n      ActorLabel = \""+name+"\"\n", 1)}
	}
	excused(t, merge.Upkeep, base, removed, respawned("StaticMeshActor3"), removed)
	run(t, base, []scenario{{name: "a label of a person's own is work", ours: removed, theirs: respawned("Loot"), code: merge.RemovedAndEdited}})
}

func TestComponentThatBothSidesGotFromTheBlueprint(t *testing.T) {
	component := func(index string) edits {
		return edits{crate, strings.Replace(crate, "      ActorLabel", "      Glow = @Glow\n      ActorLabel", 1) +
			"      object Glow: PointLightComponent\n        AttachParent = @StaticMeshComponent0\n" +
			"        CreationMethod = EComponentCreationMethod::SimpleConstructionScript\n        UCSSerializationIndex = " + index + "\n"}
	}
	result := mergeEdits(t, fixture.Level, component("0"), component("1").and(edits{"8.0", "9.0"}))
	if !result.Clean() || len(result.Renames) > 0 {
		t.Errorf("want one component, got %+v and %+v", result.Conflicts, result.Renames)
	}
}

func TestRemovedActorHasACauseOnEitherSide(t *testing.T) {
	// Content decides which side the merger takes first.
	for _, x := range []string{"400", "500", "600", "700", "800", "900"} {
		base := fixture.Level
		result := merged(t, [3]*core.Document{base.Document(t), base.With(t, crate, "").Document(t), base.With(t, "X = 300.0", "X = "+x+".0").Document(t)}, merge.Ours)
		want := merge.Cause{Class: "StaticMeshComponent", Field: "RelativeLocation", Removed: true, By: merge.Ours}
		if len(result.Conflicts) != 1 || result.Conflicts[0].Cause != want {
			t.Errorf("at %s: %+v", x, result.Conflicts)
		}
	}
}

func TestAScriptsValueStaysListedAsThat(t *testing.T) {
	const listed = "        $ModifiedProperties = [SimpleMemberReference{MemberName = OverrideMaterials}]\n"
	rolled := func(material string) string {
		return "        OverrideMaterials = [@/Game/" + material + "." + material + "]\n" + listed
	}
	level := func(tile, note string) *core.Document {
		return fixture.Text(`nuif 1
engine 5.4
package /Game/Cave
object Cave: World
  object PersistentLevel: Level
    object Floor_0: Actor
      RootComponent = @Root
      ActorLabel = "Floor"
` + note + `      object Root: SceneComponent
      object Tile: StaticMeshComponent
` + tile).Document(t)
	}
	// Whichever side's roll is kept, the list must go with it.
	for _, notes := range [...][2]string{{"      Tags = [Wet]\n", ""}, {"", "      Tags = [Wet]\n"}} {
		base := level(rolled("Mud"), "")
		result, err := merge.Merge(base, level("", notes[0]), level(rolled("Moss"), notes[1]), merge.Options{})
		if err != nil || !result.Clean() {
			t.Fatal(err, result.Conflicts)
		}
		for o := range result.Document.Exports() {
			if has, lists := o.Fields.Get("OverrideMaterials") != nil, o.Fields.Get("$ModifiedProperties") != nil; has != lists {
				t.Errorf("%s has the value: %v, and lists it: %v", o.Name, has, lists)
			}
		}
	}
}

func TestFoliageThatTheEditorResynced(t *testing.T) {
	const base fixture.Text = `nuif 1
engine 5.4
package /Game/Wood
import /Game/Oak.Oak: FoliageType_InstancedStaticMesh
object Wood: World
  object PersistentLevel: Level
    object InstancedFoliageActor_0: InstancedFoliageActor
      RootComponent = @Root
      $Foliage = map[@/Game/Oak.Oak => {Kind = 1, Component = @Oaks, Instances = [{Location = {X = 1.0}}]}]
      object Root: SceneComponent
      object Oaks: FoliageInstancedStaticMeshComponent
        $Instances = [{WPlane = {X = 1.0}}]
`
	resynced := edits{"Location = {X = 1.0}", "Location = {X = 501.0}"}
	painted := edits{"{Location = {X = 1.0}}", "{Location = {X = 501.0}}, {Location = {X = 502.0}}", "{WPlane = {X = 1.0}}", "{WPlane = {X = 1.0}}, {WPlane = {X = 2.0}}"}
	excused(t, merge.Upkeep, base, resynced, painted, painted)
	run(t, base, []scenario{{
		name: "a tree that a person moved", ours: resynced.and(edits{"WPlane = {X = 1.0}", "WPlane = {X = 9.0}"}), theirs: painted,
		code: merge.BothChanged, path: "Instances", want: partly,
	}})
}
