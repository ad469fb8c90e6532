package merge_test

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

const packageHead = "nuif 1\nengine 5.4\npackage /Game/X\n"

func TestListsThatChangeTogether(t *testing.T) {
	const lists fixture.Text = packageHead + `object X: /Script/Shooter.Loot
  Items = [Coin, Gem, Key]
  Weights = [1, 1, 3]
  Inputs = [Self, Red]
  Channels = [R]
`
	run(t, lists, []scenario{
		{name: "an edit beside rows that moved", ours: edits{"Coin, Gem", "Gem, Coin", "[1, 1", "[2, 1"}, theirs: edits{" 3]", " 9]"}},
		{name: "an edit to a row that was pushed out", ours: edits{"Coin, Gem, Key", "Gem, Key, Map", "1, 1, 3", "1, 3, 4"}, theirs: edits{"[1,", "[9,"},
			code: merge.BothChanged},
		{name: "one list starts with an element of its own", ours: edits{"Red]", "Red, Blue]", "[R]", "[R, Z]"}, theirs: edits{"Red]", "Red, Green]", "[R]", "[R, G]"},
			code: merge.BothChanged},
	})
}

func TestMontageTimeline(t *testing.T) {
	const montage fixture.Text = packageHead + `object X: /Script/Engine.AnimMontage
  CompositeSections = [CompositeSection{SectionName = A, SegmentIndex = 0, LinkValue = 0.0}]
  SlotAnimTracks = [SlotAnimationTrack{AnimTrack = AnimTrack{AnimSegments = [AnimSegment{Anim = Run, StartPos = 0.0}, AnimSegment{Anim = Hit, StartPos = 1.0}]}}]
`
	section := func(name, time string) edits {
		return edits{"LinkValue = 0.0}", "LinkValue = 0.0}, CompositeSection{SectionName = " + name + ", SegmentIndex = 1, LinkValue = " + time + "}"}
	}
	segment := func(anim string) edits {
		return edits{"1.0}]", "1.0}, AnimSegment{Anim = " + anim + ", StartPos = 2.0}]"}
	}
	run(t, montage, []scenario{
		{name: "sections stay in order of time", ours: section("B", "1.5"), theirs: section("C", "1.2")},
		{name: "two segments at one time", ours: segment("Roll"), theirs: segment("Fall"), code: merge.BothChanged, path: "AnimSegments"},
		{name: "a section in a removed segment", ours: edits{", AnimSegment{Anim = Hit, StartPos = 1.0}", ""}, theirs: section("B", "1.5"),
			code: merge.Inconsistent, want: partly},
	})
}

func TestNamesInAssets(t *testing.T) {
	const assets fixture.Text = packageHead + `object X: /Script/Engine.Skeleton
  VirtualBones = [VirtualBone{TargetBoneName = None, VirtualBoneName = Aim}]
  object Collection: /Script/Engine.MaterialParameterCollection
    ScalarParameters = [CollectionScalarParameter{DefaultValue = 1.0, ParameterName = Rain}]
  object Blend: /Script/Engine.BlendSpace
    SampleData = [BlendSample{Animation = Idle, SampleValue = Vector{X = 5.0}}]
  object Root: /Script/StateTreeEditorModule.StateTreeState
    Next = StateTreeStateLink{Name = None}
    object Flee: /Script/StateTreeEditorModule.StateTreeState
      ID = A0000000000000000000000000000003
`
	parameter := func(value string) edits {
		return edits{"Rain}", "Rain}, CollectionScalarParameter{DefaultValue = " + value + ", ParameterName = Wind}"}
	}
	sample := func(anim string) edits {
		return edits{"5.0}}", "5.0}}, BlendSample{Animation = " + anim + ", SampleValue = Vector{X = 9.0}}"}
	}
	run(t, assets, []scenario{
		{name: "a new use of a renamed virtual bone", ours: edits{"= Aim", "= Look"}, theirs: edits{"Aim}", "Aim}, VirtualBone{TargetBoneName = Aim, VirtualBoneName = Hand}"},
			want: edits{"Aim}", "Look}, VirtualBone{TargetBoneName = Look, VirtualBoneName = Hand}"}},
		{name: "two parameters of one name", ours: parameter("2.0"), theirs: parameter("3.0"), code: merge.BothAdded},
		{name: "two samples in one place", ours: sample("Run"), theirs: sample("Jog"), code: merge.BothAdded},
		{name: "a transition to a removed state",
			ours:   edits{"    object Flee: /Script/StateTreeEditorModule.StateTreeState\n      ID = A0000000000000000000000000000003\n", ""},
			theirs: edits{"{Name = None}", "{Name = Flee, ID = A0000000000000000000000000000003}"}, code: merge.RemovedAndUsed, want: partly},
	})
}

