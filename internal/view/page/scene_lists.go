package page

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

func (v *sceneView) trees() (trees [3][]*branch) {
	t := v.packages[0]
	grow := func(s side) []*branch {
		s.conflicts = v.marked(t)
		switch v.kind {
		case widgetView:
			return s.branches(report.KindWidget, widgetTree)
		case componentView:
			return s.branches(report.KindComponent, componentTree)
		default:
			return s.variables(v.marks[t], v.of)
		}
	}
	for i, c := range t.columns {
		was, now := grow(c.was), grow(c.now)
		if v.kind == variableView {
			compareVariables(was, now)
		}
		trees[i] = withGhosts(now, was)
	}
	return trees
}

// withGhosts puts each removed branch back where it was.
func withGhosts(now, was []*branch) []*branch {
	for i, old := range was {
		at := slices.IndexFunc(now, func(b *branch) bool { return b.Key == old.Key && (b.Key != core.None || b.Title == old.Title) })
		if at >= 0 {
			now[at].Branches = withGhosts(now[at].Branches, old.Branches)
		} else if old.Status == graphdiff.Removed {
			old.Branches = withGhosts(nil, old.Branches)
			now = slices.Insert(now, min(i, len(now)), old)
		}
	}
	return now
}

func (s side) variables(marks []graphdiff.Site, blueprint core.Ref) (list []*branch) {
	for _, v := range typed.Of(s.doc, blueprint).Blueprint().Variables() {
		marked := slices.ContainsFunc(marks, func(site graphdiff.Site) bool {
			return site.Path[:2].Find(s.doc.Object(blueprint).Fields).Value == core.Value(v.Fields)
		})
		list = append(list, &branch{InConflict: marked, Title: v.Name(), Class: s.titles.PinType(v.Type().Fields)})
	}
	return list
}

// compareVariables marks those of each list whose name the other lacks.
func compareVariables(was, now []*branch) {
	mark := func(list, other []*branch, status graphdiff.Status) {
		for _, b := range list {
			if !slices.ContainsFunc(other, func(o *branch) bool { return o.Title == b.Title }) {
				b.Status = status
			}
		}
	}
	mark(was, now, graphdiff.Removed)
	mark(now, was, graphdiff.Added)
}

// rows returns the rows in question among their neighbours, with the cells in question marked as differing.
func (v *sceneView) rows() (grids [3]grid) {
	t := v.packages[0]
	inQuestion := func(row string, column core.Name) bool {
		return slices.ContainsFunc(v.marks[t], func(site graphdiff.Site) bool {
			name, _ := site.Path[1].Key.(core.Name)
			return cmp.Or(row, name.String()) == name.String() && (column == "" || len(site.Path) < 3 || site.Path[2].Name == column)
		})
	}
	for i, c := range t.columns {
		status := func(row *tableRow) graphdiff.Status {
			return c.now.statuses[subject{v.of, report.KindRow, row.name}]
		}
		rows := around(rowsOf([2]side{c.was, c.now}, v.of), func(row *tableRow) bool {
			return inQuestion(row.name, "") || len(v.marks[t]) == 0 && status(row) != graphdiff.Unchanged
		})
		// A wide table would hide the column in question, so that comes first.
		var first, rest []core.Field
		for _, column := range columnsOf(rows) {
			if inQuestion("", column.Name) {
				first = append(first, column)
			} else {
				rest = append(rest, column)
			}
		}
		columns := slices.Concat(first, rest)
		for _, column := range columns {
			grids[i].Columns = append(grids[i].Columns, title.Label(column.Name))
		}
		for _, row := range rows {
			shown, titles := gridRow{Name: row.name, Status: status(row)}, c.now.titles
			if row.sides[1] == nil {
				shown.Status, titles = graphdiff.Removed, c.was.titles
			}
			for _, column := range columns {
				value := cmp.Or(row.sides[1], row.sides[0]).Field(column.Name, column.Index)
				shown.Cells = append(shown.Cells, cell{Differs: inQuestion(row.name, column.Name), New: titles.Shown(value)})
			}
			grids[i].Rows = append(grids[i].Rows, shown)
		}
	}
	return grids
}

// around keeps the wanted rows and a few on each side of them.
func around(rows []*tableRow, wanted func(*tableRow) bool) (kept []*tableRow) {
	const neighbours, most = 3, 200
	for i, row := range rows {
		if len(kept) < most && slices.ContainsFunc(rows[max(0, i-neighbours):min(len(rows), i+neighbours+1)], wanted) {
			kept = append(kept, row)
		}
	}
	return kept
}
