package merge_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

func TestTables(t *testing.T) {
	row := func(name, damage string) edits {
		return before("    Bow =>", "    "+name+" => {Damage = "+damage+"}\n")
	}
	run(t, fixture.Table, []scenario{
		{name: "two cells of one row", ours: edits{"Damage = 10", "Damage = 11"}, theirs: edits{"Iron sword", "Steel sword"}},
		{name: "a row each", ours: row("Axe", "1"), theirs: before("    Staff =>", "    Sling => {Damage = 2}\n")},
		{name: "the same row twice", ours: row("Axe", "1"), theirs: row("Axe", "1").and(edits{"Oak", "Ash"}), want: row("Axe", "1").and(edits{"Oak", "Ash"})},

		{name: "one cell", ours: edits{"Damage = 10", "Damage = 11"}, theirs: edits{"Damage = 10", "Damage = 12"}, code: merge.BothChanged, path: "Sword/Damage"},
		{name: "two rows of one name", ours: row("Axe", "1"), theirs: row("Axe", "2"), code: merge.BothAdded, path: "Axe"},
		{name: "two rows whose names differ in case", ours: row("Axe", "1"), theirs: row("AXE", "2"), code: merge.BothAdded, path: "A", want: partly},
		{name: "an edited row was renamed", ours: edits{"Bow =>", "Longbow =>"}, theirs: edits{"Damage = 7", "Damage = 8"},
			code: merge.RemovedAndEdited, path: "Bow", want: partly},
		{name: "a row renamed twice", ours: edits{"Bow =>", "Longbow =>"}, theirs: edits{"Bow =>", "Crossbow =>"}, code: merge.BothChanged, path: "DT_Weapons"},
	})
}

const dataAsset fixture.Text = `nuif 1
engine 5.4
package /Game/DA_Loot
object DA_Loot: /Script/Shooter.Loot
  Drops = [Drop{Item = Coin, Weight = 5}, Drop{Item = Gem, Weight = 1}]
  Odds = [1, 2, 3]
  Prices = map[Coin => 1, Gem => 9]
  Note = "none"
`

func TestListsWithNoKey(t *testing.T) {
	drop := func(item string) edits { return edits{"Weight = 1}]", "Weight = 1}, Drop{Item = " + item + "}]"} }
	run(t, dataAsset, []scenario{
		{name: "different elements", ours: edits{"Weight = 5", "Weight = 6"}, theirs: edits{"Item = Gem", "Item = Ruby"}},
		{name: "an insertion beside an edit", ours: edits{"[Drop", "[Drop{Item = Key, Weight = 2}, Drop"}, theirs: edits{"Weight = 1}", "Weight = 3}"}},
		{name: "the same addition twice", ours: drop("Key, Weight = 2"), theirs: drop("Key, Weight = 2").and(edits{"none", "some"}),
			want: drop("Key, Weight = 2").and(edits{"none", "some"})},
		{name: "numbers by position", ours: edits{"[1,", "[7,"}, theirs: edits{" 3]", " 8]"}},
		{name: "a map by key", ours: edits{"Coin => 1", "Coin => 2"}, theirs: edits{"Gem => 9", "Gem => 9, Key => 4"}},

		{name: "one entry made twice", ours: drop("Key, Weight = 2"), theirs: drop("Key, Weight = 3"), code: merge.BothAdded, path: "Drops"},
		{name: "numbers that shift", ours: edits{"[1,", "[0, 1,"}, theirs: edits{" 3]", " 8]"}, code: merge.BothChanged, path: "Odds"},
	})
}

func TestEnumsAreRenumbered(t *testing.T) {
	const enum fixture.Text = "nuif 1\nengine 5.4\npackage /Game/E\nobject E: UserDefinedEnum\n  $Names = map[A => 0, B => 1, C => 2, MAX => 3]\n"
	names := func(to string) edits { return edits{"A => 0, B => 1, C => 2, MAX => 3", to} }
	run(t, enum, []scenario{{
		name: "a removal and an addition", ours: names("B => 0, C => 1, MAX => 2"), theirs: names("A => 0, B => 1, C => 2, D => 3, MAX => 4"),
		want: names("B => 0, C => 1, D => 2, MAX => 3"),
	}})
}

