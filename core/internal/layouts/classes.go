package layouts

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// classLayout returns what a class writes after its tags and GUID, or nil.
func classLayout(class core.Name) archive.Layout {
	for _, family := range [...]func(core.Name) archive.Layout{graphClass, codeClass, levelClass, dataClass} {
		if layout := family(class); layout != nil {
			return layout
		}
	}
	return nil
}

// familyLayouts returns the layouts of the engine's classes from which, going by
// its name, its outer and its properties, a.Self's class may descend.
func familyLayouts(a *stream, class core.Name) []core.Name {
	doc := a.Objects()
	self := doc.Object(a.Self)
	outer := doc.ClassName(self.Outer)
	switch {
	case a.Get("NodeGuid") != nil || a.Get(core.FieldPins) != nil || strings.HasSuffix(string(outer), "Graph") && strings.Contains(string(class), "Node"):
		return []core.Name{"EdGraphNode", "K2Node_EditablePinBase", "K2Node_DynamicCast", layoutPlain}
	case strings.Contains(string(class), "Component") && !strings.HasSuffix(string(class), "Handler") && !strings.HasPrefix(string(class), "Material"),
		strings.HasSuffix(string(self.Name), "_GEN_VARIABLE"):
		return []core.Name{"ActorComponent", "SceneComponent", "StaticMeshComponent", layoutPlain}
	case outer == "Level" || strings.HasSuffix(string(self.Name), "_CAT"):
		return []core.Name{"Actor", layoutPlain}
	case doc.ClassName(doc.Object(self.Outer).Outer) == "Level" || strings.HasPrefix(string(doc.Object(self.Outer).Name), "Default__"):
		return []core.Name{layoutPlain, "ActorComponent", "SceneComponent", "StaticMeshComponent"}
	}
	return []core.Name{layoutPlain}
}

// beforeTags returns what a.Self's class writes before its tags, or nil.
func beforeTags(a *stream) archive.Layout {
	class := string(a.Objects().ClassName(a.Self))
	if strings.HasSuffix(class, "ImportData") && a.UE4 >= versions.UE4ImportDataJSON {
		return func(a *stream) { a.Field("$SourceFiles", archive.String) }
	}
	return nil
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
	}
	return nil
}
