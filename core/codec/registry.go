package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// shipping tells, for each import and each soft package, whether only the
// editor needs it. Before 4.26 the package does not say, and both are nil.
type shipping struct{ imports, softPackages []bool }

// assetRegistry passes the asset registry's section.
func assetRegistry(a *archive.Archive, editorOnly shipping) shipping {
	if a.UE4 < versions.UE4DependencyFlags {
		a.Field(core.HeaderAssets, archive.List(asset))
		return shipping{}
	}
	at := a.Offset()
	dependencies := a.I64(0)
	if a.Field(core.HeaderAssets, archive.List(asset)); a.Writing() {
		a.Patch64(at, int64(a.Offset()))
	} else {
		a.Expect(dependencies == int64(a.Offset()), "the dependency flags after the assets")
	}
	editorOnly = shipping{unsetBits(a, editorOnly.imports), unsetBits(a, editorOnly.softPackages)}
	if a.UE5 >= versions.UE5BuildDependencies {
		a.Field(headerBuildDependencies, archive.List(archive.Struct("BuildDependency", func(a *archive.Archive) {
			a.Field(core.EntryPackage, archive.Name)
			a.Field("Flags", archive.Uint32)
		})))
	}
	return editorOnly
}

func asset(a *archive.Archive, v core.Value) core.Value {
	return a.Struct("Asset", v, func() {
		a.Field(core.EntryObject, archive.String)
		a.Field(core.EntryClass, archive.String)
		a.Keep(core.EntryTags, archive.Map(archive.String, archive.String))
	})
}

// unsetBits passes a bit array, as true for each bit that is not set.
func unsetBits(a *archive.Archive, unset []bool) []bool {
	const wordBits = 32
	count := a.I32(len(unset))
	if a.Bounded(count / 8); !a.Writing() {
		a.Expect(count >= 0, "a number of bits")
		if !a.OK() {
			return nil
		}
		unset = make([]bool, count)
	}
	for start := 0; start < count; start += wordBits {
		bits := unset[start:min(start+wordBits, count)]
		var word uint32
		for i, isUnset := range bits {
			if !isUnset {
				word |= 1 << i
			}
		}
		word = a.U32(word)
		for i := range bits {
			bits[i] = word&(1<<i) == 0
		}
		a.Expect(word>>len(bits) == 0, "no bits past the last")
	}
	return unset
}
