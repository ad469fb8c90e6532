// Package report turns a graphdiff.Diff into what a reviewer reads: a tree of
// changes with readable titles and values, and a summary of one line.
//
//	diff := graphdiff.Review(old, now, rules)
//	fmt.Println(report.Summary(diff))
//	err := report.NewTerminal(w, terminal.Colour()).Changes(report.Entries(diff), "  ")
//
// A report tells only of the Diff's Changes, so a caller narrows it by filtering
// those. The model holds a package's text as it is; each rendering escapes it.
package report

import (
	"cmp"
	"encoding/json"
	"html/template"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Kind is what an Entry is about, in the word that is printed before its title.
type Kind string

// The kinds that hold other entries.
const (
	KindPackage   Kind = "package"
	KindGraph     Kind = "graph"
	KindNode      Kind = "node"
	KindVariable  Kind = "variable"
	KindComponent Kind = "component"
	KindWidget    Kind = "widget"
	KindActor     Kind = "actor"
	KindRow       Kind = "row"
	KindParameter Kind = "parameter"
	KindMapping   Kind = "mapping"
	KindDefaults  Kind = "defaults"
	KindAsset     Kind = "asset"
	KindObject    Kind = "object"
)

// The kinds that are one fact.
const (
	KindProperty Kind = "property"
	KindPin      Kind = "pin"
	KindWire     Kind = "wire"
	KindPosition Kind = "position"
	KindNote     Kind = "note"
	// KindCode is a row of a hunk, which only [AsCode] makes.
	KindCode Kind = "code"
)

// IsFact reports whether the kind is one fact about the entry that holds it.
func (k Kind) IsFact() bool {
	return k == KindProperty || k == KindPin || k == KindWire || k == KindPosition || k == KindNote || k == KindCode
}

// Entry is a thing that changed, or one fact about such a thing.
type Entry struct {
	Status graphdiff.Status `json:"status"`
	Kind   Kind             `json:"kind"`
	Title  string           `json:"title"`
	// About is an added or removed thing's class or type, where its title does not tell.
	About string `json:"about,omitempty"`
	// Path is the readable path that `log`, `blame` and `set` take.
	Path string `json:"path,omitempty"`
	// Old and New are a fact's values as the text form spells them, or "" for a
	// side on which there is nothing to show.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Remade marks a node that was deleted and made again.
	Remade  bool     `json:"remade,omitempty"`
	Entries []*Entry `json:"changes,omitempty"`

	// Object is the handle, in the Diff, of the object that the entry is about or is in.
	Object core.Ref `json:"-"`
	// Wire is set on a wire.
	Wire *graphdiff.Wire `json:"-"`
}

// Outcome is what became of a file.
type Outcome string

// The outcomes. A file that was moved has an OldPath, whatever else became of it.
const (
	FileAdded   Outcome = "added"
	FileRemoved Outcome = "removed"
	FileChanged Outcome = "changed"
	// FileResaved differs only in what merely saving changes.
	FileResaved Outcome = "resaved"
	// FileSame has the same bytes on both sides.
	FileSame Outcome = "same"
)

// Status returns the status whose sign and colour the outcome is shown with.
func (o Outcome) Status() graphdiff.Status {
	switch o {
	case FileAdded:
		return graphdiff.Added
	case FileRemoved:
		return graphdiff.Removed
	case FileResaved, FileSame:
		return graphdiff.Moved
	case FileChanged:
	}
	return graphdiff.Changed
}

// Side is a file before or after.
type Side struct {
	// Hash is "blake3:" and the content's hash or, for content that is missing,
	// "sha256:" and its LFS id.
	Hash   string `json:"hash,omitempty"`
	Size   int64  `json:"size"`
	Engine string `json:"engine,omitempty"`
	// Problem says why the side could not be read as a package.
	Problem *diag.Error `json:"problem,omitempty"`
}

// File is the report on one package.
type File struct {
	Path    string  `json:"path"`
	OldPath string  `json:"oldPath,omitempty"`
	Outcome Outcome `json:"status"`
	Class   string  `json:"class,omitempty"`
	// Label is an external actor's label, since its file's name says nothing.
	Label   string `json:"label,omitempty"`
	Summary string `json:"summary"`
	// Old and New are nil where there is no file.
	Old     *Side    `json:"old"`
	New     *Side    `json:"new"`
	Entries []*Entry `json:"changes"`

	// Viewer draws the comparison of an image, and Screenshot is its data.
	Viewer     template.HTML   `json:"-"`
	Screenshot json.RawMessage `json:"screenshot,omitempty"`

	// Code is Entries with the graphs as code, where that was asked for.
	Code []*Entry `json:"-"`
	// Diff is nil when a side could not be read.
	Diff *graphdiff.Diff `json:"-"`
}

// Of returns the report on a package. Its sides have only their engines.
func Of(path string, d *graphdiff.Diff) *File {
	f := &File{Path: path, Outcome: FileChanged, Old: sideOf(d.Old), New: sideOf(d.New), Entries: Entries(d), Diff: d}
	f.Summary = summarize(d, f.Entries)
	doc := d.New
	switch {
	case f.Old == nil:
		f.Outcome = FileAdded
	case f.New == nil:
		f.Outcome, doc = FileRemoved, d.Old
	case d.OnlyResaved():
		f.Outcome = FileResaved
	}
	asset := doc.Asset()
	f.Class, f.Label = doc.ClassName(asset).String(), typed.Of(doc, asset).Actor().Label()
	return f
}

// shown returns the entries that people read.
func (f *File) shown() []*Entry {
	if f.Code != nil {
		return f.Code
	}
	return f.Entries
}

// absent reports whether a Diff's side stands for a package that does not exist.
func absent(doc *core.Document) bool {
	return len(doc.Header().Fields()) == 0 && doc.Limit() <= core.Root+1
}

func sideOf(doc *core.Document) *Side {
	if absent(doc) {
		return nil
	}
	side := &Side{}
	if engine := doc.Versions().SavedBy; !engine.IsZero() {
		side.Engine = engine.String()
	}
	return side
}

// Unread returns the report on a file that is known only by its hashes, because a
// side has a Problem or because both have the same bytes.
func Unread(path string, old, now *Side) *File {
	f := &File{Path: path, Outcome: FileChanged, Old: old, New: now, Entries: []*Entry{}}
	switch {
	case old == nil:
		f.Outcome = FileAdded
	case now == nil:
		f.Outcome = FileRemoved
	case old.Hash == now.Hash && old.Hash != "":
		f.Outcome, f.Summary = FileSame, "same content"
		return f
	}
	f.Summary = string(f.Outcome)
	if problem := cmp.Or(now.problem(), old.problem()); problem != nil {
		f.Summary += "; not shown: " + problem.Message
	}
	return f
}

func (s *Side) problem() *diag.Error {
	if s == nil {
		return nil
	}
	return s.Problem
}

// Counts is how many things have each status.
type Counts struct {
	Added   int `json:"added"`
	Removed int `json:"removed"`
	Changed int `json:"changed"`
	Moved   int `json:"moved"`
}

// Count counts the things that a summary names: nodes, wires between nodes that
// stayed, variables, actors and so on.
func Count(entries []*Entry) Counts {
	var counts [graphdiff.Removed + 1]int
	for _, t := range tallied(entries) {
		counts[t.status] += len(t.titles)
	}
	return Counts{counts[graphdiff.Added], counts[graphdiff.Removed], counts[graphdiff.Changed], counts[graphdiff.Moved]}
}
