package core

import (
	"fmt"
	"slices"
)

// Fields of the package itself, in [Document.Header]. Each is absent when it is
// zero or empty.
const (
	// HeaderName is the long package name, a String. Old engines stored "None".
	HeaderName Name = "Name"
	// HeaderFlags are the package flags.
	HeaderFlags Name = "Flags"
	// HeaderLegacyVersion is the version of the summary's own layout.
	HeaderLegacyVersion Name = "LegacyVersion"
	// HeaderUE4Version, HeaderUE5Version and HeaderLicenseeVersion are the file versions.
	HeaderUE4Version      Name = "UE4Version"
	HeaderUE5Version      Name = "UE5Version"
	HeaderLicenseeVersion Name = "LicenseeVersion"
	// HeaderCustomVersions is a Map from GUID to Int.
	HeaderCustomVersions Name = "CustomVersions"
	// HeaderSavedBy and HeaderCompatibleWith are structs of Major, Minor,
	// Patch, Changelist and Branch.
	HeaderSavedBy        Name = "SavedBy"
	HeaderCompatibleWith Name = "CompatibleWith"
	// HeaderSoftPackages is a List of structs of Package and EditorOnly.
	HeaderSoftPackages Name = "SoftPackages"
	// HeaderSearchableNames is a Map from Ref to a List of Names.
	HeaderSearchableNames Name = "SearchableNames"
	// HeaderThumbnails is a List of structs of Class, Object, Width, Height
	// (negative for JPEG, otherwise PNG) and Image, a *Payload.
	HeaderThumbnails Name = "Thumbnails"
	// HeaderAssets is the asset registry's data: a List of structs of Object,
	// Class and Tags, a Map from String to String.
	HeaderAssets Name = "Assets"
	// HeaderMetaData is, from 5.6, a Map from SoftPath to a Map from Name to String.
	HeaderMetaData Name = "MetaData"
	// HeaderGatherableText is the engine's cache of the package's texts, a List.
	// Where it is absent, the engine gathers them from the objects.
	HeaderGatherableText Name = "GatherableText"
	// HeaderBulkData is the bulk data after the exports, a *Payload, when it is
	// not known which export owns each part.
	HeaderBulkData Name = "BulkData"
	// HeaderPayloads is the trailer: a List of structs of Id and Data.
	HeaderPayloads Name = "Payloads"
)

// Members of the structs in the header's lists.
const (
	// EntryObject and EntryClass name the asset of a registry entry or a thumbnail, and EntryTags are the entry's.
	EntryObject Name = "Object"
	EntryClass  Name = "Class"
	EntryTags   Name = "Tags"
	// EntryPackage and EntryEditorOnly are those of a soft package.
	EntryPackage    Name = "Package"
	EntryEditorOnly Name = "EditorOnly"
)

// EngineVersion names the build of an engine. It is zero in a package that a
// source build saved.
type EngineVersion struct {
	Major, Minor, Patch uint16
	// Changelist has its top bit set by a licensee's build.
	Changelist uint32
	Branch     string
}

// IsZero reports whether the package names no engine.
func (v EngineVersion) IsZero() bool { return v.Major == 0 && v.Minor == 0 && v.Patch == 0 }

// String returns the version as 5.5.4, or "unknown".
func (v EngineVersion) String() string {
	if v.IsZero() {
		return "unknown"
	}
	return fmt.Sprintf("%d.%d.%d", v.Major, v.Minor, v.Patch)
}

// CustomVersion is the number under which one subsystem or plugin wrote its data.
type CustomVersion struct {
	ID     GUID
	Number int32
}

// Versions are all that decide which engine opens a package.
type Versions struct {
	Legacy, UE4, UE5, Licensee int32
	SavedBy, CompatibleWith    EngineVersion
	Custom                     []CustomVersion
}

// CustomNumber returns a custom version's number. One that the package lacks
// is older than any, and gives -1.
func (v Versions) CustomNumber(id GUID) int32 {
	for _, custom := range v.Custom {
		if custom.ID == id {
			return custom.Number
		}
	}
	return -1
}

// Versions returns the versions that the header states.
func (d *Document) Versions() Versions { return VersionsOf(d.Header()) }

// VersionsOf returns the versions that a package's header fields state.
func VersionsOf(header *Struct) Versions {
	v := Versions{
		Legacy:         int32(header.Int(HeaderLegacyVersion)),
		UE4:            int32(header.Int(HeaderUE4Version)),
		UE5:            int32(header.Int(HeaderUE5Version)),
		Licensee:       int32(header.Int(HeaderLicenseeVersion)),
		SavedBy:        engineVersionOf(header.Struct(HeaderSavedBy)),
		CompatibleWith: engineVersionOf(header.Struct(HeaderCompatibleWith)),
	}
	custom := header.Map(HeaderCustomVersions).Entries()
	v.Custom = slices.Grow(v.Custom, len(custom))
	for _, e := range custom {
		id, _ := e.Key.(GUID)
		number, _ := e.Value.(Int)
		v.Custom = append(v.Custom, CustomVersion{id, int32(number.N)})
	}
	return v
}

func engineVersionOf(s *Struct) EngineVersion {
	return EngineVersion{
		Major: uint16(s.Int("Major")), Minor: uint16(s.Int("Minor")), Patch: uint16(s.Int("Patch")),
		Changelist: uint32(s.Int("Changelist")), Branch: s.Text("Branch"),
	}
}
