package versions

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

func TestTablesLineUp(t *testing.T) {
	var names []string
	for _, e := range Engines() {
		names = append(names, e.String())
	}
	for _, table := range [][][]string{rows(customTable), rows(readersTable)} {
		if !slices.Equal(table[0][2:], names) {
			t.Errorf("columns %v, releases %v", table[0][2:], names)
		}
		listed := map[core.GUID]bool{{}: true}
		for _, cells := range table[1:] {
			id, _ := core.ParseGUID(cells[0])
			if len(cells) != len(table[0]) || listed[id] {
				t.Errorf("row %s has %d cells, or a GUID that is invalid or listed twice", cells[0], len(cells))
			}
			listed[id] = true
		}
	}
}

func TestReadersAddToWhatWasSeen(t *testing.T) {
	e, _ := EngineNamed("5.8")
	allowed := core.Versions{Custom: e.Custom()}
	for name, want := range map[string]int32{"FControlRigObjectVersion": 43, "FPropertyBagCustomVersion": 5, "FOverridablePropertyBagCustomVersion": 2, "FDNAAssetCustomVersion": 0} {
		if id, _ := CustomNamed(name); allowed.CustomNumber(id) != want {
			t.Errorf("%s is %d, want %d", name, allowed.CustomNumber(id), want)
		}
	}
	if id, _ := CustomNamed("FWorldConditionCustomVersion"); e.Versions().CustomNumber(id) != -1 {
		t.Error("a new package states a version that none was seen to")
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
