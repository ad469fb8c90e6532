package schema

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// InvariantKind is what an Invariant asks of the values that its routes lead to.
type InvariantKind uint8

const (
	// Unique means that no two values at Of are the same, ignoring case and zeros.
	Unique InvariantKind = iota + 1
	// Names means that each value at Of is zero, or is one of the values at To.
	Names
	// Indexes means that each number at Of is negative, or is a position in the one
	// list at To. An absent number is 0.
	Indexes
	// InStepLists means that the lists at Of are the columns of one table. An absent
	// list takes no part.
	InStepLists
	// SortedList means that each list at Of is in rising order of Key.
	SortedList
	// NoNull means that no reference at Of is null.
	NoNull
	// OneOwner means that each export at Of is held there alone, among all the
	// package's invariants of this kind that have the same What.
	OneOwner
	// NoCycle means that following the references at Of from object to object must end,
	// among all the package's invariants of this kind that have the same What.
	NoCycle
)

var invariantNames = [...]string{"", "unique", "names", "indexes", "in-step", "sorted", "no-null", "one-owner", "no-cycle"}

// String returns the name used in configuration.
func (k InvariantKind) String() string { return invariantNames[k] }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *InvariantKind) UnmarshalText(text []byte) error {
	at := slices.Index(invariantNames[:], string(text))
	if at <= 0 {
		return fmt.Errorf("unknown invariant %q: expected one of %s", text, strings.Join(invariantNames[1:], ", "))
	}
	*k = InvariantKind(at)
	return nil
}

// Invariant is a rule that every package which the editor saves obeys.
type Invariant struct {
	Kind InvariantKind
	// Owner is a pattern, as in an Entry, for the class or struct type where routes start.
	Owner string
	// Of leads to the values that the rule is about, and To to what they refer to.
	Of, To []Route
	// Key is the member that a sorted list goes by. For lists in step, and for a list
	// that is indexed, it is the member of the first list that identifies a row, if any does.
	Key core.Name
	// Width leads to the number of elements that the last of the lists in step has for
	// each row. If that number is absent, it is the same for each row and unknown.
	Width Route
	// Inherited means that where To finds nothing, the list is its class's, and so is unknown.
	Inherited bool
	// What is the word for an element in a message, such as "bone".
	What string
}

// Check reports what is wrong with an invariant that a project wrote.
func (inv Invariant) Check() error {
	switch refers := inv.Kind == Names || inv.Kind == Indexes; {
	case inv.Kind == 0 || inv.Owner == "" || len(inv.Of) == 0:
		return errors.New("it needs a kind, an owner, and the values that it is of")
	case refers != (len(inv.To) > 0):
		return errors.New(`"to" goes with names and indexes, and they need it`)
	case inv.Kind == Indexes && len(inv.To) > 1:
		return errors.New("an index refers to one list")
	case inv.Width != "" && inv.Kind != InStepLists:
		return errors.New("a width goes with lists in step")
	}
	for _, route := range slices.Concat(inv.Of, inv.To) {
		if slices.Contains(strings.Split(strings.TrimPrefix(string(route), "/"), "/"), "") {
			return fmt.Errorf("the route %q has an empty step", route)
		}
	}
	return checkPatterns(inv.Owner)
}

// Compare orders two elements of a sorted list: by their Key, or without one by themselves.
func (inv Invariant) Compare(a, b core.Value) int {
	if inv.Key != "" {
		x, _ := a.(*core.Struct)
		y, _ := b.(*core.Struct)
		a, b = x.Get(inv.Key), y.Get(inv.Key)
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), strings.Compare(strings.ToLower(Word(a)), strings.ToLower(Word(b))))
}

// number returns a number, also one that a struct wraps, as a frame number is. Anything else is 0.
func number(v core.Value) float64 {
	switch v := v.(type) {
	case core.Int:
		return float64(v.N)
	case core.Float:
		return v.Number()
	case *core.Struct:
		if len(v.Fields()) == 1 {
			return number(v.Fields()[0].Value)
		}
	}
	return 0
}

// ByIdentity returns a place's path with each position replaced by that element's identity,
// so that it means the same in another version of the package. It ends at the first list
// whose elements have none.
func (s *Schema) ByIdentity(doc *core.Document, at Found) core.Path {
	path := slices.Clone(at.Path)
	owner, rule, v := s.Object(doc, at.Object), Rule{}, core.Value(doc.Object(at.Object).Fields)
	for i, step := range at.Path {
		member := at.Path[i : i+1].Find(v)
		if list, isList := v.(*core.List); isList {
			_, isRef := member.Value.(core.Ref)
			if _, unique := rule.Keys(list.Items()); !unique || !isRef && !rule.Identifies() {
				return path[:i]
			}
			path[i] = rule.Step(member.Value)
		}
		if rule = s.Value(member.Value); step.Kind == core.StepField {
			member.Name = step.Name
			rule = owner.Rule(member)
		}
		inner, _ := member.Value.(*core.Struct)
		owner, v = s.Type(inner.Label()), member.Value
	}
	return path
}

