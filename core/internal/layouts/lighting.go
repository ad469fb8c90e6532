package layouts

import (
	"github.com/git-nuif/git-nuif/core"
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
	if a.Has(versions.ShadowsInLightMaps) {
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

// buildData is a level's built lighting, by the ids of its components.
func buildData(a *stream) {
	byID := func(label core.Name, layout archive.Layout) archive.Codec {
		return archive.Map(archive.GUID, archive.Struct(label, layout))
	}
	stripFlags(a)
	a.Field("$Meshes", byID("MeshBuildData", func(a *stream) {
		const instanceSize = 16
		builtLighting(a)
		a.Field("IrrelevantLights", archive.List(archive.GUID))
		a.Field("Instances", packedNumbers(instanceSize))
	}))
	a.Field("$LightVolumes", byID("LightVolume", func(a *stream) {
		if a.Bool("Valid") {
			lightVolume(a)
		}
	}))
	if a.Has(versions.VolumetricLightMaps) {
		a.Field("$VolumetricLightMaps", byID("VolumetricLightMap", volumetricLightMap))
	}
	a.Field("$Lights", byID("LightBuildData", func(a *stream) {
		a.Field("ShadowMapChannel", archive.Int32)
		shadowDepths(a)
	}))
	if a.Has(versions.CapturesInBuildData) {
		a.Field("$ReflectionCaptures", byID("ReflectionCapture", reflectionCapture))
	}
	if a.Has(versions.SkyInBuildData) {
		a.Field("$SkyAtmospheres", archive.List(archive.GUID))
	}
	if a.Has(versions.LightMapGrid) {
		a.Constant(0, "no grid of volumetric light maps")
	}
}

func lightVolume(a *stream) {
	if !a.Bool("Initialized") {
		return
	}
	a.Keep("Bounds", math("Box"))
	a.Field("Spacing", archive.Float32)
	harmonics := int64(4)
	if a.Has(versions.ThreeBandLightVolumes) {
		harmonics = a.Int("Harmonics", archive.Uint32)
	}
	const otherSize, colorSize = 24, 12
	sparse(numbers(otherSize+colorSize*int(harmonics)), "HighQuality", "LowQuality")(a)
}

func volumetricLightMap(a *stream) {
	if !a.Bool("Valid") {
		return
	}
	const harmonics, positionSize = 6, 12
	layer := archive.Struct("LightMapLayer", func(a *stream) { a.Field("Data", archive.Payload); a.Field("Format", archive.String) })
	a.Keep("Bounds", math("Box"))
	a.Keep("IndirectionSize", math("IntVector"))
	a.Field("Indirection", layer)
	a.Field("BrickSize", archive.Int32)
	a.Keep("BricksSize", math("IntVector"))
	a.Field("Ambient", layer)
	a.Field("Harmonics", archive.Array(harmonics, layer))
	sparse(layer, "SkyBentNormal", "DirectionalShadowing")(a)
	if a.Has(versions.LowQualityLightLayers) && !a.Has(versions.NoLowQualityLightLayers) {
		sparse(layer, "LowQualityColor", "LowQualityDirection")(a)
	}
	if a.Has(versions.StreamedLightMaps) {
		a.Field("SubLevelBricks", numbers(positionSize))
		a.Field("OriginalIndirection", numbers(4))
	}
}

func reflectionCapture(a *stream) {
	a.Field("CubemapSize", archive.Int32)
	a.Field("AverageBrightness", archive.Float32)
	if a.Has(versions.CaptureBrightness) && !a.Has(versions.CaptureWithoutBrightness) {
		a.Field("Brightness", archive.Float32)
	}
	a.Field("Cubemap", archive.Payload)
	if a.Has(versions.CaptureTexture) && !a.Has(versions.CaptureWithoutTexture) {
		a.Field("Encoded", archive.Ref)
	} else {
		a.Field("Encoded", archive.Payload)
	}
}

func shadowDepths(a *stream) {
	a.Keep("WorldToLight", math("Matrix"))
	sparse(archive.Int32, "SizeX", "SizeY")(a)
	a.Field("Depths", numbers(2))
}

func lightComponent(a *stream) {
	if sceneComponent(a); a.UE4 >= versions.UE4ShadowDepthMaps && !a.Has(versions.SeparateBuildData) {
		a.Field("$ShadowDepths", archive.Struct("ShadowDepths", shadowDepths))
	}
}

// captureComponent holds its own cube map before 4.19.
func captureComponent(a *stream) {
	if sceneComponent(a); a.Has(versions.CapturesInBuildData) {
		return
	}
	notCooked(a)
	a.Field("$Capture", archive.Struct("ReflectionCapture", func(a *stream) {
		a.Field("Format", archive.GUID)
		if a.Has(versions.CaptureAverage) {
			a.Field("AverageBrightness", archive.Float32)
		}
		a.Until(func() {
			a.Optional("Cubemap", func(a *stream, v value) value {
				return a.Struct("Cubemap", v, func() {
					if a.Has(versions.CaptureSize) {
						a.Field("Size", archive.Int32)
					}
					a.Field("Data", archive.Payload)
				})
			})
		})
	}))
}
