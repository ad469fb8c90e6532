package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// fact is something whose last change is looked for, in the handles of the version
// that the search has reached.
type fact struct {
	line   *Line
	object core.Ref
	path   core.Path
	// deep makes a change to an object inside this one count too.
	deep bool
}

// The kinds of line beside those of objects.
const (
	kindProperty = "property"
	kindVariable = "variable"
	kindRow      = "row"
	kindPin      = "pin"
)

// lister lists the facts of one Document.
type lister struct {
	anatomy
	focus Focus
	facts []fact
}

// listFacts returns the authored things and properties within a focus, each thing before its properties.
func listFacts(doc *core.Document, s *schema.Schema, focus Focus) []fact {
	l := lister{anatomy: newAnatomy(doc, s), focus: focus}
	roles := s.Roles(doc)
	type listed struct {
		ref      core.Ref
		segments []string
		path     string
	}
	var objects []listed
	asset := doc.Asset()
	for o := range doc.Exports() {
		if roles.Of(o.Ref) != core.Authored || typed.Of(doc, o.Ref).IsMetaData() {
			continue
		}
		object := listed{o.Ref, l.titles.Segments(o.Ref, nil), l.titles.Path(o.Ref, nil)}
		if doc.Object(doc.Object(asset).Outer).Import && o.Ref != asset && slices.Contains(doc.Lineage(o.Ref), asset) {
			// Paths leave the asset out, but an external actor's stand among its level's.
			object.segments, object.path = append(l.titles.Segments(asset, nil), object.segments...), l.titles.Path(asset, nil)+"/"+object.path
		}
		objects = append(objects, object)
	}
	slices.SortFunc(objects, func(a, b listed) int { return slices.Compare(a.segments, b.segments) })
	things := map[core.Ref]*Line{}
	for _, o := range objects {
		kind := l.titles.Kind(o.ref)
		f := fact{object: o.ref, deep: kind == title.KindActor || kind == title.KindNode || kind == title.KindExpression}
		f.line = &Line{Kind: string(kind), Path: o.path, Value: doc.ClassName(o.ref).String()}
		for _, outer := range doc.Lineage(o.ref) {
			f.line.within = cmp.Or(things[outer], f.line.within)
		}
		if f.deep {
			things[o.ref] = f.line
		}
		rest := focus.after(l.names(o.ref, nil)...)
		l.add(f, rest)
		l.inside(f, l.object(o.ref), f.line.Path, rest)
	}
	return l.facts
}

func (l *lister) add(f fact, rest Focus) {
	if len(rest) == 0 {
		l.facts = append(l.facts, f)
	}
}

// inside lists the parts of p, which is the value of the fact outer or of a container in it.
func (l *lister) inside(outer fact, p part, prefix string, rest Focus) (parts int) {
	for inner := range l.parts(p) {
		if parts++; len(outer.path) == 0 && isStructure(inner.step.Name) {
			continue
		}
		f := fact{object: outer.object, path: outer.path.Then(inner.step)}
		f.line = &Line{Kind: kindOf(f.path), Path: prefix + "/" + inner.label, within: outer.line}
		below := rest.after(names{inner.label})
		if f.line.Kind != kindProperty {
			l.thing(f, inner, below)
			continue
		}
		if name := inner.step.Name; name == core.FieldPins || name == core.FieldRows {
			f.line.Path = prefix
		}
		container := fact{line: outer.line, object: f.object, path: f.path}
		// A focus can name a member of a value that is otherwise one whole.
		if inner.rule.Combine == schema.Whole && len(below) == 0 || l.inside(container, inner, f.line.Path, below) == 0 {
			f.line.Path, f.line.Value = prefix+"/"+inner.label, l.titles.Value(inner.value)
			l.add(f, below)
		}
	}
	return parts
}

// thing lists a variable, a row or a pin. The editor's bookkeeping inside a variable
// or a pin shows only where a focus asks for it.
func (l *lister) thing(f fact, p part, rest Focus) {
	fields, _ := p.value.(*core.Struct)
	switch f.line.Kind {
	case kindVariable:
		f.line.Value = l.titles.Value(fields.Get(typed.FieldVariableType))
	case kindPin:
		if f.line.Value = l.pinValue(typed.PinOf(fields)); f.line.Value == "" && len(l.focus) == 0 {
			return
		}
	}
	if l.add(f, rest); f.line.Kind == kindRow || len(rest) > 0 {
		l.inside(f, p, f.line.Path, rest)
	}
}

// pinValue is a pin's wires, or else its value.
func (l *lister) pinValue(pin typed.Pin) string {
	var wires []string
	for _, link := range pin.Fields.Items(typed.FieldPinLinks) {
		wires = append(wires, l.titles.Value(link))
	}
	if len(wires) > 0 {
		return "wired to " + strings.Join(wires, ", ")
	}
	if object := pin.DefaultObject(); object != core.None {
		return l.titles.Value(object)
	}
	return cmp.Or(pin.Default(), pin.DefaultText().Source())
}

func kindOf(path core.Path) string {
	if len(path) == 2 {
		switch path[0].Name {
		case core.FieldPins:
			return kindPin
		case core.FieldRows:
			return kindRow
		case typed.FieldVariables, typed.FieldLocals:
			return kindVariable
		}
	}
	return kindProperty
}

// isStructure reports whether a field only says what an object is or holds, which other lines show.
func isStructure(field core.Name) bool {
	return field == core.FieldClass || field == typed.FieldNodeID || typed.ListsContents(field)
}
