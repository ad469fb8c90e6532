package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// relationEntries give traits, groups of fields, and what objects declare.
func relationEntries() []Entry {
	return slices.Concat(
		having(TraitRemade, "Model Polys BodySetup NavCollision", ""),
		[]Entry{{Name: "*_GEN_VARIABLE", Trait: TraitTemplate}},
		having(TraitOnePerLevel, "RecastNavMesh", ""),
		having(TraitCopiesKeepID, "MaterialExpression*", ""),
		having(TraitOnlyChild, "PanelSlot ButtonSlot BorderSlot SizeBoxSlot ScaleBoxSlot SafeZoneSlot BackgroundBlurSlot WindowTitleBarAreaSlot", ""),
		having(TraitManyWires, "*PCG* *Dialog* *Flow* *GenericGraph*", ""),
		having(TraitIndexesNodes, "AnimBlueprintGeneratedClass", ""),
		having(TraitDescribesVariable, "*VariableDescription", ""),

		having(TraitGoverns, "+Blueprint", "ParentClass"),
		having(TraitGoverns, "+DataTable", "RowStruct"),
		having(TraitGoverns, "MovieScene", "TickResolution"),
		having(TraitAnyClass, "+Actor", "ActorLabel FolderPath FolderGuid Tags Layers DataLayerAssets bIsSpatiallyLoaded bHidden bLockLocation"),
		having(TraitAnyClass, "+SceneComponent", "RelativeLocation RelativeRotation RelativeScale3D AttachParent AttachSocketName"),
		having(TraitNeedsEngine, "Asset", "ActorMetaData"),
		having(TraitNeedsEngine, "NiagaraSystem", "SystemCompiledData ScriptRuntimeCompiledDataForEditor"),
		having(TraitNeedsEngine, "NiagaraGraph", "CompilationScriptVariables"),
		having(TraitDecidesKind, "Property", "Type"),
		having(TraitNumbered, "*", "AnimGraphNode_* AnimBlueprintExtension_* __* $Sparse*"),
		// A local variable or a parameter is found through its function's name, in MemberScope.
		having(TraitNamesMember, "*", "ComponentPropertyName SelectedFunctionName ObjectName FunctionName WidgetName SourceProperty MemberScope"),
		having(TraitNamesMember, "WidgetNavigationData", "WidgetToFocus"),
		having(TraitNamesMember, "StateTreeStateLink", "ID"),
		having(TraitNamesMember, "MovieSceneObjectBindingID", "Guid"),

		[]Entry{
			group("TimelineTemplate", "EventTracks FloatTracks VectorTracks LinearColorTracks TrackDisplayOrder"),
			group("*ParameterStore", "SortedParameterOffsets ParameterOffsets ParameterData DataInterfaces UObjects"),
			group("PhysicsAsset", "SkeletalBodySetups BoundsBodies $CollisionDisabled"),
			group("BPVariableDescription", "DefaultValue VarType"),
			group("StructVariableDescription", "DefaultValue CurrentDefaultValue Category SubCategory SubCategoryObject ContainerType"),
			group("BTCompositeChild", "Decorators DecoratorOps"),
			group("MaterialLayersFunctions", "Layers Blends EditorOnly"),
			group("MaterialExpressionSetMaterialAttributes", "AttributeSetTypes Inputs"),
			group("MaterialExpressionGetMaterialAttributes", "AttributeGetTypes Outputs"),
			group("*BlendSpace*", "SampleData GridSamples BlendSpaceData"),
			group("MovieScene*", "Times Values"),
			group("+SceneComponent", "AttachParent RelativeLocation"),

			{Owner: "+Blueprint", Declares: variables},
			{Owner: "UserDefinedStructEditorData", Declares: Declaration{What: "member", Scope: "struct", List: "VariablesDescriptions", Key: "VarGuid", Name: "FriendlyName"}},
			{Owner: "K2Node_FunctionEntry", Declares: Declaration{
				What: "local variable", ScopeAt: "../$Name", List: "LocalVariables", Key: "VarGuid", Name: "VarName", Type: "VarType",
			}},
			{Owner: "K2Node_Event", Declares: Declaration{What: "event", Scope: "override", Name: "EventReference/MemberName"}},
			{Owner: "K2Node_ComponentBoundEvent", Declares: Declaration{What: "event", Scope: "of ", ScopeAt: "ComponentPropertyName", Name: "DelegatePropertyName"}},
			{Owner: "MovieScene", Declares: Declaration{What: "bound object", List: "Possessables", Key: "Guid", Name: "Guid"}},
			{Owner: "MovieScene", Declares: Declaration{What: "bound object", List: "Spawnables", Key: "Guid", Name: "Guid"}},
			{Owner: "StateTreeState", Declares: Declaration{What: "state", Name: "ID"}},
			{Owner: "SCS_Node", Declares: Declaration{What: "component", Name: "InternalVariableName", Type: "ComponentClass"}},
		},
	)
}

var variables = Declaration{What: "variable", List: "NewVariables", Key: "VarGuid", Name: "VarName", Type: "VarType"}

// having gives a trait to some fields of some owners, or with no fields to the owners.
func having(trait Trait, owners, fields string) (entries []Entry) {
	for owner := range strings.FieldsSeq(owners) {
		for field := range strings.SplitSeq(fields, " ") {
			entries = append(entries, Entry{Owner: owner, Field: field, Trait: trait})
		}
	}
	return entries
}

func group(owner, fields string) Entry {
	e := Entry{Owner: owner}
	for field := range strings.FieldsSeq(fields) {
		e.Group = append(e.Group, core.Name(field))
	}
	return e
}
