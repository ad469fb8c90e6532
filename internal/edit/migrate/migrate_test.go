package migrate_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
)

const (
	id    = "6A1B2C3D4E5F60718293A4B5C6D7E8F9"
	start = "nuif migrations 1\nversion Weapons " + id + " complete\n"
)

func migrations(t testing.TB, text string) *migrate.Migrations {
	t.Helper()
	m, err := migrate.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// step returns the migration from 1 to 2 with some lines, parted by ";".
func step(t testing.TB, lines string) *migrate.Migrations {
	t.Helper()
	return migrations(t, start+"  from 1 to 2\n    "+strings.ReplaceAll(lines, ";", "\n    "))
}

// sword returns a Weapon at a version, with some lines parted by ";".
func sword(t testing.TB, version, lines string) *core.Document {
	t.Helper()
	text := "nuif 1\nengine 5.4\nobject Sword: /Script/Game.Weapon\n  " + strings.ReplaceAll(lines, ";", "\n  ") + "\n"
	if version != "" {
		text += "package\n  CustomVersions = map[" + id + " => " + version + "]"
	}
	return fixture.Text(text).Document(t)
}

// content returns the full text of the objects, as saved.
func content(t *testing.T, doc *core.Document) string {
	t.Helper()
	data, err := codec.EncodeBytes(doc)
	if err == nil {
		doc, err = codec.DecodeBytes(data)
	}
	var text strings.Builder
	if err := errors.Join(err, textform.Full(&text, doc)); err != nil {
		t.Fatal(err)
	}
	return text.String()[strings.Index(text.String(), "\nimport "):strings.Index(text.String(), "\nstorage")]
}

func TestRules(t *testing.T) {
	for _, c := range []struct{ rule, before, after string }{
		{"rename Weapon.Dmg to Damage", "Dmg = 1;Dmg(1) = 2", "Damage = 1;Damage(1) = 2"},
		{"rename Stats.Dmg to Damage", "Levels = [Stats{Dmg = 1}]", "Levels = [Stats{Damage = 1}]"},
		{"remove 'Wea*'.Old", "Old = 1;New = 2", "New = 2"},
		{"set Weapon.Range: float = 5", "Range = 1", "Range: float = 5"},
		{"supply Weapon.Range: float = 5;supply Weapon.Title: text = \"A\"", "Range: float = 1", "Range: float = 1;Title = text\"A\""},
		{"map Weapon.Rate;  0.1 => 10;  2 => (default)", "Rate: float = 0.1;Rate(1): float = 2;Rate(2): float = 3", "Rate: float = 10;Rate(2): float = 3"},
		{"map Weapon.Kind: enum(EKind);  0 => EKind::Melee", "Kind = 0", "Kind = EKind::Melee"},
		{"rename enum EKind::Sword to Melee", "Kinds = [EKind::Sword];Plain: byte(EKind) = Sword;Word = Sword", "Kinds = [EKind::Melee];Plain: byte(EKind) = Melee;Word = Sword"},
		{"rename class /Script/Game.Ammo to /Script/Game.Bullet", "object A: /Script/Game.Ammo", "object A: /Script/Game.Bullet"},
		{"rename struct /Script/Game.Stats to /Script/Game.Values", "Levels = [Stats{Dmg = 1}]", "Levels = [Values{Dmg = 1}]"},
		{"redirect /Game/A.A to /Game/B.B", `One = @/Game/A.A;Two = soft"/Game/A.A:Part";Text = "/Game/A.AB"`, `One = @/Game/B.B;Two = soft"/Game/B.B:Part";Text = "/Game/A.AB"`},
		{"redirect /Game/A.A to /Game/B.B", "Both = [@/Game/A.A.Part, @/Game/B.B.Part]", "Both = [@/Game/B.B.Part, @/Game/B.B.Part]"},
		{"remove Weapon.Speed;keep Ammo.Speed", "Speed = 1;object A: /Script/Game.Ammo;  Speed = 2", "object A: /Script/Game.Ammo;  Speed = 2"},
	} {
		t.Run(c.rule, func(t *testing.T) {
			m := step(t, c.rule)
			got, raises, err := m.Migrate(sword(t, "1", c.before))
			if err != nil || len(raises) != 1 || raises[0].String() != "Weapons 1 to 2" {
				t.Fatal(raises, err)
			}
			if got, want := content(t, got), content(t, sword(t, "2", c.after)); got != want {
				t.Errorf("got%s\nwant%s", got, want)
			}
			if again, _, err := m.Migrate(got); again != got || err != nil {
				t.Errorf("a second run changes it: %v", err)
			}
		})
	}
}

func TestRefusalsLeaveTheDocument(t *testing.T) {
	for _, c := range []struct {
		m               *migrate.Migrations
		version, fields string
		code            diag.Code
		reason          string
	}{
		{step(t, ""), "0", "A = 1", migrate.Gap, "no step starts from that number"},
		{migrations(t, "nuif migrations 1\nversion Weapons "+id+"\n  from 1 to 2"), "1", "A = 1", migrate.Skipped, "not declared complete"},
		{step(t, ""), "1", `A: OddProperty = opaque"AQ=="`, migrate.Skipped, "may depend on Weapons"},
		{step(t, "remove Weapon.C;rename Weapon.A to B"), "1", "A = 1;B = 2;C = 3", migrate.Skipped, "B is set too"},
		{step(t, "map Weapon.A: name;  0 => Zero"), "1", "A = 1", migrate.Skipped, "no line maps its value 1"},
		{step(t, "remove Weapon.A"), "1", "object Axe: /Game/BP_Axe.BP_Axe_C;  A = 1", migrate.Skipped, "BP_Axe_C may descend from Weapon"},
	} {
		doc := sword(t, c.version, c.fields)
		before := content(t, doc)
		got, _, err := c.m.Migrate(doc)
		if !diag.Is(err, c.code) || !strings.Contains(err.Error(), c.reason) || content(t, got) != before {
			t.Errorf("got %v, want %s", err, c.reason)
		}
	}
}

func TestWhichPackagesAreRaised(t *testing.T) {
	m := migrations(t, start+"  from none to 1\n    rename Weapon.A to B\n  from 1 to 2\n    rename Weapon.B to C")
	guid, _ := core.ParseGUID(id)
	for _, c := range []struct {
		version, fields string
		want            int32
	}{{"", "A = 1", 2}, {"", "Other = 1", -1}, {"1", "Other = 1", 2}, {"7", "A = 1", 7}} {
		if got, _, err := m.Migrate(sword(t, c.version, c.fields)); err != nil || got.Versions().CustomNumber(guid) != c.want {
			t.Errorf("%+v: got %d, %v", c, got.Versions().CustomNumber(guid), err)
		}
	}
	// A merge goes only as far as its newer side.
	level, err := m.Level(sword(t, "", "A = 1"), sword(t, "", "A = 2"), sword(t, "1", "B = 1"))
	if err != nil || content(t, level.Ours) != content(t, sword(t, "1", "B = 2")) || len(level.Notes) != 2 {
		t.Errorf("got %v, %v", level.Notes, err)
	}
}

func TestNamesTheLineOfAFault(t *testing.T) {
	const step = start + "  from 1 to 2\n"
	for text, want := range map[string]string{
		"version = 1":                     `line 1, column 1: expected "nuif migrations 1"`,
		start:                             `line 2, column 1: expected a step such as "from 0 to 1"`,
		start + "  from 2 to 1":           "line 3, column 13: expected 3: a step raises a version by one",
		step + "  from 3 to 4":            "line 4, column 3: a gap in the chain: expected the step from 2",
		step + step[18:]:                  "line 4, column 1: the version " + id + " is declared twice",
		step + "    rename Damage to Hit": "line 4, column 12: expected a class or struct and its property",
		step + "    set Weapon.A = 1":     "line 4, column 18: expected the property's type",
		step + "    redirect /Game/A to":  "line 4, column 14: expected a package and an object in it",
		"nuif migrations 1\nversion Mine 9C54D522A8264FBE9421074661B482D0\n  from 1 to 2": "line 2, column 14: this is the engine's own FReleaseObjectVersion",
	} {
		_, err := migrate.Parse(text)
		if _, ok := errors.AsType[*literal.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParseAndMigrate(f *testing.F) {
	f.Add(start + "  from 1 to 2\n    rename Weapon.A to B\n    map Weapon.B: name\n      1 => One\n    redirect /Game/A.A to /Game/B.B\n" +
		"    set Weapon.C: Vector = {X = 1}\n    rename enum E::A to B")
	doc := sword(f, "1", "A = 1;Mesh = @/Game/A.A;Kind = E::A")
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := migrate.Parse(text); err == nil {
			if got, _, err := m.Migrate(doc); err != nil && got != doc {
				t.Fatal("a failed migration returns a changed Document")
			}
		}
	})
}
