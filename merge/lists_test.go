package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/merge"
)

// becomes replaces the whole of a list that starts with its own name.
func becomes(list, old, now string) edits {
	return edits{list + " = [" + old + "]", list + " = [" + now + "]"}
}

func TestRepeatedElements(t *testing.T) {
	const tiles = "A, A, A, B, A, C"
	to := func(now string) edits { return becomes("Tiles", tiles, now) }
	run(t, dataAsset+"  Tiles = ["+tiles+"]\n", []scenario{
		{name: "edits in place", ours: to("X, A, A, B, A, C"), theirs: to("A, A, X, B, A, C"), want: to("X, A, X, B, A, C")},
		{name: "a removal on each side of a single", ours: to("A, A, B, A, C"), theirs: to("A, A, A, B, C"), want: to("A, A, B, C")},
		{name: "one addition in two places", ours: to("X, " + tiles), theirs: to(tiles + ", X"), want: to("X, " + tiles + ", X")},
		{name: "an insertion before an edit", ours: to("X, " + tiles), theirs: to("A, A, A, Y, A, C"), want: to("X, A, A, A, Y, A, C")},

		{name: "an edit in a run that got shorter", ours: to("A, A, B, A, C"), theirs: to("A, X, A, B, A, C"), code: merge.BothChanged, path: "Tiles"},
		{name: "an insertion into a swap", ours: to("A, A, A, B, C, A"), theirs: to("A, A, A, B, A, X, C"), code: merge.BothChanged, path: "Tiles"},
	})
}

func TestListsInStep(t *testing.T) {
	rows := func(bones, modes string) edits {
		spell := func(format, words string) string {
			var items []string
			for word := range strings.FieldsSeq(words) {
				items = append(items, fmt.Sprintf(format, word))
			}
			return "[" + strings.Join(items, ", ") + "]"
		}
		return edits{"  # rows\n", "  # rows\n  ResultsStructs = " + spell("Result{Asset = %s}", bones) + "\n  DisabledRows = " + spell("%s", modes) + "\n"}
	}
	change := func(old, now edits) edits { return edits{old[1], now[1]} }
	base := rows("Walk Run Jump", "false false false")
	to := func(results, disabled string) edits { return change(base, rows(results, disabled)) }
	run(t, asset("/Script/Chooser.ChooserTable", "  # rows\n"), []scenario{
		{name: "a cell follows its row", base: base, ours: to("Idle Walk Run Jump", "false false false false"), theirs: to("Walk Run Jump", "false true false"),
			want: to("Idle Walk Run Jump", "false false true false")},
		{name: "a row each", base: base, ours: to("Idle Walk Run Jump", "true false false false"), theirs: to("Walk Run Jump Fall", "false false false true"),
			want: to("Idle Walk Run Jump Fall", "true false false false true")},
		{name: "a cell of a removed row", base: base, ours: to("Walk Jump", "false false"), theirs: to("Walk Run Jump", "false true false"),
			code: merge.RemovedAndEdited, path: "ResultsStructs"},
	})
}

func TestIndicesAndNamesKeepTheirMeaning(t *testing.T) {
	const tracks, sections = "Track{TrackName = Feet}, Track{TrackName = Sound}", `Section{SectionName = Start}, Section{SectionName = End, StartTime = 2.0}`
	notify := func(track string) edits {
		return becomes("Notifies", "Notify{NotifyName = Step, Guid = AA"+zeros+"}",
			"Notify{NotifyName = Step, Guid = AA"+zeros+"}, Notify{NotifyName = Thud, TrackIndex = "+track+", Guid = BB"+zeros+"}")
	}
	shifted := becomes("AnimNotifyTracks", tracks, "Track{TrackName = Feet}, Track{TrackName = Dust}, Track{TrackName = Sound}")
	leadsTo := func(name string) edits {
		return edits{"SectionName = Start}", "SectionName = Start, NextSectionName = " + name + "}"}
	}
	renamed := edits{"SectionName = End", "SectionName = Finish"}
	run(t, asset("AnimMontage", "  AnimNotifyTracks = ["+tracks+"]\n  Notifies = [Notify{NotifyName = Step, Guid = AA"+zeros+"}]\n  CompositeSections = ["+sections+"]\n"), []scenario{
		{name: "a new notify on a track that moved down", ours: shifted, theirs: notify("1"), want: shifted.and(notify("2"))},
		{name: "a new link to a renamed section", ours: renamed, theirs: leadsTo("End"), want: renamed.and(leadsTo("Finish"))},

		{name: "a new notify on a removed track", ours: becomes("AnimNotifyTracks", tracks, "Track{TrackName = Feet}"), theirs: notify("1"),
			code: merge.RemovedAndUsed, path: "TrackIndex", want: partly},
	})
}