// FindAll returns what each of the routes leads to.
func FindAll(doc *core.Document, from Found, routes []Route) []Found {
	return finder{doc: doc, paths: true}.all(from, routes...)
}

// FindValues is FindAll without the paths, which are most of its cost.
func FindValues(doc *core.Document, from Found, routes []Route) []Found {
	return finder{doc: doc}.all(from, routes...)
}

// WithInvariants returns a schema that has a project's invariants too.
func (s *Schema) WithInvariants(invariants ...Invariant) *Schema {
	if s = s.orDefault(); len(invariants) == 0 {
		return s
	}
	return index(s.entries, s.own, slices.Concat(invariants, s.invariants))
}

// Invariants returns those of a struct type or a class, going by its name alone.
// [Owner.Invariants] also knows subclasses.
func (s *Schema) Invariants(owner core.Name) []Invariant { return s.Type(owner).Invariants() }

// Invariants returns those whose routes start at the owner. The caller must not change them.
func (o Owner) Invariants() []Invariant {
	cached, known := o.schema.invariantsByName.Load(o.Name)
	if !known {
		var byName []Invariant
		for i := range o.schema.invariants {
			if inv := &o.schema.invariants[i]; matches(strings.TrimPrefix(inv.Owner, "+"), o.Name) {
				byName = append(byName, *inv)
			}
		}
		cached, _ = o.schema.invariantsByName.LoadOrStore(o.Name, byName)
	}
	invariants, _ := cached.([]Invariant)
	if o.doc == nil {
		return invariants
	}
	// Seeing where the routes plainly lead nowhere is far cheaper than seeing what the class descends from.
	starts := o.schema.inheritedByStart
	possible := append(make([]int, 0, 32), starts[""]...)
	if len(o.doc.Children(o.ref)) > 0 {
		possible = append(possible, starts["@"]...)
	}
	for _, f := range o.fields().Fields() {
		possible = append(possible, starts[f.Name]...)
	}
	slices.Sort(possible)
	for at, i := range possible {
		if inv := &o.schema.invariants[i]; (at == 0 || possible[at-1] != i) && !matches(inv.Owner[1:], o.Name) && o.Is(inv.Owner) {
			invariants = append(slices.Clip(invariants), *inv)
		}
	}
	return invariants
}

// byStart lists the invariants that subclasses have too by the first step of their routes,
// and under "" where that step tells nothing.
func byStart(invariants []Invariant) map[core.Name][]int {
	starts := map[core.Name][]int{}
	for i, inv := range invariants {
		for _, route := range inv.Of {
			step := route.Field()
			if step == "$Name" || strings.ContainsAny(string(step), ".=") {
				step = ""
			}
			if strings.HasPrefix(inv.Owner, "+") {
				starts[step] = append(starts[step], i)
			}
		}
	}
	return starts
}

// InvariantsIn yields each invariant that applies to an object or to a struct among its
// fields, with the place where its routes start.
func (s *Schema) InvariantsIn(doc *core.Document, ref core.Ref) iter.Seq2[Invariant, Found] {
	return func(yield func(Invariant, Found) bool) {
		for _, inv := range s.Object(doc, ref).Invariants() {
			if !yield(inv, AtObject(ref)) {
				return
			}
		}
		w := structWalker{schema: s, object: ref, yield: yield}
		w.fields(doc.Object(ref).Fields)
	}
}

// structWalker visits the structs in an object's fields.
type structWalker struct {
	schema  *Schema
	object  core.Ref
	path    core.Path
	yield   func(Invariant, Found) bool
	stopped bool
	// ofLabel are the invariants of the latest struct type, since a list repeats one.
	label   core.Name
	ofLabel []Invariant
}

func (w *structWalker) fields(s *core.Struct) {
	for _, f := range s.Fields() {
		// Bytecode, pins and declarations are most of a Blueprint, and hold no struct that has an invariant.
		if f.Name != FieldScript && f.Name != core.FieldPins && f.Name != FieldProperties && f.Name != core.FieldDepends {
			w.value(core.FieldStep(f.Name, f.Index), f.Value)
		}
	}
}

func (w *structWalker) value(step core.Step, v core.Value) {
	switch v := v.(type) {
	case *core.Struct, *core.Map:
	case *core.List:
		if v.IsPacked() {
			return
		}
	default:
		return
	}
	w.path = append(w.path, step)
	switch v := v.(type) {
	case *core.Struct:
		if v.Label() != w.label {
			w.label, w.ofLabel = v.Label(), w.schema.Invariants(v.Label())
		}
		if len(w.ofLabel) > 0 {
			at := Found{w.object, slices.Clip(slices.Clone(w.path)), v}
			for _, inv := range w.ofLabel {
				w.stopped = w.stopped || !w.yield(inv, at)
			}
		}
		w.fields(v)
	case *core.List:
		for i, item := range v.Items() {
			w.value(core.PositionStep(i), item)
		}
	case *core.Map:
		for _, e := range v.Entries() {
			w.value(core.KeyStep(e.Key), e.Value)
		}
	}
	w.path = w.path[:len(w.path)-1]
}
