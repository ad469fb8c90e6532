package report

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// Entries returns a Diff's changes, grouped as the editor shows them.
func Entries(d *graphdiff.Diff) []*Entry { return build(d, false) }

type builder struct {
	*graphdiff.Diff
	old, now *title.Titles
	rows     rowIndex
	// brief leaves out the values, paths and details that a summary does not need.
	brief bool

	assets   [2]core.Ref
	graphs   []graphdiff.GraphChange
	root     *Entry
	subjects map[subjectKey]*Entry
	// standIn and partOf lead from an object to the one that it is shown in, and
	// graphOf from a node to its graph.
	standIn, partOf, graphOf map[core.Ref]core.Ref
	// rewired are the nodes whose wires the Diff's Changes tell of.
	rewired map[core.Ref]bool
}

func build(d *graphdiff.Diff, brief bool) []*Entry {
	if d.OnlyResaved() {
		return []*Entry{}
	}
	b := &builder{
		Diff: d, old: title.New(d.Old), now: title.New(d.New), rows: rowIndex{}, brief: brief,
		assets: [2]core.Ref{d.Old.Asset(), d.New.Asset()}, graphs: d.Graphs(),
		root: &Entry{Entries: []*Entry{}}, subjects: map[subjectKey]*Entry{},
		standIn: map[core.Ref]core.Ref{}, partOf: map[core.Ref]core.Ref{}, graphOf: map[core.Ref]core.Ref{}, rewired: map[core.Ref]bool{},
	}
	b.findStandIns()
	// Removed objects come inside out, and an entry must exist before those in it.
	for _, op := range slices.Backward(d.Changes) {
		if op.Kind == core.OpRemove && len(op.Path) == 0 && !d.OnlyRewires(op) {
			b.wholeObject(op)
		}
	}
	for _, op := range d.Changes {
		if op.Kind != core.OpRemove || len(op.Path) > 0 {
			b.operation(op)
		}
	}
	b.wires()
	b.handOverDefaults()
	tidy(b.root)
	return b.root.Entries
}

func (b *builder) operation(op core.Operation) {
	shown := b.shownAs(op.Object)
	b.rewired[shown] = true
	if doc, _ := b.side(op.Object); isProceduralPin(doc, op.Object) {
		b.rewired[doc.Object(op.Object).Outer] = true
	}
	switch {
	case b.OnlyRewires(op) && b.isInGraph(shown):
	case len(op.Path) == 0:
		b.objectOperation(op)
	case b.onlyListsObject(op) || b.movesWidget(op):
	case graphdiff.IsRemake(op):
		e := b.subject(op.Object)
		e.Remade = true
		e.Entries = append(e.Entries, &Entry{Status: graphdiff.Changed, Kind: KindNote, Title: "deleted and made again", Object: op.Object})
	case typed.IsPlacement(op.Path[0].Name) && op.Role == core.Cosmetic:
		b.placement(op.Object)
	case memberKind(op.Path[0].Name) != "":
		b.memberOperation(op)
	case op.Path[0].Name == core.FieldPins && len(op.Path) > 1:
		b.pinOperation(op)
	default:
		b.fact(b.subject(op.Object), op, 0)
	}
}

func isProceduralPin(doc *core.Document, ref core.Ref) bool {
	_, is := typed.Of(doc, ref).ProceduralPin()
	return is
}

// isInGraph reports whether an object is a node that a graph lists, or inside one.
// The wires of any other are told as plain properties.
func (b *builder) isInGraph(ref core.Ref) bool {
	doc, _ := b.side(ref)
	return slices.ContainsFunc(doc.Lineage(ref), func(outer core.Ref) bool { return b.graphOf[outer] != core.None })
}

func (b *builder) objectOperation(op core.Operation) {
	if op.Kind == core.OpInsert {
		b.wholeObject(op)
		return
	}
	fact := &Entry{Status: graphdiff.Changed, Kind: KindProperty, Title: "Name", Object: op.Object}
	if op.Kind == core.OpMove {
		fact.Title = "Outer"
	}
	fact.Old, fact.New = b.old.Value(op.Old), b.now.Value(op.New)
	e := b.subject(op.Object)
	e.Entries = append(e.Entries, fact)
}

// wholeObject tells of an object that comes or goes. What was inside a removed
// one is left out, unless it is a graph's nodes or an actor's components.
func (b *builder) wholeObject(op core.Operation) {
	doc, _ := b.side(op.Object)
	if shown := b.shownAs(op.Object); shown != op.Object && b.presence(shown) == graphdiff.Unchanged && b.standIn[op.Object] != core.None && op.Kind == core.OpRemove {
		e := b.subject(shown)
		e.Entries = append(e.Entries, &Entry{Status: graphdiff.Removed, Kind: KindProperty, Title: doc.ClassName(op.Object).String(), Object: op.Object})
		return
	}
	b.rewired[b.shownAs(op.Object)] = true
	e := b.subject(op.Object)
	if op.Kind == core.OpInsert && e.Kind != KindPin && (!b.brief || e.Status != graphdiff.Added) {
		b.describe(e, op.Object)
	}
}

// onlyListsObject reports whether an operation merely enters an added object in a
// list or a field, or takes a removed one out. The object's own entry says that.
func (b *builder) onlyListsObject(op core.Operation) bool {
	if len(op.Path) == 2 && op.Path[0].Name == typed.FieldMetaData {
		ref, isRef := op.Path[1].Key.(core.Ref)
		return isRef && b.presence(ref) != graphdiff.Unchanged
	}
	return (op.Old == nil) != (op.New == nil) && (b.allComeOrGo(cmp.Or(op.Old, op.New)) || len(op.Path) == 1 && typed.ListsExpressions(op.Path[0].Name))
}

