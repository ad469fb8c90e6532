package core_test

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

func TestLinksReachInsideValuesAndLeaveOutTheDependsRow(t *testing.T) {
	path := core.SoftPath{Package: "/Game/Hub", Asset: "Hub"}
	fields := core.NewStruct("",
		core.Field{Name: core.FieldDepends, Value: core.NewList(core.Ref(9))},
		core.Field{Name: "Doors", Value: core.NewMap([]core.Entry{{Key: core.Ref(3), Value: core.NewList(core.None, core.Ref(2), path)}}, nil)},
		core.Field{Name: "Note", Value: core.String("a door")},
		core.Field{Name: "Next", Value: core.NewStruct("", core.Field{Name: "Level", Value: core.String("/Game/Cave.Cave")})},
	)
	if got := fields.References(); !slices.Equal(got, []core.Ref{3, 2}) {
		t.Errorf("references %v", got)
	}
	if got := fields.Outward(); !slices.Equal(got, []core.Value{path, core.String("/Game/Cave.Cave")}) {
		t.Errorf("outward %v", got)
	}
	if got := fields.WithValue("Doors", core.Ref(5)).References(); !slices.Equal(got, []core.Ref{5}) {
		t.Errorf("a changed copy refers to %v", got)
	}
}

func TestChildIgnoresCaseInAnyScript(t *testing.T) {
	doc := core.NewDocument(nil, []core.Object{{Ref: 2, Name: "Tür"}, {Ref: 3, Name: "Door", Outer: 2}, {Ref: 4, Name: "Door"}}, core.Storage{})
	got := []core.Ref{doc.Child(core.None, "TÜR"), doc.Child(2, "dOOR"), doc.Child(core.None, "DOOR"), doc.Child(3, "Door"), doc.Child(core.None, "Tur")}
	if !slices.Equal(got, []core.Ref{2, 3, 4, core.None, core.None}) {
		t.Errorf("got %v", got)
	}
}
