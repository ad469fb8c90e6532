package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

const (
	packageTag = 0x9E2A83C1
	// Either flag marks a cooked package.
	cookedFlags = 0x80000000 | 0x200
	// The engine writes the last version of Unreal Engine 3 to turn it away.
	lastUE3Version = 864
	savedHashAt    = 24
	savedHashSize  = 20
)

// table is where a section lies, and how many entries it has.
type table struct{ count, offset int }

func (t *table) pass(a *archive.Archive) { t.count, t.offset = a.I32(t.count), a.I32(t.offset) }

// directory is the part of the summary that follows from the rest of the file.
type directory struct {
	names, softPaths, texts, exports, imports, cellExports, cellImports table
	softPackages, hierarchies, preload                                  table
	headerSize, metaData, depends, searchableNames, thumbnails          int
	registry, tileInfo, dataResources, namesUsed                        int
	bulkStart, trailer                                                  int64
	generations                                                         []table
	savedHash                                                           [savedHashSize]byte
	saveID                                                              core.GUID
	saveIDAt, packageSource                                             int
}

// fileVersions passes what every engine reads before it goes on or gives up.
func fileVersions(a *archive.Archive) (v core.Versions) {
	a.U32(packageTag)
	v.Legacy = int32(a.Int(core.HeaderLegacyVersion, archive.Int32))
	if v.Legacy != versions.LegacyWithoutUE3Version {
		a.FieldOr("UE3Version", archive.Int32, core.Int32(lastUE3Version))
	}
	v.UE4 = int32(a.Int(core.HeaderUE4Version, archive.Int32))
	if v.Legacy <= versions.LegacyUE5Version {
		v.UE5 = int32(a.Int(core.HeaderUE5Version, archive.Int32))
	}
	v.Licensee = int32(a.Int(core.HeaderLicenseeVersion, archive.Int32))
	a.UE4, a.UE5 = v.UE4, v.UE5
	return v
}

// identity passes the summary from the file versions to the package flags.
func (s *directory) identity(a *archive.Archive, legacy int32) (flags int64) {
	if a.UE5 >= versions.UE5SavedHash {
		copy(s.savedHash[:], a.Raw(s.savedHash[:], savedHashSize))
		s.headerSize = a.I32(s.headerSize)
	}
	customVersions(a, legacy)
	if a.UE5 < versions.UE5SavedHash {
		s.headerSize = a.I32(s.headerSize)
	}
	a.Field(core.HeaderName, archive.String)
	return a.Int(core.HeaderFlags, archive.Uint32)
}

func customVersions(a *archive.Archive, legacy int32) {
	if legacy <= versions.LegacyPlainCustomVersions {
		a.Field(core.HeaderCustomVersions, archive.Map(archive.GUID, archive.Int32))
		return
	}
	const fieldNames = "CustomVersionNames"
	stored, _ := a.Claim(fieldNames).(*core.Map)
	var names []core.Entry
	var id core.Value
	key := func(a *archive.Archive, v core.Value) core.Value {
		if legacy != versions.LegacyEnumCustomVersions {
			id = archive.GUID(a, v)
			return id
		}
		return core.GUID{3: a.U32(archive.As[core.GUID](a, v, "a GUID")[3])}
	}
	a.Field(core.HeaderCustomVersions, archive.Map(key, func(a *archive.Archive, v core.Value) core.Value {
		if v = archive.Int32(a, v); legacy != versions.LegacyEnumCustomVersions {
			names = append(names, core.Entry{Key: id, Value: archive.String(a, stored.Get(id))})
		}
		return v
	}))
	if len(names) > 0 {
		a.Note(fieldNames, core.NewMap(names, nil))
	}
}

