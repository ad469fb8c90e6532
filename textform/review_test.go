package textform_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
)

func review(t testing.TB, doc *core.Document) string {
	t.Helper()
	var text strings.Builder
	if err := textform.Review(&text, doc, nil, nil); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// addedLines returns the lines of b that a lacks, without their indentation.
func addedLines(a, b string) string {
	old := strings.Split(a, "\n")
	added := slices.DeleteFunc(strings.Split(b, "\n"), func(line string) bool { return slices.Contains(old, line) })
	for i := range added {
		added[i] = strings.TrimSpace(added[i])
	}
	return strings.Join(added, "\n")
}

func TestOneEditIsOneLine(t *testing.T) {
	for _, c := range []struct {
		base           fixture.Text
		old, new, want string
	}{
		{fixture.Blueprint, "= 100.0", "= 50.0", "in Health: float = 50.0"},
		{fixture.Blueprint, "NodePosX = 600", "NodePosX = 640", "at 640, 0"},
		{fixture.Blueprint, "out else", "out else -> SetHealth.execute", `out else -> "Set Health" 78336B03 .execute`},
		{fixture.Blueprint, "variable Locked: bool", "variable Locked: int[]", "variable Locked: int[]"},
		{fixture.Blueprint, "[Door]", "[Heavy, Door]", "- Heavy"},
		{fixture.Material, "TwoSided = true", "Kinds = set[Heavy]", "Kinds += Heavy"},
		{fixture.Blueprint, "Z = 220.0", "Z = 200.5", "RelativeLocation = {X = 0.0, Y = 0.0, Z = 200.5}"},
		{fixture.Table, "Damage = 7,", `Damage = 7, Icon = Brush{Size = 2},`, "Icon.Size = 2"},
		{fixture.Widget, `text"Main menu"`, `text"Main menu"{History = -1}`, `Text = "Main menu" (not localized)`},
		{fixture.Widget, "Top = 12.0f", "Top = 2.0f", "Padding.Top = 2.0"},
		{fixture.Material, "TwoSided = true", `Odd: OddProperty = opaque"AQID"`, "Odd = opaque(3 bytes, b177ec1bf26dfb3b)"},
		{fixture.Material, "TwoSided = true", `Scores = map[B => 2, !A]`, "Scores[B] = 2\nScores -= A"},
		{fixture.Material, "TwoSided = true", `Code = "a\n\x1b[2J"`, "Code = \"...\"\n\"a\\n\"\n\"\\x1b[2J\""},
	} {
		if got := addedLines(review(t, c.base.Document(t)), review(t, c.base.With(t, c.old, c.new).Document(t))); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.new, got, c.want)
		}
	}
}

func TestWhatSavingChangesIsFolded(t *testing.T) {
	base := full(t, fixture.Blueprint.Document(t))
	resaved := base.With(t, "GetLocked", "K2Node_VariableGet_7", "Name = InString\n", "Name = InString\n          ToolTip = \"What to print\"\n",
		`text"Stats"`, `text"Stats"{Key = "A1"}`)
	doc := resaved.Document(t)
	tables := *doc.Storage().Tables
	slices.Reverse(tables.Exports)
	data, err := codec.EncodeBytes(doc.WithStorage(core.Storage{Tables: &tables}))
	if err == nil {
		doc, err = codec.DecodeBytes(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, want := review(t, doc), review(t, base.Document(t)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhatIsBrokenShows(t *testing.T) {
	base := full(t, fixture.Blueprint.Document(t))
	for old, want := range map[string]string{
		"      - @BP_Door.EventGraph.Print\n": `K2Node_CallFunction (unlisted)`,
		"          Direction = 1u8\n":         `<- "Set Health" 78336B03 .execute`,
	} {
		if got := review(t, base.With(t, old, "").Document(t)); !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

// largeBlueprint has a chain of nodes, each with a few pins.
func largeBlueprint(nodes int) fixture.Text {
	var text strings.Builder
	text.WriteString("nuif 1\nengine 5.4\nobject BP: Blueprint\n  graph EventGraph\n")
	for i := range nodes {
		fmt.Fprintf(&text, "    node Call_%d: K2Node_CallFunction\n      FunctionReference = MemberReference{MemberName = Do%d}\n"+
			"      NodePosX = %d\n      in Speed: float = 1.5\n      in self: Actor\n      out then -> Call_%d.execute\n", i, i%50, i, (i+1)%nodes)
	}
	return fixture.Text(text.String())
}

// BenchmarkLargeBlueprint sets each form beside gzip -1 of the same package.
func BenchmarkLargeBlueprint(b *testing.B) {
	data := largeBlueprint(3000).Bytes(b)
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		b.Fatal(err)
	}
	text := []byte(full(b, doc))
	for name, run := range map[string]func() error{
		"review": func() error { return textform.Review(io.Discard, doc, nil, core.PayloadOf(data)) },
		"full":   func() error { return textform.Full(io.Discard, doc) },
		"parse":  func() error { _, err := textform.Parse(text); return err },
		"gzip": func() error {
			w, _ := gzip.NewWriterLevel(io.Discard, gzip.BestSpeed)
			_, err := io.Copy(w, bytes.NewReader(data))
			return err
		},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if err := run(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
