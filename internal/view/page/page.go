// Package page writes the one self-contained page that shows changes or conflicts:
// a list of them, beside both sides' graphs, tables, trees, actors and thumbnails.
//
// Everything is drawn here. The page's script only switches views, pans and zooms.
package page

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/drawing"
	"github.com/git-nuif/git-nuif/internal/view/htmlpage"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

var (
	//go:embed page.html
	body string
	//go:embed page.css
	style string
	//go:embed pane.css
	paneStyle string
	//go:embed viewport.js
	viewportScript string
	//go:embed page.js
	pageScript string
)

// Page collects packages. It keeps none of their Documents, so a package's files
// may be closed once it has been added.
type Page struct {
	sides  [2]string
	sheets []*sheet
	files  []*report.File
	// levels holds the sheet of each level whose actors are files of their own.
	levels map[string]*sheet
	// serial numbers the views and the items.
	serial      int
	ofConflicts bool
	conflicts   int
}

// New starts a page whose two sides have the given names.
func New(old, now string) *Page {
	return &Page{sides: [2]string{old, now}, levels: map[string]*sheet{}}
}

// sheet is one package, or one level's external actors.
type sheet struct {
	Name, Class, Summary string
	// Folder and Base are the parts of the latest path.
	Folder, Base string
	Status       graphdiff.Status
	Conflicts    int
	Conflicted   bool
	// Sides head the left and the right of each view.
	Sides [2]string
	// Overview holds the thumbnails and every fact.
	Overview   *view
	Views      []*view
	Items      []*item
	Thumbnails [2]template.URL
	About      [2]string
	// Viewer compares a screenshot.
	Viewer template.HTML

	plot   *view
	spots  [2][]drawing.Spot
	actors []*report.File
}

// view is one tab. It has Pictures, a Grid, Trees or Code.
type view struct {
	ID          int
	Title, Note string
	Status      graphdiff.Status
	Pictures    *[2]template.HTML
	// Square is how many metres a square of a plot's grid stands for.
	Square float64
	Trees  *[2][]*branch
	Grid   *grid
	// Code holds graphs, each with its rows.
	Code []*report.Entry
}

// OneSided reports whether the view is of a graph that only one side has.
func (v *view) OneSided() bool {
	return v.Pictures != nil && (v.Pictures[0] == "" || v.Pictures[1] == "")
}

// item is a line of the list of changes.
type item struct {
	ID           int
	Status       graphdiff.Status
	InConflict   bool
	Kind         report.Kind
	Title, About string
	// View and Key are where it leads: a view, and a thing in it.
	View  int
	Key   string
	Facts []fact
	Items []*item
}

// fact is a row of an item's details.
type fact struct {
	Status   graphdiff.Status
	Depth    int
	Title    string
	Old, New string
}

// mostFacts is how many rows of details one item has.
const mostFacts = 400

// place is where a view shows an object.
type place struct {
	view int
	key  string
}

// subject is what a view can show: an object, or a row of one.
type subject struct {
	object core.Ref
	kind   report.Kind
	row    string
}

func (p *Page) next() int {
	p.serial++
	return p.serial
}