func TestParameterOfALayerThatMoved(t *testing.T) {
	const material = "  StaticParametersRuntime = StaticParameterSetRuntimeData{MaterialLayers = MaterialLayersFunctionsRuntimeData{Layers = [Mud, Moss]}}\n"
	wetness := before("  StaticParametersRuntime", "  ScalarParameterValues = [ScalarParameterValue{"+
		"ParameterInfo = MaterialParameterInfo{Name = Wetness, Association = LayerParameter, Index = 1}, ParameterValue = 0.5}]\n")
	inserted := edits{"[Mud, Moss]", "[Mud, Snow, Moss]"}
	run(t, asset("MaterialInstanceConstant", material), []scenario{
		{name: "a new value", ours: inserted, theirs: wetness, code: merge.RemovedAndUsed, path: "Wetness", want: partly},
	})
}

func TestCountBesideAList(t *testing.T) {
	const words = "  Count = 3\n  Words = [A, B, C]\n"
	to := func(count, list string) edits {
		return edits{words, "  Count = " + count + "\n  Words = [" + list + "]\n"}
	}
	run(t, dataAsset+words, []scenario{
		{name: "each removed another", ours: to("2", "B, C"), theirs: to("2", "A, B"), code: merge.BothChanged, path: "Words"},
		{name: "both removed the same", ours: to("2", "B, C"), theirs: to("2", "B, X"), want: to("2", "B, X")},
	})
}

func TestSubobjectsOfDifferentOwners(t *testing.T) {
	const slots = "  Slots = [Slot{Name = Head}, Slot{Name = Feet}]\n"
	effect := func(slot, name string) edits {
		return edits{"Name = " + slot, "Name = " + slot + ", Effect = @" + name, "  # objects\n", "  # objects\n  object " + name + ": /Script/Shooter.Effect\n    Power = 1\n"}
	}
	base := dataAsset + slots + "  # objects\n"
	result := mergeEdits(t, base, effect("Head", "Effect_0"), effect("Feet", "Effect_0"))
	if names := namesOf(result.Document, "Effect"); len(names) != 2 {
		t.Errorf("two slots share %v", names)
	}
}

func TestRenamedStructMember(t *testing.T) {
	const member = "Damage_2_AA" + zeros
	renamed := func(text string) string { return strings.ReplaceAll(text, "Damage_2", "Harm_5") }
	const rows = "  Rows = [Row{" + member + " = 1, Id = A}]\n"
	run(t, dataAsset+rows, []scenario{{
		name: "an edit under its old name", ours: edits{rows, renamed(rows)}, theirs: edits{member + " = 1", member + " = 9"},
		want: edits{member + " = 1", renamed(member) + " = 9"},
	}})
}

func TestNiagaraParameters(t *testing.T) {
	const store = "  Store = NiagaraParameterStore{SortedParameterOffsets = [Variable{Name = Speed, Offset = 0}, Variable{Name = Size, Offset = 4}], " +
		"ParameterData = [1u8, 0u8, 0u8, 0u8, 2u8, 0u8, 0u8, 0u8]}\n"
	run(t, dataAsset+store, []scenario{
		{name: "one each", ours: edits{"[1u8", "[7u8"}, theirs: edits{"2u8", "8u8"}},
		{name: "two bytes of one", ours: edits{"[1u8, 0u8", "[7u8, 0u8"}, theirs: edits{"[1u8, 0u8", "[1u8, 9u8"}, code: merge.BothChanged, path: "Speed"},
	})
}
