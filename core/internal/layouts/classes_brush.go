package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// model is the space-partitioning tree that is built from a brush's polygons.
func model(a *stream) {
	const vectorSize, nodeSize, vertSize = 12, 64, 24
	stripFlags(a)
	a.Keep("$Bounds", archive.Struct("BoxSphereBounds", bounds))
	sparse(packed("Vector3f", vectorSize, math("Vector3f")), "$Vectors", "$Points")(a)
	a.Field("$Nodes", packed("BspNode", nodeSize, archive.Struct("BspNode", bspNode)))
	if a.UE4 < versions.UE4PlainBrushArrays {
		a.FieldOr("$SurfacesOwner", archive.Ref, a.Self)
	}
	a.Field("$Surfaces", archive.List(archive.Struct("BspSurface", bspSurface)))
	a.Field("$Verts", packed("BspVert", vertSize, archive.Struct("BspVert", bspVert)))
	a.Field("$SharedSides", archive.Int32)
	a.Field("$Polys", archive.Ref)
	sparse(packed(core.IntProperty, 4, archive.Int32), "$LeafHulls", "$Leaves")(a)
	sparse(archive.Bool, "$RootOutside", "$Linked")(a)
	a.Field("$UniqueVertices", archive.Uint32)
	if vertex := archive.Struct("ModelVertex", modelVertex); a.Has(versions.PreciseNormals) {
		const preciseVertexSize = 56
		a.Field("$Vertices", archive.Numeric{Name: "ModelVertex", Size: preciseVertexSize, Codec: vertex}.List)
	} else {
		const packedVertexSize = 36
		a.Field("$Vertices", packed("ModelVertex", packedVertexSize, vertex))
	}
	a.Field("$LightingGuid", archive.GUID)
	a.Field("$LightmassSettings", archive.List(lightmassSettings))
}

func bounds(a *stream) {
	members(math("Vector"), "Origin", "BoxExtent")(a)
	a.Keep("SphereRadius", archive.Real)
}

func bspNode(a *stream) {
	a.Keep("Plane", math("Plane4f"))
	sparse(archive.Int32, "VertPool", "Surface", "VertexIndex")(a)
	sparse(archive.Uint16, "Component", "ComponentNode")(a)
	sparse(archive.Int32, "ComponentElement", "Back", "Front", "Coplanar", "CollisionBound")(a)
	sparse(archive.Uint8, "BackZone", "FrontZone", "VertexCount", "Flags")(a)
	sparse(archive.Int32, "BackLeaf", "FrontLeaf")(a)
}

func bspSurface(a *stream) {
	a.Field("Material", archive.Ref)
	a.Field("Flags", archive.Uint32)
	sparse(archive.Int32, "Base", "Normal", "TextureU", "TextureV", "BrushPoly")(a)
	a.Field("Actor", archive.Ref)
	a.Keep("Plane", math("Plane4f"))
	a.Field("LightMapScale", archive.Float32)
	a.Field("LightmassIndex", archive.Int32)
}

func bspVert(a *stream) {
	sparse(archive.Int32, "Point", "Side")(a)
	sparse(archive.Float32, "ShadowU", "ShadowV", "BackShadowU", "BackShadowV")(a)
}

func modelVertex(a *stream) {
	a.Keep("Position", math("Vector3f"))
	if a.Has(versions.PreciseNormals) {
		a.Keep("TangentX", math("Vector3f"))
		a.Keep("TangentZ", math("Vector4f"))
	} else {
		sparse(archive.Uint32, "TangentX", "TangentZ")(a)
	}
	sparse(archive.Float32, "U", "V", "ShadowU", "ShadowV")(a)
}

func lightmassSettings(a *stream, v value) value {
	return a.Struct("LightmassPrimitiveSettings", v, func() {
		sparse(archive.Bool, "TwoSidedLighting", "ShadowIndirectOnly")(a)
		a.Field("FullyOccludedSamplesFraction", archive.Float32)
		a.Field("EmissiveForStaticLighting", archive.Bool)
		if a.UE4 >= versions.UE4HemisphereGather {
			a.Field("VertexNormalForHemisphereGather", archive.Bool)
		}
		sparse(archive.Float32, "EmissiveFalloffExponent", "EmissiveInfluenceRadius", "EmissiveBoost", "DiffuseBoost")(a)
	})
}

// polys are the faces of a brush or a volume.
func polys(a *stream) {
	polygon := archive.Struct("Poly", poly)
	if a.UE4 >= versions.UE4PlainBrushArrays {
		a.Field("$Polygons", archive.List(polygon))
		return
	}
	a.Field("$Polygons", func(a *stream, v value) value {
		items := listItems(a, v)
		count := a.Count(len(items))
		a.Expect(a.I32(count) == count && a.Ref(a.Self) == a.Self, "the polygons' count again, and their owner")
		return a.NewList(a.Elements(items, count, polygon))
	})
}

func poly(a *stream) {
	members(math("Vector3f"), "Base", "Normal", "TextureU", "TextureV")(a)
	a.Field("Vertices", archive.List(math("Vector3f")))
	a.Field("Flags", archive.Uint32)
	a.Field("Actor", archive.Ref)
	a.Field("ItemName", archive.Name)
	a.Field("Material", archive.Ref)
	sparse(archive.Int32, "Link", "BrushPoly")(a)
	a.Field("LightMapScale", archive.Float32)
	a.Field("LightmassSettings", lightmassSettings)
	a.Field("RulesetVariation", archive.Name)
}

func modelComponent(a *stream) {
	sceneComponent(a)
	a.Field("$Model", archive.Ref)
	a.Field("$Elements", archive.List(archive.Struct("ModelElement", modelElement)))
	a.Field("$ComponentIndex", archive.Int32)
	a.Field("$Nodes", archive.List(archive.Uint16))
}

func modelElement(a *stream) {
	if !a.Has(versions.SeparateBuildData) {
		builtLighting(a)
	}
	if a.Has(versions.BrushBuildDataID) {
		a.Field("MapBuildDataId", archive.GUID)
	}
	sparse(archive.Ref, "Component", "Material")(a)
	a.Field("Nodes", archive.List(archive.Uint16))
	if !a.Has(versions.SeparateBuildData) {
		a.Field("IrrelevantLights", archive.List(archive.GUID))
	}
}
