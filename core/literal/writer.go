package literal

import (
	"bytes"
	"encoding/base64"
	"io"
	"iter"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

const (
	flushAt = 32 << 10
	// bytesPerLine gives 96 characters of base64.
	bytesPerLine = 72
	// inlineMembers is the most members of a struct that stands on one line.
	inlineMembers = 6
)

// Writer writes indented lines to a stream. A line is begun with [Writer.Line],
// appended to, and handed back to End, Value or Field.
type Writer struct {
	Printer
	out    io.Writer
	buffer []byte
}

// NewWriter returns a Writer that spells values as printer does.
func NewWriter(out io.Writer, printer Printer) *Writer {
	return &Writer{Printer: printer, out: out, buffer: make([]byte, 0, flushAt+flushAt/4)}
}

// Line begins a line at a depth of indentation.
func (w *Writer) Line(depth int) []byte {
	const spaces = "                                "
	b := w.buffer
	for depth *= 2; depth > len(spaces); depth -= len(spaces) {
		b = append(b, spaces...)
	}
	return append(b, spaces[:depth]...)
}

// End ends a line.
func (w *Writer) End(line []byte) {
	line = append(line, '\n')
	if w.buffer = line; len(line) >= flushAt {
		w.fail(w.Flush())
	}
}

// Flush writes what is buffered, and returns the first error so far.
func (w *Writer) Flush() error {
	if w.err == nil {
		_, w.err = w.out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
	return w.err
}

// Field writes a field, with its members below it unless they are few and simple.
func (w *Writer) Field(depth int, f core.Field) {
	w.Value(w.appendFieldHead(w.Line(depth), f), depth, f.Value, f.Type)
}

// Value ends a line at depth with a value, and writes its members below it
// unless they are few and simple.
func (w *Writer) Value(line []byte, depth int, v core.Value, t *core.Type) {
	if w.fitsLine(v) {
		w.End(w.Append(line, v, t))
		return
	}
	depth++
	switch v := v.(type) {
	case *core.Struct:
		w.End(append(w.appendLabel(line, v, t), "{...}"...))
		for _, f := range v.Fields() {
			w.Field(depth, f)
		}
	case *core.List:
		w.End(append(line, "[...]"...))
		w.items(depth, "- ", v.Each, t.Param(0))
	case *core.Set:
		w.End(append(line, "set[...]"...))
		w.items(depth, "- ", slices.Values(v.Items()), t.Param(0))
		w.items(depth, "! ", slices.Values(v.Removed()), t.Param(0))
	case *core.Map:
		w.End(append(line, "map[...]"...))
		for _, e := range v.Entries() {
			w.Value(append(w.Append(w.Line(depth), e.Key, t.Param(0)), " => "...), depth, e.Value, t.Param(1))
		}
		w.items(depth, "! ", slices.Values(v.Removed()), t.Param(0))
	case *core.Opaque:
		w.End(w.appendOpaqueFacts(append(line, `opaque"..."`...), v))
		w.data(depth, bytes.NewReader(v.Bytes), int64(len(v.Bytes)))
	case *core.Payload:
		w.End(append(line, `payload"..."`...))
		w.data(depth, v.Reader(), v.Size())
	}
}

func (w *Writer) items(depth int, mark string, items iter.Seq[core.Value], element *core.Type) {
	for item := range items {
		w.Value(append(w.Line(depth), mark...), depth, item, element)
	}
}

func (w *Writer) data(depth int, source io.Reader, size int64) {
	buffer := make([]byte, min(size, bytesPerLine<<10))
	for size > 0 && w.err == nil {
		chunk := buffer[:min(size, int64(len(buffer)))]
		_, err := io.ReadFull(source, chunk)
		w.fail(err)
		for size -= int64(len(chunk)); len(chunk) > 0; {
			n := min(len(chunk), bytesPerLine)
			w.End(base64.StdEncoding.AppendEncode(w.Line(depth), chunk[:n]))
			chunk = chunk[n:]
		}
	}
}

func (w *Writer) fitsLine(v core.Value) bool {
	switch v := v.(type) {
	case *core.Struct:
		fields := v.Fields()
		for i := range fields {
			if fields[i].Type != nil || !IsScalar(fields[i].Value) {
				return false
			}
		}
		return len(fields) <= inlineMembers
	case *core.List:
		return v.Len() == 0
	case *core.Set:
		return len(v.Items())+len(v.Removed()) == 0
	case *core.Map:
		return len(v.Entries())+len(v.Removed()) == 0
	case *core.Opaque:
		return w.Brief || len(v.Bytes) <= bytesPerLine
	case *core.Payload:
		return w.Brief || v.Size() <= bytesPerLine
	}
	return true
}

// IsScalar reports whether v is neither a container nor bytes.
func IsScalar(v core.Value) bool {
	switch v.(type) {
	case *core.Struct, *core.List, *core.Set, *core.Map, *core.Opaque, *core.Payload:
		return false
	}
	return true
}
