package layouts

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// codeClass knows what compiling makes: classes, functions, structs and enums.
func codeClass(class core.Name) archive.Layout {
	switch class {
	case "Class", "BlueprintGeneratedClass", "WidgetBlueprintGeneratedClass", "AnimBlueprintGeneratedClass":
		return generatedClass
	case "RigVMMemoryStorageGeneratorClass":
		return rigMemoryClass
	case "ControlRigBlueprintGeneratedClass", "RigVMBlueprintGeneratedClass":
		return rigClass
	case "Function", "DelegateFunction":
		return function
	case "ScriptStruct":
		return scriptStruct
	case "UserDefinedStruct":
		return userStruct
	case "Enum", "UserDefinedEnum":
		return enum
	}
	if strings.HasSuffix(string(class), "Property") && knownProperty(class) {
		return func(a *stream) { propertyExport(a, class) }
	}
	return nil
}

// linkedField is a member of a struct. Before 4.18 the members form a chain.
func linkedField(a *stream) {
	if !a.Has(versions.ChildrenInArray) {
		a.Field("$Next", archive.Ref)
	}
}

func structure(a *stream) {
	linkedField(a)
	a.Field("$SuperStruct", archive.Ref)
	if a.Has(versions.ChildrenInArray) {
		a.Field("$Children", archive.List(archive.Ref))
	} else {
		a.Field("$FirstChild", archive.Ref)
	}
	if a.Has(versions.PropertiesAsFields) {
		a.Field("$Properties", archive.List(declaredProperty))
	}
	a.Field("$Script", script)
}

func generatedClass(a *stream) {
	structure(a)
	a.Field("$Functions", archive.Map(archive.Name, archive.Ref))
	a.Field("$ClassFlags", archive.Uint32)
	a.Field("$Within", archive.Ref)
	a.Field("$ConfigName", archive.Name)
	interfaces := func() { a.Field("$Interfaces", archive.List(implementedInterface)) }
	if a.UE4 < versions.UE4InterfacesAfterLinking {
		interfaces()
	}
	a.Field("$GeneratedBy", archive.Ref)
	if a.UE4 >= versions.UE4InterfacesAfterLinking {
		interfaces()
	}
	a.Field("$ForceScriptOrder", archive.Bool)
	a.Field("$Group", archive.Name)
	notCooked(a)
	a.Field("$DefaultObject", archive.Ref)
}

// notCooked is the flag after which a cooked package has more data.
func notCooked(a *stream) { a.Constant(0, "data that is not cooked") }

func implementedInterface(a *stream, v value) value {
	return a.Struct("ImplementedInterface", v, func() {
		a.Keep("Class", archive.Ref)
		a.Field("PointerOffset", archive.Int32)
		a.Field("ImplementedByBlueprint", archive.Bool)
	})
}

func function(a *stream) {
	const replicated = 0x40
	structure(a)
	if a.Int("$FunctionFlags", archive.Uint32)&replicated != 0 {
		a.Field("$ReplicationOffset", archive.Int16)
	}
	if a.UE4 >= versions.UE4EventGraphCalls {
		a.Field("$EventGraphFunction", archive.Ref)
		a.Field("$EventGraphOffset", archive.Int32)
	}
}

func scriptStruct(a *stream) {
	structure(a)
	a.Field("$StructFlags", archive.Uint32)
}

// userStruct ends with its default values, unless it failed to compile.
func userStruct(a *stream) {
	scriptStruct(a)
	if a.Has(versions.UserStructDefaults) {
		a.Trailing("$Defaults", tagged(a.Objects().Object(a.Self).Name))
	}
}

func enum(a *stream) {
	linkedField(a)
	switch {
	case a.Has(versions.EnumWideValues):
		a.Keep("$Names", archive.Map(archive.Name, archive.Int64))
	case a.UE4 >= versions.UE4EnumValues:
		a.Keep("$Names", archive.Map(archive.Name, archive.Uint8))
	default:
		a.Keep("$Names", archive.List(archive.Name))
	}
	if a.UE4 >= versions.UE4EnumClass {
		a.Field("$Form", archive.Uint8)
	} else {
		a.Field("$Namespaced", archive.Bool)
	}
	if a.Has(versions.EnumUnderlyingType) {
		a.Field("$UnderlyingType", archive.Uint8)
	}
}
