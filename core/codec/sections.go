package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Header fields that only the codec looks into.
const (
	headerRootMetaData      core.Name = "RootMetaData"
	headerHierarchies       core.Name = "TypeHierarchies"
	headerTileInfo          core.Name = "WorldTileInfo"
	headerBuildDependencies core.Name = "BuildDependencies"
	// headerBulkDataAt is where the bulk data must stay, because opaque bytes
	// point at it from the start of the file.
	headerBulkDataAt core.Name = "BulkDataAt"
	// headerTrailer is a trailer that could not be taken apart.
	headerTrailer core.Name = "Trailer"
)

// counted passes a list whose count stands in the summary. Where it does not
// fit its layout, it is a struct of that Count and its opaque Data.
func counted(a *archive.Archive, v core.Value, count *int, element archive.Codec) core.Value {
	list, isList := v.(*core.List)
	if a.Writing() && isList {
		*count = len(list.Items())
		a.Elements(list.Items(), *count, element)
		return v
	}
	reason := ""
	if !a.Writing() {
		failure := a.TryToEnd(func() { v = core.NewList(a.Elements(nil, a.Bounded(*count), element)...) })
		if failure == nil {
			return v
		}
		reason = "expected " + failure.Expected
	}
	return opaqueSection(a, v, count, reason)
}

func opaqueSection(a *archive.Archive, v core.Value, count *int, reason string) core.Value {
	return a.Struct("", v, func() {
		a.Note("Count", core.Int32(int32(*count)))
		if stored, ok := a.Claim("Count").(core.Int); ok {
			*count = int(stored.N)
		}
		a.Field("Data", archive.Opaque(reason))
	})
}

func gatheredText(a *archive.Archive, v core.Value) core.Value {
	return a.Struct("GatheredText", v, func() {
		a.Field("Namespace", archive.String)
		a.Field("Source", archive.String)
		a.Field("SourceMetaData", localizationMetaData)
		a.Field("Sites", archive.List(textSite))
	})
}

func textSite(a *archive.Archive, v core.Value) core.Value {
	return a.Struct("TextSite", v, func() {
		a.Field("Key", archive.String)
		a.Field("Place", archive.String)
		a.Field("EditorOnly", archive.Bool)
		a.Field("Optional", archive.Bool)
		a.Field("InfoMetaData", localizationMetaData)
		a.Field("KeyMetaData", localizationMetaData)
		if a.Has(versions.TextDeveloperNotes) {
			a.Field("Notes", archive.String)
		}
	})
}

func localizationMetaData(a *archive.Archive, v core.Value) core.Value {
	return archive.Map(archive.String, localizationValue)(a, v)
}

func localizationValue(a *archive.Archive, v core.Value) core.Value {
	return a.Struct("LocalizationValue", v, func() {
		codecs := [...]archive.Codec{1: archive.Bool, archive.String, archive.List(localizationValue), localizationMetaData}
		if kind := a.Int("Kind", archive.Int32); kind > 0 && kind < int64(len(codecs)) {
			a.Field("Value", codecs[kind])
		} else {
			a.Fail("a known kind of localization metadata")
		}
	})
}

// hierarchies are the ancestors of imported types. Unlike the other sections,
// this one repeats its count.
func hierarchies(a *archive.Archive, v core.Value, count *int) core.Value {
	if list, isList := v.(*core.List); isList {
		*count = len(list.Items())
		return archive.List(typeHierarchy)(a, v)
	}
	read := func() {
		a.Constant(*count, "the summary's count again")
		v = core.NewList(a.Elements(nil, a.Bounded(*count), typeHierarchy)...)
	}
	if !a.Writing() && a.TryToEnd(read) == nil {
		return v
	}
	return opaqueSection(a, v, count, "no layout is known for these type hierarchies")
}

func typeHierarchy(a *archive.Archive, v core.Value) core.Value {
	return a.Struct("TypeHierarchy", v, func() {
		a.Field("Type", archive.Ref)
		a.Field("Parents", archive.List(archive.Struct("Parent", func(a *archive.Archive) {
			a.Field("Name", archive.Name)
			a.Field("Package", archive.Name)
			a.Field("ClassName", archive.Name)
			a.Field("ClassPackage", archive.Name)
		})))
	})
}

func metaDataSection(a *archive.Archive) {
	objects := archive.As[*core.Map](a, a.Claim(core.HeaderMetaData), "a map").Entries()
	root := archive.As[*core.Map](a, a.Claim(headerRootMetaData), "a map").Entries()
	objectCount, rootCount := a.Count(len(objects)), a.Count(len(root))
	objects = a.Pairs(objects, objectCount, archive.SoftPath, archive.Map(archive.Name, archive.String))
	a.Note(core.HeaderMetaData, core.NewMap(objects, nil))
	if root = a.Pairs(root, rootCount, archive.Name, archive.String); len(root) > 0 {
		a.Note(headerRootMetaData, core.NewMap(root, nil))
	}
}

func searchableNames(a *archive.Archive) {
	a.Field(core.HeaderSearchableNames, archive.Map(archive.Ref, archive.List(archive.Name)))
}

// softPackageName is a package that is named but not loaded. The oldest engines
// stored the whole path of an object in it.
func softPackageName(a *archive.Archive, v core.Value) core.Value {
	if a.UE4 >= versions.UE4SoftObjectPath {
		return archive.Name(a, v)
	}
	return archive.String(a, v)
}
