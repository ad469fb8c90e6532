package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// combiner merges values three ways.
type combiner struct {
	*merger
	// quiet gives each dispute to side 0, with no conflict.
	quiet bool
}

// place is where a value stands, and what the schema says of it.
type place struct {
	object core.Ref
	path   core.Path
	role   core.Role
	rule   schema.Rule
	// tagged means that an absent value is the parent's, and not an empty one.
	tagged bool
	// instanced means a list of objects that the editor replaces when a person
	// picks another class for one.
	instanced bool
	// entries means a map.
	entries bool
	// orderOnly means that what is in question is a list's order.
	orderOnly bool
	// columns are the lists of a table, where this is the table, one of its rows or a cell.
	columns []graphdiff.Site
}

func (p place) site() graphdiff.Site { return graphdiff.Site{Object: p.object, Path: p.path} }

func (p place) then(step core.Step, rule schema.Rule) place {
	return place{object: p.object, path: p.path.Then(step), role: max(p.role, rule.Role), rule: rule, columns: p.columns}
}

// owner returns what has the fields at a place: its object, or a struct of the named type.
func (m *merger) owner(at place, name core.Name) schema.Owner {
	for _, doc := range m.sides {
		if len(at.path) == 0 && doc.Object(at.object).Exists() {
			return m.schema.Object(doc, at.object)
		}
	}
	return m.schema.Type(name)
}

// rule returns a field's. Whether an object's field is authored can differ between versions.
// It is where a side that has the field says so, or else the base that had it.
func (m *merger) rule(at place, owner core.Name, f core.Field) schema.Rule {
	rule, found := m.owner(at, owner).Rule(f), false
	for version, doc := range [...]*core.Document{m.sides[0], m.sides[1], m.base} {
		if len(at.path) == 0 && schema.Holds(doc.Object(at.object).Fields.Field(f.Name, f.Index).Value) && (version != baseSide || !found) {
			if own := m.schema.Object(doc, at.object).Rule(f); !found || own.Role < rule.Role {
				rule, found = own, true
			}
		}
	}
	return rule
}

// contest returns the side to take where both changed a value. Only in authored data is that a conflict.
func (c combiner) contest(at place, code Code, message string) int {
	if c.quiet {
		return 0
	}
	if len(at.path) == 1 && c.owner(place{object: at.object}, "").FieldHas(at.path[0].Name, schema.TraitNeedsEngine) {
		message = "both sides compiled it, and only the editor can compile the two together; take either, and resave"
	} else if at.role != core.Authored {
		return c.favourite(at.object)
	}
	return c.conflict(dispute{code: code, site: at.site(), also: at.columns, message: message, orderOnly: at.orderOnly, cause: c.fieldCause(0, at)})
}

// authored lists the authored changes between two values.
func (m *merger) authored(old, now core.Value, at place) []core.Operation {
	at.rule.Role = at.role
	was, _ := old.(*core.Struct)
	is, _ := now.(*core.Struct)
	var ops []core.Operation
	switch {
	case at.role != core.Authored:
	case len(at.path) == 0 && at.object != core.None && was != nil && is != nil:
		diff := m.diffs[0]
		if !diff.New.Object(at.object).Exists() {
			diff = m.diffs[1]
		}
		ops = diff.Fields(at.object, was, is)
	default:
		ops = m.diffs[0].Values(old, now, at.rule)
	}
	return slices.DeleteFunc(ops, func(op core.Operation) bool { return op.Role != core.Authored })
}

// addedTwice returns the side to take for something that the base lacks. With no
// base to tell which differences are edits, any authored one is a conflict.
func (c combiner) addedTwice(at place, sides [2]core.Value) int {
	differences := c.authored(sides[0], sides[1], at)
	if c.quiet || len(differences) == 0 {
		return 0
	}
	conflict := dispute{code: BothAdded, site: at.site(), also: at.columns, message: "both sides added it, differently"}
	if inner := (graphdiff.Site{Object: at.object, Path: differences[0].Path}); len(at.path) == 0 {
		if _, _, isWire := wireAt(inner); isWire {
			inner.Path = inner.Path[:3]
		}
		for side := range conflict.says {
			conflict.says[side] = "added it with " + c.detail(side, at.site(), inner)
		}
	}
	return c.conflict(conflict)
}

