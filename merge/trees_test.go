package merge_test

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

const (
	beforeSun = "    object PointLight_0"
	crate     = `    object StaticMeshActor_1: StaticMeshActor
      RootComponent = @StaticMeshComponent0
      ActorGuid = 000000000000000000000000000000B1
      ActorLabel = "Crate"
      object StaticMeshComponent0: StaticMeshComponent
        StaticMesh = @/Engine/BasicShapes/Cube.Cube
        RelativeLocation = Vector{X = 300.0, Y = 0.0, Z = 50.0}
`
)

func actor(name, id, label, more string) string {
	return "    object " + name + ": StaticMeshActor\n      ActorGuid = 000000000000000000000000000000" + id + "\n      ActorLabel = \"" + label + "\"\n" + more
}

func TestLevels(t *testing.T) {
	attach := func(anchor, parent string) edits {
		return before(anchor, "        AttachParent = @Hub.PersistentLevel."+parent+"\n")
	}
	const sunLight, crateMesh = "        Intensity:", "        RelativeLocation"
	run(t, fixture.Level, []scenario{
		{name: "a move and a removal", ours: edits{"8.0", "9.0"}, theirs: edits{crate, ""}},
		{name: "two actors under one automatic name", ours: before(beforeSun, actor("StaticMeshActor_2", "C0", "Barrel", "")),
			theirs: before(beforeSun, actor("StaticMeshActor_2", "C1", "Bench", "")),
			want:   before(beforeSun, actor("A", "C0", "Barrel", "")+actor("B", "C1", "Bench", ""))},
		{name: "a removed actor's name is used again", ours: edits{crate, actor("StaticMeshActor_1", "C0", "Barrel", "")}, theirs: edits{"8.0", "9.0"}},
		{name: "jitter beside a move", ours: edits{"X = 300.0", "X = 300.00000001"}, theirs: edits{"X = 300.0", "X = 10.0"}, want: edits{"X = 300.0", "X = 10.0"}},
		{name: "jitter alone is kept", ours: edits{"X = 300.0", "X = 300.00000001"}, theirs: edits{"8.0", "9.0"}},

		{name: "two moves of one actor", ours: edits{"X = 300.0", "X = 1.0"}, theirs: edits{"Z = 50.0", "Z = 1.0"},
			code: merge.BothChanged, path: "Crate/StaticMeshComponent0/RelativeLocation"},
		{name: "a moved actor was removed", ours: edits{crate, ""}, theirs: edits{"X = 300.0", "X = 1.0"}, code: merge.RemovedAndEdited, path: "Crate"},
		{name: "attached to a removed actor", ours: edits{crate, ""}, theirs: attach(sunLight, "StaticMeshActor_1.StaticMeshComponent0"),
			code: merge.RemovedAndUsed, path: "Crate"},
		{name: "attached to each other", ours: attach(crateMesh, "PointLight_0.LightComponent0"), theirs: attach(sunLight, "StaticMeshActor_1.StaticMeshComponent0"),
			code: merge.TwoParents, path: "AttachParent"},
		{name: "one actor replaced twice", ours: edits{crate, actor("StaticMeshActor_1", "C0", "Barrel", "")},
			theirs: edits{crate, actor("StaticMeshActor_1", "C1", "Bench", "")}, code: merge.BothAdded, path: "B"},
	})
}

func TestRenamedActorKeepsItsSoftPaths(t *testing.T) {
	side := func(id, label string) *core.Document {
		self := "      Self = soft\"/Game/Maps/Hub.Hub:PersistentLevel.StaticMeshActor_2\"\n"
		return fixture.Level.With(t, before(beforeSun, actor("StaticMeshActor_2", id, label, self))...).Document(t)
	}
	result := merged(t, [3]*core.Document{fixture.Level.Document(t), side("C0", "Barrel"), side("C1", "Bench")}, merge.Ours)
	if r := result.Renames; len(r) != 1 || !r[0].Actor || r[0].From != "Hub.PersistentLevel.StaticMeshActor_2" || r[0].To != "Hub.PersistentLevel.StaticMeshActor_3" {
		t.Fatalf("renames: %+v", r)
	}
	found := 0
	for o := range result.Document.Exports() {
		if path := o.Fields.Text("Self"); path != "" {
			if found++; !strings.HasSuffix(path, "."+o.Name.String()) {
				t.Errorf("%s names itself as %s", o.Name, path)
			}
		}
	}
	if found != 2 {
		t.Errorf("%d of the two actors arrived", found)
	}
}

const slots = "Slots = [@VerticalBoxSlot_0, @VerticalBoxSlot_1"

func widget(slot, name, text string) edits {
	return edits{slots, slots + ", @" + slot}.and(
		before("    object Title:", "      object "+slot+": VerticalBoxSlot\n        Parent = @Panel\n        Content = @"+name+"\n"),
		before("    object Play:", "    object "+name+": TextBlock\n      Text = text\""+text+"\"\n      Slot = @Panel."+slot+"\n"))
}

