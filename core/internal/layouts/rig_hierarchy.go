package layouts

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// rigHierarchy is a Control Rig's bones and controls: each by itself, and then
// each one's parents.
func rigHierarchy(a *stream) {
	if a.Has(versions.RigCompressedHierarchy) {
		compressedHierarchy(a)
		return
	}
	a.Expect(a.Has(versions.RigChannelLimits), "a hierarchy from 5.0 or later")
	var elements []value
	if a.Has(versions.RigKeysFirst) {
		keys := listItems(a, a.Field("$Keys", archive.List(rigKey)))
		elements = listItems(a, a.Field("$Elements", archive.Array(len(keys), archive.Struct("RigElement", rigElement))))
	} else {
		elements = listItems(a, a.Field("$Elements", archive.List(func(a *stream, v value) value {
			key := rigKey(a, archive.As[*core.Struct](a, v, "an element").Get("Key"))
			element := a.Struct("RigElement", v, func() { rigElement(a) })
			a.Expect(core.Equal(key, element.Get("Key")), "an element's key twice")
			return element
		})))
	}
	a.Field("$Parents", func(a *stream, v value) value { return rigParents(a, listItems(a, v), elements) })
	if a.Has(versions.RigPreviousNames) {
		sparse(archive.Map(rigKey, rigKey), "$PreviousNames", "$PreviousParents")(a)
	}
	if a.Has(versions.RigMetadataInHierarchy) {
		a.Field("$Metadata", archive.Map(rigKey, archive.List(rigMetadata)))
	}
}

// compressedHierarchy lists the names that its compressed bytes use, and those
// refer to that list and not to the package's.
func compressedHierarchy(a *stream) {
	a.Expect(a.Has(versions.RigHierarchySettings), "a hierarchy with its settings")
	a.Field("$Version", archive.Int32)
	a.Field("$InPackage", archive.Bool)
	a.Expect(a.Flag(true), "a compressed hierarchy")
	sparse(archive.Bool, "$CompactTransforms", "$Local", "$Global", "$Initial", "$Current")(a)
	a.Field("$Phase", archive.Int32)
	a.Field("$ElementNames", archive.List(archive.Name))
	a.Field("$RawSize", archive.Uint32)
	a.Field("$IsCompressed", archive.Bool)
	a.Field("$Data", archive.Payload)
}

func rigKey(a *stream, v value) value {
	return archive.Struct("RigElementKey", members(archive.Name, "Type", "Name"))(a, v)
}

// enumerator returns a name without its enum's.
func enumerator(v value) string {
	name, _ := v.(core.Name)
	return string(name[strings.LastIndexByte(string(name), ':')+1:])
}

func rigElement(a *stream) {
	key, _ := a.Keep("Key", rigKey).(*core.Struct)
	if a.Has(versions.RigElementMetadata) && !a.Has(versions.RigMetadataInHierarchy) {
		a.Field("Metadata", archive.List(rigMetadata))
	}
	switch enumerator(key.Get("Type")) {
	case "Curve":
		if a.Has(versions.RigCurveFlag) {
			a.Field("HasValue", archive.Bool)
		}
		a.Field("Value", archive.Float32)
	case "Bone":
		a.Keep("Pose", rigPose)
		a.Field("BoneType", archive.Name)
	case "Reference", "Socket":
		a.Keep("Pose", rigPose)
	case "Null", "Space":
		rigMultiParent(a)
	case "Control":
		rigMultiParent(a)
		rigControl(a)
	default:
		a.Fail("a known kind of element")
	}
}

func rigMultiParent(a *stream) {
	if a.Keep("Pose", rigPose); !a.Has(versions.RigWithoutParentPose) {
		a.Keep("ParentPose", rigPose)
	}
	a.Field("ParentCount", archive.Int32)
}

func rigPose(a *stream, v value) value {
	return archive.Struct("RigPose", members(archive.Struct("RigTransform", func(a *stream) {
		a.Keep("Transform", transform)
		a.Field("Dirty", archive.Bool)
	}), "Local", "Global", "InitialLocal", "InitialGlobal"))(a, v)
}

