// Package table prints rows in aligned columns or as CSV, keeping their text as text.
package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// A Row has the same columns whatever its values, so that the zero value gives the heading.
type Row interface{ Cells() []Cell }

// A Cell is one value under the name of its column.
type Cell struct {
	column string
	// shown is for people and exact for programs.
	shown, exact string
	numeric      bool
}

// Text is a cell of words.
func Text(column, text string) Cell { return Cell{column, text, text, false} }

// Int is a cell with a number.
func Int(column string, n int) Cell { return Cell{column, strconv.Itoa(n), strconv.Itoa(n), true} }

// Ints is a cell with some numbers, or none.
func Ints(column string, numbers []int) Cell {
	return Text(column, strings.Trim(fmt.Sprint(numbers), "[]"))
}

// Bytes is a cell with a size.
func Bytes(column string, n int64) Cell {
	return Cell{column, plaintext.Size(n), strconv.FormatInt(n, 10), true}
}

// Change is a cell with a difference in size.
func Change(column string, n int64) Cell {
	cell := Bytes(column, n)
	if n > 0 {
		cell.shown = "+" + cell.shown
	}
	return cell
}

// Write prints aligned columns, and nothing for no rows. A column that is empty throughout is left out.
func Write[R Row](w io.Writer, rows []R) error {
	if len(rows) == 0 {
		return nil
	}
	columns := rows[0].Cells()
	lines := make([][]string, 1, len(rows)+1)
	widths := make([]int, len(columns))
	for _, row := range rows {
		line := make([]string, len(columns))
		for i, cell := range row.Cells() {
			line[i] = plaintext.Line(cell.shown)
			widths[i] = max(widths[i], lipgloss.Width(line[i]))
		}
		lines = append(lines, line)
	}
	for i, c := range columns {
		lines[0] = append(lines[0], strings.ToUpper(strings.ReplaceAll(c.column, "_", " ")))
		if widths[i] > 0 {
			widths[i] = max(widths[i], len(c.column))
		}
	}
	for _, line := range lines {
		var text strings.Builder
		for i, value := range line {
			switch padding := strings.Repeat(" ", max(widths[i]-lipgloss.Width(value), 0)); {
			case widths[i] == 0:
			case columns[i].numeric:
				text.WriteString(padding + value + "  ")
			default:
				text.WriteString(value + padding + "  ")
			}
		}
		if _, err := fmt.Fprintln(w, strings.TrimRight(text.String(), " ")); err != nil {
			return err
		}
	}
	return nil
}

// WriteCSV prints a heading and exact values.
func WriteCSV[R Row](w io.Writer, rows []R) error {
	var zero R
	var record []string
	for _, cell := range zero.Cells() {
		record = append(record, cell.column)
	}
	out := csv.NewWriter(w)
	_ = out.Write(record)
	for _, row := range rows {
		for i, cell := range row.Cells() {
			record[i] = plaintext.Line(cell.exact)
			// A spreadsheet would run such text as a formula.
			if text := strings.TrimSpace(record[i]); !cell.numeric && text != "" && strings.ContainsRune("=+-@", rune(text[0])) {
				record[i] = "'" + record[i]
			}
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
}
