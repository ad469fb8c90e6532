package graphdiff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// violations spells each as its kind and its sites.
func violations(doc *core.Document) (all []string) {
	titles := title.New(doc)
	for _, v := range graphdiff.Validate(doc, nil) {
		words := []string{string(v.Kind)}
		for _, site := range v.Sites {
			words = append(words, titles.Path(site.Object, site.Path))
		}
		all = append(all, strings.Join(words, " "))
	}
	return all
}

func asset(body string) fixture.Text {
	return fixture.Text("nuif 1\nengine 5.3\npackage /Game/A\n" + body)
}

var (
	montage = asset(`object A: /Script/Engine.AnimMontage
  CompositeSections: ArrayProperty(StructProperty(CompositeSection)) = [...]
    - {...}
      SectionName: name = Start
      NextSectionName: name = loop
    - {...}
      SectionName: name = Loop
  AnimNotifyTracks: ArrayProperty(StructProperty(AnimNotifyTrack)) = [...]
    - {...}
      TrackName: name = Feet
  Notifies: ArrayProperty(StructProperty(AnimNotifyEvent)) = [...]
    - {...}
      Guid: StructProperty(Guid) = AA000000000000000000000000000000
      TrackIndex: int = 0
`)
	mixer = asset(`object A: /Script/Engine.SoundNodeMixer
  ChildNodes: ArrayProperty(ObjectProperty) = [null, null]
  InputVolume: ArrayProperty(FloatProperty) = [1.0, 0.5]
`)
	curve = asset(`object A: /Script/Engine.CurveFloat
  FloatCurve: StructProperty(RichCurve) = {...}
    Keys: ArrayProperty(StructProperty(RichCurveKey)) = [{Time = 2.0f}, {Time = 10.0f}]
`)
	tree = asset(`object A: /Script/AIModule.BehaviorTree
  BTGraph = @A.Graph
  object Graph: /Script/BehaviorTreeEditor.BehaviorTreeGraph
    object Node: /Script/BehaviorTreeEditor.BehaviorTreeGraphNode_Service
      NodeInstance = @A.Look
  object Top: /Game/BTC_Mine.BTC_Mine_C
    Children: ArrayProperty(StructProperty(BTCompositeChild)) = []
    Services: ArrayProperty(ObjectProperty) = [@A.Look]
  object Look: /Script/AIModule.BTService_DefaultFocus
`)
	compiled = asset(`object A_C: /Script/Engine.BlueprintGeneratedClass
  UberGraphFunction = @A_C.Events
  $DefaultObject = @Default__A_C
  object Events: /Script/CoreUObject.Function
    $Script = Script{Size = 3, Statements = [["Return", "Nothing"], ["EndOfScript"]]}
  object Tick: /Script/CoreUObject.Function
    $Script = Script{Size = 16, Statements = [["LocalFinalFunction", @A_C.Events, "IntConst", 2, "EndFunctionParms"], ["EndOfScript"]]}
object Default__A_C: A_C
`)
)

func TestFixturesAreValid(t *testing.T) {
	texts := fixture.All()
	texts["montage"], texts["mixer"], texts["curve"], texts["tree"], texts["compiled"] = montage, mixer, curve, tree, compiled
	for name, text := range texts {
		if found := violations(text.Document(t)); len(found) > 0 {
			t.Errorf("%s: %q", name, found)
		}
	}
}

func TestViolationsAndTheirSites(t *testing.T) {
	const class = "  $GeneratedBy = @BP_Door\n  $DefaultObject = @Default__BP_Door_C\n  $Super ="
	for _, c := range []struct {
		want string
		text fixture.Text
	}{
		{"too-many-wires", fixture.Blueprint.With(t, "out then -> Print.execute", "out then -> Print.execute, SetHealth.execute")},
		{"same-name", fixture.Blueprint.With(t, "InternalVariableName = Lamp", "InternalVariableName = health")},
		{"undeclared-variable", fixture.Blueprint.With(t, "  $Super =", class)},
		{"not-listed", fixture.Widget.With(t, ", @VerticalBoxSlot_1", "")},
		{"two-parents", fixture.Widget.With(t, "Content = @Play", "Content = @Title")},
		{"parent-cycle", fixture.Level.With(t, "Intensity: float = 8.0", "AttachParent = @Hub.PersistentLevel.PointLight_0.LightComponent0")},
		{"names-nothing A/CompositeSections/Start/NextSectionName A/CompositeSections", montage.With(t, "= Loop", "= Hold")},
		{"same-name A/CompositeSections/START/SectionName A/CompositeSections/Start/SectionName", montage.With(t, "= Loop", "= START")},
		{"bad-index A/Notifies/AA000000000000000000000000000000/TrackIndex A/AnimNotifyTracks", montage.With(t, "int = 0", "int = 1")},
		{"out-of-step A/InputVolume A/ChildNodes", mixer.With(t, ", 0.5", "")},
		{"unsorted A/FloatCurve/Keys", curve.With(t, "2.0f", "20.0f")},
		{"null-element", tree.With(t, "[@A.Look]", "[@A.Look, null]")},
		{"two-parents", tree.With(t, "[@A.Look]", "[@A.Look, @A.Look]")},
		{"bad-index", compiled.With(t, `"IntConst", 2`, `"IntConst", 3`)},
	} {
		if found := violations(c.text.Document(t)); !slices.ContainsFunc(found, func(v string) bool { return strings.HasPrefix(v, c.want) }) {
			t.Errorf("want %s, got %q", c.want, found)
		}
	}
}

func TestValidateFindsAHalfWire(t *testing.T) {
	doc := fixture.Blueprint.Document(t)
	unlinks := graphdiff.Compare(doc, fixture.Blueprint.With(t, " -> Print.execute", "").Document(t), nil).Changes
	if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(unlinks[0]) }); err != nil || len(unlinks) != 2 {
		t.Fatalf("%d changes: %v", len(unlinks), err)
	}
	if found := graphdiff.Validate(doc, nil); len(found) != 1 || found[0].Kind != graphdiff.HalfWire {
		t.Errorf("got %+v", found)
	}
}

func TestOnlyNewViolationsCount(t *testing.T) {
	broken := montage.With(t, "= Loop", "= Hold")
	if found := graphdiff.NewViolations(broken.Document(t), nil, montage.Document(t), broken.Document(t)); len(found) > 0 {
		t.Errorf("an input had it already: %+v", found)
	}
	if found := graphdiff.NewViolations(broken.With(t, "= loop", "= End").Document(t), nil, broken.Document(t)); len(found) != 1 {
		t.Errorf("another name in the same place: %+v", found)
	}
}