func TestARemovedNodeComesBackAlone(t *testing.T) {
	node := func(name, digit, pin string) string {
		id := "A000000000000000000000000000000" + digit
		return "  object " + name + ": /Script/BlueprintGraph.K2Node_CallFunction\n    NodeGuid = " + id + "\n    NodeComment = \"" + name + "\"\n" +
			"    $Pins = [Pin{Id = " + id + ", Type = EdGraphPinType{Category = exec}, " + pin + "}]\n"
	}
	link := func(name, digit string) string {
		return "LinkedTo = [PinLink{Node = @X." + name + ", Pin = A000000000000000000000000000000" + digit + "}]"
	}
	graph := func(start, digit string) fixture.Text {
		return fixture.Text(packageHead + "object X: /Script/Engine.EdGraph\n  Schema = K2\n  Nodes = [@X.Hurt, @X." + start + "]\n" +
			node("Hurt", "1", "Name = execute, "+link(start, digit)) + node(start, digit, "Name = then, Direction = 1u8, "+link("Hurt", "1")))
	}
	base := graph("Old", "2")
	edited := base.With(t, `"Old"`, `"kept"`).Document(t)
	result := merged(t, [3]*core.Document{base.Document(t), graph("New", "3").Document(t), edited}, merge.Theirs)
	doc := result.Document
	pins := typed.Of(doc, doc.Child(doc.Child(core.None, "X"), "Hurt")).Node().Pins()
	if links := pins[0].Links(); len(result.Conflicts) != 1 || len(links) != 1 || doc.Object(links[0].Node).Name != "Old" {
		t.Fatalf("want one conflict and the one wire from Old, got %+v and %v", result.Conflicts, links)
	}
}

func TestLeftoversOfTheBase(t *testing.T) {
	const level fixture.Text = packageHead + `object X: /Script/Engine.Level
  Note = 1
  object Door: /Script/Engine.Actor
    BlueprintCreatedComponents = [null, null, @X.Door.Lamp]
    object Lamp: /Script/Engine.PointLightComponent
      CreationMethod = SimpleConstructionScript
`
	door, lamp := string(level[strings.Index(string(level), "  object Door"):]), string(level[strings.Index(string(level), "    object Lamp"):])
	run(t, level, []scenario{
		{name: "a removed actor lost a component among nulls", ours: edits{door, ""}, theirs: edits{lamp, "", ", @X.Door.Lamp", "", "Note = 1", "Note = 2"},
			want: edits{door, "", "Note = 1", "Note = 2"}},
	})

	const stale = `soft"/Game/X.X:Part" => map[Hint => "a"]`
	const tagged fixture.Text = "nuif 1\nengine 5.6\npackage /Game/X\n  MetaData = map[" + stale + "]\nobject X: /Script/Shooter.Loot\n  Note = 1\n"
	part := edits{"Note = 1\n", "Note = 1\n  object Part: /Script/Shooter.Part\n"}
	run(t, tagged, []scenario{
		{name: "a new object has the name of stale metadata", ours: part, theirs: edits{stale, "", "Note = 1", "Note = 2"}, want: part.and(edits{"Note = 1", "Note = 2"})},
	})
}

func TestWhatASequenceDependsOn(t *testing.T) {
	const camera, door = "Guid = A0000000000000000000000000000001", "Guid = A0000000000000000000000000000002"
	const sequence fixture.Text = packageHead + `object X: /Script/MovieScene.MovieScene
  Possessables = [MovieScenePossessable{` + camera + `}, MovieScenePossessable{` + door + `}]
  TickResolution = FrameRate{Numerator = 24000}
  object Cut: /Script/MovieSceneTracks.MovieSceneCameraCutSection
    CameraBindingID = MovieSceneObjectBindingID{` + door + `}
    PreRollFrames = 10
`
	run(t, sequence, []scenario{
		{name: "a cut to a removed camera", ours: edits{"MovieScenePossessable{" + camera + "}, ", ""}, theirs: edits{"ID{" + door, "ID{" + camera}, code: merge.RemovedAndUsed},
		{name: "a time in the old ticks", ours: edits{"24000", "60000"}, theirs: edits{"Frames = 10", "Frames = 20"}, code: merge.ClassChanged},
	})
}

func TestARenamedObjectAvoidsStaleMetaData(t *testing.T) {
	const text fixture.Text = "nuif 1\nengine 5.6\npackage /Game/X\n  MetaData = map[soft\"/Game/X.X:Part_1\" => map[Hint => \"a\"]]\n" +
		"object X: /Script/Shooter.Loot\n  Left = null\n  Note = 1\n  Right = null\n  Size = 1\n"
	part := func(field string) edits {
		return edits{field + " = null", field + " = @X.Part_0", "Size = 1\n", "Size = 1\n  object Part_0: /Script/Shooter.Part\n"}
	}
	if renames := mergeEdits(t, text, part("Left"), part("Right")).Renames; len(renames) != 1 || !strings.HasSuffix(renames[0].To, "Part_2") {
		t.Fatalf("want one rename, to Part_2, got %+v", renames)
	}
}

func TestAListAndTheUsesOfItsNamesAreOneChoice(t *testing.T) {
	with := func(profile string) *core.Document {
		handles, profiles := "", ""
		if profile != "" {
			handles, profiles = "    ProfileHandles = [Handle{ProfileName = "+profile+"}]\n", "  ConstraintProfiles = ["+profile+"]\n"
		}
		return fixture.Text(packageHead + "object X: /Script/Engine.PhysicsAsset\n  ConstraintSetup = [@Knee]\n" + profiles +
			"  object Knee: /Script/Engine.PhysicsConstraintTemplate\n" + handles).Document(t)
	}
	docs := [3]*core.Document{with(""), with("Limp"), with("Stiff")}
	result, err := merge.Merge(docs[0], docs[1], docs[2], merge.Options{})
	if err != nil || len(result.Conflicts) != 1 {
		t.Fatalf("want one conflict, got %v, %v", result.Conflicts, err)
	}
	tryChoices(t, "profiles", docs)
}
