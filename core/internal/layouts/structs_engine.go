package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func engineStruct(name core.Name) archive.Layout {
	switch name {
	case "DateTime", "Timespan":
		return members(archive.Int64, "Ticks")
	case "FrameNumber":
		return members(archive.Int32, "Value")
	case "GameplayTagContainer":
		return members(archive.List(archive.Name), "Tags")
	case "GameplayEffectVersion":
		return members(archive.Uint8, "Version")
	case "NavAgentSelector":
		return members(archive.Uint32, "Agents")
	case "Spline":
		return func(a *stream) { a.Expect(a.U8(0) == 0, "a spline that keeps its points in tags") }
	case "FontCharacter":
		return fontCharacter
	case "FontData":
		return fontData
	case "WorldConditionQueryDefinition":
		return func(a *stream) { properties(a); a.Optional("$SharedDefinition", tagged("")) }
	}
	if layout := curveStruct(name); layout != nil {
		return layout
	}
	return settingStruct(name)
}

// nativeHoldsTags reports whether a struct's native layout has the struct's own
// tagged properties in it.
func nativeHoldsTags(name core.Name) bool {
	switch name {
	case "FontData", "WorldConditionQueryDefinition", "MaterialOverrideNanite", "ClothLODData", "ClothLODDataCommon", "ClothTetherData":
		return true
	}
	return false
}

// structsInside names the native structs that a map or set of the engine's is
// known to hold, for tags that do not tell.
func structsInside(a *stream, property core.Name) []core.Name {
	switch property {
	case "ColorParameters":
		return []core.Name{"LinearColor"}
	case "Keys":
		return []core.Name{"RichCurveKey"}
	case "BoneRotationOffsets":
		return []core.Name{"Quat"}
	case "AttributeCurves":
		return []core.Name{"AnimationAttributeIdentifier", "AttributeCurve"}
	case "TrackSignatureToTrackIdentifier":
		return []core.Name{"Guid", "MovieSceneTrackIdentifier"}
	case "SubTemplateSerialNumbers", "SubSequences", "Hierarchy", "Tracks":
		return []core.Name{"MovieSceneSequenceID"}
	}
	if a.Has(versions.NiagaraNativeVariables) {
		// These check themselves, as they hold tags. The longer one ends in a count of
		// bytes, for which a name's index can pass, so it is tried last.
		return []core.Name{"NiagaraVariableBase", "NiagaraVariable"}
	}
	return nil
}

func curveStruct(name core.Name) archive.Layout {
	switch name {
	case "RichCurveKey":
		return richCurveKey
	case "SimpleCurveKey":
		return members(archive.Float32, "Time", "Value")
	case "NameCurveKey":
		return func(a *stream) { a.Keep("Time", archive.Float32); a.Keep("Value", archive.Name) }
	case "StringCurveKey":
		return func(a *stream) { a.Keep("Time", archive.Float32); a.Keep("Value", archive.String) }
	case "KeyHandleMap":
		// The handles are written only for undo.
		return func(*stream) {}
	}
	return nil
}

func richCurveKey(a *stream) {
	sparse(archive.Uint8, "InterpMode", "TangentMode", "TangentWeightMode")(a)
	members(archive.Float32, "Time", "Value")(a)
	sparse(archive.Float32, "ArriveTangent", "ArriveTangentWeight", "LeaveTangent", "LeaveTangentWeight")(a)
}

// settingStruct knows the values that a platform or a level of quality can override.
func settingStruct(name core.Name) archive.Layout {
	switch name {
	case "PerPlatformBool":
		return overridable(archive.Name, archive.Bool)
	case "PerPlatformInt":
		return overridable(archive.Name, archive.Int32)
	case "PerPlatformFloat":
		return overridable(archive.Name, archive.Float32)
	case "PerPlatformFrameRate":
		return overridable(archive.Name, archive.Struct("FrameRate", members(archive.Int32, "Numerator", "Denominator")))
	case "PerQualityLevelInt":
		return overridable(archive.Int32, archive.Int32)
	case "PerQualityLevelFloat":
		return overridable(archive.Int32, archive.Float32)
	}
	return nil
}

func overridable(key, setting archive.Codec) archive.Layout {
	return func(a *stream) {
		notCooked(a)
		a.Keep("Default", setting)
		a.Field("Overrides", archive.Map(key, setting))
	}
}

func fontCharacter(a *stream) {
	sparse(archive.Int32, "StartU", "StartV", "USize", "VSize")(a)
	a.Field("TextureIndex", archive.Uint8)
	a.Field("VerticalOffset", archive.Int32)
}

func fontData(a *stream) {
	a.Expect(a.Has(versions.FontFaces), "a version with font faces")
	notCooked(a)
	properties(a)
}
