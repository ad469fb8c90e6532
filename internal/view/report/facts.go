package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// longValue is the length from which a container is shown member by member.
const longValue = 100

// mostMembers is how many members of one added or removed container are shown.
const mostMembers = 24

// fact adds an operation to an entry, which already names the first skip steps of its path.
func (b *builder) fact(e *Entry, op core.Operation, skip int) {
	if b.toldByQuery(op) {
		return
	}
	doc, titles := b.New, b.now
	if op.New == nil && op.Kind != core.OpMove {
		doc, titles = b.Old, b.old
	}
	fields := doc.Object(op.Object).Fields
	path := op.Path
	// An element that is its own key would be named twice, as the title and as the value.
	if last := path[len(path)-1]; last.Kind == core.StepKey && len(path) > skip && core.Equal(last.Key, cmp.Or(op.New, op.Old)) {
		path = path[:len(path)-1]
	}
	fact := &Entry{Status: graphdiff.StatusOf(op), Kind: KindProperty, Object: op.Object}
	steps := titles.Steps(b.rows.find(fields, path[:skip]), path[skip:])
	for i := range steps {
		steps[i] = strings.TrimPrefix(steps[i], "$")
	}
	if typed.Of(doc, op.Object).IsSlot() && e.Object != op.Object {
		steps = append([]string{"Slot"}, steps...)
	}
	fact.Title = strings.Join(steps, "/")
	e.Entries = append(e.Entries, fact)
	if b.brief {
		return
	}
	fact.Path = titles.Path(op.Object, op.Path)
	if op.Kind == core.OpMove {
		fact.Title = strings.TrimPrefix(fact.Title+"/order", "/")
		fact.Old = b.place(b.old, b.Old.Object(op.Object).Fields, op.Path, op.WasAfter)
		fact.New = b.place(b.now, fields, op.Path, op.After)
		return
	}
	fact.Title = cmp.Or(fact.Title, "value")
	b.spell(fact, op)
}

// toldByQuery reports whether an operation is on the encoded form of a gameplay tag query whose description changed too.
func (b *builder) toldByQuery(op core.Operation) bool {
	at := slices.IndexFunc(op.Path, func(step core.Step) bool { return typed.IsQueryCode(step.Name) })
	return at > 0 && typed.QueryDescription(op.Path[:at].Find(b.Old.Object(op.Object).Fields).Value) !=
		typed.QueryDescription(op.Path[:at].Find(b.New.Object(op.Object).Fields).Value)
}

func (b *builder) place(titles *title.Titles, fields *core.Struct, path core.Path, after core.Step) string {
	if after.Kind == 0 {
		return "first"
	}
	steps := titles.Steps(fields, path[:len(path)-1].Then(after))
	return "after " + steps[len(steps)-1]
}

// spell gives a fact its values. A long container becomes a fact for each member.
func (b *builder) spell(fact *Entry, op core.Operation) {
	old, now := graphdiff.WithoutWires(op.Old), graphdiff.WithoutWires(op.New)
	if core.Alike(old, now) {
		old, now = op.Old, op.New
	}
	if old != nil {
		fact.Old = b.old.ValueBeside(old, now)
	}
	if now != nil {
		fact.New = b.now.ValueBeside(now, old)
	}
	field := op.Path[len(op.Path)-1].Name
	if flags, named := typed.FlagNames(core.Field{Name: field, Value: old}); named {
		fact.Old = cmp.Or(flags, noValue)
	}
	if flags, named := typed.FlagNames(core.Field{Name: field, Value: now}); named {
		fact.New = cmp.Or(flags, noValue)
	}
	switch {
	case old == nil && len(fact.New) > longValue:
		if fact.Entries = b.members(b.now, fact, now, graphdiff.Added); fact.Entries != nil {
			fact.New = ""
		}
	case now == nil && len(fact.Old) > longValue:
		if fact.Entries = b.members(b.old, fact, old, graphdiff.Removed); fact.Entries != nil {
			fact.Old = ""
		}
	case fact.Old == fact.New && old != nil:
		// They differ in what a brief value leaves out, such as the type.
		exact := func(doc *core.Document, v core.Value, t *core.Type) string {
			printer := literal.Printer{Ref: literal.NewRefs(doc).Append, Brief: !literal.IsScalar(v)}
			spelled := string(printer.Append(nil, v, nil))
			if t != nil && !op.OldType.Compatible(op.NewType) {
				spelled += " (" + string(literal.AppendType(nil, t)) + ")"
			}
			return spelled
		}
		fact.Old, fact.New = exact(b.Old, old, op.OldType), exact(b.New, now, op.NewType)
	}
	if op.Kind == core.OpSet && fact.Entries == nil {
		fact.Old, fact.New = cmp.Or(fact.Old, literal.Absent), cmp.Or(fact.New, literal.Absent)
	}
}

