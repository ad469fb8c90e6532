package literal

import "github.com/git-nuif/git-nuif/core"

const (
	tableNames     core.Name = "Names"
	tableSoftPaths core.Name = "SoftPaths"
	tableImports   core.Name = "Imports"
	tableExports   core.Name = "Exports"
)

// Tables writes a package's tables as four lists. The slot of an object that
// does not exist is null.
func (w *Writer) Tables(depth int, tables *core.Tables, exists func(core.Ref) bool) {
	slot := func(ref core.Ref) core.Value {
		if !exists(ref) {
			return core.None
		}
		return ref
	}
	w.Field(depth, listField(tableNames, tables.Names, func(s string) core.Value { return core.String(s) }))
	w.Field(depth, listField(tableSoftPaths, tables.SoftPaths, func(p core.SoftPath) core.Value { return p }))
	w.Field(depth, listField(tableImports, tables.Imports, slot))
	w.Field(depth, listField(tableExports, tables.Exports, slot))
}

func listField[T any](name core.Name, table []T, value func(T) core.Value) core.Field {
	items := make([]core.Value, len(table))
	for i, entry := range table {
		items[i] = value(entry)
	}
	return core.Field{Name: name, Value: core.NewList(items...)}
}

// Table reads one of the lists that [Writer.Tables] writes into tables.
func (s *Scanner) Table(tables *core.Tables, indent int) {
	start, ok := s.Offset(), false
	switch f := s.Field(indent); f.Name {
	case tableNames:
		tables.Names, ok = tableOf(f.Value, func(s core.String) string { return string(s) })
	case tableSoftPaths:
		tables.SoftPaths, ok = tableOf(f.Value, func(path core.SoftPath) core.SoftPath { return path })
	case tableImports:
		tables.Imports, ok = tableOf(f.Value, func(ref core.Ref) core.Ref { return ref })
	case tableExports:
		tables.Exports, ok = tableOf(f.Value, func(ref core.Ref) core.Ref { return ref })
	}
	if !ok {
		s.FailAt(start, "expected a list of Names (strings), SoftPaths, Imports or Exports (references)")
	}
}

func tableOf[V core.Value, T any](v core.Value, entry func(V) T) ([]T, bool) {
	list, ok := v.(*core.List)
	table := make([]T, len(list.Items()))
	for i, item := range list.Items() {
		typed, isEntry := item.(V)
		if !isEntry {
			return nil, false
		}
		table[i] = entry(typed)
	}
	return table, ok
}
