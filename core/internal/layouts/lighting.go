package layouts

import (
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// builtLighting is a mesh's place in the light and shadow maps. Before 4.14 each
// component holds it, and since then a package of build data does.
func builtLighting(a *stream) {
	a.Field("LightMap", textureMap(lightMap))
	a.Field("ShadowMap", textureMap(shadowMap))
}

func textureMap(layout archive.Layout) archive.Codec {
	const none, inTexture = 0, 2
	return archive.Struct("TextureMap", func(a *stream) {
		if kind := a.Int("Kind", archive.Uint32); kind != none {
			a.Expect(kind == inTexture, "lighting that is stored in a texture")
			a.Field("Lights", archive.List(archive.GUID))
			layout(a)
		}
	})
}

func lightMap(a *stream) {
	const scalesAndOffsets = 8
	sparse(archive.Ref, "HighQuality", "LowQuality", "SkyOcclusion")(a)
	if a.UE4 >= versions.UE4OcclusionMask {
		a.Field("OcclusionMask", archive.Ref)
	}
	a.Field("Coefficients", archive.Array(scalesAndOffsets, math("Vector4f")))
	members(math("Vector2D"), "CoordinateScale", "CoordinateBias")(a)
	if a.Has(versions.VirtualLightMapsV2) {
		shadowChannels(a)
	}
	if a.Has(versions.VirtualLightMaps) {
		a.Field("VirtualTexture", archive.Ref)
	}
	if a.Has(versions.VirtualLightMapsV3) {
		a.Field("LowQualityVirtualTexture", archive.Ref)
	}
}

func shadowMap(a *stream) {
	a.Field("Texture", archive.Ref)
	members(math("Vector2D"), "CoordinateScale", "CoordinateBias")(a)
	shadowChannels(a)
}

func shadowChannels(a *stream) {
	const channels = 4
	a.Field("ValidChannels", archive.Array(channels, archive.Bool))
	if a.UE4 >= versions.UE4PenumbraSize {
		a.Field("InversePenumbraSize", math("Vector4f"))
	}
}
