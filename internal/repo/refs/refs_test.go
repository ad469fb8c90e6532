package refs_test

import (
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
)

func TestOnlyWholePathsAreRespelled(t *testing.T) {
	move := func(path core.SoftPath) core.SoftPath {
		if path.Package == "/Game/A" && path.Asset == "A" {
			path.Package, path.Asset = "/Game/New/B", "B"
		}
		return path
	}
	for text, want := range map[core.String]core.String{
		"/Game/A.A":                             "/Game/New/B.B",
		"/Game/A.A:PersistentLevel.Door.Hinge":  "/Game/New/B.B:PersistentLevel.Door.Hinge",
		"(/Script/E.Mesh'/Game/A.A',/Game/A.A)": "(/Script/E.Mesh'/Game/New/B.B',/Game/New/B.B)",
		"See /Game/A.A.":                        "See /Game/New/B.B.",
		"/Game/A.AB /Old/Game/A.A x/Game/A.A /": "/Game/A.AB /Old/Game/A.A x/Game/A.A /",
	} {
		if got := refs.Respell(text, move); got != core.Value(want) {
			t.Errorf("%s became %v", text, got)
		}
	}
}
