package merge_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

// mergeBuilt merges two edits of a text, each of which also changes a note of its own.
func mergeBuilt(t *testing.T, base fixture.Text, ours, theirs edits) *merge.Result {
	t.Helper()
	base = "nuif 1\nengine 5.3\npackage /Game/A\n" + base + "object Notes: /Script/Game.Notes\n  Ours: int = 0\n  Theirs: int = 0\n"
	result := mergeEdits(t, base, ours.and(edits{"Ours: int = 0", "Ours: int = 1"}), theirs.and(edits{"Theirs: int = 0", "Theirs: int = 1"}))
	if found := graphdiff.Validate(result.Document, nil); len(found) > 0 {
		t.Fatalf("%+v", found)
	}
	return result
}

func namesOf(doc *core.Document, class core.Name) (names []string) {
	for o := range doc.Exports() {
		if doc.ClassName(o.Ref) == class {
			names = append(names, o.Name.String())
		}
	}
	slices.Sort(names)
	return names
}

func TestGeometryComesFromOneSide(t *testing.T) {
	const level = "object A: /Script/Engine.World\n  object PersistentLevel: /Script/Engine.Level\n"
	build := func(name string, faces int) edits {
		return edits{level, level + fmt.Sprintf("    ModelComponents: ArrayProperty(ObjectProperty) = [@A.PersistentLevel.%s]\n"+
			"    object %[1]s: /Script/Engine.ModelComponent\n      Faces: int = %d\n", name, faces)}
	}
	result := mergeBuilt(t, level, build("ModelComponent_1", 6), build("ModelComponent_2", 10))
	if parts := namesOf(result.Document, "ModelComponent"); len(parts) != 1 || !slices.Equal(result.Rebuild, []string{"geometry"}) {
		t.Errorf("components %v, and to build again %v", parts, result.Rebuild)
	}
	result = mergeBuilt(t, level, nil, build("ModelComponent_2", 10))
	if parts := namesOf(result.Document, "ModelComponent"); len(parts) != 1 || len(result.Rebuild) > 0 {
		t.Errorf("after one side built: components %v, and to build again %v", parts, result.Rebuild)
	}
}

const (
	emptyScript   = `Script{Size = 3, Statements = [["Return", "Nothing"], ["EndOfScript"]]}`
	compiledClass = "object A_C: /Script/Engine.BlueprintGeneratedClass\n  UberGraphFunction = @A_C.Events\n  $DefaultObject = @Default__A_C\n" +
		"  object Events: /Script/CoreUObject.Function\n    $Script = " + emptyScript + "\nobject Default__A_C: A_C\n"
)

func TestCompiledEventsComeFromOneSide(t *testing.T) {
	compile := func(event string, size int) edits {
		return edits{
			"Size = 3", fmt.Sprint("Size = ", size),
			"  $DefaultObject", fmt.Sprintf("  DynamicBindingObjects: ArrayProperty(ObjectProperty) = [@A_C.Bind%s]\n  $DefaultObject", event),
		}.and(before("object Default__A_C", fmt.Sprintf(`  object %s: /Script/CoreUObject.Function
    $Script = Script{Size = 16, Statements = [["LocalFinalFunction", @A_C.Events, "IntConst", %d, "EndFunctionParms"], ["EndOfScript"]]}
  object Bind%[1]s: /Script/Engine.InputKeyDelegateBinding
    Event: name = %[1]s
`, event, size-1)))
	}
	doc := mergeBuilt(t, compiledClass, compile("Jump", 20), compile("Fire", 90)).Document
	class := schema.ClassAt(doc, doc.Child(core.None, "A_C"))
	stubs, bindings := class.Stubs(), namesOf(doc, "InputKeyDelegateBinding")
	if len(stubs) != 1 || !slices.Equal(bindings, []string{"Bind" + doc.Object(stubs[0].Function).Name.String()}) {
		t.Fatalf("stubs %v, and bindings %v", stubs, bindings)
	}
	if size := doc.Object(class.Ubergraph()).Fields.Struct("$Script").Int("Size"); size != stubs[0].Offset+1 {
		t.Errorf("the stub jumps to %d in the other side's ubergraph, of size %d", stubs[0].Offset, size)
	}
	if functions := namesOf(doc, "Function"); !slices.Equal(functions, []string{"Events", "Fire", "Jump"}) {
		t.Errorf("functions: %v", functions)
	}
}

func TestDroppedAssetLeavesDerivedData(t *testing.T) {
	const uses = `Script{Size = 11, Statements = [["Return", "ObjectConst", @/Game/Boom.Boom], ["EndOfScript"]]}`
	base := fixture.Text(compiledClass).With(t, emptyScript, uses) + "object Node: /Script/Game.Node\n  Sound: ObjectProperty = @/Game/Boom.Boom\n"
	doc := mergeBuilt(t, base, edits{"= @/Game/Boom.Boom", "= null", uses, emptyScript}, edits{"Size = 11", "Size = 12"}).Document
	if doc.Child(core.None, "/Game/Boom") != core.None {
		t.Error("the import is still there")
	}
	// Here only theirs compiled, so its bytecode is the one that is kept.
	unused := fixture.Text(compiledClass) + "object Node: /Script/Game.Node\n  Sound: ObjectProperty = @/Game/Boom.Boom\n"
	doc = mergeBuilt(t, unused, edits{"@/Game/Boom.Boom", "null"}, edits{emptyScript, uses}).Document
	if doc.Child(core.None, "/Game/Boom") != core.None {
		t.Error("the import lives on in bytecode")
	}
}
