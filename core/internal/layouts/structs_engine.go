package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

func engineStruct(name core.Name) archive.Layout {
	switch name {
	case "DateTime", "Timespan":
		return members(archive.Int64, "Ticks")
	case "FrameNumber":
		return members(archive.Int32, "Value")
	case "GameplayTagContainer":
		return members(archive.List(archive.Name), "Tags")
	case "NavAgentSelector":
		return members(archive.Uint32, "Agents")
	case "RichCurveKey":
		return richCurveKey
	case "SimpleCurveKey":
		return members(archive.Float32, "Time", "Value")
	}
	return nil
}

// nativeStartsWithTags reports whether a struct's native layout begins with its
// tagged properties.
func nativeStartsWithTags(name core.Name) bool { return name == "NiagaraDataInterfaceGPUParamInfo" }

// structsInside names the native structs that a map or set of the engine's is
// known to hold, for tags that do not tell.
func structsInside(property core.Name) []core.Name {
	if property == "ColorParameters" {
		return []core.Name{"LinearColor"}
	}
	return nil
}

func richCurveKey(a *stream) {
	a.Field("InterpMode", archive.Uint8)
	a.Field("TangentMode", archive.Uint8)
	a.Field("TangentWeightMode", archive.Uint8)
	members(archive.Float32, "Time", "Value")(a)
	a.Field("ArriveTangent", archive.Float32)
	a.Field("ArriveTangentWeight", archive.Float32)
	a.Field("LeaveTangent", archive.Float32)
	a.Field("LeaveTangentWeight", archive.Float32)
}
