package damage

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/page"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/merge"
	"github.com/git-nuif/git-nuif/textform"
)

func must(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", what, err)
	}
}

// checkReaders puts data in each place of a sound merge, and reports whether it decodes.
func checkReaders(t *testing.T, sound [3]*core.Document, data []byte) bool {
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		return false
	}
	checkTexts(t, doc, data)
	checkDiff(t, sound[0], doc)
	checkDiff(t, doc, sound[1])
	for place := range sound {
		docs := sound
		docs[place] = doc
		checkMerge(t, docs, merge.Side(len(data)+place)%2)
	}
	return true
}

func checkTexts(t *testing.T, doc *core.Document, data []byte) {
	must(t, "review", textform.Review(io.Discard, doc, nil, core.NewPayload(bytes.NewReader(data), 0, int64(len(data)))))
	var text bytes.Buffer
	must(t, "full text", textform.Full(&text, doc))
	parsed, err := textform.Parse(text.Bytes())
	must(t, "parse the full text", err)
	again, err := codec.EncodeBytes(parsed)
	must(t, "build the full text", err)
	if !bytes.Equal(again, data) {
		t.Fatal("the full text builds other bytes")
	}
}

func checkDiff(t *testing.T, old, now *core.Document) {
	ops, aligned := graphdiff.Operations(old, now, nil)
	edited := old.Clone()
	_, err := edited.Transact(func(*core.Transaction) error { return edited.Apply(ops...) })
	must(t, "apply the difference", err)
	if !graphdiff.Same(edited, aligned) {
		t.Fatal("the operations give another Document")
	}

	file := report.Of("Damaged.uasset", graphdiff.Review(old, now, nil))
	must(t, "terminal", report.NewTerminal(io.Discard, false).File(file))
	must(t, "JSON", report.JSON(io.Discard, []*report.File{file}))
	must(t, "Markdown", report.Markdown(io.Discard, []*report.File{file}, report.CommentSize))
	html := page.New("old", "new")
	must(t, "draw", html.Add(file))
	must(t, "page", html.Write(io.Discard))
}

func checkMerge(t *testing.T, docs [3]*core.Document, take merge.Side) {
	result, err := merge.Merge(docs[0], docs[1], docs[2], merge.Options{Choose: func(merge.Conflict) merge.Side { return take }})
	must(t, "merge", err)
	_, err = codec.Decode(result.Package, result.Package.Size())
	must(t, "read the merged package", err)
	if result.Clean() {
		return
	}
	conflicted := page.Conflicted{Ours: result.Ours, Theirs: result.Theirs}
	for _, c := range result.Conflicts {
		if strings.HasPrefix(c.Message, "internal error") {
			t.Fatalf("the merge had to recover: %s", c.Message)
		}
		conflicted.Conflicts = append(conflicted.Conflicts, page.Conflict{Path: c.Path, Site: c.Site})
	}
	html := page.NewConflicts()
	html.AddConflicted(conflicted)
	must(t, "page of conflicts", html.Write(io.Discard))
}
