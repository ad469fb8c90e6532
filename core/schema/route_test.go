package schema_test

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

const bodies fixture.Text = `nuif 1
engine 5.3
package /Game/PA
object PA: /Script/Engine.PhysicsAsset
  SkeletalBodySetups: ArrayProperty(ObjectProperty) = [@PA.Hip, @PA.Arm]
  $CollisionDisabled = map[...]
    BodyPair{First = 0, Second = 1} => false
  object Hip: /Script/Engine.SkeletalBodySetup
    BoneName: NameProperty = hip
    Weight: IntProperty = 2
  object Arm: /Script/Engine.SkeletalBodySetup
    BoneName: NameProperty = arm
`

func words(doc *core.Document, route schema.Route) (all []string) {
	for _, found := range route.Find(doc, schema.AtObject(doc.Asset())) {
		all = append(all, schema.Word(found.Value))
	}
	return all
}

func TestRoutesFind(t *testing.T) {
	doc := bodies.Document(t)
	for route, want := range map[schema.Route][]string{
		"SkeletalBodySetups/*/BoneName":          {"hip", "arm"},
		"SkeletalBodySetups/*/Weight":            {"2", ""},
		"SkeletalBodySetups/*/Weight=/$Name":     {"Arm"},
		"@/BoneName!=a*/../$Name":                {"PA"},
		"/@/$Class=Physics*/@/Weight=2/BoneName": {"hip"},
		"$CollisionDisabled/#/Second":            {"1"},
		"Absent/*/BoneName":                      nil,
	} {
		if got := words(doc, route); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", route, got, want)
		}
	}
}

func TestRoutesRewrite(t *testing.T) {
	doc := bodies.Document(t)
	seven := func(core.Value) core.Value { return core.Int32(7) }
	asset := doc.Object(doc.Asset()).Fields
	keyed, _ := schema.Route("$CollisionDisabled/#/Second").Rewrite(asset, seven).(*core.Struct)
	if pair, _ := keyed.Map("$CollisionDisabled").Entries()[0].Key.(*core.Struct); pair.Int("Second") != 7 || pair.Int("First") != 0 {
		t.Errorf("the key is %v", pair)
	}
	arm, _ := schema.Route("Weight").Rewrite(doc.Object(doc.Child(doc.Asset(), "Arm")).Fields, seven).(*core.Struct)
	if f := arm.Field("Weight", 0); f.Value != core.Int32(7) || f.Type.Head() != "IntProperty" {
		t.Errorf("the member that was absent is %v", f)
	}
	if schema.Route("SkeletalBodySetups/*/Weight").Rewrite(asset, seven) != asset {
		t.Error("a rewrite followed a reference")
	}
}
