package codec

import (
	"bytes"
	"encoding/hex"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// seekTable moves to a table whose entries each take at least some bytes, and
// returns its count.
func (d *decoder) seekTable(t table, least int) int {
	if t.count == 0 {
		return 0
	}
	d.a.Seek(t.offset, d.headerSize)
	return d.a.Bounded(t.count*least) / least
}

// readNames reads the name table, and returns where it ends. With exact, it also
// notes what the encoder would not write by itself.
func (d *decoder) readNames(exact bool) int {
	a, count := d.a, d.seekTable(d.names, 4)
	entries, values := make([]string, count), make([]core.Value, count)
	var seen map[string][]byte
	if exact {
		seen = make(map[string][]byte, count)
	}
	var irregular []core.Entry
	var expected []byte
	for i := range entries {
		start := a.Offset()
		entry, _ := a.AnyString()
		if a.UE4 >= versions.UE4NameHashes {
			a.Take(4)
		}
		if a.Expect(!strings.Contains(entry, "\x00") && entry != "", "a name"); !a.OK() {
			break
		}
		if entries[i], values[i] = entry, core.MakeName(entry, 0); !exact {
			continue
		}
		if earlier, repeats := seen[entry]; repeats {
			a.Expect(bytes.Equal(earlier, a.Since(start)), "a repeated name in the same bytes")
			d.source.Slots = map[core.Name]int32{}
			continue
		}
		seen[entry] = a.Since(start)
		if expected = appendName(expected[:0], entry, a.UE4); !bytes.Equal(expected, a.Since(start)) {
			irregular = append(irregular, core.Entry{Key: core.String(entry), Value: core.String(hex.EncodeToString(a.Since(start)))})
		}
	}
	if irregular != nil {
		d.stamp(stampNameBytes, core.NewMap(irregular, nil))
	}
	d.source.Tables, d.source.Names = &core.Tables{Names: entries}, values
	return a.Offset()
}

func (d *decoder) readSoftPaths() {
	count := d.a.Bounded(d.softPaths.count)
	seen := make(map[core.Value]bool)
	for range count {
		v := archive.SpelledPath(d.a, nil)
		path, _ := v.(core.SoftPath)
		if !d.a.OK() {
			return
		}
		if seen[v] {
			v = nil
		}
		seen[v] = true
		d.source.Tables.SoftPaths, d.source.SoftPaths = append(d.source.Tables.SoftPaths, path), append(d.source.SoftPaths, v)
	}
}

// numberObjects gives each import and export its handle.
func (d *decoder) numberObjects() {
	const leastRowSize = 28
	imports, exports := d.seekTable(d.imports, leastRowSize), d.seekTable(d.exports, leastRowSize)
	d.objects, d.extents = make([]core.Object, imports+exports), make([]extent, exports)
	refs := make([]core.Ref, len(d.objects))
	for i := range refs {
		refs[i] = core.Root + 1 + core.Ref(i)
		d.objects[i] = core.Object{Ref: refs[i], Import: i < imports}
	}
	d.source.Tables.Imports, d.source.Tables.Exports = refs[:imports:imports], refs[imports:]
}

func (d *decoder) importRows() []core.Object { return d.objects[:len(d.objects)-len(d.extents)] }

func (d *decoder) exportRows() []core.Object { return d.objects[len(d.objects)-len(d.extents):] }

func (d *decoder) readImports() {
	for i := range d.importRows() {
		o := &d.objects[i]
		o.Fields = d.a.Struct("", nil, func() { importRow(d.a, o) })
	}
}

func (d *decoder) readExports(onlyClass bool) {
	rows := d.exportRows()
	for i := range rows {
		body := &d.extents[i]
		rows[i].Fields = d.a.Struct("", nil, func() {
			if exportRow(d.a, &rows[i], body); onlyClass {
				d.a.Retain(core.FieldClass)
			}
		})
		d.a.Expect(body.offset >= int64(d.headerSize) && body.offset <= d.bulkStart && body.size >= 0 && body.size <= d.bulkStart-body.offset,
			"an export between the header and the bulk data")
	}
}

// checkOuters refuses a cycle of outers, and nesting past the limit.
func (d *decoder) checkOuters() error {
	for _, o := range d.objects {
		outer := o.Outer
		for depth := 1; outer != core.None; depth++ {
			if depth >= core.MaxDepth {
				return d.refuse(Damaged, -1, "the object %s is inside itself, or more than %d others", o.Name, core.MaxDepth)
			}
			outer = d.objects[outer-core.Root-1].Outer
		}
	}
	return nil
}

func (d *decoder) readSoftPackages() []core.Value {
	return d.a.Elements(nil, d.a.Bounded(d.softPackages.count), softPackageName)
}

// readRegistry puts the assets into the current record, and marks the imports
// that only the editor needs. It returns the same marks for the soft packages.
func (d *decoder) readRegistry() []bool {
	editorOnly := assetRegistry(d.a, shipping{})
	if d.a.UE4 < versions.UE4DependencyFlags {
		return nil
	}
	d.a.Expect(len(editorOnly.imports) == d.imports.count && len(editorOnly.softPackages) == d.softPackages.count,
		"a flag for each import and each soft package")
	for i, only := range editorOnly.imports {
		if only && d.a.OK() {
			d.objects[i].Fields = d.objects[i].Fields.WithValue(core.FieldEditorOnly, core.Bool(true))
		}
	}
	return editorOnly.softPackages
}