func TestCacheKeys(t *testing.T) {
	side := func(old, now, key string) *core.Document {
		return fixture.Material.With(t, old, now, "00C0", key).Document(t)
	}
	key := func(ours, theirs *core.Document) string {
		doc := merged(t, [3]*core.Document{fixture.Material.Document(t), ours, theirs}, merge.Ours).Document
		return doc.Object(doc.Asset()).Fields.GUID("StateId").String()[28:]
	}
	ours := side("0.75", "0.5", "00D1")
	both := key(ours, side("Tint", "Colour", "00D2"))
	if slices.Contains([]string{"00C0", "00D1", "00D2"}, both) {
		t.Errorf("new content kept the key %s", both)
	}
	if other := key(ours, side("Tint", "Shade", "00D2")); other == both {
		t.Error("different content has one key")
	}
	if moved := key(ours, side("-300", "-200", "00D2")); moved != "00D1" {
		t.Errorf("content that is ours has the key %s", moved)
	}
}

func TestEngines(t *testing.T) {
	newer := edits{"engine 5.4", "engine 5.6"}
	run(t, dataAsset, []scenario{
		{name: "edits on both", ours: edits{"none", "some"}, theirs: newer.and(edits{"Coin => 1", "Coin => 2"})},
		{name: "an upgrade beside an edit", ours: edits{"none", "some"}, theirs: newer},
		{name: "a property that the newer engine took away", ours: edits{"[1,", "[7,"}, theirs: newer.and(edits{"  Odds = [1, 2, 3]\n", ""}),
			code: merge.EnginesDiffer, path: "Odds"},
		{name: "edits only on the newer", theirs: newer.and(edits{"none", "some"})},
		{name: "an older base", base: edits{"engine 5.4", "engine 4.27"}, ours: edits{"engine 4.27", "engine 5.4", "none", "some"},
			theirs: edits{"engine 4.27", "engine 5.4", "Weight = 5", "Weight = 6"}, want: edits{"engine 4.27", "engine 5.4", "none", "some", "Weight = 5", "Weight = 6"}},
	})
}

func TestBothAddedThePackage(t *testing.T) {
	ours := dataAsset.Document(t)
	if result := merged(t, [3]*core.Document{nil, ours, dataAsset.Document(t)}, merge.Ours); !result.Clean() {
		t.Errorf("the same content conflicts: %+v", result.Conflicts)
	}
	result := merged(t, [3]*core.Document{nil, ours, dataAsset.With(t, "none", "some").Document(t)}, merge.Ours)
	if result.Clean() || result.Conflicts[0].Code != merge.NoBase || !graphdiff.Same(result.Document, ours) {
		t.Errorf("want ours and a conflict, got %+v", result.Conflicts)
	}
}

func TestProjectEntries(t *testing.T) {
	base, ours, theirs := dataAsset.Document(t), dataAsset.With(t, "none", "a").Document(t), dataAsset.With(t, "none", "b", "[1,", "[2,").Document(t)
	result, err := merge.Merge(base, ours, theirs, merge.Options{Schema: schema.Default().With(schema.Entry{Field: "Note", Rule: schema.Rule{Role: core.Derived}})})
	if err != nil || !result.Clean() {
		t.Errorf("a conflict in a derived field: %v, %+v", err, result.Conflicts)
	}
}

func TestGUIDsThatBothSidesChanged(t *testing.T) {
	ids := func(floor, sun string) edits {
		return before("      ActorLabel = \"Floor", "      SaveId = "+zeros+floor+"\n").and(before("      ActorLabel = \"Sun", "      SaveId = "+zeros+sun+"\n"))
	}
	run(t, fixture.Level, []scenario{
		{name: "on several actors", base: ids("11", "12"), ours: edits{"011", "021", "012", "022"}, theirs: edits{"011", "031", "012", "032"}, code: merge.BothChanged, path: "SaveId"},
		{name: "on one", base: ids("11", "12"), ours: edits{"011", "021"}, theirs: edits{"011", "031"}, code: merge.BothChanged, path: "SaveId"},
	})
}

