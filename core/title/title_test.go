package title_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
)

func Example() {
	doc, _ := textform.Parse([]byte(fixture.Blueprint))
	titles := title.New(doc)

	pin, _ := titles.Find("eventgraph/set health/health/defaultvalue", nil)
	fmt.Println(titles.Path(pin.Object, pin.Path))
	fmt.Println(titles.Value(pin.Path.Find(doc.Object(pin.Object).Fields).Value))
	// Output:
	// EventGraph/Set Health/Health/DefaultValue
	// "100.0"
}

func TestNodeTitles(t *testing.T) {
	for lines, want := range map[string]string{
		"K2Node_CallFunction\n  FunctionReference = MemberReference{MemberName = K2_SetActorLocation}": "Set Actor Location",
		"K2Node_CallFunction\n  FunctionReference = MemberReference{MemberName = Add_IntInt}":          "Add",
		"K2Node_CallFunction\n  FunctionReference = MemberReference{MemberName = GetHUDClass}":         "Get HUD Class",
		"K2Node_CustomEvent\n  CustomFunctionName = OnHit":                                             "Event OnHit",
		"K2Node_DynamicCast\n  TargetType = @/Game/BP_Hero.BP_Hero_C":                                  "Cast To BP_Hero",
		"K2Node_EnhancedInputAction\n  InputAction = @/Game/IA_Jump.IA_Jump":                           "Enhanced Input Action IA_Jump",
		"EdGraphNode_Comment\n  NodeComment = \"Open the door\\nslowly\"":                              "Comment: Open the door",
		"K2Node_MacroInstance\n  MacroGraphReference = GraphReference{MacroGraph = @N}":                "N",
		"/Script/Game.MyGraphNode_SpinWheel":                                                           "Spin Wheel",
	} {
		doc, err := textform.Parse([]byte("nuif 1\nengine 5.4\nnode N: " + lines))
		if err != nil {
			t.Fatal(err)
		}
		if got := title.New(doc).Object(doc.Asset()); got != want {
			t.Errorf("%s: got %q, want %q", lines, got, want)
		}
	}
}

func TestPinTypesReadAsTheShortFormWritesThem(t *testing.T) {
	for _, spelled := range []string{"bool", "double", "Actor[]", "class<Pawn>", "set<name>", "map<string, Vector>", "const Transform&"} {
		doc := fixture.Text("nuif 1\nengine 5.4\nnode N: K2Node_Knot\n  in A: " + spelled).Document(t)
		pin, _ := doc.Object(doc.Asset()).Fields.Items(core.FieldPins)[0].(*core.Struct)
		if got := title.New(doc).PinType(pin.Struct("Type")); got != spelled {
			t.Errorf("got %s, want %s", got, spelled)
		}
	}
}

func TestMember(t *testing.T) {
	const id = "_8C3A11D24E5F60718293A4B5C6D7E8F9"
	for name, want := range map[core.Name]string{"Max_Damage_5" + id: "Max_Damage", "Node" + id: "Node" + id, "Damage_5": "Damage_5"} {
		if got := title.Member(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestEveryPathIsFoundAgain(t *testing.T) {
	texts := fixture.All()
	texts["namesakes"] = fixture.Level.With(t, `"Floor"`, `"A/B"`, `"Crate"`, `"A/B"`, `"Sun"`, `" \"odd\"\x1b"`)
	for name, text := range texts {
		doc := text.Document(t)
		titles, visited := title.New(doc), 0
		var visit func(ref core.Ref, path core.Path, v core.Value)
		visit = func(ref core.Ref, path core.Path, v core.Value) {
			visited++
			readable := titles.Path(ref, path)
			target, err := titles.Find(readable, nil)
			// An object and the property that refers to it can share a path.
			if found := target.Path.Find(doc.Object(target.Object).Fields).Value; err != nil || len(target.Rest) > 0 || found != v && found != core.Value(ref) {
				t.Errorf("%s: %s leads to %v, %v", name, readable, target, err)
			}
			s, _ := v.(*core.Struct)
			for _, f := range s.Fields() {
				visit(ref, path.Then(core.FieldStep(f.Name, f.Index)), f.Value)
			}
			list, _ := v.(*core.List)
			for i, item := range list.Items() {
				visit(ref, path.Then(core.PositionStep(i)), item)
			}
			m, _ := v.(*core.Map)
			for _, e := range m.Entries() {
				visit(ref, path.Then(core.KeyStep(e.Key)), e.Value)
			}
		}
		for o := range doc.Exports() {
			visit(o.Ref, nil, o.Fields)
		}
		if visited < 10 {
			t.Errorf("%s: only %d paths", name, visited)
		}
	}
}

func TestSharedTitlesNeedTheirMark(t *testing.T) {
	titles := title.New(fixture.Level.With(t, `"Floor"`, `"Crate"`).Document(t))
	if _, err := titles.Find("Crate/ActorLabel", nil); !errors.Is(err, title.ErrAmbiguous) {
		t.Errorf("got %v", err)
	}
	if choices := titles.Choices(title.Target{}); !slices.Contains(choices, "Crate#StaticMeshActor_1") {
		t.Errorf("got %v", choices)
	}
	if target, err := titles.Find("Sun/LightComponent0/Colour/R", nil); err != nil || !slices.Equal(target.Rest, []string{"Colour", "R"}) {
		t.Errorf("got %v, %v", target, err)
	}
}
