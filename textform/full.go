package textform

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/title"
)

const storedStamps core.Name = "Stamps"

type fullWriter struct {
	*literal.Writer
	orderer
	refs    *literal.Refs
	written int
}

// Full writes all of a Document, storage included. Its opaque bytes must have
// been read with its own tables, as in any Document that was just decoded.
func Full(out io.Writer, doc *core.Document) error {
	objects := 0
	for o := range doc.Objects() {
		if objects++; holdsForeignBytes(o.Fields, doc.Storage().Tables) {
			return errors.New(doc.PathName(o.Ref) + " holds opaque bytes that were read with another package's tables")
		}
	}
	refs := literal.NewRefs(doc)
	w := fullWriter{literal.NewWriter(out, literal.Printer{Ref: refs.Append}), orderer{doc, title.New(doc), doc.Asset()}, refs, 0}
	w.End(strconv.AppendInt(append(w.Line(0), "nuif "...), Version, 10))
	w.End(append(w.Line(0), "package"...))
	w.fields(1, doc.Header())
	w.imports()
	for _, ref := range w.topExports() {
		w.export(ref, 0)
	}
	if w.written != objects {
		return errors.New("some objects are inside themselves, or inside one that is gone")
	}
	w.storage()
	return w.Flush()
}

func holdsForeignBytes(v core.Value, own *core.Tables) (found bool) {
	core.WalkSymbols(v, func(v core.Value) bool {
		if o, ok := v.(*core.Opaque); ok && o.Tables != nil && o.Tables != own {
			found = true
		}
		return !found
	})
	return found
}

func (w *fullWriter) fields(depth int, s *core.Struct, except ...core.Name) {
	for _, f := range s.Fields() {
		if f.Type != nil || !slices.Contains(except, f.Name) {
			w.Field(depth, f)
		}
	}
}

func (w *fullWriter) imports() {
	type line struct {
		path   string
		fields *core.Struct
	}
	var lines []line
	for o := range w.doc.Objects() {
		if o.Import {
			lines = append(lines, line{string(w.refs.Append(nil, o.Ref)), o.Fields})
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return strings.Compare(a.path, b.path) })
	for _, l := range lines {
		b := append(append(append(w.Line(0), "import "...), l.path...), ": "...)
		b = append(literal.AppendName(b, nameOrNone(l.fields, core.FieldClassPackage)), '.')
		w.End(literal.AppendName(b, nameOrNone(l.fields, core.FieldClassName)))
		w.fields(1, l.fields, core.FieldClassPackage, core.FieldClassName)
	}
	w.written += len(lines)
}

const noName core.Name = "None"

func nameOrNone(s *core.Struct, field core.Name) core.Name {
	if name, ok := s.Get(field).(core.Name); ok {
		return name
	}
	return noName
}

func (w *fullWriter) export(ref core.Ref, depth int) {
	o := w.doc.Object(ref)
	b := append(w.Line(depth), "object "...)
	if depth == 0 {
		b = w.refs.Append(b, ref)
	} else {
		b = w.refs.Segment(ref).Append(b)
	}
	if class := o.Fields.Ref(core.FieldClass); class != core.None {
		w.End(w.refs.Append(append(b, ": "...), class))
		w.fields(depth+1, o.Fields, core.FieldClass)
	} else {
		w.End(b)
		w.fields(depth+1, o.Fields)
	}
	w.written++
	for _, child := range w.exportsIn(ref) {
		w.export(child, depth+1)
	}
}

func (w *fullWriter) storage() {
	storage := w.doc.Storage()
	if storage == (core.Storage{}) {
		return
	}
	w.End(append(w.Line(0), "storage"...))
	if storage.Stamps != nil {
		w.Field(1, core.Field{Name: storedStamps, Value: storage.Stamps})
	}
	if storage.Tables != nil {
		w.Tables(1, storage.Tables, func(ref core.Ref) bool { return w.doc.Object(ref).Exists() })
	}
}
