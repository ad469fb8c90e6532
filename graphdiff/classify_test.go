package graphdiff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// classified lists what is not unchanged in each side's graphs, once.
func classified(d *graphdiff.Diff) string {
	var lines []string
	for _, change := range d.Graphs() {
		for doc, g := range map[*core.Document]graphdiff.Graph{d.Old: change.Old, d.New: change.New} {
			titles := title.New(doc)
			note := func(status graphdiff.Status, format string, args ...any) {
				if status != graphdiff.Unchanged {
					lines = append(lines, status.String()+" "+fmt.Sprintf(format, args...))
				}
			}
			for _, node := range g.Nodes {
				note(node.Status, "node %s", titles.Object(node.Ref))
				for _, pin := range node.Pins {
					note(pin.Status, "pin %s", pin.Name)
				}
			}
			for _, wire := range g.Wires {
				note(wire.Status, "wire %s > %s", titles.Object(wire.From.Node), titles.Object(wire.To.Node))
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "; ")
}

func TestGraphsOfEveryKindAreClassified(t *testing.T) {
	behaviour, procedural := fixture.Named("behaviour"), fixture.Named("procedural")
	for _, c := range []struct {
		name  string
		base  fixture.Text
		edits []string
		want  string
	}{
		{"moved", fixture.Blueprint, []string{"NodePosX = 900", "NodePosX = 901"}, "moved node Print String"},
		{"moved and changed", fixture.Blueprint, []string{"NodePosX = 900", "NodePosX = 901", "is locked", "is shut"},
			"changed node Print String; changed pin InString"},
		{"pin added", fixture.Blueprint, []string{"      out else\n", "      out else\n      out never\n"}, "added pin never; changed node Branch"},
		{"wire removed", fixture.Blueprint, []string{" -> Branch.Condition", ""}, "removed wire Get Locked > Branch"},
		{"remade in place", fixture.Blueprint, []string{"node GetLocked", "node Again", " -> Branch.Condition", ""},
			"changed node Get Locked; removed wire Get Locked > Branch"},
		{"remade elsewhere with its wire", fixture.Blueprint, []string{"node GetLocked", "node Again", "NodePosY = 160", "NodePosY = 4000"},
			"changed node Get Locked"},
		{"a namesake far away is another node", fixture.Blueprint,
			[]string{"node GetLocked", "node Again", "NodePosY = 160", "NodePosY = 4000", " -> Branch.Condition", ""},
			"added node Get Locked; removed node Get Locked; removed wire Get Locked > Branch"},
		{"another variable is another node", fixture.Blueprint, []string{"node GetLocked", "node Again", "MemberName = Locked", "MemberName = Open"},
			"added node Get Open; added wire Get Open > Branch; removed node Get Locked; removed wire Get Locked > Branch"},
		{"material value", fixture.Material, []string{"0.75", "0.5"}, "changed node Scalar Parameter Brightness"},
		{"material setting", fixture.Material, []string{"TwoSided = true", "TwoSided = false"}, ""},
		{"material output", fixture.Material, []string{"VectorParameter_0}", "VectorParameter_0, OutputIndex = 1}"},
			"added wire Vector Parameter Tint > Multiply; removed wire Vector Parameter Tint > Multiply"},
		{"material remade", fixture.Material, []string{"Multiply_0", "Multiply_7", "C3000000", "C7000000"}, "changed node Multiply"},
		{"behaviour task", behaviour, []string{"WaitTime: float = 2.0", "WaitTime: float = 3.0"}, "changed node Wait"},
		{"behaviour decorator", behaviour, []string{"CoolDownTime: float = 9.0", "CoolDownTime: float = 1.0"}, "changed node Wait"},
		{"state machine", fixture.Named("animation"), []string{"CrossfadeDuration: float = 0.5", "CrossfadeDuration: float = 0.1"}, "changed node Idle to Run"},
		{"procedural wire", procedural, []string{"      Edges = [@PCGEdge_0]\n", "", "      object PCGEdge_0: PCGEdge\n        InputPin = @Sampler.PCGPin_0\n        OutputPin = @Spawner.PCGPin_1\n", ""},
			"removed wire Surface Sampler > Trees"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := classified(graphdiff.Review(c.base.Document(t), c.base.With(t, c.edits...).Document(t), nil)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestReviewOverlooksWhereMetaDataIsStored(t *testing.T) {
	old := (fixture.Table + "object PackageMetaData: MetaData\n  $Objects = map[@DT_Weapons => map[Owner => \"Design\"]]\n").Document(t)
	upgraded := func(owner string) *core.Document {
		return fixture.Table.With(t, "engine 5.4", "engine 5.6", "package /Game/DT_Weapons\n",
			"package /Game/DT_Weapons\n  MetaData = map[soft\"/Game/DT_Weapons.DT_Weapons\" => map[Owner => \""+owner+"\"]]\n").Document(t)
	}
	if d := graphdiff.Review(old, upgraded("Design"), nil); !d.OnlyResaved() {
		t.Errorf("an upgrade has the changes %v", d.Changes)
	}
	if d := graphdiff.Review(old, upgraded("Art"), nil); len(d.Changes) != 1 || d.Changes[0].New != core.String("Art") {
		t.Errorf("an edited tag has the changes %v", d.Changes)
	}
}
