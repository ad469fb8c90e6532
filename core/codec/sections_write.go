package codec

import (
	"encoding/hex"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// drafted is what the last run of writeHeader wrote with the same tables, and the next can copy.
type drafted struct {
	size      int
	names     []byte
	nameCount int
	// rows are the import and export tables and the depends map.
	rows []byte
}

// writeHeader writes everything before the bodies, with the directory as it is,
// and leaves in the directory where each section came to lie.
func (e *encoder) writeHeader() ([]byte, error) {
	a := archive.NewWriter(e.sink, e.versions)
	a.Reuse(make([]byte, 0, e.drafted.size+e.drafted.size/8))
	a.Self = core.Root
	e.sink.Part = archive.InHeader
	e.generations = e.countGenerations()
	e.sink.Pinned = slices.DeleteFunc(e.sink.Pinned, func(p archive.Pinned) bool { return p.Object == core.Root })
	a.Struct("", e.doc.Header(), func() {
		e.write(a)
		e.writeNames(a)
		e.writeSoftPaths(a)
		if a.UE4 >= versions.UE4GatherableText {
			writeCounted(a, core.HeaderGatherableText, &e.texts, gatheredText)
		}
		if a.UE5 >= versions.UE5MetaDataSection && e.wanted(metaDataOffset, a.Get(core.HeaderMetaData) != nil) {
			e.metaData = a.Offset()
			metaDataSection(a)
		}
		e.writeRows(a)
		e.writeReferences(a)
		e.writeEditorData(a)
		for _, later := range [...]core.Name{core.HeaderBulkData, headerBulkDataAt} {
			a.Claim(later)
		}
		if a.UE5 >= versions.UE5PayloadTrailer {
			a.Claim(core.HeaderPayloads)
			a.Claim(headerTrailer)
			a.Claim(headerEarlyPayloads)
		}
	})
	e.drafted.size, e.headerSize = a.Offset(), a.Offset()
	return a.Bytes(), writeFailure(a, e.sink, a.Self)
}

// wanted reports whether a section that the engine nearly always writes is written.
func (e *encoder) wanted(name string, hasContent bool) bool {
	return hasContent || e.unusual(name, 1) != 0
}

func (e *encoder) countGenerations() []table {
	if e.stamps.Get(stampGenerations) == nil {
		return []table{{len(e.sink.Tables.Exports), len(e.sink.Tables.Names)}}
	}
	var generations []table
	for counts := e.stamps.Items(stampGenerations); len(counts) >= 2; counts = counts[2:] {
		exports, _ := counts[0].(core.Int)
		names, _ := counts[1].(core.Int)
		generations = append(generations, table{int(exports.N), int(names.N)})
	}
	return generations
}

func (e *encoder) writeNames(a *archive.Archive) {
	e.names = table{len(e.sink.Tables.Names), a.Offset()}
	irregular := map[core.Value]core.Value{}
	for _, entry := range e.stamps.Map(stampNameBytes).Entries() {
		irregular[entry.Key] = entry.Value
	}
	var buffer []byte
	a.Raw(e.drafted.names, len(e.drafted.names))
	for _, entry := range e.sink.Tables.Names[e.drafted.nameCount:] {
		buffer = appendName(buffer[:0], entry, a.UE4)
		if len(irregular) > 0 {
			if digits, ok := irregular[core.String(entry)].(core.String); ok {
				buffer, _ = hex.DecodeString(string(digits))
				stored, _ := archive.NewReader(buffer, nil).AnyString()
				a.Expect(stored == entry, "stored bytes that spell the name "+entry)
			}
		}
		a.Raw(buffer, len(buffer))
	}
	e.drafted.names, e.drafted.nameCount = a.Since(e.names.offset), e.names.count
}

func (e *encoder) writeSoftPaths(a *archive.Archive) {
	paths := e.sink.Tables.SoftPaths
	if a.UE5 < versions.UE5SoftPathTable || !e.wanted(softPathsOffset, len(paths) > 0) {
		return
	}
	e.softPaths = table{len(paths), a.Offset()}
	e.sink.Part = e.softPathPart()
	for _, path := range paths {
		archive.SpelledPath(a, path)
	}
	e.sink.Part = archive.InHeader
}

// softPathPart counts the names in soft paths as used by exports, unless the
// stored count already says which are.
func (e *encoder) softPathPart() archive.Use {
	if hint := e.doc.Storage().Tables; hint != nil && e.stamps.Get(stampNamesUsed) != nil &&
		slices.Equal(hint.SoftPaths, e.sink.Tables.SoftPaths) && slices.Equal(hint.Names, e.sink.Tables.Names) {
		return archive.InHeader
	}
	return archive.InExports
}

func writeCounted(a *archive.Archive, name core.Name, t *table, element archive.Codec) {
	if v := a.Claim(name); v != nil {
		t.offset = a.Offset()
		counted(a, v, &t.count, element)
		a.Blame(name)
	}
}

// writeRows writes the import and export tables and the depends map.
func (e *encoder) writeRows(a *archive.Archive) {
	if e.drafted.rows != nil {
		moved := a.Offset() - e.imports.offset
		e.imports.offset, e.exports.offset, e.depends = e.imports.offset+moved, e.exports.offset+moved, e.depends+moved
		a.Raw(e.drafted.rows, len(e.drafted.rows))
		for _, body := range e.extents {
			body.patchOffset(a, e.imports.offset, body.offset+int64(e.headerSize))
		}
		return
	}
	tables := &e.sink.Tables
	each := func(refs []core.Ref, write func(i int, o core.Object)) {
		for i := 0; i < len(refs) && a.OK(); i++ {
			a.Self = refs[i]
			a.MakeRoom()
			write(i, e.doc.Object(refs[i]))
		}
	}
	e.imports = table{len(tables.Imports), a.Offset()}
	each(tables.Imports, func(_ int, o core.Object) { a.Struct("", o.Fields, func() { importRow(a, &o) }) })
	e.exports = table{len(tables.Exports), a.Offset()}
	each(tables.Exports, func(i int, o core.Object) {
		body := e.extents[i]
		body.offset += int64(e.headerSize)
		a.Struct("", o.Fields, func() {
			skipFields(a, func(f core.Field) bool { return !inRow(f) })
			exportRow(a, &o, &body)
		})
		e.extents[i].offsetEnd = body.offsetEnd - e.imports.offset
	})
	e.depends = a.Offset()
	each(tables.Exports, func(_ int, o core.Object) {
		a.Counted(o.Fields.Items(core.FieldDepends), archive.Ref)
		a.Blame(core.FieldDepends)
	})
	if a.OK() {
		a.Self, e.drafted.rows = core.Root, a.Since(e.imports.offset)
	}
}

func (e *encoder) writeReferences(a *archive.Archive) {
	soft := e.doc.Header().Items(core.HeaderSoftPackages)
	if a.UE4 >= versions.UE4SoftPackageReferences && e.wanted(softPackagesOffset, len(soft) > 0) {
		a.Claim(core.HeaderSoftPackages)
		e.softPackages = table{len(soft), a.Offset()}
		a.Elements(soft, len(soft), archive.Struct("", func(a *archive.Archive) {
			a.Field(core.EntryPackage, softPackageName)
			a.Claim(core.EntryEditorOnly)
		}))
	}
	if a.UE4 >= versions.UE4SearchableNames && e.wanted(searchableNamesOffset, a.Get(core.HeaderSearchableNames) != nil) {
		e.searchableNames = a.Offset()
		searchableNames(a)
	}
	if a.UE5 >= versions.UE5ImportTypeHierarchies {
		if v := a.Claim(headerHierarchies); v != nil {
			e.hierarchies.offset = a.Offset()
			hierarchies(a, v, &e.hierarchies.count)
		}
	}
}

func (e *encoder) writeEditorData(a *archive.Archive) {
	if thumbnails := archive.As[*core.List](a, a.Claim(core.HeaderThumbnails), "a list of thumbnails"); thumbnails != nil {
		e.thumbnails = writeThumbnails(a, thumbnails.Items())
	}
	var editorOnly shipping
	for _, ref := range e.sink.Tables.Imports {
		editorOnly.imports = append(editorOnly.imports, e.doc.Object(ref).Fields.Bool(core.FieldEditorOnly))
	}
	for _, item := range e.doc.Header().Items(core.HeaderSoftPackages) {
		fields, _ := item.(*core.Struct)
		editorOnly.softPackages = append(editorOnly.softPackages, fields.Bool(core.EntryEditorOnly))
	}
	e.registry = a.Offset()
	assetRegistry(a, editorOnly)
	if a.Get(headerTileInfo) != nil {
		e.tileInfo = a.Offset()
		a.Keep(headerTileInfo, archive.IndexFree(""))
	}
}
