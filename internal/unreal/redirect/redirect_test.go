package redirect

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

func tableOf(lines string) *Table {
	t := &Table{}
	t.Add("DefaultEngine.ini", "[CoreRedirects]\n"+lines)
	return t
}

func TestEachFormLeadsToThePackage(t *testing.T) {
	for _, lines := range []string{
		`+PackageRedirects=(OldName="/Old/Rock",NewName="/New/Rock")`,
		`+packageredirects = ( oldname=/old/rock, newname=/New/Rock )`,
		`+PackageRedirects=(OldName="/Old/",NewName="/New/",MatchSubstring=true)`,
		`+PackageRedirects=(OldName="/Old/...",NewName="/New/",MatchWildcard=true)`,
		`+PackageRedirects=(OldName="...Old/Rock",NewName="New/Rock",MatchWildcard=true)`,
		`+PackageRedirects=(OldName="...Old...",NewName="New",MatchWildcard=true)`,
		`+ObjectRedirects=(OldName="/Old/Rock.Rock",NewName="/New/Rock.Rock")`,
		`+ClassRedirects=(OldName="Rock_C",NewName="/New/Rock.Rock_C")`,
		`+AssetRedirects=(OldName="/Old/Rock.Rock",NewName="/New/Rock.Rock")`,
		"+PackageRedirects=(OldName=/Old/Rock,NewName=/Mid/Rock)\n+PackageRedirects=(OldName=/Mid/,NewName=/New/,MatchSubstring=true)",
		"[/Script/Engine.Engine]\n+ActivePluginRedirects=(OldPluginName=Old,NewPluginName=New)",
	} {
		table := tableOf(lines)
		exists := func(name string) bool { return name == "/New/Rock" }
		if now, found := table.Package("/Old/Rock", exists); !found || len(table.Faults) > 0 {
			t.Errorf("%s: got %s, %v", lines, now, table.Faults)
		}
		if _, found := table.Package("/Other/Stone", exists); found {
			t.Errorf("%s: redirects another package", lines)
		}
	}
}

func TestRemovedBrokenAndCircularRedirects(t *testing.T) {
	table := tableOf(`+PackageRedirects=(OldName=/Game/Gone,Removed=true)
+PackageRedirects=(OldName=/Game/A,NewName=/Game/B)
+PackageRedirects=(OldName=/Game/B,NewName=/Game/A)
+PackageRedirects=(OldName=/Game/C)
+PackageRedirect=(OldName=/Game/D,NewName=/Game/E)
+PackageRedirects=(OldName="/Game/F`)
	if !table.Retired("/game/gone") || table.Retired("/Game/A") || len(table.Cycles()) != 1 || len(table.Faults) != 3 {
		t.Errorf("cycles %v, faults %v", table.Cycles(), table.Faults)
	}
	if now, found := table.Package("/Game/A", func(string) bool { return false }); found {
		t.Errorf("a circle leads to %s", now)
	}
}

func TestReadsTheFilesThatUnrealLoads(t *testing.T) {
	loaded := map[string]bool{
		"Config/DefaultEngine.ini":                      true,
		"Config/Windows/WindowsEngine.ini":              true,
		"Platforms/Switch/Config/SwitchEngine.ini":      true,
		"Plugins/Tools/Config/DefaultTools.ini":         true,
		"Plugins/Tools/Config/BaseTools.ini":            true,
		"Plugins/Tools/Config/Engine.ini":               true,
		"Config/DefaultEngine - Copy.ini":               false,
		"Saved/Config/WindowsEditor/Engine.ini":         false,
		"Content/Notes/DefaultEngine.ini":               false,
		"Plugins/Tools/Source/Config/DefaultEngine.ini": false,
	}
	p := project.Find([]string{"Game.uproject", "Plugins/Tools/Tools.uplugin"}, nil).Projects[0]
	table := Read(p, maps.Keys(loaded), func(string) (string, error) { return "[CoreRedirects]\n+ClassRedirects=(OldName=A,NewName=B)", nil })
	for file, want := range loaded {
		if got := slices.ContainsFunc(table.All, func(r Redirect) bool { return r.Source.File == file }); got != want {
			t.Errorf("%s: read is %v", file, got)
		}
	}
	if failed := Read(p, maps.Keys(loaded), func(string) (string, error) { return "", fs.ErrPermission }); len(failed.Faults) != len(table.All) {
		t.Errorf("%d faults for %d unreadable files", len(failed.Faults), len(table.All))
	}
}

func FuzzTable(f *testing.F) {
	f.Add(`+PackageRedirects=(OldName="/Old/",NewName="/Old/Old/",MatchSubstring=true)`, "/Old/Rock")
	f.Add("+ClassRedirects=(OldName=A...,NewName=B)\n+EnumRedirects=(OldName=E,ValueChanges=((A,B)))", "A")
	f.Add("[/Script/Engine.Engine]\n+TaggedPropertyRedirects=(ClassName=C,OldPropertyName=A,NewPropertyName=B)", "b")
	f.Fuzz(func(t *testing.T, lines, name string) {
		table := tableOf(lines)
		exists := func(name string) bool { return len(name)%2 == 0 }
		if now, found := table.Package(name, exists); found != exists(now) {
			t.Errorf("%q leads to %q, and found is %v", name, now, found)
		}
		for _, fault := range table.Faults {
			if fault.Line == 0 {
				t.Errorf("a fault without a place: %v", fault)
			}
		}
		table.Class(ClassKey(name))
		table.Retired(name)
		table.Renames(name, strings.ToLower)
		table.Cycles()
	})
}
