package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func skeletalMesh(a *stream) {
	a.Expect(a.Has(versions.SkinnedModelApart), "a mesh whose model is apart from its render data")
	stripFlags(a)
	a.Keep("$Bounds", archive.Struct("BoxSphereBounds", bounds))
	a.Field("$Materials", archive.List(archive.Struct("SkeletalMaterial", skeletalMaterial)))
	referenceSkeleton(a)
	if a.Has(versions.SkinnedBaseReduction) {
		stripFlags(a)
	}
	a.Field("$LODModels", archive.List(archive.Struct("SkinnedLOD", skinnedLOD)))
	a.Field("$ModelGuid", archive.GUID)
	a.Field("$ModelGuidIsHash", archive.Bool)
	switch {
	case a.Has(versions.SkinnedReductionCounts):
		a.Field("$UnreducedCounts", archive.List(archive.Struct("MeshCounts", members(archive.Uint32, "Vertices", "Triangles"))))
	case a.Has(versions.SkinnedBaseReduction):
		a.Field("$UnreducedMeshes", archive.List(bulkData))
	}
	notCooked(a)
	a.Field("$Objects", archive.List(archive.Ref))
	if a.Get("bEnablePerPolyCollision") == core.Bool(true) {
		a.Field("$BodySetup", archive.Ref)
	}
}

func skeletalMaterial(a *stream) {
	a.Field("Material", archive.Ref)
	a.Field("SlotName", archive.Name)
	if a.Has(versions.SkinnedImportedSlotFlag) {
		a.Optional("ImportedSlotName", archive.Name)
	} else {
		a.Field("ImportedSlotName", archive.Name)
	}
	slotSettings(a)
}

func skinnedLOD(a *stream) {
	stripFlags(a)
	a.Field("Sections", archive.List(archive.Struct("SkinnedSection", skinnedSection)))
	if a.Has(versions.SkinnedUserSections) {
		a.Field("UserSections", archive.Map(archive.Int32, archive.Struct("UserSection", userSection)))
	}
	a.Field("Indices", numbers(4))
	a.Field("ActiveBones", numbers(2))
	if a.Has(versions.SkinnedMeshInfo) {
		a.Field("ImportedMeshes", archive.List(archive.Struct("ImportedMesh", func(a *stream) {
			a.Field("Name", archive.Name)
			sparse(archive.Int32, "VertexCount", "FirstVertex")(a)
		})))
	}
	sparse(archive.Uint32, "Size", "VertexCount")(a)
	a.Field("RequiredBones", numbers(2))
	if a.Has(versions.SkinnedPointsInline) {
		a.Field("RawPoints", numbers(4))
	} else {
		a.Field("RawPoints", bulkData)
	}
	switch {
	case a.Has(versions.SkinnedSourceApart):
		a.Field("SourceId", archive.String)
		sparse(archive.Bool, "HasBuildData", "SourceIsEmpty")(a)
	case a.Has(versions.SkinnedImportedModels):
		a.Field("Imported", importedSkeletalModel)
	}
	a.Field("ImportedVertices", numbers(4))
	sparse(archive.Int32, "MaxImportedVertex", "TexCoordCount")(a)
	if a.Has(versions.SkinWeightProfiles) {
		const influenceSize = 10
		a.Field("WeightProfiles", archive.Map(archive.Name, archive.Struct("WeightProfile", func(a *stream) {
			a.Field("Weights", numbers(influencesSize(a)))
			a.Field("Influences", numbers(influenceSize))
		})))
	}
}

// influencesSize is the size of a vertex's bones and weights.
func influencesSize(a *stream) int {
	influences, bone, weight := 8, 1, 1
	if a.Has(versions.UnlimitedInfluences) {
		influences = 12
	}
	if a.Has(versions.WideBoneIndices) {
		bone = 2
	}
	if a.Has(versions.WideBoneWeights) {
		weight = 2
	}
	return influences * (bone + weight)
}

// clothVertexSize is that of the tie between a rendered vertex and the cloth.
const clothVertexSize = 64

