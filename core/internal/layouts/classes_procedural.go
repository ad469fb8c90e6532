package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// proceduralStruct knows the structs of procedural content generation.
func proceduralStruct(name core.Name) archive.Layout {
	switch name {
	case "PCGDataPtrWrapper":
		return members(archive.Ref, "Data")
	case "PCGPoint":
		return point
	case "PCGPointArray":
		return pointArray
	}
	return nil
}

type namedCodec struct {
	name  core.Name
	codec archive.Codec
}

// pointMembers are what a point has besides its transform.
func pointMembers() []namedCodec {
	return []namedCodec{
		{"Density", archive.Float32}, {"BoundsMin", math("Vector")}, {"BoundsMax", math("Vector")}, {"Color", math("Vector4")},
		{"Steepness", archive.Float32}, {"Seed", archive.Int32}, {"MetadataEntry", archive.Int64},
	}
}

// point starts with a bit for each member that it has.
func point(a *stream) {
	a.Expect(a.Has(versions.NativePoints), "a version with native points")
	parts := pointMembers()
	var present uint8
	for i, part := range parts {
		present |= bit(a.Get(part.name) != nil, 1<<i)
	}
	present = a.U8(present)
	a.Expect(present>>len(parts) == 0, "a point's known members")
	a.Keep("Transform", transform)
	for i, part := range parts {
		if present>>i&1 != 0 {
			a.Keep(part.name, part.codec)
		}
	}
}

// pointArray has, for each member, one value for all points or a value for each.
func pointArray(a *stream) {
	a.Field("Count", archive.Int32)
	for _, part := range append([]namedCodec{{"Transform", transform}}, pointMembers()...) {
		a.Keep(part.name, archive.Struct("PCGPointColumn", func(a *stream) {
			a.Field("Count", archive.Int32)
			a.Keep("Value", part.codec)
			a.Field("Values", archive.List(part.codec))
		}))
	}
}

func pointMetadata(a *stream) {
	if !a.Has(versions.MetadataDomains) {
		a.Field("$Domain", archive.Struct("PCGMetadataDomain", metadataDomain))
		return
	}
	id := archive.Struct("PCGDomainId", func(a *stream) { a.Field("Kind", archive.Uint8); a.Field("Custom", archive.Int32) })
	a.Keep("$DefaultDomain", id)
	ids := listItems(a, a.Field("$DomainIds", archive.List(id)))
	next := 0
	a.Field("$Domains", archive.Array(len(ids), archive.Struct("PCGMetadataDomain", func(a *stream) {
		id, _ := ids[min(next, len(ids)-1)].(*core.Struct)
		next++
		if a.Bool("Valid") && id.Int("Kind") != 0 {
			metadataDomain(a)
		}
	})))
}

func metadataDomain(a *stream) {
	a.Field("Attributes", archive.Map(archive.Name, archive.Struct("PCGAttribute", metadataAttribute)))
	a.Field("ParentKeys", archive.List(archive.Int64))
}

func metadataAttribute(a *stream) {
	const boolean = 10
	codecs := [...]archive.Codec{
		archive.Float32, archive.Float64, archive.Int32, archive.Int64, math("Vector2D"), math("Vector"), math("Vector4"), math("Quat"),
		transform, archive.String, archive.Bool8, math("Rotator"), archive.Name, archive.SoftPath, archive.SoftPath,
	}
	kind := a.Int("Type", archive.Uint32)
	if kind >= int64(len(codecs)) {
		a.Fail("a known type of attribute")
		return
	}
	a.Field("Entries", archive.Map(archive.Int64, archive.Int32))
	a.Field("ParentId", archive.Int32)
	a.Field("Name", archive.Name)
	a.Field("Id", archive.Int32)
	if a.Field("Values", archive.List(codecs[kind])); kind == boolean {
		a.Keep("Default", archive.Bool)
	} else {
		a.Keep("Default", codecs[kind])
	}
}
