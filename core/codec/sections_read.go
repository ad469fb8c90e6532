package codec

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// section is a part of the header. An offset of 0 means that it is absent.
type section struct {
	name   string
	offset int
	read   func()
}

// readSections reads the header after the summary. It returns the header's
// fields, and each export's row of the depends map.
func (d *decoder) readSections() (header []core.Field, depends []core.Value, err error) {
	a := d.a
	namesEnd := d.readNames(true)
	if err := d.failure("name table"); err != nil {
		return nil, nil, err
	}
	d.numberObjects()
	thumbnails := 0
	if d.thumbnails != 0 {
		thumbnails = d.thumbnailsStart()
	}
	if err := d.failure("tables"); err != nil {
		return nil, nil, err
	}
	var soft []core.Value
	var editorOnly []bool
	list := func(name core.Name, count int, element archive.Codec) func() {
		return func() { a.Note(name, counted(a, nil, &count, element)) }
	}
	sections := []section{
		{"name table", d.names.offset, func() { a.Take(namesEnd - a.Offset()) }},
		{"soft paths", d.softPaths.offset, d.readSoftPaths},
		{"gatherable text", d.texts.offset, list(core.HeaderGatherableText, d.texts.count, gatheredText)},
		{"metadata", d.metaData, func() { metaDataSection(a) }},
		{"import table", d.imports.offset, d.readImports},
		{"export table", d.exports.offset, func() { d.readExports(false) }},
		{"depends map", d.depends, func() { depends = a.Elements(nil, len(d.extents), archive.List(archive.Ref)) }},
		{"soft package references", d.softPackages.offset, func() { soft = d.readSoftPackages() }},
		{"searchable names", d.searchableNames, func() { searchableNames(a) }},
		{"type hierarchies", d.hierarchies.offset, func() { a.Note(headerHierarchies, hierarchies(a, nil, &d.hierarchies.count)) }},
		{"thumbnails", thumbnails, d.readThumbnails},
		{"asset registry", d.registry, func() { editorOnly = d.readRegistry() }},
		{"world tile", d.tileInfo, func() { a.Keep(headerTileInfo, archive.IndexFree("the tile's place in its world")) }},
	}
	if err := d.checkArrangement(); err != nil {
		return nil, nil, err
	}
	fields := a.Struct("", nil, func() {
		err = d.readInOrder(slices.DeleteFunc(sections, func(s section) bool { return s.offset == 0 }))
		if len(soft) > 0 {
			a.Note(core.HeaderSoftPackages, softPackageList(soft, editorOnly))
		}
	})
	return slices.Concat(d.summary.Fields(), fields.Fields()), depends, err
}

// readInOrder reads sections that must fill the header, each up to the next.
func (d *decoder) readInOrder(sections []section) error {
	next := d.summaryEnd
	for i, s := range sections {
		end := d.headerSize
		if i+1 < len(sections) {
			end = sections[i+1].offset
		}
		if s.offset != next || end < next {
			return d.refuse(Unsupported, int64(next), "expected the %s", s.name)
		}
		d.a.Seek(s.offset, end)
		s.read()
		d.a.Expect(d.a.Left() == 0, "its end")
		if err := d.failure(s.name); err != nil {
			return err
		}
		next = end
	}
	return nil
}

// checkArrangement refuses a summary that the encoder could not write again, and
// notes each way in which it says "none" other than the usual one.
func (d *decoder) checkArrangement() error {
	ue4, ue5 := d.versions.UE4, d.versions.UE5
	missing := d.names.offset == 0 || d.imports.offset == 0 || d.exports.offset == 0 || d.depends == 0 || d.registry == 0 ||
		d.softPaths.offset == 0 && d.softPaths.count != 0 || d.softPackages.offset == 0 && d.softPackages.count != 0 ||
		d.texts.offset == 0 && d.texts.count != 0 || d.hierarchies.offset == 0 && d.hierarchies.count != 0
	switch {
	case missing:
		return d.refuse(Damaged, -1, "the summary lacks the offset of a table")
	case d.cellExports.count != 0 || d.cellImports.count != 0:
		return d.refuse(Unsupported, -1, "it holds Verse cells")
	case d.preload.count > 0 || d.dataResources > 0:
		return d.refuse(Unsupported, -1, "it has tables that only cooked packages have")
	}
	var unusual []core.Entry
	for _, o := range d.emptyOffsets(ue4, ue5) {
		if *o.stored != o.usual {
			unusual = append(unusual, core.Entry{Key: core.String(o.name), Value: core.Int32(int32(*o.stored))})
		}
	}
	if usual := noTrailer(ue5); d.trailer <= 0 && d.trailer != usual {
		unusual = append(unusual, core.Entry{Key: core.String(trailerOffset), Value: core.Int{N: d.trailer, Width: 64}})
	}
	for _, s := range d.optionalSections(ue4, ue5) {
		if *s.stored == 0 {
			unusual = append(unusual, core.Entry{Key: core.String(s.name), Value: core.Int32(0)})
		}
	}
	if unusual != nil {
		d.stamp(stampOffsets, core.NewMap(unusual, nil))
	}
	return nil
}

const trailerOffset = "Trailer"

func noTrailer(ue5 int32) int64 {
	if ue5 >= versions.UE5PayloadTrailer {
		return -1
	}
	return 0
}

// summaryNumber is a number of the summary, under its name in stampOffsets.
type summaryNumber struct {
	name   string
	stored *int
	usual  int
}

// emptyOffsets are the numbers for tables that an editor's package never fills.
func (s *directory) emptyOffsets(ue4, ue5 int32) []summaryNumber {
	var numbers []summaryNumber
	if ue4 >= versions.UE4PreloadDependencies {
		numbers = append(numbers, summaryNumber{"PreloadCount", &s.preload.count, -1}, summaryNumber{"Preload", &s.preload.offset, s.headerSize})
	}
	if ue5 >= versions.UE5DataResources {
		numbers = append(numbers, summaryNumber{"DataResources", &s.dataResources, 0})
	}
	if ue5 >= versions.UE5VerseCells {
		numbers = append(numbers, summaryNumber{"CellExports", &s.cellExports.offset, s.depends},
			summaryNumber{"CellImports", &s.cellImports.offset, s.depends})
	}
	return numbers
}

// optionalSections are those that the engine nearly always writes, even empty.
func (s *directory) optionalSections(ue4, ue5 int32) []summaryNumber {
	var numbers []summaryNumber
	if ue4 >= versions.UE4SoftPackageReferences {
		numbers = append(numbers, summaryNumber{name: softPackagesOffset, stored: &s.softPackages.offset})
	}
	if ue4 >= versions.UE4SearchableNames {
		numbers = append(numbers, summaryNumber{name: searchableNamesOffset, stored: &s.searchableNames})
	}
	if ue5 >= versions.UE5SoftPathTable {
		numbers = append(numbers, summaryNumber{name: softPathsOffset, stored: &s.softPaths.offset})
	}
	if ue5 >= versions.UE5MetaDataSection {
		numbers = append(numbers, summaryNumber{name: metaDataOffset, stored: &s.metaData})
	}
	return numbers
}

const (
	softPackagesOffset    = "SoftPackages"
	searchableNamesOffset = "SearchableNames"
	softPathsOffset       = "SoftPaths"
	metaDataOffset        = "MetaData"
)
