package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func animationClass(class core.Name) archive.Layout {
	switch class {
	case "AnimationAsset", "PoseAsset", "BlendSpace", "BlendSpace1D", "AimOffsetBlendSpace",
		"AimOffsetBlendSpace1D":
		return animationAsset
	case "AnimMontage", "AnimComposite":
		return sequenceBase
	case "AnimSequence":
		return animationSequence
	case "Skeleton":
		return skeleton
	case "ControlRig":
		return func(a *stream) { a.Constant(0, "a rig without a program of its own") }
	}
	return nil
}

func animationAsset(a *stream) { a.Field("$SkeletonGuid", archive.GUID) }

// sequenceBase has, before 4.13, the skeleton's id of each curve's name.
func sequenceBase(a *stream) {
	if animationAsset(a); a.UE4 >= versions.UE4SmartNames && !a.Has(versions.SmartNameGUIDs) {
		curves, _ := a.Get("RawCurveData").(*core.Struct)
		a.Field("$CurveIds", archive.Array(len(curves.Items("FloatCurves"))+len(curves.Items("TransformCurves")), archive.Uint16))
	}
}

func animationSequence(a *stream) {
	sequenceBase(a)
	stripFlags(a)
	a.Field("$RawTracks", archive.List(archive.Struct("RawAnimSequenceTrack", rawTrack)))
	if !a.Has(versions.AnimationWithoutSourceTracks) {
		a.Field("$SourceTracks", archive.List(archive.Struct("RawAnimSequenceTrack", rawTrack)))
	}
	if a.Has(versions.AnimationCompressedElsewhere) {
		notCooked(a)
	} else {
		a.Field("$Compressed", archive.Payload)
	}
}

// rawTrack is one bone's key for each frame.
func rawTrack(a *stream) {
	const vectorSize, quaternionSize = 12, 16
	a.Field("Positions", packedNumbers(vectorSize))
	a.Field("Rotations", packedNumbers(quaternionSize))
	a.Field("Scales", packedNumbers(vectorSize))
}

func skeleton(a *stream) {
	referenceSkeleton(a)
	a.Field("$RetargetSources", archive.Map(archive.Name, archive.Struct("ReferencePose", func(a *stream) {
		a.Field("Name", archive.Name)
		a.Field("Pose", archive.List(transform))
		if a.Has(versions.RetargetSoftMesh) {
			a.Field("Mesh", archive.SoftPath)
		} else {
			a.Field("Mesh", archive.Ref)
		}
	})))
	a.Field("$SkeletonGuid", archive.GUID)
	if !a.Has(versions.SkeletonWithoutSmartNames) {
		a.Field("$SmartNames", archive.Map(archive.Name, archive.Struct("SmartNameMapping", smartNameMapping)))
	}
	if a.Has(versions.SkeletonMarkers) {
		stripFlags(a)
		a.Field("$MarkerNames", archive.List(archive.Name))
	}
}

func referenceSkeleton(a *stream) {
	a.Field("$Bones", archive.List(archive.Struct("Bone", func(a *stream) {
		a.Keep("Name", archive.Name)
		a.Keep("Parent", archive.Int32)
		a.Field("ExportName", archive.String)
	})))
	a.Field("$BonePoses", archive.List(transform))
	a.Field("$BoneIndices", archive.Map(archive.Name, archive.Int32))
}

func transform(a *stream, v value) value {
	return a.Struct("Transform", v, func() {
		a.Keep("Rotation", math("Quat"))
		members(math("Vector"), "Translation", "Scale3D")(a)
	})
}

func smartNameMapping(a *stream) {
	switch {
	case !a.Has(versions.SmartNameGUIDs):
		a.Field("NextId", archive.Uint16)
		a.Field("Names", archive.Map(archive.Uint16, archive.Name))
	case !a.Has(versions.SmartNamesWithoutGUIDs):
		a.Field("Guids", archive.Map(archive.Name, archive.GUID))
	}
	if a.Has(versions.CurveTypesInSkeleton) {
		a.Field("Curves", archive.Map(archive.Name, archive.Struct("CurveMetaData", func(a *stream) {
			sparse(archive.Bool, "Material", "MorphTarget")(a)
			a.Field("LinkedBones", archive.List(archive.Name))
			if a.Has(versions.CurveMaxLOD) {
				a.Field("MaxLOD", archive.Uint8)
			}
		})))
	}
}

func animationStruct(name core.Name) archive.Layout {
	switch name {
	case "RawAnimSequenceTrack":
		return rawTrack
	case "SmartName":
		return smartName
	case "AnimationAttributeIdentifier":
		return func(a *stream) {
			sparse(archive.Name, "Name", "BoneName")(a)
			a.Field("BoneIndex", archive.Int32)
			a.Field("Struct", archive.SoftPath)
		}
	case "AttributeCurve":
		return attributeCurve
	case "SkeletalMeshSamplingLODBuiltData":
		return weightedSampler
	case "SkeletalMeshSamplingRegionBuiltData":
		return func(a *stream) {
			sparse(numbers(4), "Triangles", "Bones")(a)
			weightedSampler(a)
			a.Field("Vertices", numbers(4))
		}
	}
	return nil
}

func smartName(a *stream) {
	a.Keep("DisplayName", archive.Name)
	if !a.Has(versions.SmartNameWithoutID) {
		a.Field("Id", archive.Uint16)
	}
	if !a.Has(versions.SmartNamesWithoutGUIDs) {
		a.Field("Guid", archive.GUID)
	}
}

func attributeCurve(a *stream) {
	times, _ := a.Field("Times", archive.List(archive.Float32)).(*core.List)
	if path, _ := a.Field("Struct", archive.SoftPath).(core.SoftPath); path.Asset != "" {
		a.Field("Values", archive.Array(len(times.Items()), tagged(path.Asset)))
	}
}

func weightedSampler(a *stream) {
	sparse(numbers(4), "Probabilities", "Aliases")(a)
	a.Field("TotalWeight", archive.Float32)
}
