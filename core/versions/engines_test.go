package versions

import (
	"slices"
	"testing"
)

func TestTablesLineUp(t *testing.T) {
	var names []string
	for _, e := range Engines() {
		names = append(names, e.String())
	}
	table := rows(customTable)
	if !slices.Equal(table[0][2:], names) {
		t.Errorf("columns %v, releases %v", table[0][2:], names)
	}
	for _, cells := range table {
		if len(cells) != len(table[0]) {
			t.Errorf("row %s has %d cells", cells[0], len(cells))
		}
	}
	rows := customRows()
	for i, row := range rows {
		if row.id.IsZero() || i > 0 && rows[i-1].id == row.id {
			t.Errorf("GUID %s is invalid or listed twice", row.id)
		}
	}
}

func TestEngineNamed(t *testing.T) {
	for _, tc := range []struct {
		name        string
		legacy, ue5 int32
	}{{"4.27", -7, 0}, {"5.3", -8, 1009}, {"5.4.4", -8, 1012}, {"5.6", -9, 1017}} {
		e, ok := EngineNamed(tc.name)
		if v := e.Versions(); !ok || v.Legacy != tc.legacy || v.UE5 != tc.ue5 || v.UE4 != 522 {
			t.Errorf("%s: %v %+v", tc.name, ok, v)
		}
	}
	for _, name := range []string{"", "5", "5.x", "9.9", "5.4.1.2", "{A-B}"} {
		if e, ok := EngineNamed(name); ok {
			t.Errorf("%q gave %v", name, e)
		}
	}
}

func TestBlankCellKeepsTheEarlierNumber(t *testing.T) {
	id, _ := CustomNamed("fniagaracustomversion")
	if name := CustomName(id); name != "FNiagaraCustomVersion" {
		t.Fatalf("name %q", name)
	}
	for release, want := range map[string]int32{"4.24": -1, "5.7": 93, "5.8": 93} {
		e, _ := EngineNamed(release)
		if got := e.Versions().CustomNumber(id); got != want {
			t.Errorf("%s: %d, want %d", release, got, want)
		}
	}
}
