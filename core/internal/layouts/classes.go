package layouts

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// classLayout returns what a class writes after its tags and GUID, or nil.
func classLayout(class core.Name) archive.Layout {
	for _, family := range [...]func(core.Name) archive.Layout{
		graphClass, codeClass, componentClass, levelClass, dataClass, materialClass, mediaClass, meshClass, animationClass, effectClass,
	} {
		if layout := family(class); layout != nil {
			return layout
		}
	}
	return nil
}

// The layouts that an object of an unknown class may have, by the kind of object.
var (
	nodeLayouts      = []core.Name{"EdGraphNode", "K2Node_EditablePinBase", "K2Node_DynamicCast", layoutPlain}
	actorLayouts     = []core.Name{"Actor", "InstancedFoliageActor", "RecastNavMesh", layoutPlain}
	componentLayouts = []core.Name{
		"ActorComponent", "SceneComponent", "StaticMeshComponent", "InstancedStaticMeshComponent",
		"HierarchicalInstancedStaticMeshComponent", layoutPlain,
	}
	subobjectLayouts = append([]core.Name{layoutPlain}, componentLayouts[:len(componentLayouts)-1]...)
	blueprintLayouts = []core.Name{layoutPlain, "Blueprint"}
	plainLayouts     = []core.Name{layoutPlain}
)

// familyLayouts returns the layouts of the engine's classes from which a.Self's
// class may descend, going by its properties, its name and its outer. Four zero
// bytes fit many layouts, so none is tried without such evidence.
func familyLayouts(a *stream, class core.Name) []core.Name {
	doc := a.Objects()
	self := doc.Object(a.Self)
	outer, name := doc.Object(self.Outer), string(class)
	outerClass := doc.ClassName(self.Outer)
	switch {
	case strings.HasSuffix(name, "Blueprint") || hasAny(a, "BlueprintSystemVersion"):
		return blueprintLayouts
	case hasAny(a, "NodeGuid", core.FieldPins) || strings.HasSuffix(string(outerClass), "Graph") && strings.Contains(name, "Node"):
		return nodeLayouts
	case outerClass == "Level" || strings.HasSuffix(string(self.Name), "_CAT") || hasAny(a, "RootComponent", "ActorGuid", "ActorLabel"):
		return actorLayouts
	case strings.HasSuffix(name, "Component") || strings.HasSuffix(string(self.Name), "_GEN_VARIABLE") ||
		strings.Contains(string(self.Name), "_REMOVED_") && strings.HasSuffix(string(outerClass), "GeneratedClass") ||
		hasAny(a, "CreationMethod", "AttachParent", "UCSSerializationIndex", "UpdatedComponent") || strings.HasSuffix(name, "Movement"):
		return componentLayouts
	}
	if parent := parentByEvidence(a, name); parent != "" {
		return []core.Name{parent, layoutPlain}
	}
	// What lies directly inside an actor is often a component.
	if doc.ClassName(outer.Outer) == "Level" || strings.HasPrefix(string(outer.Name), "Default__") || strings.Contains(name, "Component") ||
		strings.HasSuffix(string(outer.Name), "_CAT") || doc.ClassName(outer.Outer) == "MovieScene" {
		return subobjectLayouts
	}
	return plainLayouts
}

// parentByEvidence names the engine's class that an asset's class descends from.
func parentByEvidence(a *stream, class string) core.Name {
	ends := func(suffix string) bool { return strings.HasSuffix(class, suffix) }
	switch {
	case ends("GeneratedClass") || ends("GeneratorClass"):
		return "Class"
	case ends("DataTable") || hasAny(a, "RowStruct"):
		return "DataTable"
	case ends("MaterialInstanceConstant"):
		return "MaterialInstanceConstant"
	case ends("BodySetup"):
		return "BodySetup"
	case ends("MediaSource"):
		return "BaseMediaSource"
	case ends("ControlRig"):
		return "ControlRig"
	case strings.Contains(class, "RenderTarget"):
		return "Texture"
	case strings.HasPrefix(class, "SoundNode") || a.Objects().ClassName(a.Objects().Object(a.Self).Outer) == "SoundCue":
		return "SoundNode"
	case hasAny(a, "Skeleton") && (strings.Contains(class, "BlendSpace") || strings.Contains(class, "Anim")):
		return "AnimationAsset"
	}
	return ""
}

func hasAny(a *stream, properties ...core.Name) bool {
	for _, name := range properties {
		if a.Get(name) != nil {
			return true
		}
	}
	return false
}

func graphClass(class core.Name) archive.Layout {
	switch class {
	case "EdGraphNode":
		return node
	case "K2Node_EditablePinBase", "K2Node_FunctionEntry", "K2Node_FunctionResult", "K2Node_Event", "K2Node_CustomEvent",
		"K2Node_ComponentBoundEvent", "K2Node_ActorBoundEvent", "K2Node_Tunnel", "K2Node_MacroInstance", "K2Node_Composite",
		"K2Node_MathExpression":
		return editableNode
	case "K2Node_DynamicCast", "K2Node_ClassDynamicCast":
		return castNode
	case "Blueprint":
		return blueprint
	}
	return nil
}

func blueprint(a *stream) {
	if !a.Has(versions.BlueprintWithoutAuthority) {
		a.Field("$GeneratedClassIsAuthoritative", archive.Bool)
	}
}
