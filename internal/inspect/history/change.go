package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Change says what became of one package. It holds no Document, so thousands fit in memory.
type Change struct {
	Path    string         `json:"path"`
	OldPath string         `json:"oldPath,omitempty"`
	Outcome report.Outcome `json:"status"`
	Class   string         `json:"class,omitempty"`
	// Level and Label are an external actor's, since its file's name says nothing.
	Level   string `json:"level,omitempty"`
	Label   string `json:"label,omitempty"`
	Summary string `json:"summary"`
	// Engine tells of an engine upgrade or downgrade.
	Engine string `json:"engine,omitempty"`
	// Problem says why a version could not be read.
	Problem *diag.Error     `json:"problem,omitempty"`
	Entries []*report.Entry `json:"changes,omitempty"`
}

// Pair is two versions of a package, compared.
type Pair struct {
	Old, New *snapshot.Version
	// Diff is nil when a version cannot be read.
	Diff *graphdiff.Diff

	err error
}

// Compare takes over two held versions.
func (r *Reader) Compare(old, now *snapshot.Version) Pair {
	is, newErr := now.Document()
	was, oldErr := old.Document()
	p := Pair{Old: old, New: now, err: cmp.Or(newErr, oldErr)}
	switch {
	case p.err != nil:
	case old.Path == now.Path:
		p.Diff = graphdiff.Review(was, is, r.Schema)
	default:
		p.Diff = graphdiff.Review(asIfMoved(was, is), is, r.Schema)
		p.Diff.Changes = slices.DeleteFunc(p.Diff.Changes, func(op core.Operation) bool { return followsPackageName(p.Diff.New, op) })
	}
	return p
}

// Release releases both versions.
func (p Pair) Release() {
	p.Old.Release()
	p.New.Release()
}

// Describe sums the pair up, and with inFull lists each change too.
func (p Pair) Describe(inFull bool) Change {
	c := Change{Path: cmp.Or(p.New.Path, p.Old.Path), Outcome: report.FileChanged}
	c.Level = project.LevelOf(c.Path)
	was, _ := p.Old.Document()
	is, _ := p.New.Document()
	if doc := cmp.Or(is, was); doc != nil {
		c.Class, c.Label = doc.ClassName(doc.Asset()).String(), labelIn(doc, c.Level != "")
	}
	switch {
	case p.Old.Path == "":
		c.Outcome = report.FileAdded
	case p.New.Path == "":
		c.Outcome = report.FileRemoved
	case p.Diff != nil && p.Diff.OnlyResaved():
		c.Outcome = report.FileResaved
	}
	switch {
	case p.err != nil:
		c.Problem = diag.From(p.err)
		c.Summary = string(c.Outcome) + "; not shown: " + c.Problem.In("").Summary()
	case moved.IsRedirector(is) && !moved.IsRedirector(was):
		target := is.Lineage(is.Object(is.Asset()).Fields.Ref(typed.FieldDestination))
		if c.Summary = "now a redirector"; len(target) > 0 {
			c.Summary += " to " + is.PathName(target[0])
		}
	case inFull:
		full := report.Of(c.Path, p.Diff)
		c.Summary, c.Entries, c.Engine = full.Summary, full.Entries, report.EngineChange(p.Diff)
	default:
		c.Summary, c.Engine = report.Summary(p.Diff), report.EngineChange(p.Diff)
	}
	if p.Old.Path != "" && p.Old.Path != c.Path {
		c.OldPath = p.Old.Path
	}
	return c
}

// labelIn is what the Outliner calls an external actor or folder.
func labelIn(doc *core.Document, external bool) string {
	if !external {
		return ""
	}
	asset := typed.Of(doc, doc.Asset())
	return cmp.Or(asset.Actor().Label(), asset.FolderLabel(), asset.Name.String())
}

// ShownClass is the class as the editor spells it.
func (c Change) ShownClass() string { return strings.TrimSuffix(c.Class, "_C") }

// Account is the summary, after where the package was moved from.
func (c Change) Account(display func(path string) string) string {
	if c.OldPath == "" {
		return c.Summary
	}
	if c.Level != "" {
		c.OldPath = project.LevelOf(c.OldPath)
	}
	if c.Summary == report.Resaved {
		return "moved from " + display(c.OldPath)
	}
	return "moved from " + display(c.OldPath) + "; " + c.Summary
}
