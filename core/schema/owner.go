package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Owner is an object or a struct, as the schema sees it: what has fields and invariants.
type Owner struct {
	// Name is the object's class, or the struct's type.
	Name   core.Name
	schema *Schema
	doc    *core.Document // nil where only the name is known
	ref    core.Ref
	// anySubclass means that nobody knows what the class descends from.
	anySubclass bool
}

// Type returns the owner that a struct of this type is.
func (s *Schema) Type(name core.Name) Owner { return Owner{Name: name, schema: s.orDefault()} }

// Object returns the owner that an object is.
func (s *Schema) Object(doc *core.Document, ref core.Ref) Owner {
	return Owner{Name: doc.ClassName(ref), schema: s.orDefault(), doc: doc, ref: ref}
}

func (s *Schema) guess(name core.Name) Owner {
	return Owner{Name: name, schema: s.orDefault(), anySubclass: true}
}

// fields returns an object's fields, and for a struct type nil.
func (o Owner) fields() *core.Struct {
	if o.doc == nil {
		return nil
	}
	return o.doc.Object(o.ref).Fields
}

// Rule returns the rule for one of the owner's fields. Where no entry says how the field
// combines, the entry for its value's struct type, or that of its elements, does.
func (o Owner) Rule(f core.Field) Rule {
	var rule Rule
	at := o.entry(f)
	if at >= 0 {
		rule = o.schema.entries[at].Rule
	}
	if byProject := at >= 0 && at < o.schema.own; !byProject && o.setByScript(f.Name) {
		rule.Role, rule.Built = max(rule.Role, core.Derived), true
	}
	if rule.Combine == Ordered && len(rule.Key) == 0 && holdsTaggedStructs(f.Value) {
		// An edit to such an element would make it another.
		rule.Combine = ByMember
	}
	if rule.Combine == ByMember {
		own := o.schema.Value(f.Value)
		rule.Combine, rule.Key, rule.Sorted, rule.Inherited = own.Combine, own.Key, own.Sorted, own.Inherited
	}
	return rule
}

// Mentions reports whether any entry is about one of the owner's fields.
func (o Owner) Mentions(field core.Name) bool { return o.entry(core.Field{Name: field}) >= 0 }

// entry returns the position of the first entry about a field, or -1.
func (o Owner) entry(f core.Field) int {
	s := o.schema
	best := len(s.entries)
	for _, i := range s.byField[f.Name] {
		if e := &s.entries[i]; (!e.Native || f.Type == nil) && o.fits(e) {
			best = i
			break
		}
	}
	for _, i := range s.patterns {
		if e := &s.entries[i]; i < best && matches(e.Field, f.Name) && o.fits(e) {
			best = i
		}
	}
	// Built-in entries are about the engine's fields, and a person's variable only shares a name.
	if best == len(s.entries) || best >= s.own && o.isVariable(f) {
		return -1
	}
	return best
}

// fits reports whether an entry's patterns and conditions hold of the owner.
func (o Owner) fits(e *Entry) bool {
	if e.Name == "" && e.Outer == "" && e.Has == "" && e.HeldAt == "" && !e.OwnClass {
		return o.Is(e.Owner)
	}
	if o.fields() == nil {
		return false
	}
	object := o.doc.Object(o.ref)
	if !matches(e.Name, object.Name) || !o.Is(e.Owner) || e.Outer != "" && !o.schema.Object(o.doc, object.Outer).Is(e.Outer) {
		return false
	}
	if e.OwnClass {
		if class := o.doc.Object(object.Fields.Ref(core.FieldClass)); !class.Exists() || class.Import {
			return false
		}
	}
	return (e.Has == "" || o.has(e.Has)) &&
		(e.HeldAt == "" || slices.ContainsFunc(finder{doc: o.doc}.all(AtObject(object.Outer), e.HeldAt), func(at Found) bool { return at.Value == o.ref }))
}

func (o Owner) has(route Route) bool {
	if !strings.Contains(string(route), "/") && !strings.Contains(string(route), "=") {
		return !IsZero(o.fields().Get(core.Name(route)))
	}
	return slices.ContainsFunc(finder{doc: o.doc}.all(AtObject(o.ref), route), func(at Found) bool { return !IsZero(at.Value) })
}

// Is reports whether an owner pattern matches. "+Actor" matches that class, and any that
// the package shows to descend from it: by the classes that it holds, or by a sign that
// only such an object has (see [Entry.Base]).
func (o Owner) Is(pattern string) bool {
	base, orSubclass := strings.CutPrefix(pattern, "+")
	if matches(base, o.Name) || orSubclass && o.anySubclass {
		return true
	}
	if !orSubclass || o.doc == nil {
		return false
	}
	for _, i := range o.schema.signs[base] {
		if o.fits(&o.schema.entries[i]) {
			return true
		}
	}
	return o.anyClass(func(class core.Object) bool { return matches(base, class.Name) })
}

// anyClass tests the object's class and its parents, as far as the package holds them.
func (o Owner) anyClass(test func(core.Object) bool) bool {
	class := o.doc.Object(o.doc.Object(o.ref).Fields.Ref(core.FieldClass))
	for depth := 0; class.Exists() && depth < core.MaxDepth; depth++ {
		if test(class) {
			return true
		}
		class = o.doc.Object(class.Fields.Ref(core.FieldSuper))
	}
	return false
}

// isVariable reports whether a person declared a field in a Blueprint. Its tag then
// carries the variable's GUID, or the package holds the Blueprint.
func (o Owner) isVariable(f core.Field) bool {
	if f.Type != nil && !f.Type.PropertyID.IsZero() {
		return true
	}
	return o.doc != nil && o.anyClass(func(class core.Object) bool {
		return !class.Import && slices.ContainsFunc(variablesOf(o.doc, class), func(m Member) bool { return m.Name == f.Name })
	})
}