// unchangedSide returns the side to take where at most one made a change, or both
// made the same.
func unchangedSide(base core.Value, sides [2]core.Value) (take int, found bool) {
	for _, same := range [...]func(a, b core.Value) bool{core.Equal, core.Alike} {
		switch {
		case same(base, sides[1]):
			return 0, true
		case same(base, sides[0]):
			return 1, true
		}
	}
	return 0, core.Alike(sides[0], sides[1])
}

func (c combiner) fields(at place, owner core.Name, base *core.Struct, sides [2]*core.Struct) *core.Struct {
	sides = c.keepInStep(at, owner, base, sides)
	merged := make([]core.Field, 0, len(sides[0].Fields()))
	for _, f := range sides[0].Fields() {
		if f = c.field(at, owner, base.Field(f.Name, f.Index), [2]core.Field{f, sides[1].Field(f.Name, f.Index)}); f.Value != nil {
			merged = append(merged, f)
		}
	}
	next := 0
	for _, f := range sides[1].Fields() {
		if sides[0].Find(f.Name, f.Index) >= 0 {
			next = max(next, core.NewStruct("", merged...).Find(f.Name, f.Index)+1)
		} else if f = c.field(at, owner, base.Field(f.Name, f.Index), [2]core.Field{{Name: f.Name, Index: f.Index}, f}); f.Value != nil {
			merged = slices.Insert(merged, next, f)
			next++
		}
	}
	label := sides[0].Label()
	if label == "" {
		label = sides[1].Label()
	}
	result := core.NewStruct(label, merged...)
	if count, list := c.miscounted(at, owner, base, result, sides); count != "" {
		group := []core.Name{list, count}
		return c.fields(at, owner, base, c.fromOneSide(at, list, group, group, sides))
	}
	return result
}

func (c combiner) field(at place, owner core.Name, base core.Field, sides [2]core.Field) core.Field {
	for side, f := range sides {
		if other := sides[1-side]; base.Type.Equal(other.Type) && core.Equal(base.Value, other.Value) {
			return f
		}
	}
	present := sides[0]
	if present.Value == nil || sides[1].Value != nil && base.Type.Equal(present.Type) {
		present = sides[1]
	}
	at = at.then(core.FieldStep(base.Name, base.Index), c.rule(at, owner, present))
	if at.tagged = present.Type != nil; at.rule.Identity {
		at.role = core.Derived
	}
	for _, f := range [...]core.Field{base, sides[0], sides[1]} {
		if f.Value != nil && present.Value != nil && !f.Type.Compatible(present.Type) {
			return c.retyped(at, base, sides)
		}
	}
	v := c.value(at, base.Value, [2]core.Value{sides[0].Value, sides[1].Value})
	for _, f := range sides {
		if f.Value == v && !sameSpelling(f.Type, present.Type) {
			return f
		}
	}
	present.Value = v
	return present
}

// sameSpelling reports whether a value of one type can be written under the other.
func sameSpelling(a, b *core.Type) bool {
	return a.Head() == b.Head() && a.Param(0).Head() == b.Param(0).Head()
}

// retyped merges a property whose type some side changed, as a whole.
func (c combiner) retyped(at place, base core.Field, sides [2]core.Field) core.Field {
	switch {
	case base.Alike(sides[0]):
		return sides[1]
	case base.Alike(sides[1]) || sides[0].Alike(sides[1]):
		return sides[0]
	}
	return sides[c.contest(at, BothChanged, "one side changed its type, and the other its type or value")]
}

func (c combiner) value(at place, base core.Value, sides [2]core.Value) core.Value {
	if side, found := unchangedSide(base, sides); found {
		return sides[side]
	}
	if at.rule.Combine != schema.Whole {
		if merged, ok := c.members(at, base, sides); ok {
			return merged
		}
	}
	if side, found := c.tie(at, base, sides); found {
		return sides[side]
	}
	message := "the sides changed it differently"
	if sides[0] == nil || sides[1] == nil {
		message = "one side reset it to its default, and the other changed it"
	}
	return sides[c.contest(at, BothChanged, message)]
}

// members merges containers member by member, and reports whether it could.
func (c combiner) members(at place, base core.Value, sides [2]core.Value) (core.Value, bool) {
	some := sides[0]
	if some == nil {
		some = sides[1]
	}
	switch some.(type) {
	case *core.Struct:
		if was, is, ok := allOf[*core.Struct](base, sides); ok {
			return c.structs(at, was, is)
		}
	case *core.List:
		if was, is, ok := allOf[*core.List](base, sides); ok {
			return c.lists(at, was, is)
		}
	case *core.Set:
		if was, is, ok := allOf[*core.Set](base, sides); ok {
			return c.sets(at, was, is), true
		}
	case *core.Map:
		if was, is, ok := allOf[*core.Map](base, sides); ok {
			return c.maps(at, was, is)
		}
	}
	return nil, false
}

