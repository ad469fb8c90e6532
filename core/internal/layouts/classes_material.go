package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func materialClass(class core.Name) archive.Layout {
	switch class {
	case "Material":
		return material
	case "MaterialInstanceConstant", "MaterialInstanceDynamic":
		return materialInstance
	case "MaterialEditorOnlyData", "MaterialInstanceEditorOnlyData":
		return cachedExpressions
	}
	return nil
}

func cachedExpressions(a *stream) {
	a.Optional("$CachedExpressionData", tagged("MaterialCachedExpressionData"))
}

func noShaderMaps(a *stream) { a.Constant(0, "no cooked shaders") }

func material(a *stream) {
	if a.Has(versions.MaterialInterfaceCache) {
		cachedExpressions(a)
	}
	noShaderMaps(a)
	if a.Has(versions.MaterialCache) && !a.Has(versions.MaterialInterfaceCache) {
		cachedExpressions(a)
	}
	if a.Has(versions.MaterialForcesNanite) {
		a.Field("$ForceNaniteUsage", archive.Bool)
	}
}

func materialInstance(a *stream) {
	if a.Has(versions.MaterialInterfaceCache) {
		cachedExpressions(a)
	}
	if a.Has(versions.MaterialCache) {
		a.Optional("$CachedData", tagged("MaterialInstanceCachedData"))
	}
	if a.Get("bHasStaticPermutationResource") != core.Bool(true) {
		return
	}
	if !a.Has(versions.StaticParametersInTags) {
		a.Field("$StaticSwitches", staticParameters(sparse(archive.Bool, "Value")))
		a.Field("$StaticMasks", staticParameters(sparse(archive.Bool, "R", "G", "B", "A")))
		a.Field("$TerrainLayers", staticParameters(sparse(archive.Int32, "WeightmapIndex")))
	}
	noShaderMaps(a)
}

func staticParameters(setting archive.Layout) archive.Codec {
	return archive.List(archive.Struct("StaticParameter", func(a *stream) {
		a.Keep("ParameterName", archive.Name)
		setting(a)
		a.Field("Override", archive.Bool)
		a.Field("ExpressionGuid", archive.GUID)
	}))
}
