package graphdiff_test

import (
	"testing"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

const emptyLevel = `object A: /Script/Engine.World
  object PersistentLevel: /Script/Engine.Level
`

const scripted = emptyLevel + `    object Tile: /Game/BP_Tile.BP_Tile_C
      RootComponent = @A.PersistentLevel.Tile.Root
      object Root: /Script/Engine.StaticMeshComponent
        RelativeLocation: StructProperty(Vector) = {X = 1.0}
        LightmapType: name = Flat
        CastShadow: bool = true
        $ModifiedProperties = [SimpleMemberReference{MemberName = RelativeLocation}, SimpleMemberReference{MemberName = LightmapType}]
`

const effect = `object A: /Script/Niagara.NiagaraComponent
  InstanceParameterOverrides: MapProperty(NameProperty, StructProperty(NiagaraVariant)) = map[...]
    Path => {...}
      DataInterface: ObjectProperty = @A.Mine
  object Mine: /Script/Niagara.NiagaraDataInterfaceSpline
    NumLUTSteps: int = 1
  object Copy: /Script/Niagara.NiagaraDataInterfaceSpline
    NumLUTSteps: int = 2
`

const stateTree = `object A: /Script/StateTreeModule.StateTree
  EditorData = @A.Data
  LastCompiledEditorDataHash: UInt32Property = 100
  object Data: /Script/StateTreeEditorModule.StateTreeEditorData
    object Task: /Game/STT_Wait.STT_Wait_C
      Seconds: int = 1
  object Task: /Game/STT_Wait.STT_Wait_C
    Seconds: int = 2
`

const (
	categories = "object A: /Script/Engine.Blueprint\n  CategorySorting: ArrayProperty(NameProperty) = [Stats, Look]\n"
	imported   = "object A: /Script/Engine.AssetImportData\n" + `  $SourceFiles = "[{ \"Timestamp\" : \"100\", \"FileMD5\" : \"aa\" }]"` + "\n"
	childActor = emptyLevel + "    object Lamp_GEN_VARIABLE_Light_CAT_0: /Script/Engine.Light\n      Power: int = 1\n"
)

func TestWhatCountsAsAnEdit(t *testing.T) {
	const edit, noEdit = true, false
	for name, c := range map[string]struct {
		body, old, now string
		want           bool
	}{
		"an engine field of a game's own component": {
			"object A: /Script/Game.Wheel\n  RelativeScale3D: StructProperty(Vector) = {X = 2.0}\n  VisibilityId: int = 1\n", "int = 1", "int = 2", noEdit,
		},
		"a game's own field of the same name": {"object A: /Script/Game.Spell\n  VisibilityId: int = 1\n", "int = 1", "int = 2", edit},
		"a game's struct named like the header": {
			"object A: /Script/Game.Shop\n  Offer: StructProperty(Package) = {...}\n    Name: name = Gold\n", "Gold", "Gems", edit,
		},
		"a Blueprint's variable": {
			"object A: /Script/Engine.Blueprint\n  GeneratedClass = @A_C\n  variable __Count: int\nobject A_C: /Script/Engine.BlueprintGeneratedClass\n" +
				"object Default__A_C: A_C\n  __Count: int = 1\n", "int = 1", "int = 2", edit,
		},
		"an actor named like a child actor": {childActor, "int = 1", "int = 2", edit},
		"a child actor":                     {childActor + "      ParentComponent: ObjectProperty = @A.PersistentLevel\n", "int = 1", "int = 2", noEdit},
		"a new category":                    {categories, "Stats, ", "Stats, Sound, ", noEdit},
		"the order of categories":           {categories, "Stats, Look", "Look, Stats", edit},
		"the same file imported again":      {imported, "100", "200", noEdit},
		"another file imported":             {imported, "aa", "bb", edit},
		"what a construction script sets":   {scripted, "Flat", "Volume", noEdit},
		"what it does not":                  {scripted, "true", "false", edit},
		"the place of its actor":            {scripted, "X = 1.0", "X = 2.0", edit},
		"a copied data interface":           {effect, "int = 2", "int = 3", noEdit},
		"an overridden data interface":      {effect, "int = 1", "int = 3", edit},
		"a state tree's hash":               {stateTree, "100", "200", noEdit},
		"a state tree's compiled task":      {stateTree, "int = 2", "int = 3", noEdit},
		"a state tree's task":               {stateTree, "int = 1", "int = 3", edit},
	} {
		text := fixture.Text("nuif 1\nengine 5.3\npackage /Game/A\n" + c.body)
		if got := !graphdiff.Compare(text.Document(t), text.With(t, c.old, c.now).Document(t), nil).OnlyResaved(); got != c.want {
			t.Errorf("%s: an edit is %v", name, got)
		}
	}
}
