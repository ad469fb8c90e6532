package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// members is a struct whose members all have one codec, and are all present.
func members(codec archive.Codec, names ...core.Name) archive.Layout {
	return func(a *stream) {
		for _, name := range names {
			a.Keep(name, codec)
		}
	}
}

// sparse is members for fields that are absent when they are zero.
func sparse(codec archive.Codec, names ...core.Name) archive.Layout {
	return func(a *stream) {
		for _, name := range names {
			a.Field(name, codec)
		}
	}
}

func mathStruct(name core.Name) archive.Layout {
	switch name {
	case "Vector", "Vector_NetQuantize", "Vector_NetQuantize10", "Vector_NetQuantize100", "Vector_NetQuantizeNormal":
		return members(archive.Real, "X", "Y", "Z")
	case "Rotator":
		return members(archive.Real, "Pitch", "Yaw", "Roll")
	case "Rotator3f":
		return members(archive.Float32, "Pitch", "Yaw", "Roll")
	case "Vector2D":
		return members(archive.Real, "X", "Y")
	case "Vector4", "Quat", "Plane", "Sphere":
		return members(archive.Real, "X", "Y", "Z", "W")
	case "Vector2f", "DeprecateSlateVector2D":
		return members(archive.Float32, "X", "Y")
	case "Vector3f":
		return members(archive.Float32, "X", "Y", "Z")
	case "Vector3d":
		return members(archive.Float64, "X", "Y", "Z")
	case "Vector4f", "Quat4f", "Plane4f", "Sphere3f":
		return members(archive.Float32, "X", "Y", "Z", "W")
	case "Vector4d", "Quat4d", "Plane4d", "Sphere3d":
		return members(archive.Float64, "X", "Y", "Z", "W")
	case "Color":
		return members(archive.Uint8, "B", "G", "R", "A")
	case "LinearColor":
		return members(archive.Float32, "R", "G", "B", "A")
	case "IntPoint", "IntVector2", "Int32Point", "Int32Vector2":
		return members(archive.Int32, "X", "Y")
	case "IntVector":
		return members(archive.Int32, "X", "Y", "Z")
	case "UintVector2", "Uint32Point":
		return members(archive.Uint32, "X", "Y")
	case "UintVector":
		return members(archive.Uint32, "X", "Y", "Z")
	case "Int64Vector":
		return members(archive.Int64, "X", "Y", "Z")
	case "IntVector4":
		return members(archive.Int32, "X", "Y", "Z", "W")
	}
	return compoundMathStruct(name)
}

func compoundMathStruct(name core.Name) archive.Layout {
	switch name {
	case "Matrix":
		return members(math("Plane"), "XPlane", "YPlane", "ZPlane", "WPlane")
	case "Matrix44f":
		return members(math("Plane4f"), "XPlane", "YPlane", "ZPlane", "WPlane")
	case "TwoVectors":
		return members(math("Vector"), "V1", "V2")
	case "Box":
		return box("Vector")
	case "Box2D":
		return box("Vector2D")
	case "Box2f":
		return box("Vector2f")
	case "Box3f":
		return box("Vector3f")
	}
	return nil
}

// math is a struct of mathStruct's as a native field.
func math(name core.Name) archive.Codec { return archive.Struct(name, mathStruct(name)) }

func box(corner core.Name) archive.Layout {
	return func(a *stream) {
		members(math(corner), "Min", "Max")(a)
		a.Keep("IsValid", archive.Uint8)
	}
}
