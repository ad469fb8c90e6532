package codec

import (
	"io"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// Summary is what a package says of itself in its first bytes.
type Summary struct {
	// Name is the long package name. Engines before 5.1 stored "None".
	Name     string
	Flags    uint32
	Versions core.Versions
	// ObjectsEnd is where the header and the exports end. [Decode] holds that much of the file in memory.
	ObjectsEnd int64
}

// Header is what a package's tables tell without its objects' bodies.
type Header struct {
	Summary
	// Assets are the objects that the Content Browser lists.
	Assets           []Asset
	Imports, Exports []Entry
	// Dependencies are the other packages that it names, native ones
	// (/Script/…) included: first the hard ones, then the soft ones.
	Dependencies []Dependency
}

// Asset is an entry of the asset registry.
type Asset struct {
	// Object is the object's path inside the package.
	Object string
	// Class is a name, and from 5.1 a path such as /Script/Engine.Blueprint.
	Class string
	Tags  map[string]string
}

// Entry is an import or an export.
type Entry struct {
	Name, Class string
	// Path is the dotted names of its outers and itself. An import's starts with
	// its package.
	Path string
	// ClassPath is the path of an export's class.
	ClassPath string
	// Size is that of an export's body.
	Size int64
}

// Dependency is a reference to another package.
type Dependency struct {
	Package string
	// Soft means that loading this package does not load that one.
	Soft bool
	// EditorOnly means that the game does not need it. Before 4.26 a package does
	// not say, and it is false.
	EditorOnly bool
}

// ReadSummary reads only the start of a package.
func ReadSummary(file io.ReaderAt, size int64) (*Summary, error) {
	d, err := open(file, size, nil)
	if err != nil {
		return nil, err
	}
	return new(d.publicSummary()), nil
}

func (d *decoder) publicSummary() Summary {
	return Summary{Name: d.summary.Text(core.HeaderName), Flags: uint32(d.summary.Int(core.HeaderFlags)), Versions: d.versions, ObjectsEnd: d.bulkStart}
}

// headerBuffer holds nearly any header. No Header keeps a part of one.
type headerBuffer [512 << 10]byte

var headerBuffers = sync.Pool{New: func() any { return new(headerBuffer) }}

// ReadHeader reads a package's summary and tables, and checks its end. It reads
// no export's body and no payload.
func ReadHeader(file io.ReaderAt, size int64) (*Header, error) {
	buffer, _ := headerBuffers.Get().(*headerBuffer)
	defer headerBuffers.Put(buffer)
	d, err := open(file, size, buffer[:])
	if err == nil {
		err = d.checkEnd()
	}
	if err == nil {
		err = d.load(int64(d.headerSize))
	}
	if err != nil {
		return nil, err
	}
	a := d.a
	d.readNames(false)
	d.numberObjects()
	d.seekTable(d.imports, 1)
	d.readImports()
	d.seekTable(d.exports, 1)
	d.readExports(true)
	d.seekTable(d.softPackages, 1)
	soft := d.readSoftPackages()
	var editorOnly []bool
	registry := a.Struct("", nil, func() {
		if d.registry != 0 {
			a.Seek(d.registry, d.headerSize)
			editorOnly = d.readRegistry()
		}
	})
	if err := d.failure("tables"); err != nil {
		return nil, err
	}
	if err := d.checkOuters(); err != nil {
		return nil, err
	}
	registry = registry.WithValue(core.HeaderSoftPackages, softPackageList(soft, editorOnly))
	header := headerOf(core.NewDocument(registry, d.objects, core.Storage{}), len(d.importRows()))
	header.Summary = d.publicSummary()
	for i, body := range d.extents {
		header.Exports[i].Size = body.size
	}
	return header, nil
}

func softPackageList(names []core.Value, editorOnly []bool) *core.List {
	items := make([]core.Value, len(names))
	for i, name := range names {
		fields := []core.Field{{Name: core.EntryPackage, Value: name}}
		if i < len(editorOnly) && editorOnly[i] {
			fields = append(fields, core.Field{Name: core.EntryEditorOnly, Value: core.Bool(true)})
		}
		items[i] = core.NewStruct("SoftPackage", fields...)
	}
	return core.NewList(items...)
}

func headerOf(doc *core.Document, imports int) *Header {
	header := &Header{Dependencies: Dependencies(doc)}
	header.Imports, header.Exports = make([]Entry, 0, imports), make([]Entry, 0, int(doc.Limit()-core.Root)-1-imports)
	paths := make([]string, doc.Limit())
	var pathOf func(ref core.Ref) string
	pathOf = func(ref core.Ref) string {
		if o := doc.Object(ref); paths[ref] == "" && ref != core.None {
			if paths[ref] = o.Name.String(); o.Outer != core.None {
				paths[ref] = pathOf(o.Outer) + "." + paths[ref]
			}
		}
		return paths[ref]
	}
	for o := range doc.Objects() {
		entry := Entry{Name: o.Name.String(), Class: doc.ClassName(o.Ref).String(), Path: pathOf(o.Ref)}
		if o.Import {
			header.Imports = append(header.Imports, entry)
		} else {
			entry.ClassPath = pathOf(o.Fields.Ref(core.FieldClass))
			header.Exports = append(header.Exports, entry)
		}
	}
	for _, item := range doc.Header().Items(core.HeaderAssets) {
		fields, _ := item.(*core.Struct)
		tags := fields.Map(core.EntryTags).Entries()
		asset := Asset{Object: fields.Text(core.EntryObject), Class: fields.Text(core.EntryClass), Tags: make(map[string]string, len(tags))}
		for _, tag := range tags {
			key, _ := tag.Key.(core.String)
			value, _ := tag.Value.(core.String)
			asset.Tags[string(key)] = string(value)
		}
		header.Assets = append(header.Assets, asset)
	}
	return header
}

// Dependencies returns the other packages that a Document names, as [Header] does.
func Dependencies(doc *core.Document) []Dependency {
	var dependencies []Dependency
	seen := map[Dependency]int{}
	add := func(name string, soft, editorOnly bool) {
		key := Dependency{Package: name, Soft: soft}
		if at, ok := seen[key]; ok {
			dependencies[at].EditorOnly = dependencies[at].EditorOnly && editorOnly
		} else if name != "" && name != "None" {
			seen[key] = len(dependencies)
			dependencies = append(dependencies, Dependency{name, soft, editorOnly})
		}
	}
	for o := range doc.Objects() {
		if o.Import {
			add(packageOf(doc, o), false, o.Fields.Bool(core.FieldEditorOnly))
		}
	}
	for _, item := range doc.Header().Items(core.HeaderSoftPackages) {
		fields, _ := item.(*core.Struct)
		name, _, _ := strings.Cut(fields.Text(core.EntryPackage), ".")
		add(name, true, fields.Bool(core.EntryEditorOnly))
	}
	return dependencies
}

// packageOf returns the package that holds an import, or "" when that is this one.
func packageOf(doc *core.Document, o core.Object) string {
	for range core.MaxDepth {
		if own := o.Fields.Text(fieldImportPackage); own != "" || !o.Import {
			return own
		}
		if o.Outer == core.None {
			return o.Name.String()
		}
		o = doc.Object(o.Outer)
	}
	return ""
}
