package typed

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// The modules that most classes come from.
const (
	CoreModule   core.Name = "/Script/CoreUObject"
	EngineModule core.Name = "/Script/Engine"
)

// ModuleOf returns the module that declares one of the engine's common classes or structs.
func ModuleOf(name core.Name) core.Name {
	switch name {
	case "Object", "Class", "Package", "Function", "Enum", ClassStruct, ClassMetaData, ClassRedirector:
		return CoreModule
	case "WidgetTree", "UserWidget", "WidgetBlueprintGeneratedClass", "WidgetAnimation", "CanvasPanel", "CanvasPanelSlot", "VerticalBox",
		"VerticalBoxSlot", "HorizontalBox", "HorizontalBoxSlot", "Overlay", "OverlaySlot", "Button", "ButtonSlot", "TextBlock", "Image",
		"ProgressBar":
		return "/Script/UMG"
	case "WidgetBlueprint":
		return "/Script/UMGEditor"
	case "EdGraphNode_Comment":
		return "/Script/UnrealEd"
	case "InputAction", "InputMappingContext":
		return "/Script/EnhancedInput"
	}
	switch {
	case IsCoreStruct(name):
		return CoreModule
	case name == ClassBlueprintSchema || strings.HasPrefix(string(name), BlueprintNodePrefix):
		return "/Script/BlueprintGraph"
	}
	return EngineModule
}

// IsCoreStruct reports whether a name is that of one of the engine's basic structs.
func IsCoreStruct(name core.Name) bool {
	switch name {
	case "Vector", "Vector2D", "Rotator", "Transform", "Color", "LinearColor", LabelGUID:
		return true
	}
	return false
}

// LikelyClass returns the class that an import probably has, from its name and its outer.
func LikelyClass(outer core.Object, name core.Name) (module, class core.Name) {
	defaultsOf, isDefaults := strings.CutPrefix(string(name), DefaultsPrefix)
	switch {
	case outer.Ref == core.None:
		return CoreModule, "Package"
	case outer.Outer != core.None:
	case isDefaults:
		return outer.Name, core.Name(defaultsOf)
	case IsScript(outer.Name):
		return CoreModule, "Class"
	case strings.HasSuffix(string(name), "_C"):
		return EngineModule, "BlueprintGeneratedClass"
	}
	return CoreModule, "Object"
}

// GraphList returns the field in which a class lists a new graph of some name, or "" if it is no Blueprint.
func GraphList(class, graph core.Name) core.Name {
	switch {
	case !strings.HasSuffix(string(class), "Blueprint"):
		return ""
	case strings.HasPrefix(string(graph), string(EventGraph)):
		return "UbergraphPages"
	}
	return "FunctionGraphs"
}
