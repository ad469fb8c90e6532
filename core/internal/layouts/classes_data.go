package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

func dataClass(class core.Name) archive.Layout {
	switch class {
	case "DataTable", "CompositeDataTable", "MirrorDataTable":
		return dataTable
	case "MetaData":
		return metaData
	case "ObjectRedirector":
		return func(a *stream) { a.Field("$Destination", archive.Ref) }
	}
	return nil
}

func dataTable(a *stream) {
	rowStruct, _ := a.Get("RowStruct").(core.Ref)
	a.Keep(core.FieldRows, archive.Map(archive.Name, tagged(a.Objects().Object(rowStruct).Name)))
}

func metaData(a *stream) {
	a.Keep("$Objects", archive.Map(archive.Ref, archive.Map(archive.Name, archive.String)))
	if a.Has(versions.RootMetaData) {
		a.Field("$Root", archive.Map(archive.Name, archive.String))
	}
}
