package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// takeIndexedClasses takes from one side all that the compiler numbered. An
// animation Blueprint's class, its structs and its defaults index each other's
// nodes, so a mixture would contradict itself. Variables and functions still merge.
func (m *merger) takeIndexedClasses() {
	for _, class := range m.sides[0].Children(core.None) {
		if !m.schema.Object(m.sides[0], class).Has(schema.TraitIndexesNodes) || !m.sides[1].Object(class).Exists() {
			continue
		}
		winner, fields := 0, func(side int) *core.Struct { return m.sides[side].Object(class).Fields }
		if side, found := unchangedSide(m.base.Object(class).Fields, [2]core.Value{fields(0), fields(1)}); found {
			winner = side
		}
		doc, loser := m.sides[winner], m.sides[1-winner]
		numbered := func(name core.Name) bool { return m.schema.Object(doc, class).FieldHas(name, schema.TraitNumbered) }
		isNode := func(property core.Value) bool { return numbered(schema.PropertyName(property)) }
		var ops []core.Operation
		take := func(ref core.Ref, fromWinner func(core.Field) bool) {
			if won, lost := doc.Object(ref), loser.Object(ref); won.Exists() && lost.Exists() {
				now := lost
				now.Fields = core.NewStruct("", pick(won.Fields.Fields(), lost.Fields.Fields(), fromWinner)...)
				if ref == class && won.Fields.Get(schema.FieldProperties) != nil {
					now.Fields = now.Fields.WithValue(schema.FieldProperties, core.NewList(pick(won.Fields.Items(schema.FieldProperties), lost.Fields.Items(schema.FieldProperties), isNode)...))
				}
				ops = append(ops, core.Replace(lost, now)...)
			}
		}
		take(class, func(f core.Field) bool { return f.Type != nil && f.Name != schema.FieldPropertyIDs })
		take(schema.ClassAt(doc, class).Defaults(), func(f core.Field) bool { return numbered(f.Name) })
		for _, child := range doc.Children(class) {
			if doc.ClassName(child) == typed.ClassStruct {
				take(child, func(core.Field) bool { return true })
			}
		}
		m.edit(1-winner, ops)
	}
}

// pick returns the first list's elements that pass a test, and the second's that fail it.
func pick[T any](first, second []T, fromFirst func(T) bool) []T {
	return append(slices.DeleteFunc(slices.Clone(first), func(item T) bool { return !fromFirst(item) }), slices.DeleteFunc(slices.Clone(second), fromFirst)...)
}

// keepLocals gives a side back the local variables that it dropped from a function
// whose bytecode the other side changed. Before 4.25 each is an export.
func (m *merger) keepLocals() {
	for side, doc := range m.sides {
		var locals []core.Ref
		for o := range doc.Exports() {
			if script := o.Fields.Get(schema.FieldScript); script != nil && m.sides[1-side].Object(o.Ref).Exists() &&
				len(doc.Children(o.Ref)) > 0 && !core.Equal(script, m.base.Object(o.Ref).Fields.Get(schema.FieldScript)) {
				locals = append(locals, doc.Children(o.Ref)...)
			}
		}
		m.restore(1-side, locals)
	}
}

// takeCompiled gives each class one side's ubergraph, with the stubs that jump into it and the
// binding objects that name those. An event that only the other side compiled keeps a function
// that does nothing, until the editor compiles the Blueprint as it loads it. After a conflict
// all bytecode is the winner's, since the loser's was compiled from edits that were turned down.
func (m *merger) takeCompiled(doc *core.Document) {
	for class := range schema.CompiledClasses(doc) {
		versions := [2]schema.CompiledClass{schema.ClassAt(m.diffs[0].New, class.Ref), schema.ClassAt(m.diffs[1].New, class.Ref)}
		if !versions[0].Exists() || !versions[1].Exists() {
			continue
		}
		winner := m.compiledSide(doc, versions)
		won, lost := versions[winner].Events(), versions[1-winner].Events()
		for _, ref := range doc.Children(class.Ref) {
			switch {
			case doc.Object(ref).Fields.Get(schema.FieldScript) == nil:
			case won[ref]:
				m.takeField(doc, winner, ref, schema.FieldScript)
				m.takeField(doc, winner, ref, schema.FieldProperties)
			case lost[ref] && !m.diffs[winner].New.Object(ref).Exists():
				setField(doc, ref, schema.FieldScript, codec.ReturnOnlyScript())
			case lost[ref] || len(m.conflicts) > 0:
				m.takeField(doc, winner, ref, schema.FieldScript)
			}
		}
		m.takeObjects(doc, winner, slices.Concat(versions[0].Bindings(), versions[1].Bindings()))
		m.takeField(doc, winner, class.Ref, schema.FieldBindings)
	}
}

