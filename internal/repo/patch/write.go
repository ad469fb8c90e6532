package patch

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Writer writes a patch, one file's change at a time.
type Writer struct {
	lines   *literal.Writer
	started bool
	change  *Change
	paths   map[core.Ref]string
}

// NewWriter returns a Writer. Without any change it writes nothing.
func NewWriter(out io.Writer) *Writer {
	w := &Writer{}
	w.lines = literal.NewWriter(out, literal.Printer{Ref: func(b []byte, ref core.Ref) []byte { return append(b, w.paths[ref]...) }})
	return w
}

// Write writes a change, unless it has nothing to do. Its payloads are read now.
func (w *Writer) Write(c *Change) error {
	if c.Whole == nil && len(c.steps) == 0 {
		return nil
	}
	if !w.started {
		w.started = true
		w.lines.End(strconv.AppendInt(append(w.lines.Line(0), "nuif patch "...), Version, 10))
	}
	w.lines.End(w.lines.Line(0))
	w.lines.End(literal.AppendString(append(w.lines.Line(0), "file "...), c.Path))
	if c.Whole != nil {
		w.content("old", c.Whole.Old)
		w.content("new", c.Whole.New)
		return w.lines.Flush()
	}
	if c.Base != "" {
		w.lines.End(append(append(w.lines.Line(1), "base "...), c.Base...))
	}
	w.change = c
	mentioned, err := w.spell()
	if err != nil {
		return err
	}
	for _, s := range c.steps {
		w.step(s)
	}
	w.lines.End(w.lines.Line(0))
	w.declarations(mentioned)
	w.tables("old", c.oldTables)
	w.tables("new", c.newTables)
	return w.lines.Flush()
}

func (w *Writer) content(side core.Name, data *core.Payload) {
	if data != nil {
		w.lines.Field(1, core.Field{Name: side, Value: data})
	}
}

// spell gives a path to each symbol that the change mentions, and returns them.
func (w *Writer) spell() (mentioned []core.Ref, err error) {
	c := w.change
	w.paths = map[core.Ref]string{core.Root: "."}
	taken := map[string]bool{}
	var spell func(ref core.Ref, depth int)
	spell = func(ref core.Ref, depth int) {
		if w.paths[ref] != "" || ref == core.None {
			return
		}
		if !c.knows(ref) || depth > core.MaxDepth {
			err = errors.New("an operation refers to an object that neither version has")
			return
		}
		y := c.symbols[ref]
		spell(y.outer, depth+1)
		for w.paths[ref] == "" || taken[w.paths[ref]] {
			if w.paths[ref] = string(y.Append(nil)); y.outer != core.None {
				w.paths[ref] = w.paths[y.outer] + "." + w.paths[ref]
			}
			y.Twin++
		}
		taken[w.paths[ref]], mentioned = true, append(mentioned, ref)
	}
	visit := func(ref core.Ref) { spell(ref, 0) }
	for _, s := range c.steps {
		eachRef(visit, append(keysOf(s.Path), s.Object, s.Old, s.New, s.After.Key, s.WasAfter.Key)...)
	}
	for _, tables := range [...]*core.Tables{c.oldTables, c.newTables} {
		if tables != nil {
			for _, ref := range slices.Concat(tables.Imports, tables.Exports) {
				if c.knows(ref) {
					visit(ref)
				}
			}
		}
	}
	return mentioned, err
}

func (c *Change) knows(ref core.Ref) bool {
	return ref > core.Root && int(ref) < len(c.symbols) && c.symbols[ref].Name != ""
}

func (w *Writer) step(s step) {
	lines := w.lines
	if s.title != "" && !s.Role.Folded() {
		lines.End(lines.Line(0))
		lines.End(append(append(lines.Line(1), "# "...), plaintext.Line(s.title)...))
	}
	b := lines.Line(1)
	if s.Role != core.Authored {
		b = append(append(b, s.Role.String()...), ' ')
	}
	b = lines.Append(append(append(b, s.Kind.String()...), ' '), s.Object, nil)
	if len(s.Path) > 0 {
		b = lines.AppendPath(append(b, ' '), s.Path)
	}
	lines.End(b)
	if s.Old != nil {
		lines.Field(2, core.Field{Name: "old", Type: s.OldType, Value: s.Old})
	}
	if s.New != nil {
		lines.Field(2, core.Field{Name: "new", Type: s.NewType, Value: s.New})
	}
	// An anchor matters only where the member comes, goes or moves.
	if s.New == nil || s.Kind == core.OpMove {
		w.anchor("was after ", s.WasAfter)
	}
	if s.Old == nil || s.Kind == core.OpMove {
		w.anchor("after ", s.After)
	}
}

func (w *Writer) anchor(words string, anchor core.Step) {
	if anchor.Kind != 0 {
		w.lines.End(w.lines.AppendPath(append(w.lines.Line(2), words...), core.Path{anchor}))
	}
}

func (w *Writer) declarations(mentioned []core.Ref) {
	for _, ref := range mentioned {
		switch y := w.change.symbols[ref]; {
		case y.imported != nil:
			b := w.lines.Append(append(w.lines.Line(1), "import "...), ref, nil)
			w.lines.End(w.lines.Append(append(b, " = "...), y.imported, nil))
		case !y.id.IsZero():
			b := w.lines.Append(append(w.lines.Line(1), "identity "...), ref, nil)
			w.lines.End(y.id.Append(append(b, " = "...)))
		}
	}
}

func (w *Writer) tables(side string, tables *core.Tables) {
	if tables != nil {
		w.lines.End(append(append(w.lines.Line(1), "tables "...), side...))
		w.lines.Tables(2, tables, w.change.knows)
	}
}

// Join makes one patch of several that Writers wrote.
func Join(patches ...[]byte) []byte {
	var joined []byte
	for _, text := range patches {
		if len(joined) > 0 {
			_, text, _ = bytes.Cut(text, []byte("\n"))
		}
		joined = append(joined, text...)
	}
	return joined
}
