package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func levelClass(class core.Name) archive.Layout {
	switch class {
	case "Actor":
		return actor
	case "InstancedFoliageActor":
		return foliageActor
	case "RecastNavMesh":
		return navigationMesh
	case "World":
		return world
	case "Level":
		return level
	case "MapBuildDataRegistry":
		return buildData
	case "PCGMetadata":
		return pointMetadata
	case "Model":
		return model
	case "Polys":
		return polys
	}
	return nil
}

func actor(a *stream) {
	if a.Has(versions.ActorLabelFlag) {
		a.Optional("$CookedLabel", archive.String)
	}
}

func world(a *stream) {
	a.Field("$PersistentLevel", archive.Ref)
	a.Expect(a.UE4 >= versions.UE4EditorViewsInTags, "a world that keeps its views in its tags")
	sparse(archive.List(archive.Ref), "$ExtraReferencedObjects", "$StreamingLevels")(a)
}

func level(a *stream) {
	if !a.Has(versions.LevelActorsInArray) {
		a.FieldOr("$ActorsOwner", archive.Ref, a.Self)
	}
	a.Keep("$Actors", archive.List(archive.Ref))
	a.Field("$URL", archive.Struct("URL", levelURL))
	a.Field("$Model", archive.Ref)
	a.Field("$ModelComponents", archive.List(archive.Ref))
	sparse(archive.Ref, "$LevelScriptBlueprint", "$LevelScriptActor")(a)
	if !a.Has(versions.LevelWithoutTextureLists) {
		streamedTextures(a)
	}
	sparse(archive.Ref, "$NavListStart", "$NavListEnd")(a)
	if !a.Has(versions.SeparateBuildData) {
		a.Field("$LightVolume", archive.Struct("LightVolume", lightVolume))
	}
	a.Field("$Visibility", archive.Struct("PrecomputedVisibility", visibility))
	a.Field("$DistanceField", archive.Struct("PrecomputedDistanceField", distanceField))
	a.Trailing("$ActorFolders", archive.Map(archive.GUID, archive.Ref))
}

// streamedTextures tells where each texture is seen, before 4.13.
func streamedTextures(a *stream) {
	const emptyLists = 4
	a.Field("$TextureInstances", archive.Map(archive.Ref, archive.List(archive.Struct("TextureInstance", func(a *stream) {
		if a.UE4 >= versions.UE4TextureInstanceBoxes {
			bounds(a)
		} else {
			a.Keep("Sphere", math("Sphere"))
		}
		if a.UE4 >= versions.UE4TextureInstanceDistances {
			sparse(archive.Float32, "MinDistance", "MaxDistance")(a)
		}
		a.Field("TexelFactor", archive.Float32)
	}))))
	for range emptyLists {
		a.Constant(0, "no textures that move or are forced to stream")
	}
}

func levelURL(a *stream) {
	sparse(archive.String, "Protocol", "Host", "Map", "Portal")(a)
	a.Field("Options", archive.List(archive.String))
	sparse(archive.Int32, "Port", "Valid")(a)
}

func visibility(a *stream) {
	sparse(archive.Real, "OriginX", "OriginY")(a)
	sparse(archive.Float32, "CellSizeXY", "CellSizeZ")(a)
	sparse(archive.Int32, "BucketSize", "BucketCount")(a)
	chunk := archive.Struct("VisibilityChunk", func(a *stream) {
		a.Field("Compressed", archive.Bool)
		a.Field("RawSize", archive.Int32)
		a.Field("Data", archive.Payload)
	})
	a.Field("Buckets", archive.List(archive.Struct("VisibilityBucket", func(a *stream) {
		a.Field("CellDataSize", archive.Int32)
		a.Field("Cells", numbers(3*realSize(a)+4))
		a.Field("Chunks", archive.List(chunk))
	})))
}

func distanceField(a *stream) {
	a.Field("MaxDistance", archive.Float32)
	sparse(archive.Real, "MinX", "MinY", "MinZ", "MaxX", "MaxY", "MaxZ")(a)
	a.Field("IsValid", archive.Uint8)
	sparse(archive.Int32, "SizeX", "SizeY", "SizeZ")(a)
	a.Field("Data", numbers(4))
}

// navigationMesh holds Detour's tiles, which are numbers only. Their size counts itself.
func navigationMesh(a *stream) {
	const sizeOfSize = 4
	actor(a)
	a.Field("$NavMeshVersion", archive.Uint32)
	size := a.I32(int(a.PayloadSize("$Tiles"))+sizeOfSize) - sizeOfSize
	a.Field("$Tiles", func(a *stream, v value) value { return a.PayloadOf(v, size) })
}

func foliageActor(a *stream) {
	actor(a)
	a.Expect(a.Has(versions.FoliageBaseCache), "foliage with a cache of bases")
	a.Field("$NextBaseId", archive.Int32)
	a.Field("$Bases", archive.Map(archive.Int32, archive.Struct("FoliageBase", foliageBase)))
	a.Field("$BasesByLevel", archive.Map(archive.SoftPath, archive.List(foliageBasePointer)))
	a.Field("$Foliage", archive.Map(archive.Ref, archive.Struct("FoliageInfo", foliageInfo)))
}

func foliageBasePointer(a *stream, v value) value {
	if a.Has(versions.FoliageSoftBases) {
		return archive.SoftPath(a, v)
	}
	return archive.GUID(a, v)
}

// foliageBase is a component on which foliage was painted.
func foliageBase(a *stream) {
	a.Field("Component", foliageBasePointer)
	a.Keep("Location", math("Vector"))
	a.Keep("Rotation", math("Rotator"))
	a.Keep("Scale", math("Vector"))
}

// foliageInfo is all the instances of one type of foliage.
func foliageInfo(a *stream) {
	const unknown, meshes, actors = 0, 1, 2
	kind := int64(meshes)
	if a.Has(versions.FoliageActors) {
		kind = a.Int("Kind", archive.Uint8)
	}
	switch kind {
	case unknown:
	case meshes:
		a.Field("Component", archive.Ref)
	case actors:
		a.Field("Actors", archive.List(archive.Ref))
		a.Field("ActorClass", archive.Ref)
	default:
		a.Fail("a known kind of foliage")
	}
	const coordinates, rest = 9, 40
	a.Field("Instances", archive.Numeric{Name: "FoliageInstance", Size: coordinates*realSize(a) + rest, Codec: archive.Struct("FoliageInstance", foliageInstance)}.List)
	a.Field("UpdateGuid", archive.GUID)
}

func foliageInstance(a *stream) {
	a.Keep("Location", math("Vector"))
	a.Keep("Rotation", math("Rotator"))
	a.Keep("Scale", math("Vector3f"))
	a.Keep("PreAlignRotation", math("Rotator"))
	a.Field("ProceduralGuid", archive.GUID)
	a.Field("Flags", archive.Uint32)
	a.Field("ZOffset", archive.Float32)
	a.Field("BaseId", archive.Int32)
}
