// Package rows reads lists that are in step as the rows of one table, and writes rows back.
package rows

import (
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Table is the lists of one invariant, as one version of an object or a struct has them.
type Table struct {
	// Columns lead from the fields to each list that is there.
	Columns []core.Path
	// Rows are structs with a member for each column. They are nil where the lists differ in length.
	Rows []core.Value

	inv    schema.Invariant
	fields *core.Struct
	// width is how many elements the last column has for each row, where that is a run of them.
	width int
}

// Read returns the table among some fields. Columns in other objects are no part of it.
func Read(inv schema.Invariant, fields *core.Struct) Table {
	t := Table{inv: inv, fields: fields}
	var lists [][]core.Value
	for i, route := range inv.Of {
		for _, found := range route.Find(nil, schema.Found{Value: fields}) {
			list, isList := found.Value.(*core.List)
			if !isList {
				continue
			}
			if inv.Width != "" && i == len(inv.Of)-1 && len(lists) > 0 {
				if t.width = len(list.Items()) / max(len(lists[0]), 1); t.width == 0 {
					continue
				}
				list = runs(list.Items(), t.width)
			}
			t.Columns, lists = append(t.Columns, found.Path), append(lists, list.Items())
		}
	}
	if len(lists) == 0 || slices.ContainsFunc(lists, func(list []core.Value) bool { return len(list) != len(lists[0]) }) {
		return t
	}
	t.Rows = make([]core.Value, len(lists[0]))
	for row := range t.Rows {
		cells := make([]core.Field, len(lists))
		for column, list := range lists {
			cells[column] = core.Field{Name: core.Name(strconv.Itoa(column)), Value: list[row]}
		}
		t.Rows[row] = core.NewStruct("", cells...)
	}
	return t
}

func runs(items []core.Value, width int) *core.List {
	var all []core.Value
	for run := range slices.Chunk(items, width) {
		all = append(all, core.NewList(run...))
	}
	return core.NewList(all...)
}

// Cell returns one column's value in a row.
func Cell(row core.Value, column int) core.Value {
	fields, _ := row.(*core.Struct)
	return fields.Fields()[column].Value
}

// Fits reports whether two tables have rows, and the same columns in the same places.
func (t Table) Fits(u Table) bool {
	if t.Rows == nil || u.Rows == nil || t.width != u.width || len(t.Columns) != len(u.Columns) {
		return false
	}
	for i, column := range t.Columns {
		if !slices.Equal(column, u.Columns[i]) {
			return false
		}
		// A column that is found by position may be another one, unless what is around it agrees.
		byPosition := slices.ContainsFunc(column, func(step core.Step) bool { return step.Kind == core.StepPosition })
		if byPosition && !core.Alike(column[:1].Find(t.With(nil)).Value, column[:1].Find(u.With(nil)).Value) {
			return false
		}
	}
	return true
}

// With returns the table's fields with other rows.
func (t Table) With(rows []core.Value) *core.Struct {
	fields, column := core.Value(t.fields), 0
	for _, route := range t.inv.Of {
		fields = route.Rewrite(fields, func(v core.Value) core.Value {
			if _, isList := v.(*core.List); !isList || column == len(t.Columns) {
				return v
			}
			items := make([]core.Value, 0, len(rows))
			for _, row := range rows {
				if run, _ := Cell(row, column).(*core.List); t.width > 0 && column == len(t.Columns)-1 {
					items = append(items, run.Items()...)
				} else {
					items = append(items, Cell(row, column))
				}
			}
			column++
			return core.NewList(items...)
		})
	}
	written, _ := fields.(*core.Struct)
	return written
}
