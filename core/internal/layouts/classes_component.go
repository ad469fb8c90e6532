package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func componentClass(class core.Name) archive.Layout {
	switch class {
	case "ActorComponent":
		return actorComponent
	case "SceneComponent":
		return sceneComponent
	case "StaticMeshComponent":
		return staticMeshComponent
	case "InstancedStaticMeshComponent":
		return instancedMeshComponent
	case "HierarchicalInstancedStaticMeshComponent", "FoliageInstancedStaticMeshComponent":
		return hierarchicalMeshComponent
	case "PCGComponent":
		return func(a *stream) { actorComponent(a); a.Trailing("$SelectionKeys", zeroCount) }
	case "WaterBodyInfoMeshComponent":
		return func(a *stream) { staticMeshComponent(a); notCooked(a) }
	case "SkyAtmosphereComponent":
		return skyAtmosphere
	case "AtmosphericFogComponent":
		return atmosphericFog
	case "LightComponent", "PointLightComponent", "SpotLightComponent", "DirectionalLightComponent":
		return lightComponent
	case "SphereReflectionCaptureComponent", "BoxReflectionCaptureComponent", "PlaneReflectionCaptureComponent":
		return captureComponent
	case "ModelComponent":
		return modelComponent
	case "LandscapeComponent":
		return landscapeComponent
	case "LandscapeHeightfieldCollisionComponent":
		return landscapeCollision
	}
	return nil
}

func actorComponent(a *stream) {
	if a.Has(versions.ComponentModifiedList) {
		a.Field("$ModifiedProperties", archive.List(memberReference))
	}
}

func sceneComponent(a *stream) {
	actorComponent(a)
	if a.Has(versions.ComponentStaticBounds) && a.Get("bComputeBoundsOnceForGame") == core.Bool(true) {
		notCooked(a)
	}
}

func staticMeshComponent(a *stream) {
	sceneComponent(a)
	a.Field("$LODData", archive.List(componentLOD))
	if a.Has(versions.MeshPaintTexture) {
		notCooked(a)
	}
}

// componentLOD is a mesh component's built lighting and painted colours for one
// level of detail.
func componentLOD(a *stream, v value) value {
	return a.Struct("ComponentLOD", v, func() {
		stripFlags(a)
		if a.Has(versions.SeparateBuildData) {
			a.Field("MapBuildDataId", archive.GUID)
		} else {
			builtLighting(a)
		}
		if archive.Bool8(a, core.Bool(a.Claim("VertexColors") != nil)) == core.Bool(true) {
			a.Keep("VertexColors", colorBuffer)
		}
		const colorSize, packedNormalSize = 4, 4
		normal := packedNormalSize
		if a.Has(versions.PreciseNormals) {
			normal = 4 * realSize(a)
		}
		a.Field("PaintedVertices", numbers(3*realSize(a)+normal+colorSize))
	})
}

func colorBuffer(a *stream, v value) value {
	const colorSize = 4
	return a.Struct("ColorBuffer", v, func() {
		stripFlags(a)
		a.Field("Stride", archive.Int32)
		if a.Int("Count", archive.Int32) > 0 {
			a.Field("Colors", packedNumbers(colorSize))
		}
	})
}

func instancedMeshComponent(a *stream) {
	staticMeshComponent(a)
	if a.Has(versions.InstancesCookedFlag) || a.Has(versions.InstancesCookedFlagEditor) {
		notCooked(a)
	}
	if a.Has(versions.InstancesInherited) && a.FieldOr("$HasInstances", archive.Bool, core.Bool(true)) == core.Bool(false) {
		return
	}
	const matrixNumbers, biasesSize = 16, 16
	if a.Has(versions.InstancesWithoutBiases) {
		a.Field("$Instances", packed("Matrix", matrixNumbers*realSize(a), math("Matrix")))
	} else {
		a.Field("$Instances", packed("Instance", matrixNumbers*realSize(a)+biasesSize, litInstance))
	}
	if a.Has(versions.InstanceCustomData) {
		a.Field("$InstanceCustomData", packed(core.FloatProperty, 4, archive.Float32))
	}
}

func litInstance(a *stream, v value) value {
	return a.Struct("Instance", v, func() {
		a.Keep("Transform", math("Matrix"))
		members(math("Vector2f"), "LightmapUVBias", "ShadowmapUVBias")(a)
	})
}

func hierarchicalMeshComponent(a *stream) {
	instancedMeshComponent(a)
	size := 40
	if a.Has(versions.ClusterScales) {
		size = 64
	}
	a.Field("$ClusterTree", packed("ClusterNode", size, clusterNode))
}

func clusterNode(a *stream, v value) value {
	return a.Struct("ClusterNode", v, func() {
		a.Keep("BoundMin", math("Vector3f"))
		a.Field("FirstChild", archive.Int32)
		a.Keep("BoundMax", math("Vector3f"))
		sparse(archive.Int32, "LastChild", "FirstInstance", "LastInstance")(a)
		if a.Has(versions.ClusterScales) {
			members(math("Vector3f"), "MinInstanceScale", "MaxInstanceScale")(a)
		}
	})
}

func skyAtmosphere(a *stream) {
	sceneComponent(a)
	a.Field("$StaticLightingGuid", archive.GUID)
}

func atmosphericFog(a *stream) {
	if a.Has(versions.FogIsSkyAtmosphere) {
		skyAtmosphere(a)
		return
	}
	sceneComponent(a)
	sparse(bulkData, "$Transmittance", "$Irradiance", "$Inscatter")(a)
	a.Field("$PrecomputeCounter", archive.Int32)
}

func landscapeComponent(a *stream) {
	sceneComponent(a)
	if !a.Has(versions.SeparateBuildData) {
		a.Field("$Lighting", archive.Struct("BuiltLighting", builtLighting))
	}
	if a.UE4 >= versions.UE4LandscapeGrass {
		a.Field("$Grass", archive.Struct("GrassData", grassData))
	}
	notCooked(a)
}

func grassData(a *stream) {
	if a.Has(versions.GrassHash) {
		a.Field("GenerationHash", archive.Uint32)
	} else {
		a.Field("MaterialStateIds", archive.List(archive.GUID))
		a.Keep("Rotation", math("Quat"))
	}
	if a.UE5 == 0 {
		a.Field("Heights", packedNumbers(2))
		a.Field("HeightMips", archive.Map(archive.Int32, numbers(2)))
		a.Field("Weights", archive.Map(archive.Ref, archive.Payload))
		return
	}
	a.Field("Count", archive.Int32)
	if a.Has(versions.GrassByName) {
		a.Field("WeightOffsets", archive.Map(archive.Name, archive.Int32))
	} else {
		a.Field("WeightOffsets", archive.Map(archive.Ref, archive.Int32))
	}
	a.Field("HeightsAndWeights", archive.Payload)
	a.Field("HeightMips", archive.Map(archive.Int32, numbers(2)))
}

func landscapeCollision(a *stream) {
	sceneComponent(a)
	notCooked(a)
	sparse(bulkData, "$CollisionHeights", "$DominantLayers")(a)
	if a.Has(versions.LandscapePhysicalMaterials) {
		a.Field("$PhysicalMaterials", bulkData)
	}
}