// members returns a fact for each member of a container that one side has, or nil
// for another value.
func (b *builder) members(titles *title.Titles, of *Entry, v core.Value, status graphdiff.Status) []*Entry {
	var facts []*Entry
	more := 0
	add := func(name string, member core.Value) {
		if len(facts) == mostMembers {
			more++
			return
		}
		fact := &Entry{Status: status, Kind: KindProperty, Title: name, Object: of.Object}
		spelled := titles.ValueBeside(member, nil)
		if len(spelled) > longValue {
			fact.Entries = b.members(titles, fact, member, status)
		}
		switch {
		case fact.Entries != nil:
		case status == graphdiff.Removed:
			fact.Old = spelled
		default:
			fact.New = spelled
		}
		facts = append(facts, fact)
	}
	switch v := v.(type) {
	case *core.Struct:
		for _, f := range v.Fields() {
			if !b.Rule(v.Label(), f).Role.Folded() && !typed.IsBlank(f.Value) {
				add(titles.Steps(v, core.Path{core.FieldStep(f.Name, f.Index)})[0], f.Value)
			}
		}
	case *core.List:
		for i, item := range v.Slice(0, min(v.Len(), mostMembers)) {
			s, _ := item.(*core.Struct)
			add(cmp.Or(title.Element(s), fmt.Sprint(i)), item)
		}
		more = v.Len() - len(facts)
	case *core.Map:
		for _, e := range v.Entries() {
			add(titles.Steps(v, core.Path{core.KeyStep(e.Key)})[0], e.Value)
		}
	}
	if more > 0 {
		facts = append(facts, &Entry{Status: status, Kind: KindNote, Title: fmt.Sprintf("and %d more", more), Object: of.Object})
	}
	return facts
}

// describe lists what was authored in an added object.
func (b *builder) describe(e *Entry, ref core.Ref) {
	o := typed.Of(b.New, ref)
	fields := o.Fields
	if o.IsPin() {
		b.addedPin(e, ref, nil, o.Pin())
		return
	}
	for _, f := range fields.Fields() {
		op := core.Operation{Kind: core.OpInsert, Object: ref, Path: core.Path{core.FieldStep(f.Name, f.Index)}, New: graphdiff.WithoutWires(f.Value)}
		switch rule := b.Owner(ref).Rule(f); {
		case rule.Role != core.Authored || rule.Identity || f.Name == core.FieldClass || typed.IsBlank(op.New) || o.LeadsBack(f):
		case typed.RepeatsTitle(f.Name) && e.Kind != KindAsset && e.Kind != KindDefaults:
		case b.allComeOrGo(f.Value) || typed.ListsExpressions(f.Name) || b.NewRoles.Regenerated(f.Value):
		case memberKind(f.Name) != "":
			b.eachMember(op)
		default:
			b.fact(e, op, 0)
		}
	}
	for _, item := range fields.Items(core.FieldPins) {
		pin := typed.PinOf(item)
		b.addedPin(e, ref, typed.End{Pin: pin.ID()}.Path(), pin)
	}
}

// addedPin tells of a new node's input if someone typed a value into it.
func (b *builder) addedPin(e *Entry, node core.Ref, path core.Path, pin typed.Pin) {
	value := pinDefault(b.now, pin.Fields)
	untouched := pin.Default() == pin.FirstDefault() && pin.DefaultText().Parts == nil && (pin.DefaultObject() == core.None || pin.IsTarget())
	if value != "" && !untouched && !pin.IsWired() && !pin.IsOutput() {
		e.Entries = append(e.Entries, &Entry{Status: graphdiff.Added, Kind: KindPin, Title: pinTitle(pin.Fields), Path: b.now.Path(node, path), New: value, Object: node})
	}
}

// describeMember lists what an added variable or row holds.
func (b *builder) describeMember(e *Entry, op core.Operation, item *core.Struct) {
	for _, f := range item.Fields() {
		if e.Kind == KindRow || !typed.RepeatsTitle(f.Name) && !typed.IsBlank(f.Value) {
			b.fact(e, core.Operation{Kind: core.OpInsert, Object: op.Object, Path: op.Path.Then(core.FieldStep(f.Name, f.Index)), New: f.Value}, 2)
		}
	}
}

// placement tells once where a node stood and stands.
func (b *builder) placement(ref core.Ref) {
	e := b.node(ref)
	if slices.ContainsFunc(e.Entries, func(fact *Entry) bool { return fact.Kind == KindPosition }) {
		return
	}
	spell := func(doc *core.Document) (at, size string) {
		box := typed.Of(doc, ref).Node().Box()
		return fmt.Sprintf("%d, %d", box.X, box.Y), fmt.Sprintf("%d by %d", box.Width, box.Height)
	}
	wasAt, wasSize := spell(b.Old)
	at, size := spell(b.New)
	if at != wasAt || size == wasSize {
		e.Entries = append(e.Entries, &Entry{Status: graphdiff.Moved, Kind: KindPosition, Title: "position", Old: wasAt, New: at, Object: ref})
	}
	if size != wasSize {
		e.Entries = append(e.Entries, &Entry{Status: graphdiff.Moved, Kind: KindPosition, Title: "size", Old: wasSize, New: size, Object: ref})
	}
}
