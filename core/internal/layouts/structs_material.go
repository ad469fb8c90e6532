package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func materialStruct(name core.Name) archive.Layout {
	switch name {
	case "ExpressionInput", "MaterialAttributesInput":
		return expressionInput
	case "MaterialOverrideNanite":
		return naniteOverride
	case "ColorMaterialInput":
		return materialInput(inputColor)
	case "ScalarMaterialInput":
		return materialInput(archive.Float32)
	case "ShadingModelMaterialInput", "SubstrateMaterialInput", "StrataMaterialInput":
		return materialInput(archive.Uint32)
	case "VectorMaterialInput":
		return materialInput(math("Vector3f"))
	case "Vector2MaterialInput":
		return materialInput(math("Vector2f"))
	}
	return nil
}

// expressionInput is the end of a material graph's wire.
func expressionInput(a *stream) {
	a.Expect(a.Has(versions.MaterialInputNative), "a version with native material inputs")
	a.Field("Expression", archive.Ref)
	a.Field("OutputIndex", archive.Int32)
	a.Field("InputName", pinName)
	for _, mask := range [...]core.Name{"Mask", "MaskR", "MaskG", "MaskB", "MaskA"} {
		a.Field(mask, archive.Int32)
	}
}

func materialInput(constant archive.Codec) archive.Layout {
	return func(a *stream) {
		expressionInput(a)
		a.Field("UseConstant", archive.Bool)
		a.Field("Constant", constant)
	}
}

func inputColor(a *stream, v value) value {
	if a.Has(versions.MaterialInputLinear) {
		return math("LinearColor")(a, v)
	}
	return math("Color")(a, v)
}

func naniteOverride(a *stream) {
	if a.Has(versions.NaniteOverrideInTags) {
		notCooked(a)
		properties(a)
		return
	}
	a.Field("OverrideMaterialRef", archive.SoftPath)
	a.Field("bEnableOverride", archive.Bool)
	a.Field("OverrideMaterial", archive.Ref)
}