func TestWidgets(t *testing.T) {
	swapped := edits{"@VerticalBoxSlot_0, @VerticalBoxSlot_1", "@VerticalBoxSlot_1, @VerticalBoxSlot_0"}
	third := widget("VerticalBoxSlot_2", "Hint", "Press start")
	withoutPlay := edits{
		", @VerticalBoxSlot_1", "", "    object Play: Button\n      Slot = @Panel.VerticalBoxSlot_1\n", "",
		"      object VerticalBoxSlot_1: VerticalBoxSlot\n        Padding = Margin{Top = 12.0f}\n        Parent = @Panel\n        Content = @Play\n", "",
	}
	run(t, fixture.Widget, []scenario{
		{name: "a new order beside an edit", ours: swapped, theirs: edits{"Main menu", "Welcome"}},
		{name: "a struct that both first override", ours: before("        Parent = @Panel\n        Content = @Title", "        Padding = Margin{Top = 1.0f}\n"),
			theirs: before("        Parent = @Panel\n        Content = @Title", "        Padding = Margin{Left = 2.0f}\n"),
			want:   before("        Parent = @Panel\n        Content = @Title", "        Padding = Margin{Left = 2.0f, Top = 1.0f}\n")},

		{name: "two orders", base: third, ours: swapped, theirs: edits{"@VerticalBoxSlot_1, @VerticalBoxSlot_2", "@VerticalBoxSlot_2, @VerticalBoxSlot_1"},
			code: merge.BothOrdered, path: "Slots"},
		{name: "the slot of a removed widget", ours: withoutPlay, theirs: edits{"12.0f", "20.0f"}, code: merge.RemovedAndEdited, path: "Slot"},
		{name: "two widgets that people named alike", ours: third, theirs: widget("VerticalBoxSlot_2", "Hint", "Press any key"), code: merge.BothAdded, path: "Hint"},
	})
}

func TestRenamedWidgetKeepsItsBinding(t *testing.T) {
	side := func(text string) *core.Document {
		binding := before("  graph EventGraph", "  Bindings = [DelegateEditorBinding{ObjectName = \"TextBlock_3\", PropertyName = Text, FunctionName = "+text+"}]\n")
		return fixture.Widget.With(t, widget("VerticalBoxSlot_2", "TextBlock_3", text).and(binding)...).Document(t)
	}
	docs := [3]*core.Document{fixture.Widget.Document(t), side("Score"), side("Lives")}
	result := merged(t, docs, merge.Ours)
	checkClean(t, docs, result)
	doc := result.Document
	blueprint := doc.Object(doc.Asset()).Fields
	if len(blueprint.Items("Bindings")) != 2 {
		t.Fatalf("%d of the two bindings arrived", len(blueprint.Items("Bindings")))
	}
	for _, item := range blueprint.Items("Bindings") {
		binding, _ := item.(*core.Struct)
		bound := doc.Object(doc.Child(blueprint.Ref("WidgetTree"), core.Name(binding.Text("ObjectName"))))
		if bound.Fields.Text("Text") != binding.Text("FunctionName") {
			t.Errorf("the binding of %s leads to the widget %q", binding.Text("FunctionName"), bound.Fields.Text("Text"))
		}
	}
}

func TestComponentMovedTwice(t *testing.T) {
	extra := func(n string) string {
		return "    object SCS_Node_" + n + ": SCS_Node\n      VariableGuid = 000000000000000000000000000000A" + n + "\n      InternalVariableName = Arm" + n + "\n"
	}
	moveTo := func(n string) edits {
		return edits{"      ChildNodes = [@SCS_Node_1]\n", ""}.and(before("      InternalVariableName = Arm"+n, "      ChildNodes = [@SCS_Node_1]\n"))
	}
	run(t, fixture.Blueprint, []scenario{{
		name: "to two parents",
		base: before("    object SCS_Node_1", extra("2")+extra("3")).and(edits{"@SCS_Node_0]", "@SCS_Node_0, @SCS_Node_2, @SCS_Node_3]", "@SCS_Node_0, @SCS_Node_1", "@SCS_Node_0, @SCS_Node_1, @SCS_Node_2, @SCS_Node_3"}),
		ours: moveTo("2"), theirs: moveTo("3"), code: merge.TwoParents, path: "Lamp",
	}})
}

func TestBuiltLightingSurvivesTheOtherSidesEdits(t *testing.T) {
	base := fixture.Level.With(t, before("    object StaticMeshActor_0", "    LevelBuildDataId = 000000000000000000000000000000E0\n")...)
	docs := [3]*core.Document{base.Document(t), base.With(t, "00E0", "00E1").Document(t), base.With(t, "8.0", "9.0").Document(t)}
	doc := merged(t, docs, merge.Ours).Document
	checkContent(t, doc, docs[2])
	if id := doc.Object(doc.Child(doc.Asset(), "PersistentLevel")).Fields.GUID("LevelBuildDataId"); !strings.HasSuffix(id.String(), "E1") {
		t.Errorf("the level's built data is %s", id)
	}
}

func TestExternalActorPutIntoAnotherLevel(t *testing.T) {
	run(t, fixture.Named("actor"), []scenario{
		{name: "beside an edit", ours: edits{"Hub", "Plaza"}, theirs: edits{"X = 100.0", "X = 150.0"}, code: merge.ClassChanged, path: "Barrel", want: partly},
		{name: "by both sides", ours: edits{"Hub", "Plaza", "Barrel", "Keg"}, theirs: edits{"Hub", "Plaza", "X = 100.0", "X = 150.0"},
			want: edits{"Hub", "Plaza", "Barrel", "Keg", "X = 100.0", "X = 150.0"}},
	})
}