// withTail gives the asset undecoded bytes that hold the index of the name Gem.
func withTail(t *testing.T, text fixture.Text, mark byte) *core.Document {
	t.Helper()
	doc := text.Document(t)
	tables := doc.Storage().Tables
	old := doc.Object(doc.Asset())
	now := old
	tail := &core.Opaque{Bytes: []byte{0xEE, 0xEE, 0xEE, mark, gemIndex(doc), 0, 0, 0}, Tables: tables}
	now.Fields = old.Fields.WithValue("$Layout", core.Name("Unknown")).WithValue(core.FieldTail, tail)
	if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Replace(old, now)...) }); err != nil {
		t.Fatal(err)
	}
	data, err := codec.EncodeBytes(doc)
	if err == nil {
		doc, err = codec.DecodeBytes(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func gemIndex(doc *core.Document) (index byte) {
	for doc.Storage().Tables.Names[index] != "Gem" {
		index++
	}
	return index
}

func TestUndecodedBytesKeepTheirMeaning(t *testing.T) {
	const unchanged, changed = 0xEE, 0xDD
	base := withTail(t, dataAsset, unchanged)
	ours, theirs := dataAsset.With(t, "Coin => 1", "Coin => 1, Amber => 2"), dataAsset.With(t, "Item = Coin", "Item = Beryl", "Note", "Aside")
	for _, marks := range [][2]byte{{unchanged, unchanged}, {changed, unchanged}, {unchanged, changed}} {
		docs := [3]*core.Document{base, withTail(t, ours, marks[0]), withTail(t, theirs, marks[1])}
		result := merged(t, docs, merge.Ours)
		checkClean(t, docs, result)
		doc := result.Document
		tail, _ := doc.Object(doc.Asset()).Fields.Get(core.FieldTail).(*core.Opaque)
		if want := []byte{0xEE, 0xEE, 0xEE, min(marks[0], marks[1]), gemIndex(doc), 0, 0, 0}; !bytes.Equal(tail.Bytes, want) {
			t.Errorf("marks %x: the bytes are %x, want %x", marks, tail.Bytes, want)
		}
	}
	if merged(t, [3]*core.Document{base, withTail(t, ours, changed), withTail(t, theirs, 0xCC)}, merge.Theirs).Clean() {
		t.Error("two changes to undecoded bytes merged")
	}
}

func TestMergedPackageAwaitsTheEditor(t *testing.T) {
	base, ours := dataAsset.Document(t), dataAsset.With(t, "none", "some").Document(t)
	for theirs, want := range map[*core.Document]bool{base: false, dataAsset.With(t, "[1,", "[2,").Document(t): true} {
		image := merged(t, [3]*core.Document{base, ours, theirs}, merge.Ours).Package
		if header, err := codec.ReadHeader(image, image.Size()); err != nil || merge.AwaitsEditor(header) != want {
			t.Errorf("want %t, got the opposite or %v", want, err)
		}
	}
}

func asset(class, body string) fixture.Text {
	return fixture.Text("nuif 1\nengine 5.4\npackage /Game/A\nobject A: " + class + "\n" + body)
}

func TestStringTables(t *testing.T) {
	run(t, asset("StringTable", "  $Namespace = \"UI\"\n  $Entries = map[\"Play\" => \"Go\", \"Quit\" => \"Leave\"]\n"), []scenario{
		{name: "an entry each", ours: edits{`"Go"`, `"Start"`}, theirs: edits{`"Leave"`, `"Leave", "Back" => "Return"`}},
		{name: "one entry", ours: edits{`"Go"`, `"Start"`}, theirs: edits{`"Go"`, `"Begin"`}, code: merge.BothChanged, path: "Play"},
	})
}

func TestStringTablesWithNotes(t *testing.T) {
	run(t, fixture.Named("strings"), []scenario{
		{name: "a note each", ours: edits{`"Verb"`, `"Button"`}, theirs: edits{`"Leave"`, `{Source = "Leave", Notes = "Exits"}`}},
		{name: "a text and its note", ours: edits{`"Verb"`, `"Button"`}, theirs: edits{`Source = "Go", Notes`, `Source = "Start", Notes`}},
	})
}

func TestCurves(t *testing.T) {
	key := func(time, value string) string { return "RichCurveKey{Time = " + time + ", Value = " + value + "}" }
	first, last := key("0.0", "0.0"), key("9.0", "1.0")
	run(t, asset("CurveFloat", "  FloatCurve = RichCurve{Keys = ["+first+", "+last+"]}\n"), []scenario{
		{name: "a key each, in order of time", ours: before(last, key("5.0", "2.0")+", "), theirs: before(last, key("2.0", "3.0")+", "),
			want: before(last, key("2.0", "3.0")+", "+key("5.0", "2.0")+", ")},
		{name: "one key moved twice", ours: edits{"9.0", "8.0"}, theirs: edits{"9.0", "7.0"}, code: merge.BothChanged, path: "Keys"},
	})
}

func TestInputMappings(t *testing.T) {
	mapping := func(action, key string) string {
		return "    - EnhancedActionKeyMapping{Action = soft\"/Game/" + action + "\", Key = Key{KeyName = " + key + "}}\n"
	}
	jump, fire, dash := mapping("Jump", "SpaceBar"), mapping("Fire", "X"), mapping("Dash", "Y")
	run(t, asset("/Script/EnhancedInput.InputMappingContext", "  Mappings = [...]\n"+jump), []scenario{
		{name: "a mapping that both added arrives once", ours: edits{jump, jump + fire}, theirs: edits{jump, jump + fire + dash}, want: edits{jump, jump + fire + dash}},
		{name: "one action rebound twice", ours: edits{"SpaceBar", "A"}, theirs: edits{"SpaceBar", "B"}, code: merge.BothChanged, path: "Mappings"},
	})
}
