package page

import (
	"cmp"
	_ "embed"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/drawing"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

//go:embed surroundings.html
var surroundingsBody string

// Surroundings draws a conflict where a designer would look for it: on its graph,
// table, tree or level, once as each side has it. The pictures need no script.
type Surroundings struct {
	excerpts [2]*Excerpts
	parts    *template.Template
}

// NewSurroundings takes each side's changes from the base, with shared handles.
func NewSurroundings(ours, theirs *graphdiff.Diff) (*Surroundings, error) {
	parts, err := template.New("").Funcs(template.FuncMap{"text": plaintext.Line, "sign": report.Sign}).Parse(surroundingsBody)
	return &Surroundings{[2]*Excerpts{NewExcerpts(ours), NewExcerpts(theirs)}, parts}, err
}

// At returns ours and theirs around a site. Both are "" for one that no view shows.
func (s *Surroundings) At(site graphdiff.Site) (pictures [2]template.HTML, err error) {
	if pictures = [2]template.HTML{s.excerpts[0].At(site), s.excerpts[1].At(site)}; pictures != [2]template.HTML{} {
		return pictures, nil
	}
	at := subjectAt(site, [2][]*report.Entry{s.excerpts[0].entries, s.excerpts[1].entries})
	sides := [2]side{s.excerpts[0].side, s.excerpts[1].side}
	for i := range sides {
		sides[i].conflicts = map[core.Ref]bool{at.object: true}
	}
	if at.kind == report.KindRow {
		return render(s.parts, "rows", rowsAround(sides, at, site.Path[2:]))
	}
	b := builder{Page: NewConflicts(), places: map[subject]place{}}
	b.sheet = b.newSheet("", "", "")
	b.tree(sides, "", report.KindComponent, componentTree)
	b.tree(sides, "", report.KindWidget, widgetTree)
	b.actors(sides)
	for _, v := range b.sheet.Views {
		switch {
		case v.ID != b.places[at].view:
		case v.Trees != nil:
			return render(s.parts, "tree", *v.Trees)
		default:
			plots, _ := drawing.Plots([2][]drawing.Spot{nearConflict(b.sheet.spots[0]), nearConflict(b.sheet.spots[1])})
			return render(s.parts, "plot", plots)
		}
	}
	return pictures, nil
}

func render[T any](parts *template.Template, name string, sides [2]T) (pictures [2]template.HTML, err error) {
	for i, data := range sides {
		var html strings.Builder
		if err := parts.ExecuteTemplate(&html, name, data); err != nil {
			return pictures, err
		}
		pictures[i] = template.HTML(html.String())
	}
	return pictures, nil
}

// nearConflict keeps the actor that conflicts and its nearest neighbours.
func nearConflict(spots []drawing.Spot) []drawing.Spot {
	const neighbours = 12
	at := slices.IndexFunc(spots, func(s drawing.Spot) bool { return s.InConflict })
	if at < 0 {
		return nil
	}
	centre := spots[at]
	distance := func(s drawing.Spot) float64 { return math.Hypot(s.X-centre.X, s.Y-centre.Y) }
	others := slices.Delete(spots, at, at+1)
	slices.SortStableFunc(others, func(a, b drawing.Spot) int { return cmp.Compare(distance(a), distance(b)) })
	return append(others[:min(neighbours, len(others))], centre)
}

// rowsAround returns each side's few rows around one, with the conflicting cells marked as differing.
func rowsAround(sides [2]side, at subject, below core.Path) (grids [2]grid) {
	const neighbours = 2
	rows := rowsOf(sides, at.object)
	middle := slices.IndexFunc(rows, func(r *tableRow) bool { return r.name == at.row })
	rows = rows[max(0, middle-neighbours):min(len(rows), middle+neighbours+1)]
	for i, s := range sides {
		columns := columnsOf(rows)
		// A wide table would hide the conflicting column, so that comes first.
		conflicts := func(f core.Field) bool { return len(below) == 0 || f.Name == below[0].Name }
		columns = slices.Concat(slices.DeleteFunc(slices.Clone(columns), func(f core.Field) bool { return !conflicts(f) }), slices.DeleteFunc(columns, conflicts))
		for _, column := range columns {
			grids[i].Columns = append(grids[i].Columns, title.Member(column.Name))
		}
		for _, row := range rows {
			if row.sides[i] == nil {
				continue
			}
			shown := gridRow{Name: row.name, Status: s.statuses[subject{at.object, report.KindRow, row.name}]}
			for _, column := range columns {
				value := row.sides[i].Field(column.Name, column.Index).Value
				shown.Cells = append(shown.Cells, cell{Differs: row.name == at.row && conflicts(column), New: s.titles.Value(value)})
			}
			grids[i].Rows = append(grids[i].Rows, shown)
		}
	}
	return grids
}
