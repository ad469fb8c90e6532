package merge_test

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

// resolved checks one conflict, and what taking each side leaves.
func resolved(t *testing.T, base fixture.Text, ours, theirs edits, code merge.Code, want [2]edits) {
	t.Helper()
	docs := [3]*core.Document{base.Document(t), base.With(t, ours...).Document(t), base.With(t, theirs...).Document(t)}
	for take := range want {
		result := merged(t, docs, merge.Side(take))
		if len(result.Conflicts) != 1 || result.Conflicts[0].Code != code {
			t.Fatalf("taking %s: want one %s, got %+v", merge.Side(take), code, result.Conflicts)
		}
		t.Logf("%+v", result.Conflicts[0])
		checkContent(t, result.Document, base.With(t, want[take]...).Document(t))
	}
}

// arrives checks that a side with one edit is not taken for a mere resave.
func arrives(t *testing.T, base fixture.Text, edit, other edits) {
	t.Helper()
	result := mergeEdits(t, base, edit, other)
	if !result.Combined {
		t.Fatalf("%q was dropped", edit[1])
	}
	checkContent(t, result.Document, base.With(t, edit.and(other)...).Document(t))
}

func TestProjectsOwnNamesAreAuthored(t *testing.T) {
	for name, values := range map[string][2]string{
		"StateId": {"1", "2"}, "Signature": {`"a"`, `"b"`}, "ErrorMsg": {`"a"`, `"b"`}, "ErrorType": {"1", "2"}, "AccumulatedTime": {"1.0", "2.0"},
		"ViewLocation": {"Vector{X = 1.0}", "Vector{X = 2.0}"}, "Nodes": {"[A, B]", "[B, A]"}, "Tracks": {"[A, B]", "[B, A]"},
		"Layers": {"[A, B]", "[B, A]"}, "Tags": {"[A, B]", "[B, A]"}, "ChildNodes": {"[A, B]", "[B, A]"}, "Sockets": {"[A, B]", "[B, A]"},
	} {
		old, now := "  "+name+" = "+values[0]+"\n", "  "+name+" = "+values[1]+"\n"
		arrives(t, dataAsset+fixture.Text(old), edits{old, now}, edits{"none", "some"})
	}
	arrives(t, dataAsset, before("  Note", "  Blocked = GameplayTagContainer{}\n"), edits{"none", "some"})
}

func TestActorsThatLookDerived(t *testing.T) {
	const navigation = "    object 'RecastNavMesh-Default': RecastNavMesh\n      CellSize: float = 19.0\n"
	level := fixture.Level.With(t, before(beforeSun, navigation+actor("SM_CAT_2", "C0", "Tabby", ""))...)
	arrives(t, level, edits{"19.0", "5.0"}, edits{"8.0", "9.0"})
	arrives(t, level, edits{"Tabby", "Ginger"}, edits{"8.0", "9.0"})
	spawned := func(id string) edits {
		return before(beforeSun, navigation+"      ActorGuid = 000000000000000000000000000000"+id+"\n")
	}
	run(t, fixture.Level, []scenario{{
		name: "a navigation mesh that both got", ours: spawned("E0"), theirs: spawned("E1").and(edits{"8.0", "9.0"}), want: spawned("E0").and(edits{"8.0", "9.0"}),
	}})
}

func TestFieldsInStep(t *testing.T) {
	note := edits{"none", "some"}
	t.Run("columns of one table", func(t *testing.T) {
		ours, theirs := edits{"B]", "B, C]", "Y]", "Y, Z]"}, edits{"B]", "B, D]", "Y]", "Y, Z]"}.and(note)
		resolved(t, dataAsset+"  Names = [A, B]\n  Kinds = [X, Y]\n", ours, theirs, merge.BothChanged, [2]edits{ours.and(note), theirs})
	})
	t.Run("a timeline's tracks", func(t *testing.T) {
		track := func(name string) edits {
			return edits{"Alpha}", "Alpha}, TTFloatTrack{TrackName = " + name + "}", "= 0}", "= 0}, TTTrackId{TrackIndex = 1}"}
		}
		timeline := asset("TimelineTemplate", "  FloatTracks = [TTFloatTrack{TrackName = Alpha}]\n  TrackDisplayOrder = [TTTrackId{TrackIndex = 0}]\n")
		resolved(t, timeline, track("Glow"), track("Fade"), merge.BothChanged, [2]edits{track("Glow"), track("Fade")})
	})
	t.Run("an attachment and a move", func(t *testing.T) {
		ours := edits{"X = 300.0", "X = 15.0"}.and(before("        RelativeLocation", "        AttachParent = @Hub.PersistentLevel.PointLight_0.LightComponent0\n"))
		theirs := edits{"X = 300.0", "X = 400.0"}
		resolved(t, fixture.Level, ours, theirs, merge.BothChanged, [2]edits{ours, theirs})
	})
}