// allOf returns three values as one kind of container, with nil for an absent one.
func allOf[T core.Value](base core.Value, sides [2]core.Value) (was T, is [2]T, ok bool) {
	ok = true
	as := func(v core.Value) T {
		typed, isT := v.(T)
		ok = ok && (isT || v == nil)
		return typed
	}
	was, is = as(base), [2]T{as(sides[0]), as(sides[1])}
	return was, is, ok
}

func (c combiner) structs(at place, base *core.Struct, sides [2]*core.Struct) (core.Value, bool) {
	owner := sides[0].Label()
	for _, s := range [...]*core.Struct{base, sides[0], sides[1]} {
		// Only a struct of tagged members says which of them it leaves to its parent.
		native := len(s.Fields()) > 0 && s.Fields()[0].Type == nil
		if native && at.tagged && (base == nil || sides[0] == nil || sides[1] == nil) {
			return nil, false
		}
		if owner == "" {
			owner = s.Label()
		}
	}
	if sides[0] != nil && sides[1] != nil && sides[0].Label() != sides[1].Label() {
		return nil, false
	}
	for _, kind := range c.schema.Type(owner).FieldsWith(schema.TraitDecidesKind) {
		if sides[0] != nil && sides[1] != nil && sides[0].Get(kind) != sides[1].Get(kind) {
			side, found := unchangedSide(base.Get(kind), [2]core.Value{sides[0].Get(kind), sides[1].Get(kind)})
			return sides[side], found && at.role.Folded()
		}
	}
	if owner == typed.LabelPin && base != nil && c.retypedPin(base, sides) {
		return sides[c.contest(at, RemovedAndUsed, "one side changed the pin's type, and the other wired it or set its value")], true
	}
	if owner == typed.LabelPin && base == nil && filledTwice(typed.PinOf(sides[0]), typed.PinOf(sides[1])) {
		return sides[c.contest(at, BothAdded, "both sides added this pin; one wired it, and the other gave it a value")], true
	}
	merged := c.fields(at, owner, base, sides)
	if len(merged.Fields()) == 0 && (sides[0] == nil || sides[1] == nil) {
		return nil, true
	}
	return merged, true
}

// retypedPin reports whether one side changed a pin's type, while the other gave
// it a wire or a value of the old one.
func (c combiner) retypedPin(base *core.Struct, sides [2]*core.Struct) bool {
	for side, pin := range sides {
		other, old := sides[1-side], base.Struct(typed.FieldPinType)
		if !schema.SamePinType(old, other.Struct(typed.FieldPinType)) || schema.SamePinType(old, pin.Struct(typed.FieldPinType)) || c.onlyMoved(old, pin.Struct(typed.FieldPinType)) {
			continue
		}
		return len(c.pinWork(base, other)) > 0 && len(c.pinWork(pin, other)) > 0
	}
	return false
}

// filledTwice reports whether one side's wire on an input would hide the other's value.
func filledTwice(a, b typed.Pin) bool {
	if b.IsWired() {
		a, b = b, a
	}
	return !a.IsOutput() && a.IsWired() && !b.IsWired() && !b.HasFirstDefault() && a.Default() != b.Default()
}

// onlyMoved reports whether two pin types name one class in different folders.
func (c combiner) onlyMoved(old, now *core.Struct) bool {
	const field = typed.FieldTypeObject
	name := c.sides[0].Object(now.Ref(field)).Name
	if name == "" {
		name = c.sides[1].Object(now.Ref(field)).Name
	}
	return name == c.base.Object(old.Ref(field)).Name && schema.SamePinType(old.Without(field), now.Without(field))
}

// pinWork lists the wires and values that a pin has gained.
func (c combiner) pinWork(old, now core.Value) []core.Operation {
	pin := core.Path{core.FieldStep(core.FieldPins, 0), {}}
	return slices.DeleteFunc(c.authored(old, now, place{}), func(op core.Operation) bool {
		op.Path = append(pin[:2:2], op.Path...)
		return !addsWork(op)
	})
}