func skinnedSection(a *stream) {
	const vertexSize, packedTangentsSaving = 88, 28
	stripFlags(a)
	a.Field("Material", archive.Uint16)
	sparse(archive.Uint32, "FirstIndex", "TriangleCount")(a)
	a.Expect(a.Has(versions.SectionsWithoutClothCopies), "sections without copies for cloth")
	if !a.Has(versions.SectionsWithoutClothLOD) {
		a.Field("ClothLOD", archive.Uint8)
	}
	sectionRendering(a)
	a.Field("FirstVertex", archive.Uint32)
	size := vertexSize + influencesSize(a)
	if !a.Has(versions.PreciseNormals) {
		size -= packedTangentsSaving
	}
	a.Field("Vertices", numbers(size))
	if a.Has(versions.WideBoneIndices) {
		a.Field("WideBoneIndices", archive.Bool)
	}
	a.Field("Bones", numbers(2))
	sparse(archive.Int32, "VertexCount", "MaxInfluences")(a)
	if a.Has(versions.ClothLODBias) {
		a.Field("ClothMapping", archive.List(numbers(clothVertexSize)))
	} else {
		a.Field("ClothMapping", numbers(clothVertexSize))
	}
	sectionCloth(a)
	if a.Has(versions.OverlapsInSections) {
		a.Field("Overlaps", overlaps)
	}
	a.Field("Disabled", archive.Bool)
	if a.Has(versions.SectionLODLimit) {
		a.Field("LastLOD", archive.Int32)
	}
	if a.Has(versions.SkinnedUserSections) {
		sparse(archive.Int32, "OriginalSection", "ParentSection")(a)
	}
}

// overlaps gives, for each vertex, the others in its place. It stays one payload,
// as it has an entry for nearly every vertex.
func overlaps(a *stream, v value) value {
	if a.Writing() {
		a.Expect(v != nil, "the overlapping vertices")
		return a.PayloadOf(v, 0)
	}
	start := a.Offset()
	for n := a.Count(0); n > 0 && a.OK(); n-- {
		a.I32(0)
		a.Take(4 * a.Count(0))
	}
	return core.PayloadOf(a.Since(start))
}

func sectionRendering(a *stream) {
	a.Field("RecomputeTangents", archive.Bool)
	if a.Has(versions.TangentMaskChannel) {
		a.Field("TangentMaskChannel", archive.Uint8)
	}
	a.Field("CastShadow", archive.Bool)
	if a.Has(versions.SectionRayTracing) {
		a.Field("VisibleInRayTracing", archive.Bool)
	}
}

func sectionCloth(a *stream) {
	a.Field("ClothAsset", archive.Int16)
	a.Field("ClothAssetGuid", archive.GUID)
	a.Field("ClothAssetLOD", archive.Int32)
}

func userSection(a *stream) {
	stripFlags(a)
	sectionRendering(a)
	a.Field("Disabled", archive.Bool)
	a.Field("LastLOD", archive.Int32)
	sectionCloth(a)
}

func morphTarget(a *stream) {
	const deltaSize = 28
	if stripFlags(a); a.Has(versions.MorphCookedFlag) {
		notCooked(a)
	}
	a.Expect(a.Has(versions.PreciseNormals), "a morph target with precise normals")
	a.Field("$LODModels", archive.List(archive.Struct("MorphLOD", func(a *stream) {
		if a.Has(versions.MorphStrippedFlag) {
			notCooked(a)
		}
		a.Field("Deltas", numbers(deltaSize))
		a.Field("BaseVertexCount", archive.Int32)
		a.Field("Sections", archive.List(archive.Int32))
		if a.Has(versions.MorphGeneratedFlag) {
			a.Field("Generated", archive.Bool)
		}
		if a.Has(versions.MorphSourceFile) {
			a.Field("SourceFile", archive.String)
		}
	})))
}

func clothStruct(name core.Name) archive.Layout {
	const tetherSize = 12
	switch name {
	case "ClothLODData", "ClothLODDataCommon":
		return func(a *stream) {
			properties(a)
			sparse(numbers(clothVertexSize), "$TransitionUp", "$TransitionDown")(a)
		}
	case "ClothTetherData":
		return func(a *stream) { properties(a); a.Field("$Tethers", archive.List(numbers(tetherSize))) }
	}
	return nil
}