func (p *Page) newSheet(path, class, summary string) *sheet {
	s := &sheet{Name: path, Class: class, Summary: summary, Status: graphdiff.Changed, Sides: p.sides}
	at := strings.LastIndexAny(path, `/\`)
	s.Folder, s.Base = path[:max(at, 0)], path[at+1:]
	s.Overview = &view{ID: p.next(), Title: "All changes"}
	p.sheets = append(p.sheets, s)
	return s
}

// Add adds a package's changes.
func (p *Page) Add(f *report.File) (err error) {
	counted := &report.File{Outcome: f.Outcome, Class: f.Class}
	p.files = append(p.files, counted)
	level, isExternal := levelOf(f)
	s := p.levels[level]
	if !isExternal {
		s = p.newSheet(f.Path, f.Subject(), f.Summary)
		s.Name, s.Status, s.About = f.Name(), f.Outcome.Status(), [2]string{about(f.Old), about(f.New)}
	} else if s == nil {
		s = p.newSheet(level, "external actors", "")
		p.levels[level] = s
	}
	if isExternal {
		s.actors = append(s.actors, counted)
		s.Summary = report.Totals(s.actors)
	}
	b := builder{Page: p, sheet: s, places: map[subject]place{}}
	if f.Diff != nil {
		b.views(sidesOf(f.Diff, f.Entries))
		b.code(f.Code)
	}
	if notes := f.Hashes(); notes != nil {
		s.Items = append(s.Items, b.item(&report.Entry{Status: s.Status, Kind: report.KindPackage, Title: "Content", Entries: notes}, place{view: s.Overview.ID}))
	}
	s.Items = append(s.Items, b.items(f.Entries, place{view: s.Overview.ID})...)
	s.Viewer = f.Viewer
	return err
}

// levelOf returns the folder of the level that an external actor belongs to. Below
// it, each actor's file is two folders deep.
func levelOf(f *report.File) (level string, isExternal bool) {
	parts := strings.Split(f.Path, "/")
	if !strings.Contains(f.Path, "__ExternalActors__/") || len(parts) < 5 || len(f.Entries) == 0 {
		return "", false
	}
	return strings.Join(parts[:len(parts)-3], "/"), true
}

func about(side *report.Side) string {
	switch {
	case side == nil:
		return "no file"
	case side.Engine == "":
		return fmt.Sprintf("%d bytes", side.Size)
	}
	return fmt.Sprintf("%d bytes, saved by %s", side.Size, side.Engine)
}

// builder adds one package to a sheet.
type builder struct {
	*Page
	sheet  *sheet
	places map[subject]place
}

// items lists the entries that are no mere facts. One that no view shows leads to
// where its parent does.
func (b *builder) items(entries []*report.Entry, parent place) []*item {
	var items []*item
	for _, e := range entries {
		if !e.Kind.IsFact() {
			items = append(items, b.item(e, parent))
		}
	}
	return items
}

func (b *builder) item(e *report.Entry, at place) *item {
	key := subject{object: e.Object, kind: e.Kind}
	if e.Kind == report.KindRow {
		key.row = e.Title
	}
	if own, shown := b.places[key]; shown {
		at = own
	}
	it := &item{ID: b.next(), Status: e.Status, Kind: e.Kind, Title: e.Title, About: e.About, View: at.view, Key: at.key, Items: b.items(e.Entries, at)}
	if e.Kind == report.KindDefaults || e.Kind == report.KindPackage {
		it.Kind = ""
	}
	if it.Facts = appendFacts(nil, e.Entries, 0); len(it.Facts) > mostFacts {
		more := fact{Title: fmt.Sprintf("and %d more, which `git nuif diff` prints", len(it.Facts)-mostFacts)}
		it.Facts = append(it.Facts[:mostFacts:mostFacts], more)
	}
	return it
}

func appendFacts(facts []fact, entries []*report.Entry, depth int) []fact {
	for _, e := range entries {
		if e.Kind.IsFact() {
			old, now := e.Excerpts()
			facts = appendFacts(append(facts, fact{e.Status, depth, e.Heading(), old, now}), e.Entries, depth+1)
		}
	}
	return facts
}

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	heading := report.Totals(p.files)
	for _, s := range p.sheets {
		if s.plot != nil {
			pictures, square := drawing.Plots(s.spots[0], s.spots[:]...)
			s.plot.Pictures, s.plot.Square = (*[2]template.HTML)(pictures), square
		}
	}
	if p.ofConflicts {
		heading = plaintext.Count(p.conflicts, "conflict") + " in " + plaintext.Count(len(p.sheets), "package")
	}
	parsed, err := template.New("page").Funcs(template.FuncMap{"text": plaintext.Line, "sign": report.Sign}).Parse(body)
	if err != nil {
		return err
	}
	shell := htmlpage.Page{
		Title: heading, Style: drawing.Style + htmlpage.ViewerStyle + paneStyle + style,
		// A view is made when it is first shown, and then stands in for the viewer's document.
		Script: viewportScript + "function startViewers(document) {\n" + htmlpage.ViewerScript + "}\n" + pageScript,
	}
	return htmlpage.Write(w, shell, parsed, struct {
		Heading string
		Sheets  []*sheet
	}{heading, p.sheets})
}
