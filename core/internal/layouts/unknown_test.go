package layouts_test

import (
	"bytes"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
)

const strangeTail = `$Tail = opaque"AQIDBAUGBw=="`

func TestBytesThatFitNoLayoutAreKept(t *testing.T) {
	for _, c := range []struct {
		name, objects, reason string
		keeps                 core.Name
	}{
		{
			"a game's own class", "object A: /Script/Game.Inventory\n  Slots = 3\n  $Layout = Unknown\n  " + strangeTail,
			"no layout is known for Inventory", "Slots",
		},
		{
			"an engine's class in another format", "object A: BodySetup\n  Slots = 3\n  $Layout = Unknown\n  " + strangeTail,
			"BodySetup: expected more bytes", "Slots",
		},
		{
			"a node that adds to its pins", "object B: Blueprint\n  graph G\n    node A: /Script/Game.DialogueNode\n      " + strangeTail + "\n      out then",
			"no layout is known for what DialogueNode adds to EdGraphNode", core.FieldPins,
		},
		{
			"a class that adds to its functions",
			"object A: /Script/Game.RigGeneratedClass\n  $DefaultObject = @Default__A\n  " + strangeTail + "\nobject Default__A: A",
			"no layout is known for what RigGeneratedClass adds to Class", "$DefaultObject",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			data := packageText("5.4", c.objects).Bytes(t)
			doc := decode(t, data)
			records := codec.Fidelity(doc)
			if len(records) != 1 || records[0].Reason != c.reason || records[0].Size != 7 || !records[0].HoldsIndices {
				t.Errorf("got %+v, want 7 bytes that may hold indices, because %s", records, c.reason)
			}
			if export(t, doc, "A").Fields.Get(c.keeps) == nil {
				t.Errorf("%s is not decoded", c.keeps)
			}
			if !bytes.Equal(encode(t, doc), data) {
				t.Error("the bytes differ after decoding and encoding")
			}
		})
	}
}

// Four zero bytes are an actor's label or a component's list, but could be a soft
// path's index in any other object.
func TestFamilyNeedsEvidence(t *testing.T) {
	const zeros = "\n  $Layout = Unknown\n  $Tail = opaque\"AAAAAA==\""
	for objects, want := range map[string]string{
		"object A: /Script/Game.Door\n  ActorLabel = \"Door\"":                     "Actor",
		"object A: /Script/Game.HealthComponent":                                   "ActorComponent",
		"object A: /Script/Game.Health\n  UCSSerializationIndex = 0":               "ActorComponent",
		"object A: /Script/Game.ItemDataTable":                                     "DataTable",
		"object A: /Script/Game.Recipe\n  Description = \"Nothing tells its kin\"": "Unknown",
	} {
		doc := packageText("5.4", objects+zeros).Document(t)
		if got := export(t, doc, "A").Fields.Text("$Layout"); got != want {
			t.Errorf("%s\nhas the layout %s, want %s", objects, got, want)
		}
	}
}

func TestPropertyThatFitsNoLayoutIsOpaqueAlone(t *testing.T) {
	doc := packageText("5.4", "object A: Object\n  Before = 1\n  Secret: struct(Cipher) = opaque\"AQIDBAUGBw==\"\n  After = 2").Document(t)
	records := codec.Fidelity(doc)
	if len(records) != 1 || records[0].Field != "Secret" || export(t, doc, "A").Fields.Int("After") != 2 {
		t.Errorf("got %+v, want only Secret to be opaque", records)
	}
}

func TestClassThatOnlySoundsLikeImportData(t *testing.T) {
	doc := packageText("5.4", "object A: /Script/Game.QuestImportData\n  Rows = 3").Document(t)
	if records := codec.Fidelity(doc); len(records) > 0 || export(t, doc, "A").Fields.Int("Rows") != 3 {
		t.Errorf("got %+v, want its tags decoded", records)
	}
}

// A folder lies in its level as an actor does, in a package that has no version
// for an actor's label. A merge may add that version.
func TestNoBytesAreNoEvidence(t *testing.T) {
	doc := packageText("4.27", "object PersistentLevel: Level\n  object A: ActorFolder").Document(t)
	if got := export(t, doc, "A").Fields.Text("$Layout"); got != "Object" {
		t.Errorf("got the layout %s", got)
	}
}