// compiledSide chooses whose compiled events to keep: those of the only side that changed them,
// or else ones that refer to nothing which is gone.
func (m *merger) compiledSide(doc *core.Document, versions [2]schema.CompiledClass) int {
	if len(m.conflicts) > 0 {
		return m.lastWinner()
	}
	base := schema.ClassAt(m.base, versions[0].Ref).EventDigest()
	for side, class := range versions {
		if class.EventDigest() == base {
			return 1 - side
		}
	}
	if slices.ContainsFunc(references(doc, m.diffs[0].New.Object(versions[0].Ubergraph()).Fields.Get(schema.FieldScript)), m.stale(doc)) {
		return 1
	}
	return 0
}

// refreshEvents empties the stubs of an ubergraph that was emptied, and unbinds the events that are gone.
func refreshEvents(doc *core.Document) {
	for class := range schema.CompiledClasses(doc) {
		for _, stub := range class.Stubs() {
			if !class.Reaches(stub) {
				setField(doc, stub.Function, schema.FieldScript, codec.ReturnOnlyScript())
			}
		}
		for _, ref := range class.Bindings() {
			now := doc.Object(ref)
			now.Fields = class.WithoutUnbound(now.Fields)
			apply(doc, core.Replace(doc.Object(ref), now))
		}
	}
}

// declareVariables gives a class each of its Blueprint's variables that a side had compiled.
func (m *merger) declareVariables(doc *core.Document) {
	for class := range schema.CompiledClasses(doc) {
		for _, variable := range class.Undeclared() {
			if !m.declare(doc, class.Ref, variable.Name) {
				m.declareAsExport(doc, class.Ref, variable.Name)
			}
		}
	}
}

// declareAsExport does that before 4.25, when a declaration is an object inside the class.
func (m *merger) declareAsExport(doc *core.Document, class core.Ref, name core.Name) {
	for side, diff := range m.diffs {
		if property := diff.New.Child(class, name); property != core.None && !doc.Object(property).Exists() {
			chained := unchain(doc)
			m.takeObjects(doc, side, append([]core.Ref{property}, diff.New.Children(property)...))
			setField(doc, property, fieldNext, nil)
			setField(doc, class, fieldChildren, core.NewList(append(slices.Clone(doc.Object(class).Fields.Items(fieldChildren)), property)...))
			if chained {
				rechain(doc)
			}
			return
		}
	}
}

// refreshScripts deals with bytecode that names a variable which is no longer declared.
// A function's own variable is declared again; otherwise the bytecode is replaced:
// the editor compiles a Blueprint when it loads it, so stale bytecode needs only to load.
func (m *merger) refreshScripts(doc *core.Document) {
	declared, listed := map[schema.Variable]bool{}, map[core.Ref]bool{}
	isLost := func(v schema.Variable) bool {
		owner := doc.Object(v.Owner)
		if !owner.Exists() || owner.Import {
			return false
		}
		if !listed[v.Owner] {
			listed[v.Owner] = true
			for _, property := range owner.Fields.Items(schema.FieldProperties) {
				declared[schema.Variable{Owner: v.Owner, Name: schema.PropertyName(property)}] = true
			}
		}
		if !declared[v] && owner.Fields.Get(schema.FieldScript) != nil {
			declared[v] = m.declare(doc, v.Owner, v.Name)
		}
		return !declared[v]
	}
	for o := range doc.Exports() {
		if slices.ContainsFunc(schema.VariablesIn(o.Fields.Get(schema.FieldScript)), isLost) {
			setField(doc, o.Ref, schema.FieldScript, codec.ReturnOnlyScript())
		}
	}
}

// declare copies a variable's declaration into a class or a function, from a side
// that has it.
func (m *merger) declare(doc *core.Document, owner core.Ref, name core.Name) bool {
	for _, diff := range m.diffs {
		for _, property := range diff.New.Object(owner).Fields.Items(schema.FieldProperties) {
			if schema.PropertyName(property) == name && !slices.ContainsFunc(references(doc, property), func(ref core.Ref) bool { return !doc.Object(ref).Exists() }) {
				setField(doc, owner, schema.FieldProperties, core.NewList(append(slices.Clone(doc.Object(owner).Fields.Items(schema.FieldProperties)), property)...))
				return true
			}
		}
	}
	return false
}
