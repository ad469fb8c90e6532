package report_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// A comment box's text is also its title, which no literal's quoting protects.
const markup = "<b>@all ``` \x1b[2J\u009b\u202e</details>"

func commented(t *testing.T) []*report.File {
	t.Helper()
	comment := fmt.Sprintf("  graph EventGraph\n    node Note: EdGraphNode_Comment\n      NodeComment = %+q\n", markup)
	old := fixture.Blueprint.With(t, "  graph EventGraph\n", comment)
	d := edited(t, old, "      NodeComment", "      FontSize = 30\n      NodeComment")
	return []*report.File{report.Of(markup+".uasset", d)}
}

func TestMarkupInACommentStaysText(t *testing.T) {
	files := commented(t)
	for name, write := range map[string]func(*strings.Builder) error{
		"terminal": func(w *strings.Builder) error { return report.NewTerminal(w, false).File(files[0]) },
		"stat":     func(w *strings.Builder) error { return report.NewTerminal(w, false).Stat(files) },
		"markdown": func(w *strings.Builder) error { return report.Markdown(w, files, report.CommentSize) },
		"json":     func(w *strings.Builder) error { return report.JSON(w, files) },
	} {
		var out strings.Builder
		if err := write(&out); err != nil {
			t.Fatal(err)
		}
		if strings.ContainsAny(out.String(), "\x1b\u009b\u202e") || strings.Count(out.String(), "@all") < 2 {
			t.Errorf("%s: %q", name, out.String())
		}
	}
}

func TestMarkdownKeepsTextInCode(t *testing.T) {
	var out strings.Builder
	if err := report.Markdown(&out, commented(t), report.CommentSize); err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(out.String(), "\n````")
	if len(parts) != 3 || !strings.Contains(parts[1], "<b>@all ```") {
		t.Fatalf("the changes are not in one longer fence:\n%s", out.String())
	}
	if outside := parts[0] + parts[2]; strings.Contains(outside, "<b>") || strings.Count(outside, "</details>") != 1 || !strings.Contains(outside, "<code>&lt;b&gt;@all") {
		t.Errorf("markup outside the fence:\n%s", outside)
	}
}

func TestJSONGivesTheTextBack(t *testing.T) {
	var out strings.Builder
	if err := report.JSON(&out, commented(t)); err != nil {
		t.Fatal(err)
	}
	type entry struct {
		Status, Kind, Title string
		Changes             []entry
	}
	var read struct{ Files []entry }
	if err := json.Unmarshal([]byte(out.String()), &read); err != nil {
		t.Fatal(err)
	}
	if node := read.Files[0].Changes[0].Changes[0]; node.Title != "Comment: "+markup || node.Kind != "node" || node.Status != "changed" {
		t.Errorf("read back %+v", node)
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	large := report.Of("Large.uasset", graphdiff.Review(nil, fixture.Blueprint.Document(t), nil))
	small := report.Of("Small.uasset", edited(t, fixture.Table, "= 10", "= 11"))
	for _, c := range []struct {
		copies int
		want   []string
	}{{5, []string{"more lines", "Damage: 10 -> 11"}}, {500, []string{"### 501 packages", "more packages"}}} {
		var files []*report.File
		for range c.copies {
			files = append(files, large)
		}
		const limit = 3000
		var out strings.Builder
		if err := report.Markdown(&out, append(files, small), limit); err != nil || out.Len() > limit {
			t.Errorf("%d bytes, error %v", out.Len(), err)
		}
		for _, want := range c.want {
			if !strings.Contains(out.String(), want) {
				t.Errorf("no %q in\n%s", want, out.String())
			}
		}
	}
}

func TestLongValuesShowWhereTheyDiffer(t *testing.T) {
	same := strings.Repeat("語", 400)
	old, now := (&report.Entry{Old: `"` + same + "cat" + same + `"`, New: `"` + same + "dog" + same + `"`}).Excerpts()
	around := strings.Repeat("語", 20)
	if old != "…"+around+"cat"+around+"…" || now != "…"+around+"dog"+around+"…" {
		t.Errorf("got %s and %s", old, now)
	}
}
