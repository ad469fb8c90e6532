package graphdiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
)

// ViolationKind is a way in which a Document's parts contradict each other. Its
// spelling is stable.
type ViolationKind string

// The kinds of violation.
const (
	// HalfWire is a wire that its other end does not know.
	HalfWire ViolationKind = "half-wire"
	// TooManyWires is more than one wire on a pin that takes one.
	TooManyWires ViolationKind = "too-many-wires"
	// SameName is two objects, members, pins, rows or elements of one name.
	SameName ViolationKind = "same-name"
	// NotListed is an object that its graph, level, panel or class does not list.
	NotListed ViolationKind = "not-listed"
	// TwoParents is an object that stands in two places of a tree.
	TwoParents ViolationKind = "two-parents"
	// TooManyChildren is more than one widget in a panel that holds one.
	TooManyChildren ViolationKind = "too-many-children"
	// WireLoop is a material expression or a pure node whose input depends on its own output.
	WireLoop ViolationKind = "wire-loop"
	// ParentCycle is an object that hangs from itself.
	ParentCycle ViolationKind = "parent-cycle"
	// Undeclared is a variable that the generated class lacks, so that the editor
	// would drop its default value.
	Undeclared ViolationKind = "undeclared-variable"
	// NamesNothing is a name, GUID or reference that is not in the list which it refers to.
	NamesNothing ViolationKind = "names-nothing"
	// BadIndex is a position beyond the end of its list, or of the bytecode that it jumps into.
	BadIndex ViolationKind = "bad-index"
	// OutOfStep is columns of one table that differ in length.
	OutOfStep ViolationKind = "out-of-step"
	// Unsorted is a list that the engine searches by halves, and that is out of order.
	Unsorted ViolationKind = "unsorted"
	// NullElement is a null where the engine expects an object.
	NullElement ViolationKind = "null-element"
)

// Site is an object, or a value inside it.
type Site struct {
	Object core.Ref
	Path   core.Path
}

// Violation is something that does not hold in a package as the editor saves it.
type Violation struct {
	Kind ViolationKind
	// Sites are all the values that take part. The first is the one to show. Their paths go
	// by identity, so one into a list whose elements have none ends at that list.
	Sites []Site
	// Message says what is wrong with the first site.
	Message string
	// Derived means that every site is in an object that the editor makes again by itself.
	Derived bool
}

// Flaw is the former name of Violation.
//
// Deprecated: Use [Violation].
type Flaw = Violation

// FlawKind is the former name of ViolationKind.
//
// Deprecated: Use [ViolationKind].
type FlawKind = ViolationKind

// Key is the same for the same violation in aligned Documents.
func (v Violation) Key() string {
	sites := make([]string, 0, len(v.Sites)+1)
	for _, site := range v.Sites {
		key := core.AppendKey(nil, site.Object, nil)
		for _, step := range site.Path {
			key = core.AppendKey(append(key, step.Name...), step.Key, nil)
		}
		sites = append(sites, string(key))
	}
	slices.Sort(sites)
	if v.Kind == NamesNothing {
		// One list can hold several such names, and the message tells them apart.
		sites = append(sites, v.Message)
	}
	return string(v.Kind) + strings.Join(sites, "")
}

// Refreshable reports whether the violation is among the values that compiling makes, which
// a refresh of derived data takes from one side or makes again.
func (v Violation) Refreshable() bool {
	return v.Derived && len(v.Sites[0].Path) > 0 && slices.Contains([]ViolationKind{SameName, NamesNothing, BadIndex, NullElement}, v.Kind)
}

// Validate lists what a Document breaks of the rules that the editor's saves obey.
func Validate(doc *core.Document, s *schema.Schema) []Violation {
	structure := ahead.Start(func() []Violation { return ValidateStructure(doc, s) })
	invariants := ValidateInvariants(doc, s)
	return append(structure(), invariants...)
}

// ValidateStructure is the quick part of [Validate]: names, wires, slots and compiled classes.
func ValidateStructure(doc *core.Document, s *schema.Schema) []Violation {
	v := &validator{doc: doc, schema: s, roles: s.Roles(doc)}
	v.names()
	v.wires()
	v.loops()
	v.onlyChildren()
	v.compiledClasses()
	return v.found
}

// ValidateInvariants is the rest of [Validate]: the schema's invariants.
func ValidateInvariants(doc *core.Document, s *schema.Schema) []Violation {
	v := &validator{doc: doc, schema: s, roles: s.Roles(doc)}
	v.invariants()
	return v.found
}

// NewViolations lists those of doc that none of its sources has. All must share handles.
// A result may break only what an input already broke.
func NewViolations(doc *core.Document, s *schema.Schema, sources ...*core.Document) []Violation {
	found := Validate(doc, s)
	for i := 0; i < len(sources) && len(found) > 0; i++ {
		known := map[string]bool{}
		for _, old := range Validate(sources[i], s) {
			known[old.Key()] = true
		}
		found = slices.DeleteFunc(found, func(v Violation) bool { return known[v.Key()] })
	}
	return found
}

type validator struct {
	doc    *core.Document
	schema *schema.Schema
	roles  *schema.Roles
	found  []Violation
}

func (v *validator) report(kind ViolationKind, message string, sites ...Site) {
	authored := slices.ContainsFunc(sites, func(site Site) bool { return !v.roles.Of(site.Object).Folded() })
	v.found = append(v.found, Violation{kind, sites, message, !authored})
}

func fieldSite(object core.Ref, field core.Name, steps ...core.Step) Site {
	return Site{object, append(core.Path{core.FieldStep(field, 0)}, steps...)}
}

func (v *validator) names() {
	members := map[string]schema.Member{}
	for o := range v.doc.Exports() {
		if twin := v.doc.Child(o.Outer, o.Name); twin != o.Ref && !v.doc.Object(twin).Import {
			v.report(SameName, "another object here is named "+o.Name.String(), Site{Object: o.Ref}, Site{Object: twin})
		}
		if v.roles.Of(o.Ref).Folded() {
			continue
		}
		for _, m := range v.schema.Members(v.doc, o) {
			if twin, taken := members[m.Key()]; taken {
				v.report(SameName, fmt.Sprintf("the %s %s has the name of another %s", m.Kind, m.Name, twin.Kind),
					Site{m.Object, m.Path}, Site{twin.Object, twin.Path})
			}
			members[m.Key()] = m
		}
	}
}

func (v *validator) onlyChildren() {
	for o := range v.doc.Exports() {
		if slots := v.schema.Object(v.doc, o.Ref).CrowdedSlots(); slots != nil && !v.roles.Of(o.Ref).Folded() {
			v.report(TooManyChildren, "it holds one widget, and has more", v.sites(slots...)...)
		}
	}
}

// compiledClasses checks that a Blueprint's class declares each variable, and that its
// events jump to somewhere inside the ubergraph.
func (v *validator) compiledClasses() {
	for class := range schema.CompiledClasses(v.doc) {
		for _, variable := range class.Undeclared() {
			// A variable that was added since the last compile has no default yet.
			if class.HasDefault(variable.Name) {
				v.report(Undeclared, "the generated class does not declare it", Site{variable.Object, variable.Path})
			}
		}
		for _, stub := range class.Stubs() {
			if !class.Reaches(stub) {
				v.report(BadIndex, "the event jumps past the end of the compiled event graph",
					fieldSite(stub.Function, schema.FieldScript), fieldSite(class.Ubergraph(), schema.FieldScript))
			}
		}
	}
}
