package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// meshClass knows meshes, and their collision and physics.
func meshClass(class core.Name) archive.Layout {
	switch class {
	case "StaticMesh":
		return staticMesh
	case "StaticMeshDescriptionBulkData", "SkeletalMeshDescriptionBulkData":
		return func(a *stream) { a.Field("$Mesh", meshSource) }
	case "SkeletalMeshEditorData":
		return func(a *stream) { a.Field("$ImportedModels", archive.List(importedSkeletalModel)) }
	case "SkeletalMesh":
		return skeletalMesh
	case "MorphTarget":
		return morphTarget
	case "DynamicMesh":
		return dynamicMesh
	case "BodySetup":
		return func(a *stream) { a.Field("$BodySetupGuid", archive.GUID); notCooked(a) }
	case "NavCollision":
		return navigationCollision
	case "PhysicsAsset":
		return physicsAsset
	}
	return nil
}

func staticMesh(a *stream) {
	stripFlags(a)
	notCooked(a)
	sparse(archive.Ref, "$BodySetup", "$NavCollision")(a)
	if !a.Has(versions.MeshWithoutHighResSource) {
		a.Field("$HighResSourceName", archive.String)
		a.Field("$HighResSourceChecksum", archive.Uint32)
	}
	a.Field("$LightingGuid", archive.GUID)
	a.Field("$Sockets", archive.List(archive.Ref))
	if !a.Has(versions.MeshSourceInSubobject) {
		models, _ := a.Get("SourceModels").(*core.List)
		a.Field("$SourceMeshes", archive.Array(len(models.Items()), sourceModel))
	}
	if !a.Has(versions.MeshSectionsInTags) {
		a.Field("$Sections", archive.Map(archive.Uint32, archive.Struct("MeshSection", func(a *stream) {
			a.Field("MaterialIndex", archive.Int32)
			sparse(archive.Bool, "EnableCollision", "CastShadow")(a)
		})))
	}
	a.Constant(0, "a mesh without SpeedTree's wind")
	if a.Has(versions.MeshMaterialSlots) {
		a.Field("$Materials", archive.List(archive.Struct("StaticMaterial", staticMaterial)))
	}
}

func sourceModel(a *stream, v value) value {
	return a.Struct("SourceModel", v, func() {
		if a.Has(versions.MeshDescriptions) {
			a.Optional("Mesh", meshSource)
		} else {
			a.Keep("RawMesh", archive.Struct("MeshSource", func(a *stream) { a.Field("Source", bulkData); meshSourceID(a) }))
		}
	})
}

func meshSource(a *stream, v value) value {
	return a.Struct("MeshSource", v, func() {
		a.Field("Source", sourceData(a, versions.MeshEditorBulkData))
		if a.Has(versions.MeshDescriptionGUID) {
			a.Field("Guid", archive.GUID)
		}
		if a.Has(versions.MeshDescriptionGUIDIsHash) {
			a.Field("GuidIsHash", archive.Bool)
		}
	})
}

func meshSourceID(a *stream) {
	a.Field("Guid", archive.GUID)
	a.Field("GuidIsHash", archive.Bool)
}

func importedSkeletalModel(a *stream, v value) value {
	return a.Struct("MeshSource", v, func() {
		if a.Has(versions.SkinnedUserSections) {
			sparse(archive.Uint8, "GeometryVersion", "SkinningVersion")(a)
		}
		a.Field("Source", bulkData)
		meshSourceID(a)
	})
}

func staticMaterial(a *stream) {
	a.Field("Material", archive.Ref)
	sparse(archive.Name, "SlotName", "ImportedSlotName")(a)
	slotSettings(a)
}

func slotSettings(a *stream) {
	const channels = 4
	if a.Has(versions.MeshUVDensities) {
		sparse(archive.Bool, "HasUVDensities", "OverrideUVDensities")(a)
		a.Field("UVDensities", archive.Array(channels, archive.Float32))
	}
	if a.Has(versions.MeshOverlayMaterials) {
		a.Field("OverlayMaterial", archive.Ref)
	}
}

func navigationCollision(a *stream) {
	const magic, withAreaClass = 0xA237F237, 2
	a.Expect(a.U32(magic) == magic, "the mark of navigation collision")
	version := a.Int("$Version", archive.Int32)
	a.Field("$CollisionGuid", archive.GUID)
	if notCooked(a); version >= withAreaClass {
		a.Field("$AreaClass", archive.Ref)
	}
}

// physicsAsset lists the pairs of bodies that do not collide.
func physicsAsset(a *stream) {
	a.Field("$CollisionDisabled", archive.Map(archive.Struct("BodyPair", members(archive.Int32, "First", "Second")), archive.Bool))
}
