package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/rows"
)

// keepInStep returns the sides with the same values in each group of fields that cannot be
// merged one by one, which could pair a time with another key's value. Lists that are the
// columns of a table merge by row. Any other group comes from one side.
func (c combiner) keepInStep(at place, owner core.Name, base *core.Struct, sides [2]*core.Struct) [2]*core.Struct {
	if c.quiet || at.role != core.Authored || sides[0] == nil || sides[1] == nil {
		return sides
	}
	sides = c.packed(at, base, sides)
	for _, inv := range c.owner(at, owner).Invariants() {
		if inv.Kind == schema.InStepLists {
			sides = c.table(at, owner, inv, base, sides)
		}
	}
	for _, group := range append(c.parallelLists(at, owner, base, sides), c.owner(at, owner).Groups()...) {
		changed, disputed := c.changedAmong(at, owner, group, base, sides)
		if max(len(changed[0]), len(changed[1])) > 1 && len(disputed) > 0 || c.owner(at, owner).Has(schema.TraitDescribesVariable) && len(disputed) > 1 {
			sides = c.fromOneSide(at, disputed[0], slices.Concat(changed[:]...), group, sides)
		}
	}
	return sides
}

// changedAmong returns the fields of a group that each side changed, and those in which the
// sides differ. There are none of those unless each side made such a change.
func (c combiner) changedAmong(at place, owner core.Name, group []core.Name, base *core.Struct, sides [2]*core.Struct) (changed [2][]core.Name, disputed []core.Name) {
	differing := func(a, b *core.Struct) []core.Name {
		return slices.DeleteFunc(slices.Clone(group), func(name core.Name) bool {
			was, is := a.Get(name), b.Get(name)
			if core.Alike(was, is) {
				return true
			}
			field := at.then(core.FieldStep(name, 0), c.rule(at, owner, b.Field(name, 0)))
			return near(field, was, is) || len(c.authored(was, is, field)) == 0
		})
	}
	if disputed = differing(sides[0], sides[1]); len(disputed) == 0 {
		return changed, nil
	}
	for side := range sides {
		changed[side] = differing(base, sides[side])
		if !slices.ContainsFunc(changed[side], func(name core.Name) bool { return slices.Contains(disputed, name) }) {
			return changed, nil
		}
	}
	return changed, disputed
}

// fromOneSide makes one conflict of a group of fields, and gives both sides the winner's.
func (c combiner) fromOneSide(at place, lead core.Name, changed, group []core.Name, sides [2]*core.Struct) [2]*core.Struct {
	d := dispute{code: BothChanged, site: at.then(core.FieldStep(lead, 0), schema.Rule{}).site(), message: "the sides changed it differently"}
	for _, name := range group {
		if name != lead && slices.Contains(changed, name) {
			d.message = "the sides changed it, and the data that goes with it, differently"
		}
		d.also = append(d.also, at.then(core.FieldStep(name, 0), schema.Rule{}).site())
	}
	winner := c.conflict(d)
	for _, name := range group {
		if f := sides[winner].Field(name, 0); f.Value != nil {
			sides[1-winner] = sides[1-winner].With(f)
		} else {
			sides[1-winner] = sides[1-winner].Without(name)
		}
	}
	return sides
}

// table merges lists that are in step row by row, and gives both sides the result.
func (c combiner) table(at place, owner core.Name, inv schema.Invariant, base *core.Struct, sides [2]*core.Struct) [2]*core.Struct {
	var group []core.Name
	for _, route := range inv.Of {
		if !slices.Contains(group, route.Field()) {
			group = append(group, route.Field())
		}
	}
	changed, disputed := c.changedAmong(at, owner, group, base, sides)
	if len(disputed) == 0 {
		return sides
	}
	was, is := rows.Read(inv, base), [2]rows.Table{rows.Read(inv, sides[0]), rows.Read(inv, sides[1])}
	if max(len(was.Columns), len(is[0].Columns), len(is[1].Columns)) < 2 {
		return sides
	}
	if !was.Fits(is[0]) || !was.Fits(is[1]) {
		if keepsRows(was, is[0]) && keepsRows(was, is[1]) {
			return sides
		}
	} else if all, sure := byContent(was.Rows, [2][]core.Value{is[0].Rows, is[1].Rows}); sure {
		list := place{object: at.object, path: slices.Concat(at.path, was.Columns[0]), rule: schema.Rule{Combine: schema.Ordered}}
		for _, column := range was.Columns {
			list.columns = append(list.columns, graphdiff.Site{Object: at.object, Path: slices.Concat(at.path, column)})
		}
		merged := values(c.elements(list, c.dropRivals(list, all)))
		for _, order := range c.owner(at, owner).Invariants() {
			if order.Kind == schema.SortedList && order.Of[0] == inv.Of[0] {
				slices.SortStableFunc(merged, func(a, b core.Value) int { return order.Compare(rows.Cell(a, 0), rows.Cell(b, 0)) })
			}
		}
		return [2]*core.Struct{is[0].With(merged), is[1].With(merged)}
	}
	return c.fromOneSide(at, disputed[0], slices.Concat(changed[:]...), group, sides)
}

// keepsRows reports whether a side surely left each row where it was, going by the first column.
func keepsRows(base, side rows.Table) bool {
	var first [2][]core.Value
	for i, t := range [...]rows.Table{base, side} {
		for _, row := range t.Rows {
			first[i] = append(first[i], rows.Cell(row, 0))
		}
	}
	return base.Rows != nil && slices.EqualFunc(first[0], first[1], core.Alike)
}

// row merges a row that both sides changed, cell by cell.
func (c combiner) row(list place, step core.Step, base core.Value, sides [2]core.Value) core.Value {
	fields, _ := sides[0].(*core.Struct)
	cells := slices.Clone(fields.Fields())
	for i, column := range list.columns {
		pair := [2]core.Value{rows.Cell(sides[0], i), rows.Cell(sides[1], i)}
		at := place{object: column.Object, path: column.Path.Then(step), rule: c.schema.Value(pair[0]), columns: list.columns}
		cells[i].Value = c.value(at, rows.Cell(base, i), pair)
	}
	return core.NewStruct("", cells...)
}