func rigControl(a *stream) {
	rigControlSettings(a)
	if a.Has(versions.RigRestrictedSpaces) {
		a.Field("RestrictSpaces", archive.Bool)
	}
	if a.Has(versions.RigFilteredChannels) {
		a.Field("FilteredChannels", archive.List(archive.Uint8))
	}
	if a.Has(versions.RigRotationOrder) {
		a.Field("RotationOrder", archive.Uint8)
	}
	if a.Has(versions.RigRotationOrderFlag) {
		a.Field("UseRotationOrder", archive.Bool)
	}
	members(rigPose, "Offset", "Shape")(a)
	if a.Has(versions.RigPreferredAngles) {
		a.Field("AngleOrder", archive.Name)
		members(math("Vector"), "Angles", "InitialAngles")(a)
	}
}

func rigControlSettings(a *stream) {
	const valueNumbers = 32
	animated := a.Has(versions.RigControlAnimation)
	if animated {
		a.Field("AnimationType", archive.Name)
	}
	sparse(archive.Name, "ControlType", "DisplayName", "PrimaryAxis")(a)
	if a.Field("IsCurve", archive.Bool); !animated {
		a.Field("Animatable", archive.Bool)
	}
	a.Field("Limits", archive.List(archive.Struct("RigLimit", sparse(archive.Bool, "Minimum", "Maximum"))))
	a.Field("DrawLimits", archive.Bool)
	sparse(archive.Array(valueNumbers, archive.Float32), "Minimum", "Maximum")(a)
	if animated {
		a.Field("ShapeVisible", archive.Bool)
		a.Field("ShapeVisibility", archive.Name)
	} else {
		sparse(archive.Bool, "ShapeEnabled", "ShapeVisible")(a)
	}
	a.Field("ShapeName", archive.Name)
	a.Keep("ShapeColor", math("LinearColor"))
	a.Field("IsTransient", archive.Bool)
	a.Field("Enum", archive.String)
	if a.Field("Spaces", archive.List(rigKey)); animated {
		a.Field("DrivenControls", archive.List(rigKey))
		a.Field("GroupWithParent", archive.Bool)
	}
}

// rigParents are one list, in the order of the elements that have them.
func rigParents(a *stream, stored, elements []value) value {
	weights := archive.Struct("RigWeight", sparse(archive.Float32, "Location", "Rotation", "Scale"))
	single := archive.Struct("RigParent", members(rigKey, "Key"))
	weighted := archive.Struct("RigParent", func(a *stream) { a.Keep("Key", rigKey); sparse(weights, "InitialWeight", "Weight")(a) })
	var parents []value
	for _, element := range elements {
		element, _ := element.(*core.Struct)
		count, codec := int(element.Int("ParentCount")), weighted
		if kind := enumerator(element.Struct("Key").Get("Type")); kind == "Bone" || kind == "Reference" || kind == "Socket" {
			count, codec = 1, single
		}
		taken := min(max(count, 0), len(stored))
		parents, stored = append(parents, a.Elements(stored[:taken], a.Bounded(count), codec)...), stored[taken:]
	}
	a.Expect(len(stored) == 0, "no more parents than the elements have")
	return a.NewList(parents)
}

func rigMetadata(a *stream, v value) value {
	return a.Struct("RigMetadata", v, func() {
		name, kind := a.Keep("Name", archive.Name), a.Keep("Type", archive.Name)
		a.Expect(archive.Name(a, name) == name, "the name of metadata again")
		if a.Has(versions.RigMetadataInHierarchy) {
			a.Field("TypeNumber", archive.Uint8)
		} else {
			a.Field("TypeName", archive.Name)
		}
		element, isList := strings.CutSuffix(enumerator(kind), "Array")
		codec := map[string]archive.Codec{
			"Bool": archive.Bool, "Float": archive.Float32, "Int32": archive.Int32, "Name": archive.Name, "Vector": math("Vector"),
			"Rotator": math("Rotator"), "Quat": math("Quat"), "Transform": transform, "LinearColor": math("LinearColor"), "RigElementKey": rigKey,
		}[element]
		switch {
		case codec == nil:
			a.Fail("a known type of metadata")
		case isList:
			a.Keep("Value", archive.List(codec))
		default:
			a.Keep("Value", codec)
		}
	})
}
