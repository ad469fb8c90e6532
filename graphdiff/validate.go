package graphdiff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
)

// FlawKind is a way in which a Document's parts contradict each other. Its
// spelling is stable.
type FlawKind string

// The kinds of flaw.
const (
	// HalfWire is a wire that its other end does not know.
	HalfWire FlawKind = "half-wire"
	// TooManyWires is more than one wire on a pin that takes one.
	TooManyWires FlawKind = "too-many-wires"
	// SameName is two objects, members, pins or rows of one name.
	SameName FlawKind = "same-name"
	// NotListed is an object that its graph, level, panel or class does not list.
	NotListed FlawKind = "not-listed"
	// TwoParents is an object that stands in two places of a tree.
	TwoParents FlawKind = "two-parents"
	// TooManyChildren is more than one widget in a panel that holds one.
	TooManyChildren FlawKind = "too-many-children"
	// WireLoop is a material expression or a pure node whose input depends on its own output.
	WireLoop FlawKind = "wire-loop"
	// ParentCycle is an object that hangs from itself.
	ParentCycle FlawKind = "parent-cycle"
	// Undeclared is a variable that the generated class lacks, so that the editor
	// would drop its default value.
	Undeclared FlawKind = "undeclared-variable"
)

// Site is an object, or a value inside it.
type Site struct {
	Object core.Ref
	Path   core.Path
}

// Flaw is something that does not hold in a package as the editor saves it.
type Flaw struct {
	Kind FlawKind
	// Sites are the values that contradict each other. The first is the one to show.
	Sites []Site
	// Message says what is wrong with the first site.
	Message string
}

// Key is the same for the same flaw in aligned Documents.
func (f Flaw) Key() string {
	sites := make([]string, len(f.Sites))
	for i, site := range f.Sites {
		key := core.AppendKey(nil, site.Object, nil)
		for _, step := range site.Path {
			key = core.AppendKey(append(key, step.Name...), step.Key, nil)
		}
		sites[i] = string(key)
	}
	slices.Sort(sites)
	return string(f.Kind) + strings.Join(sites, "")
}

// Validate lists a Document's flaws. Real packages have a few, so what counts
// after an edit is the flaws that are new.
func Validate(doc *core.Document, s *schema.Schema) []Flaw {
	v := &validator{doc: doc, roles: s.Roles(doc)}
	named := &validator{doc: doc, roles: v.roles}
	sameNames := ahead.Start(func() []Flaw { named.names(); return named.flaws })
	v.wires()
	v.holdings()
	v.onlyChildren()
	v.cycles()
	v.loops()
	v.variables()
	return append(sameNames(), v.flaws...)
}

type validator struct {
	doc   *core.Document
	roles *schema.Roles
	flaws []Flaw
}

func (v *validator) report(kind FlawKind, message string, sites ...Site) {
	v.flaws = append(v.flaws, Flaw{kind, sites, message})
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
		for _, m := range schema.Members(v.doc, o) {
			if twin, taken := members[m.Key()]; taken {
				v.report(SameName, fmt.Sprintf("the %s %s has the name of another %s", m.Kind, m.Name, twin.Kind),
					Site{m.Object, m.Path}, Site{twin.Object, twin.Path})
			}
			members[m.Key()] = m
		}
		v.rows(o)
	}
}

func (v *validator) rows(o core.Object) {
	rows := map[core.Name]core.Name{}
	for _, row := range o.Fields.Map(core.FieldRows).Entries() {
		name, _ := row.Key.(core.Name)
		if twin, taken := rows[name.Fold()]; taken {
			v.report(SameName, "another row is named "+twin.String(),
				fieldSite(o.Ref, core.FieldRows, core.KeyStep(name)), fieldSite(o.Ref, core.FieldRows, core.KeyStep(twin)))
		}
		rows[name.Fold()] = name
	}
}

// variables checks that a Blueprint's generated class declares each of them.
func (v *validator) variables() {
	for _, ref := range v.doc.Children(core.None) {
		blueprint := v.doc.Object(ref).Fields
		class := v.doc.Object(blueprint.Ref("GeneratedClass"))
		if class.Fields.Get("$DefaultObject") == nil {
			// The class is undecoded, or was never compiled.
			continue
		}
		declared := map[core.Name]bool{}
		for _, item := range class.Fields.Items("$Properties") {
			property, _ := item.(*core.Struct)
			declared[core.Name(property.Text("Name")).Fold()] = true
		}
		for _, item := range blueprint.Items("NewVariables") {
			variable, _ := item.(*core.Struct)
			if name := core.Name(variable.Text("VarName")); !declared[name.Fold()] && v.doc.Child(class.Ref, name) == core.None {
				v.report(Undeclared, "the generated class does not declare it", fieldSite(ref, "NewVariables", core.MatchStep(variable, "VarGuid")))
			}
		}
	}
}