func (b *builder) allComeOrGo(v core.Value) bool {
	switch v := v.(type) {
	case core.Ref:
		doc, _ := b.side(v)
		return v != core.None && !doc.Object(v).Import && b.presence(v) != graphdiff.Unchanged
	case *core.List:
		return v.Len() > 0 && !v.IsPacked() && !slices.ContainsFunc(v.Items(), func(item core.Value) bool { return !b.allComeOrGo(item) })
	}
	return false
}

// memberOperation tells of a change to a variable, a row, a parameter or a mapping.
func (b *builder) memberOperation(op core.Operation) {
	if len(op.Path) == 1 {
		b.eachMember(op)
		return
	}
	kind, path := memberKind(op.Path[0].Name), op.Path[:2]
	doc, titles := b.New, b.now
	if b.rows.find(doc.Object(op.Object).Fields, path) == nil {
		doc, titles = b.Old, b.old
	}
	fields := doc.Object(op.Object).Fields
	steps := titles.Steps(fields, path)
	name := steps[len(steps)-1]
	item, _ := b.rows.find(fields, path).(*core.Struct)
	if typed.MembersOf(op.Path[0].Name) == typed.StructMembers {
		name = cmp.Or(typed.Variable{Fields: item}.DisplayName(), name)
	}
	parent := b.root
	if b.kindOf(op.Object) == KindNode {
		parent = b.subject(op.Object)
	}
	e := b.member(parent, subjectKey{op.Object, kind, string(core.AppendKey(nil, path[1].Key, nil)) + name}, name)
	if !b.brief {
		e.Path = titles.Path(op.Object, path)
	}
	if len(op.Path) > 2 || op.Kind != core.OpInsert && op.Kind != core.OpRemove {
		b.fact(e, op, 2)
		return
	}
	e.Status = graphdiff.StatusOf(op)
	if t := item.Struct(typed.FieldVariableType); t != nil {
		e.About = titles.PinType(t)
	}
	if op.Kind == core.OpInsert && !b.brief {
		b.describeMember(e, op, item)
	}
}

// eachMember takes apart an operation on a whole list of members.
func (b *builder) eachMember(op core.Operation) {
	whole, kind := cmp.Or(op.New, op.Old), core.OpInsert
	if op.New == nil {
		kind = core.OpRemove
	}
	var members []core.Operation
	add := func(step core.Step, v core.Value) {
		members = append(members, core.Operation{Kind: kind, Object: op.Object, Path: op.Path.Then(step), New: v})
	}
	switch whole := whole.(type) {
	case *core.List:
		rule := b.Owner(op.Object).Rule(core.Field{Name: op.Path[0].Name, Value: whole})
		for i, item := range whole.Items() {
			if rule.Identifies() {
				add(rule.Step(item), item)
			} else {
				add(core.PositionStep(i), item)
			}
		}
	case *core.Map:
		for _, e := range whole.Entries() {
			add(core.KeyStep(e.Key), e.Value)
		}
	}
	if op.Old != nil && op.New != nil || len(members) == 0 && op.Kind == core.OpSet {
		b.fact(b.subject(op.Object), op, 0)
		return
	}
	for _, member := range members {
		b.memberOperation(member)
	}
}

// handOverDefaults moves the default of a variable that came or went from the class's
// defaults to the variable.
func (b *builder) handOverDefaults() {
	variables := map[string]*Entry{}
	for _, e := range b.root.Entries {
		if e.Kind == KindVariable && e.Status >= graphdiff.Added {
			variables[e.Title] = e
		}
	}
	for _, e := range b.root.Entries {
		if e.Kind != KindDefaults {
			continue
		}
		e.Entries = slices.DeleteFunc(e.Entries, func(fact *Entry) bool {
			variable := variables[fact.Title]
			if variable == nil || fact.Kind != KindProperty {
				return false
			}
			if fact.Title, fact.Status = "default", variable.Status; fact.Old == literal.Absent {
				fact.Old = ""
			} else if fact.New == literal.Absent {
				fact.New = ""
			}
			variable.Entries = append(variable.Entries, fact)
			return true
		})
	}
}

var kindOrder = [...]Kind{
	KindNote, KindProperty, KindPin, KindWire, KindPosition,
	KindAsset, KindVariable, KindDefaults, KindComponent, KindWidget, KindRow, KindParameter, KindMapping, KindGraph, KindNode, KindActor, KindObject, KindPackage,
}

// tidy gives each entry that stayed the status of what is in it, drops those
// with nothing in them, and sorts the rest by kind with mere moves last.
func tidy(e *Entry) {
	if e.Kind == KindProperty {
		// Its members are in order, and end with a note of how many more there are.
		return
	}
	for _, inner := range e.Entries {
		tidy(inner)
	}
	e.Entries = slices.DeleteFunc(e.Entries, func(inner *Entry) bool {
		return inner.Status == graphdiff.Unchanged && !inner.Kind.IsFact()
	})
	for _, inner := range e.Entries {
		e.Status = max(e.Status, min(inner.Status, graphdiff.Changed))
	}
	rank := func(e *Entry) int {
		at := 2 * slices.Index(kindOrder[:], e.Kind)
		if e.Status == graphdiff.Moved {
			at++
		}
		return at
	}
	slices.SortStableFunc(e.Entries, func(a, b *Entry) int { return cmp.Compare(rank(a), rank(b)) })
}
