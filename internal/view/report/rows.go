package report

import "github.com/git-nuif/git-nuif/core"

// rowIndex finds the rows of tables by name. A search for each would take quadratic time.
type rowIndex map[*core.Map]map[core.Name]core.Value

// find returns the value that a path leads to from an object's fields.
func (x rowIndex) find(fields *core.Struct, path core.Path) core.Value {
	if len(path) != 2 || path[0].Name != core.FieldRows {
		return path.Find(fields).Value
	}
	table := fields.Map(core.FieldRows)
	name, isNamed := path[1].Key.(core.Name)
	if !isNamed {
		return path.Find(fields).Value
	}
	if x[table] == nil {
		x[table] = make(map[core.Name]core.Value, len(table.Entries()))
		for _, row := range table.Entries() {
			if key, ok := row.Key.(core.Name); ok && x[table][key] == nil {
				x[table][key] = row.Value
			}
		}
	}
	return x[table][name]
}
