package report_test

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

func edited(t *testing.T, base fixture.Text, oldNew ...string) *graphdiff.Diff {
	t.Helper()
	return graphdiff.Review(base.Document(t), base.With(t, oldNew...).Document(t), nil)
}

func TestChangesReadAsTheEditorShowsThem(t *testing.T) {
	for _, c := range []struct {
		name    string
		base    fixture.Text
		edits   []string
		summary string
		tree    string
	}{
		{"nothing", fixture.Blueprint, nil, "resave only", ""},
		{"class default", fixture.Blueprint, []string{"Health = 80.0", "Health = 60.0"}, "Health changed", `
~ Class Defaults
  ~ Health: 80.0 -> 60.0`},
		{"pin default", fixture.Blueprint, []string{"float = 100.0", "float = 50.0"}, "node Set Health changed", `
~ graph EventGraph
  ~ node Set Health
    ~ pin Health: 100.0 -> 50.0`},
		{"move", fixture.Blueprint, []string{"NodePosX = 900", "NodePosX = 950"}, "1 node moved", `
> graph EventGraph
  > node Print String: 900, 0 -> 950, 0`},
		{"rewiring", fixture.Blueprint, []string{"out then -> Print.execute\n      out else", "out then\n      out else -> Print.execute"},
			"1 wire removed, 1 wire added", `
~ graph EventGraph
  ~ node Branch
    - wire then -> Print String .execute
    + wire else -> Print String .execute`},
		{"new node", fixture.Blueprint, []string{"      out else\n", "      out else -> Knot.in\n    node Knot: K2Node_Knot\n      in in\n"}, "1 node added", `
~ graph EventGraph
  + node Reroute
    + wire in <- Branch .else`},
		{"remade node", fixture.Blueprint, []string{"Print.execute", "Again.execute", "node Print:", "node Again:", "is locked", "is shut"},
			"node Print String changed", `
~ graph EventGraph
  ~ node Print String
    ~ deleted and made again
    ~ pin InString: "The door is locked" -> "The door is shut"`},
		{"new variable", fixture.Blueprint, []string{"  variable Locked", "  variable Speed: float\n  variable Locked", "  Tags =", "  Speed = 2.0\n  Tags ="},
			"variable Speed added", `
+ variable Speed (float)
  + default: 2.0`},
		{"component", fixture.Blueprint, []string{"5000.0", "100.0"}, "component Lamp changed", `
~ component Lamp
  ~ Intensity: 5000.0 -> 100.0`},
		{"material wire", fixture.Material, []string{"{Expression = @MaterialExpressionMultiply_0}", "{Expression = @MaterialExpressionVectorParameter_0}"},
			"1 wire removed, 1 wire added", `
~ graph M_Wall
  ~ node Result
    - wire BaseColor <- Multiply
    + wire BaseColor <- Vector Parameter Tint`},
		{"renamed material", fixture.Material, []string{"M_Wall", "M_Brick"}, "Name changed", `
~ asset M_Brick
  ~ Name: M_Wall -> M_Brick
  ~ Name: M_WallEditorOnlyData -> M_BrickEditorOnlyData`},
		{"actor", fixture.Level, []string{"= 8.0", "= 9.0"}, "actor Sun changed", `
~ actor Sun
  ~ component LightComponent0
    ~ Intensity: 8.0 -> 9.0`},
		{"rows", fixture.Table, []string{"Damage = 10", "Damage = 12", "    Bow => {Damage = 7, Label = text\"Short bow\", Kind = EWeapon::Ranged}\n", ""},
			"row Bow removed, row Sword changed", `
- row Bow
~ row Sword
  ~ Damage: 10 -> 12`},
		{"slot", fixture.Widget, []string{"12.0f", "20.0f"}, "widget Play changed", `
~ widget Play
  ~ Slot/Padding/Top: 12.0 -> 20.0`},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := edited(t, c.base, c.edits...)
			if got := report.Summary(d); got != c.summary || report.Of("x", d).Summary != got {
				t.Errorf("summary %q, want %q", got, c.summary)
			}
			var out strings.Builder
			if err := report.NewTerminal(&out, false).Changes(report.Entries(d), ""); err != nil {
				t.Fatal(err)
			}
			if got := strings.TrimSpace(out.String()); got != strings.TrimSpace(c.tree) {
				t.Errorf("got\n%s\nwant%s", got, c.tree)
			}
		})
	}
}

func TestAnAddedAssetNamesItsParent(t *testing.T) {
	const instance fixture.Text = "nuif 1\nengine 5.4\npackage /Game/MI_Wall\nimport /Game/M_Wall.M_Wall: Material\n\n" +
		"object MI_Wall: MaterialInstanceConstant\n  Parent = @/Game/M_Wall.M_Wall\n"
	entries := report.Entries(graphdiff.Review(nil, instance.Document(t), nil))
	if facts := entries[0].Entries; len(facts) != 1 || facts[0].New != "@/Game/M_Wall.M_Wall" {
		t.Errorf("the facts are %v", facts)
	}
}

func TestSummaryOfWholeFilesAndEngines(t *testing.T) {
	doc := fixture.Table.Document(t)
	for want, d := range map[string]*graphdiff.Diff{
		"added":                         graphdiff.Review(nil, doc, nil),
		"removed":                       graphdiff.Review(doc, nil, nil),
		"engine upgrade 5.4.0 to 5.5.0": edited(t, fixture.Table, "engine 5.4", "engine 5.5"),
		"row Sword changed; engine downgrade 5.4.0 to 5.3.0": edited(t, fixture.Table, "engine 5.4", "engine 5.3", "= 10", "= 11"),
	} {
		if got := report.Summary(d); got != want {
			t.Errorf("summary %q, want %q", got, want)
		}
	}
}
