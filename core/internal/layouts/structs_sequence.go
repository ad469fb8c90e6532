package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// sequenceStruct knows the structs of level sequences and widget animations.
func sequenceStruct(name core.Name) archive.Layout {
	const floatKeySize, doubleKeySize = 28, 32
	switch name {
	case "MovieSceneFloatChannel":
		return channel(archive.Float32, floatKeySize)
	case "MovieSceneDoubleChannel":
		return channel(archive.Float64, doubleKeySize)
	case "MovieSceneFloatValue":
		return channelValue(archive.Float32)
	case "MovieSceneDoubleValue":
		return channelValue(archive.Float64)
	case "MovieSceneFrameRange":
		return frameRange
	case "MovieSceneSequenceID", "MovieSceneTrackIdentifier":
		return members(archive.Uint32, "Value")
	case "MovieSceneSegmentIdentifier":
		return members(archive.Int32, "Index")
	case "MovieSceneEvaluationKey":
		return members(archive.Uint32, "Sequence", "Track", "Section")
	case "MovieSceneEventParameters":
		return func(a *stream) { a.Field("Struct", archive.SoftPath); a.Field("Data", archive.Payload) }
	case "MovieSceneEvalTemplatePtr", "MovieSceneTrackImplementationPtr", "MovieSceneSequenceInstanceDataPtr":
		return func(a *stream) {
			if a.Keep("Struct", archive.String) != core.String("") {
				a.Keep("Value", tagged(""))
			}
		}
	case "MovieSceneTimeWarpVariant":
		return func(a *stream) {
			a.Expect(a.Flag(true), "a plain rate of play")
			a.Keep("PlayRate", archive.Float64)
		}
	case "LevelSequenceObjectReferenceMap":
		return sparse(archive.Map(archive.GUID, archive.Struct("LegacyObjectReference", func(a *stream) {
			a.Field("Id", archive.GUID)
			a.Field("Path", archive.String)
		})), "References")
	case "UniversalObjectLocatorFragment":
		return func(a *stream) {
			if a.Keep("Kind", archive.Name) != archive.NoName {
				a.Keep("Locator", tagged(""))
			}
		}
	}
	return nil
}

func frameRange(a *stream) {
	a.Keep("LowerKind", archive.Uint8)
	a.Keep("Lower", archive.Int32)
	a.Keep("UpperKind", archive.Uint8)
	a.Keep("Upper", archive.Int32)
}

// channel is an animated number.
func channel(number archive.Codec, keySize int) archive.Layout {
	return func(a *stream) {
		a.Expect(a.Has(versions.NativeChannels), "a version with native channels")
		const constant = 4
		a.FieldOr("PreInfinity", archive.Uint8, core.Uint8(constant))
		a.FieldOr("PostInfinity", archive.Uint8, core.Uint8(constant))
		a.Field("Keys", func(a *stream, v value) value { return channelKeys(a, listItems(a, v), number, keySize) })
		a.Field("DefaultValue", number)
		a.Field("HasDefaultValue", archive.Bool)
		sparse(archive.Int32, "TicksPerSecond", "TickDivisor")(a)
		if a.Has(versions.ChannelShowCurve) {
			a.Field("ShowCurve", archive.Bool)
		}
	}
}

// channelKeys are stored as all the times and then all the values, each as it
// lies in memory. They become one list, so that a key can be merged.
func channelKeys(a *stream, keys []value, number archive.Codec, keySize int) value {
	var times []value
	for _, key := range keys {
		times = append(times, archive.As[*core.Struct](a, key, "a key").Get("Time"))
	}
	times = listItems(a, packed(core.IntProperty, 4, archive.Int32)(a, a.NewList(times)))
	a.Constant(keySize, "another size of key")
	a.Constant(len(times), "a value for each time")
	next := 0
	return a.NewList(a.Elements(keys, len(times), func(a *stream, v value) value {
		return a.Struct("MovieSceneKey", v, func() {
			a.Claim("Time")
			a.Note("Time", times[next])
			next++
			a.Keep("Value", number)
			a.Field("ArriveTangent", archive.Float32)
			a.Field("LeaveTangent", archive.Float32)
			a.Field("ArriveTangentWeight", archive.Float32)
			a.Field("LeaveTangentWeight", archive.Float32)
			a.Field("TangentWeightMode", archive.Uint8)
			a.Field("Padding1", archive.Uint8)
			a.Field("Padding2", archive.Uint16)
			a.Field("InterpMode", archive.Uint8)
			a.Field("TangentMode", archive.Uint8)
			a.Field("Padding3", archive.Uint16)
		})
	}))
}

// channelValue is a key's value in a channel that is stored as tags.
func channelValue(number archive.Codec) archive.Layout {
	return func(a *stream) {
		a.Keep("Value", number)
		if a.Has(versions.NativeChannels) {
			sparse(archive.Float32, "ArriveTangent", "LeaveTangent", "ArriveTangentWeight", "LeaveTangentWeight")(a)
			sparse(archive.Uint8, "TangentWeightMode", "InterpMode", "TangentMode", "Padding1")(a)
			return
		}
		sparse(archive.Uint8, "InterpMode", "TangentMode")(a)
		sparse(archive.Float32, "ArriveTangent", "LeaveTangent")(a)
		a.Field("TangentWeightMode", archive.Uint8)
		sparse(archive.Float32, "ArriveTangentWeight", "LeaveTangentWeight")(a)
	}
}