func TestReplacedElements(t *testing.T) {
	const bow = "    Bow => {Damage = 7, Label = text\"Short bow\", Kind = EWeapon::Ranged}\n"
	t.Run("other rows keep their edits", func(t *testing.T) {
		mine, yours := edits{"Damage = 10", "Damage = 11"}, edits{"Oak", "Ash"}.and(before("    Sword =>", "    Axe => {Damage = 1}\n"))
		long, cross := edits{"Bow =>", "Longbow =>"}, edits{"Bow =>", "Crossbow =>"}
		resolved(t, fixture.Table, long.and(mine), cross.and(yours), merge.BothChanged, [2]edits{long.and(mine, yours), cross.and(mine, yours)})
	})
	t.Run("a removed row was renamed", func(t *testing.T) {
		ours, theirs := edits{bow, ""}, edits{"Bow =>", "Longbow =>"}
		resolved(t, fixture.Table, ours, theirs, merge.RemovedAndEdited, [2]edits{ours, theirs})
	})
	t.Run("an entry made twice leaves the list's other edits", func(t *testing.T) {
		key := func(weight string) edits {
			return edits{"Weight = 1}]", "Weight = 1}, Drop{Item = Key, Weight = " + weight + "}]"}
		}
		coin := edits{"Weight = 5", "Weight = 6"}
		resolved(t, dataAsset, key("2"), key("3").and(coin), merge.BothAdded, [2]edits{key("2").and(coin), key("3").and(coin)})
	})
	t.Run("an instanced object", func(t *testing.T) {
		to := func(class string) edits {
			return edits{"@Rule_0", "@" + class + "_0", "Rule_0: /Script/Shooter.Rule", class + "_0: /Script/Shooter." + class}
		}
		resolved(t, dataAsset+"  Rules = [@Rule_0]\n  object Rule_0: /Script/Shooter.Rule\n", to("Hold"), to("Tap"), merge.BothChanged, [2]edits{to("Hold"), to("Tap")})
	})
	run(t, dataAsset+"  Slots = [Pocket{Item = Coin, Count = 1}, Pocket{Item = Gem, Count = 2}]\n", []scenario{{
		name: "a project's own Slots", ours: edits{"Count = 1", "Count = 3"}, theirs: edits{"Pocket{Item = Coin, Count = 1}, ", ""}, code: merge.RemovedAndEdited, path: "Slots",
	}})
}

func TestTwoChildrenOfOneButton(t *testing.T) {
	const button = "      Slot = @Panel.VerticalBoxSlot_1\n"
	holding := func(name string) edits {
		return edits{button, button + "      Slots = [@ButtonSlot_0]\n      object ButtonSlot_0: ButtonSlot\n        Parent = @Play\n        Content = @" + name + "\n"}
	}
	added := func(name string) edits {
		return holding(name).and(before("    object Title:", "    object "+name+": Image\n      Slot = @Play.ButtonSlot_0\n"))
	}
	moved := holding("Title").and(edits{
		"@VerticalBoxSlot_0, ", "", "@Panel.VerticalBoxSlot_0", "@Play.ButtonSlot_0",
		"      object VerticalBoxSlot_0: VerticalBoxSlot\n        Parent = @Panel\n        Content = @Title\n", "",
	})
	for _, theirs := range []edits{added("Arrow"), moved} {
		docs := [3]*core.Document{fixture.Widget.Document(t), fixture.Widget.With(t, added("Icon")...).Document(t), fixture.Widget.With(t, theirs...).Document(t)}
		for take, want := range [][]core.Name{{"Icon", "Play", "Title"}, {"Play", "Title"}} {
			result := merged(t, docs, merge.Side(take))
			doc := result.Document
			var shown []core.Name
			for o := range doc.Exports() {
				if slot := doc.Object(o.Fields.Ref("Slot")); slot.Fields.Ref("Content") == o.Ref && o.Name != "Arrow" &&
					slices.Contains(doc.Object(slot.Outer).Fields.Items("Slots"), core.Value(slot.Ref)) {
					shown = append(shown, o.Name)
				}
			}
			if slices.Sort(shown); len(result.Conflicts) != 1 || result.Conflicts[0].WholePackage() || !slices.Equal(shown, want) {
				t.Errorf("taking %s shows %v, with %+v", merge.Side(take), shown, result.Conflicts)
			}
			t.Logf("%+v", result.Conflicts[0])
		}
	}
}
