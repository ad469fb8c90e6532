package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/internal/layouts"
	"github.com/git-nuif/git-nuif/core/versions"
)

// fieldImportPackage names the package of an import that lies outside its
// outer's, as an actor in a file of its own does.
const fieldImportPackage core.Name = "$Package"

// extent is where an export's body lies.
type extent struct {
	offset, size int64
	tags         layouts.Span
	// offsetEnd is where the offset itself ends in the table.
	offsetEnd int
}

// patchOffset changes the offset in a row that has been written, in a table that starts at some position.
func (e extent) patchOffset(a *archive.Archive, start int, offset int64) {
	if a.UE4 >= versions.UE4WideExportSizes {
		a.Patch64(start+e.offsetEnd-8, offset)
	} else {
		a.Patch32(start+e.offsetEnd-4, int(offset))
	}
}

func importRow(a *archive.Archive, o *core.Object) {
	a.Field(core.FieldClassPackage, archive.Name)
	a.Field(core.FieldClassName, archive.Name)
	o.Outer = a.Ref(o.Outer)
	o.Name = a.Name(o.Name)
	if a.UE4 >= versions.UE4ImportPackageName {
		a.Field(fieldImportPackage, archive.Name)
	}
	if a.UE5 >= versions.UE5OptionalResources {
		a.Field("$Optional", archive.Bool)
	}
	a.Claim(core.FieldEditorOnly)
}

func exportRow(a *archive.Archive, o *core.Object, body *extent) {
	a.Field(core.FieldClass, archive.Ref)
	a.Field(core.FieldSuper, archive.Ref)
	if a.UE4 >= versions.UE4ExportTemplate {
		a.Field(core.FieldTemplate, archive.Ref)
	}
	o.Outer = a.Ref(o.Outer)
	o.Name = a.Name(o.Name)
	a.Field(core.FieldFlags, archive.Uint32)
	if a.UE4 >= versions.UE4WideExportSizes {
		body.size, body.offset = a.I64(body.size), a.I64(body.offset)
	} else {
		body.size, body.offset = int64(a.I32(int(body.size))), int64(a.I32(int(body.offset)))
	}
	body.offsetEnd = a.Offset()
	exportFlags(a)
	if a.UE4 >= versions.UE4PreloadDependencies {
		for _, none := range [...]int{-1, 0, 0, 0, 0} {
			a.Constant(none, "no preload dependencies")
		}
	}
	if a.UE5 >= versions.UE5ScriptOffsets {
		body.tags = layouts.Span{Start: a.I64(body.tags.Start), End: a.I64(body.tags.End)}
	}
}

func exportFlags(a *archive.Archive) {
	a.Field("$Forced", archive.Bool)
	a.Field("$NotForClient", archive.Bool)
	a.Field("$NotForServer", archive.Bool)
	if a.UE5 < versions.UE5NoExportPackageGUID {
		a.Field("$PackageGuid", archive.GUID)
	}
	if a.UE5 >= versions.UE5ExportIsInherited {
		a.Field("$Inherited", archive.Bool)
	}
	a.Field("$PackageFlags", archive.Uint32)
	if a.UE4 >= versions.UE4LoadForEditorGame {
		a.Field("$NotAlwaysLoaded", archive.Bool)
	}
	if a.UE4 >= versions.UE4ExportIsAsset {
		a.Field(core.FieldAsset, archive.Bool)
	}
	if a.UE5 >= versions.UE5OptionalResources {
		a.Field("$PublicHash", archive.Bool)
	}
}

// inRow reports whether an export's field is stored in its row of the table.
func inRow(f core.Field) bool {
	switch f.Name {
	case core.FieldClass, core.FieldSuper, core.FieldTemplate, core.FieldFlags, "$Forced", "$NotForClient", "$NotForServer",
		"$PackageGuid", "$Inherited", "$PackageFlags", "$NotAlwaysLoaded", core.FieldAsset, "$PublicHash":
		return f.Type == nil
	}
	return false
}

// skipFields marks the fields of the record being written that go elsewhere.
func skipFields(a *archive.Archive, elsewhere func(core.Field) bool) {
	for i, f := range a.Fields() {
		if elsewhere(f) {
			a.Use(i)
		}
	}
}
