package table

import (
	"strings"
	"testing"
)

type row struct {
	name   string
	change int64
}

func (r row) Cells() []Cell {
	return []Cell{Text("name", r.name), Text("empty", ""), Change("change", r.change)}
}

func TestTextStaysText(t *testing.T) {
	rows := []row{{"日本", 1500}, {"=1+1,\x1b[2J", -999_999}}
	var columns, csv strings.Builder
	if err := Write(&columns, rows); err != nil {
		t.Fatal(err)
	}
	if want := "NAME           CHANGE\n日本          +1.5 kB\n=1+1,\\x1b[2J  -1.0 MB\n"; columns.String() != want {
		t.Errorf("columns:\n%s\nwant:\n%s", &columns, want)
	}
	if err := WriteCSV(&csv, rows); err != nil {
		t.Fatal(err)
	}
	if want := "name,empty,change\n日本,,1500\n\"'=1+1,\\x1b[2J\",,-999999\n"; csv.String() != want {
		t.Errorf("CSV:\n%s\nwant:\n%s", &csv, want)
	}
}
