package page

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// grid is both sides of a data or curve table in one.
type grid struct {
	Columns []string
	Rows    []gridRow
}

type gridRow struct {
	Key    string
	Status graphdiff.Status
	Name   string
	Cells  []cell
}

// cell has a value for each side where they differ, and otherwise only New.
type cell struct {
	Differs  bool
	Old, New string
}

// mostUnchangedRows is how many rows a grid shows beside those that changed.
const mostUnchangedRows = 500

// tableRow is a row as each side has it, or nil.
type tableRow struct {
	name  string
	sides [2]*core.Struct
}

// rowsOf returns the right side's rows in order, with each that only the left has
// after the one that it followed.
func rowsOf(sides [2]side, table core.Ref) []*tableRow {
	byName, following := map[string]*tableRow{}, map[*tableRow][]*tableRow{}
	var kept, rows []*tableRow
	for i, s := range slices.Backward(sides[:]) {
		var previous *tableRow
		for _, e := range s.doc.Object(table).Fields.Map(core.FieldRows).Entries() {
			name, _ := e.Key.(core.Name)
			row := byName[name.String()]
			switch {
			case i == 1:
				row = &tableRow{name: name.String()}
				byName[row.name], kept = row, append(kept, row)
			case row == nil:
				row = &tableRow{name: name.String()}
				following[previous] = append(following[previous], row)
			default:
				previous = row
			}
			row.sides[i], _ = e.Value.(*core.Struct)
		}
	}
	rows = following[nil]
	for _, row := range kept {
		rows = append(append(rows, row), following[row]...)
	}
	return rows
}

func columnsOf(rows []*tableRow) []core.Field {
	var columns []core.Field
	for _, row := range rows {
		for _, f := range slices.Concat(row.sides[1].Fields(), row.sides[0].Fields()) {
			if !slices.ContainsFunc(columns, func(c core.Field) bool { return c.Name == f.Name && c.Index == f.Index }) {
				columns = append(columns, f)
			}
		}
	}
	return columns
}

func (b *builder) grid(sides [2]side) {
	table := cmp.Or(sides[1].doc.Asset(), sides[0].doc.Asset())
	rows := rowsOf(sides, table)
	columns := columnsOf(rows)
	g, unchanged := &grid{}, 0
	for _, column := range columns {
		g.Columns = append(g.Columns, title.Member(column.Name))
	}
	for i, row := range rows {
		which := subject{table, report.KindRow, row.name}
		status := max(sides[0].statuses[which], sides[1].statuses[which])
		if status == graphdiff.Unchanged {
			if unchanged++; unchanged > mostUnchangedRows {
				continue
			}
		}
		g.Rows = append(g.Rows, gridRow{strconv.Itoa(i), status, row.name, row.cells(sides, columns)})
	}
	if unchanged == len(rows) {
		return
	}
	v := b.addView("Rows", graphdiff.Changed)
	if v.Grid = g; unchanged > mostUnchangedRows {
		v.Note = fmt.Sprintf("%d unchanged rows are left out.", unchanged-mostUnchangedRows)
	}
	for _, row := range g.Rows {
		b.places[subject{table, report.KindRow, row.Name}] = place{v.ID, row.Key}
	}
}

func (row *tableRow) cells(sides [2]side, columns []core.Field) []cell {
	cells := make([]cell, len(columns))
	for i, column := range columns {
		old, now := row.sides[0].Field(column.Name, column.Index).Value, row.sides[1].Field(column.Name, column.Index).Value
		switch {
		case row.sides[1] == nil:
			cells[i].New = sides[0].titles.Value(old)
		case row.sides[0] == nil || core.Alike(old, now):
			cells[i].New = sides[1].titles.Value(now)
		default:
			cells[i] = cell{true, sides[0].titles.Value(old), sides[1].titles.Value(now)}
		}
	}
	return cells
}
