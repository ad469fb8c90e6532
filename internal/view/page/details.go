package page

import (
	"html/template"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/drawing"
)

// Detail is one row of a Details panel, as the base, ours, theirs and the result have it.
type Detail struct {
	Place string
	// Before is "" where the base lacks it.
	Before string
	Values [3]Value
}

// Value is a cell of a Detail. Its Text is "" where the version lacks the thing.
type Value struct {
	Text   string
	Colour template.CSS
}

// Details returns up to most rows for what a focus decides, and whether there are more.
func (f Focus) Details(most int) (rows []Detail, more bool) {
	const few = 16
	var sites []graphdiff.Site
	if len(f.Sites) == 0 {
		sites = f.changedSites()
	} else if len(f.Sites) <= few {
		sites = slices.Clone(f.Sites)
	}
	for _, site := range f.Sites[:min(len(f.Sites), most+1)] {
		sites = append(append(sites, site), f.inside(site)...)
	}
	seen := map[Detail]bool{}
	for _, site := range sites {
		if site.Object == core.Root {
			// The header holds only what the editor works out.
			continue
		}
		row := f.detail(site)
		if seen[row] || row.Values[0] == row.Values[1] && (len(f.Sites) > 0 || row.Values[0].Text == row.Before) {
			continue
		} else if len(rows) == most {
			return rows, true
		}
		rows, seen[row] = append(rows, row), true
	}
	return rows, false
}

// inside returns the places below a site at which the sides differ.
func (t *ThreeWay) inside(site graphdiff.Site) (sites []graphdiff.Site) {
	add := func(at graphdiff.Site, ops ...core.Operation) {
		for _, op := range ops {
			if isEdit(op) {
				sites = append(sites, graphdiff.Site{Object: at.Object, Path: slices.Concat(at.Path, op.Path)})
			}
		}
	}
	ours, theirs := t.columns[0].diff, t.columns[1].diff
	first, second := ours.New.Object(site.Object), theirs.New.Object(site.Object)
	a, b := site.Path.Find(first.Fields), site.Path.Find(second.Fields)
	switch both := first.Exists() && second.Exists(); {
	case both && len(site.Path) == 0:
		add(site, ours.Fields(site.Object, first.Fields, second.Fields)...)
	case both && a.Value != nil && b.Value != nil:
		if !typed.IsImported(a.Value) && typed.CurveKeys(a.Value) == nil {
			add(site, ours.Values(a.Value, b.Value, ours.Owner(site.Object).Rule(a))...)
		}
	default:
		// One side lacks it, so what counts is what the other did to it.
		for _, d := range [...]*graphdiff.Diff{ours, theirs} {
			if was := site.Path.Find(d.Old.Object(site.Object).Fields); len(site.Path) > 0 {
				if now := site.Path.Find(d.New.Object(site.Object).Fields); was.Value != nil && now.Value != nil {
					add(site, d.Values(was.Value, now.Value, d.Owner(site.Object).Rule(now))...)
				}
				continue
			}
			for _, op := range d.Changes {
				if d.New.Object(op.Object).Exists() && slices.Contains(d.New.Lineage(op.Object), site.Object) {
					add(graphdiff.Site{Object: op.Object}, op)
				}
			}
		}
	}
	return sites
}

// isEdit is false for what no one typed, such as a new node's place in its graph's list.
func isEdit(op core.Operation) bool {
	return op.Role == core.Authored && (len(op.Path) == 0 || !typed.ListsParts(op.Path[0].Name))
}

func (t *ThreeWay) detail(site graphdiff.Site) Detail {
	// One row tells of all the wires of a pin.
	if len(site.Path) > 3 && site.Path[0].Name == core.FieldPins {
		site.Path = site.Path[:3]
	}
	naming := t.having(site.Object)
	imported := len(site.Path) > 0 && typed.IsImported(site.Path[:1].Find(naming.doc.Object(site.Object).Fields).Value)
	if imported {
		site.Path = site.Path[:1]
	}
	var row Detail
	if !t.noBase {
		row.Before = t.columns[0].was.titles.ShownAt(site.Object, site.Path)
	}
	for i, c := range t.columns {
		value := site.Path.Find(c.now.doc.Object(site.Object).Fields).Value
		row.Values[i] = Value{c.now.titles.ShownAt(site.Object, site.Path), template.CSS(drawing.Colour(value))}
		if i < result && value != nil && c.now.doc.Object(site.Object).Exists() {
			naming = c.now
		}
	}
	if len(site.Path) == 0 {
		row.tellPresence()
	}
	if row.Place = naming.titles.Mention(site.Object, site.Path); imported {
		row.Place = "Content"
	}
	return row
}

// tellPresence makes the row of a whole object say what became of it, as the place already names it.
func (row *Detail) tellPresence() {
	for i, v := range row.Values {
		switch {
		case v.Text == "" && row.Before != "":
			row.Values[i].Text = "removed"
		case v.Text != "" && row.Before == "":
			row.Values[i].Text = "added"
		case v.Text != "" && v.Text == row.Before:
			row.Values[i].Text = "kept"
		}
	}
	row.Before = ""
}