// sections passes where the tables and the sections among them lie.
func (s *directory) sections(a *archive.Archive) {
	s.names.pass(a)
	if a.UE5 >= versions.UE5SoftPathTable {
		s.softPaths.pass(a)
	}
	if a.UE4 >= versions.UE4LocalizationID {
		a.Field("LocalizationId", archive.String)
	}
	if a.UE4 >= versions.UE4GatherableText {
		s.texts.pass(a)
	}
	s.exports.pass(a)
	s.imports.pass(a)
	if a.UE5 >= versions.UE5VerseCells {
		s.cellExports.pass(a)
		s.cellImports.pass(a)
	}
	if a.UE5 >= versions.UE5MetaDataSection {
		s.metaData = a.I32(s.metaData)
	}
	s.depends = a.I32(s.depends)
	if a.UE4 >= versions.UE4SoftPackageReferences {
		s.softPackages.pass(a)
	}
	if a.UE4 >= versions.UE4SearchableNames {
		s.searchableNames = a.I32(s.searchableNames)
	}
	s.thumbnails = a.I32(s.thumbnails)
	if a.UE5 >= versions.UE5ImportTypeHierarchies {
		s.hierarchies.pass(a)
	}
}

// origin passes which save, and which engine, made the file.
func (s *directory) origin(a *archive.Archive) {
	if a.UE5 < versions.UE5SavedHash {
		s.saveIDAt = a.Offset()
		s.saveID = a.GUID(s.saveID)
	}
	if a.UE4 >= versions.UE4PackageOwner {
		a.Field("PersistentGuid", archive.GUID)
		if a.UE4 < versions.UE4ImportPackageName {
			a.Field("OwnerGuid", archive.GUID)
		}
	}
	if count := a.Count(len(s.generations)); !a.Writing() {
		s.generations = make([]table, count)
	}
	for i := range s.generations {
		s.generations[i].pass(a)
	}
	if a.UE4 < versions.UE4EngineVersionObject {
		a.Field("EngineChangelist", archive.Int32)
		return
	}
	a.Field(core.HeaderSavedBy, engineVersion)
	if a.UE4 >= versions.UE4CompatibleEngineVersion {
		a.Field(core.HeaderCompatibleWith, engineVersion)
	}
}

func engineVersion(a *archive.Archive, v core.Value) core.Value {
	return a.Struct("EngineVersion", v, func() {
		a.Field("Major", archive.Uint16)
		a.Field("Minor", archive.Uint16)
		a.Field("Patch", archive.Uint16)
		a.Field("Changelist", archive.Uint32)
		a.Field("Branch", archive.String)
	})
}

// remainder passes the summary after the engine versions.
func (s *directory) remainder(a *archive.Archive, legacy int32) {
	a.Field("CompressionFlags", archive.Uint32)
	a.Constant(0, "no compressed chunks")
	s.packageSource = a.I32(s.packageSource)
	a.Field("PackagesToCook", archive.List(archive.String))
	if legacy > versions.LegacyNoTextureAllocation {
		a.Constant(0, "no texture allocations")
	}
	s.registry = a.I32(s.registry)
	s.bulkStart = a.I64(s.bulkStart)
	if a.UE4 >= versions.UE4WorldLevelInfo {
		s.tileInfo = a.I32(s.tileInfo)
	}
	if a.UE4 >= versions.UE4ChunkIDArray {
		a.Field("ChunkIds", archive.List(archive.Int32))
	} else if a.UE4 >= versions.UE4ChunkID {
		a.Field("ChunkId", archive.Int32)
	}
	if a.UE4 >= versions.UE4PreloadDependencies {
		s.preload.pass(a)
	}
	if a.UE5 >= versions.UE5NamesInExports {
		s.namesUsed = a.I32(s.namesUsed)
	}
	if a.UE5 >= versions.UE5PayloadTrailer {
		s.trailer = a.I64(s.trailer)
	}
	if a.UE5 >= versions.UE5DataResources {
		s.dataResources = a.I32(s.dataResources)
	}
}

// write writes the whole summary.
func (s *directory) write(a *archive.Archive) {
	legacy := fileVersions(a).Legacy
	s.identity(a, legacy)
	s.sections(a)
	s.origin(a)
	s.remainder(a, legacy)
}
