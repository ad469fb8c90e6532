package merge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

// edits are pairs of old and new text.
type edits []string

func (e edits) and(more ...edits) edits { return slices.Concat(append([]edits{e}, more...)...) }

// before puts lines in front of an anchor.
func before(anchor, lines string) edits { return edits{anchor, lines + anchor} }

// scenario is one merge. Without a code it must be clean.
type scenario struct {
	name         string
	base         edits // applied to the fixture first
	ours, theirs edits
	// want is the clean result, where that is not both sides' edits one after the other.
	want edits
	code merge.Code
	path string
}

// tester is what a test and a property have in common.
type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func run(t *testing.T, text fixture.Text, scenarios []scenario) {
	t.Helper()
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			base := text.With(t, s.base...)
			docs := [3]*core.Document{base.Document(t), base.With(t, s.ours...).Document(t), base.With(t, s.theirs...).Document(t)}
			result := merged(t, docs, merge.Ours)
			if s.code != "" {
				checkConflict(t, s, docs, result)
				return
			}
			if s.want == nil {
				s.want = s.ours.and(s.theirs)
			}
			checkClean(t, docs, result)
			checkContent(t, result.Document, base.With(t, s.want...).Document(t))
		})
	}
}

// merged merges, and checks that the result decodes and has no new violation.
func merged(t tester, docs [3]*core.Document, take merge.Side) *merge.Result {
	t.Helper()
	result, err := merge.Merge(docs[0], docs[1], docs[2], merge.Options{Choose: func(merge.Conflict) merge.Side { return take }})
	if err != nil {
		t.Fatalf("merge: %v", err)
	}
	back, err := codec.Decode(result.Package, result.Package.Size())
	if err != nil || !graphdiff.Same(back, result.Document) {
		t.Fatalf("the package is not the Document: %v", err)
	}
	had := map[graphdiff.ViolationKind]bool{}
	for _, violation := range slices.Concat(graphdiff.Validate(docs[1], nil), graphdiff.Validate(docs[2], nil)) {
		had[violation.Kind] = true
	}
	for _, violation := range graphdiff.Validate(back, nil) {
		if site := violation.Sites[0]; !had[violation.Kind] {
			t.Fatalf("taking %s: %s: %s", take, title.New(back).Path(site.Object, site.Path), violation.Message)
		}
	}
	return result
}

func checkClean(t tester, docs [3]*core.Document, result *merge.Result) {
	t.Helper()
	swapped := merged(t, [3]*core.Document{docs[0], docs[2], docs[1]}, merge.Ours)
	if !result.Clean() || !swapped.Clean() {
		t.Fatalf("conflicts: %+v, and swapped: %+v", result.Conflicts, swapped.Conflicts)
	}
	if !graphdiff.Same(result.Document, swapped.Document) {
		t.Fatalf("swapping the sides gives another Document")
	}
}

// checkContent compares authored content, less the names that a merge may choose.
func checkContent(t tester, got, want *core.Document) {
	t.Helper()
	diff := graphdiff.Compare(want, got, nil)
	titles := title.New(diff.New)
	for _, op := range diff.Changes {
		if op.Role == core.Authored && op.Kind != core.OpRename {
			t.Fatalf("%s %s: want %s, got %s", op.Kind, titles.Path(op.Object, op.Path), title.New(diff.Old).Value(op.Old), titles.Value(op.New))
		}
	}
}

// checkConflict expects the scenario's edits to conflict in full, so that choosing a
// side leaves that side's work.
func checkConflict(t *testing.T, s scenario, docs [3]*core.Document, result *merge.Result) {
	t.Helper()
	if !slices.ContainsFunc(result.Conflicts, func(c merge.Conflict) bool { return c.Code == s.code && strings.Contains(c.Path, s.path) }) {
		t.Fatalf("want %s at %q, got %+v", s.code, s.path, result.Conflicts)
	}
	for take, result := range []*merge.Result{merge.Ours: result, merge.Theirs: merged(t, docs, merge.Theirs)} {
		if result.Conflicts[0].WholePackage() && s.path != "" {
			t.Fatalf("taking %s gave up: %+v", merge.Side(take), result.Conflicts)
		}
		if s.want == nil {
			checkContent(t, result.Document, docs[1+take])
		}
	}
}

// partly marks a conflict in which some of the losing side's edits stay.
var partly = edits{}

// mergeEdits returns the merge of two edits of a text, which must be clean.
func mergeEdits(t *testing.T, base fixture.Text, ours, theirs edits) *merge.Result {
	t.Helper()
	docs := [3]*core.Document{base.Document(t), base.With(t, ours...).Document(t), base.With(t, theirs...).Document(t)}
	result := merged(t, docs, merge.Ours)
	checkClean(t, docs, result)
	return result
}
