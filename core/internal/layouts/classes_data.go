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
	case "CurveTable", "CompositeCurveTable":
		return curveTable
	case "StringTable":
		return stringTable
	case "InterchangeAssetImportData":
		return interchangeImportData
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

func curveTable(a *stream) {
	const empty, simple, rich = 0, 1, 2
	rows := archive.As[*core.Map](a, a.Claim(core.FieldRows), "a map").Entries()
	count, mode := a.Count(len(rows)), int64(rich)
	if a.Has(versions.SimpleCurveTables) {
		mode = a.Int("$CurveMode", archive.Uint8)
	}
	curve := tagged("RichCurve")
	if mode == simple {
		curve = tagged("SimpleCurve")
	}
	a.Expect(mode != empty || count == 0, "a kind of curve for the table's rows")
	a.Note(core.FieldRows, core.NewMap(a.Pairs(rows, count, archive.Name, curve), nil))
}

func stringTable(a *stream) {
	a.Field("$Namespace", archive.String)
	if a.Has(versions.TextDeveloperNotes) {
		a.Keep("$Entries", archive.Map(archive.String, notedText))
	} else {
		a.Keep("$Entries", archive.Map(archive.String, archive.String))
	}
	a.Field("$EntryMetaData", archive.Map(archive.String, archive.Map(archive.Name, archive.String)))
}

// notedText has a note for translators after it. Without one it is a plain string, as under older engines.
func notedText(a *stream, v value) value {
	if text, plain := v.(core.String); plain {
		v = core.NewStruct("", core.Field{Name: "Source", Value: text})
	}
	entry := a.Struct("NotedText", v, func() { sparse(archive.String, "Source", "Notes")(a) })
	if entry.Get("Notes") == nil {
		return core.String(entry.Text("Source"))
	}
	return entry
}
