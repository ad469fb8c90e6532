package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// mediaClass knows textures, sounds, fonts and video.
func mediaClass(class core.Name) archive.Layout {
	switch class {
	case "Texture", "MediaTexture":
		return texture
	case "Texture2D", "TextureCube", "Texture2DArray", "TextureCubeArray", "VolumeTexture", "TextureLightProfile", "CurveLinearColorAtlas",
		"ShadowMapTexture2D", "VirtualTexture2D", "LightMapVirtualTexture2D":
		return storedTexture
	case "LightMapTexture2D":
		return func(a *stream) { storedTexture(a); a.Field("$LightMapFlags", archive.Uint32) }
	case "SoundWave", "MetaSoundSource", "SoundSourceBus":
		return soundWave
	case "SoundCue":
		return func(a *stream) { stripFlags(a); a.Field("$Graph", archive.Ref) }
	case "SoundNode":
		return soundNode
	case "SoundNodeWavePlayer":
		return wavePlayer
	case "Font":
		return func(a *stream) { a.Field("$CharacterMap", archive.Map(archive.Uint16, archive.Uint16)) }
	case "FontFace":
		return fontFace
	case "BaseMediaSource":
		return func(a *stream) {
			a.Field("$PlatformPlayers", archive.Map(platformKey(a, versions.MediaPlayersByGUID), platformPlayer(a)))
		}
	case "PlatformMediaSource":
		return platformMediaSource
	}
	return nil
}

func texture(a *stream) {
	stripFlags(a)
	a.Field("$Source", sourceData(a, versions.TextureEditorBulkData))
}

func storedTexture(a *stream) {
	texture(a)
	stripFlags(a)
	notCooked(a)
}

func soundWave(a *stream) {
	a.Field("$WaveFlags", archive.Uint32)
	if a.UE4 >= versions.UE4SoundCompressionName && !a.Has(versions.SoundWithoutCompressionName) {
		a.Field("$CompressionName", archive.Name)
	}
	a.Field("$Source", sourceData(a, versions.SoundEditorBulkData))
	a.Field("$CompressedDataGuid", archive.GUID)
}

func soundNode(a *stream) {
	stripFlags(a)
	a.Field("$GraphNode", archive.Ref)
}

func wavePlayer(a *stream) {
	if soundNode(a); a.Has(versions.SoundHardReferences) {
		a.Field("$SoundWave", archive.Ref)
	}
}

func fontFace(a *stream) {
	if a.Has(versions.FontFaceCookedFlag) {
		notCooked(a)
	}
	if a.Flag(a.Claim("$FontFile") != nil) {
		a.Keep("$FontFile", archive.Payload)
		if a.Has(versions.FontGeometry) {
			a.Constant(0, "no cooked outlines")
		}
	}
}

func platformMediaSource(a *stream) {
	a.Field("$PlatformSources", archive.Map(platformKey(a, versions.MediaSourcesByGUID), archive.Ref))
}

func platformKey(a *stream, byGUID versions.Feature) archive.Codec {
	if a.Has(byGUID) {
		return archive.GUID
	}
	return archive.String
}

func platformPlayer(a *stream) archive.Codec {
	if a.Has(versions.MediaPlayersByGUID) {
		return archive.GUID
	}
	return archive.Name
}
