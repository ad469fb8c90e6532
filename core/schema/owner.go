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
}

// Type returns the owner that a struct of this type is.
func (s *Schema) Type(name core.Name) Owner { return Owner{Name: name, schema: s.orDefault()} }

// Object returns the owner that an object is.
func (s *Schema) Object(doc *core.Document, ref core.Ref) Owner {
	return Owner{doc.ClassName(ref), s.orDefault(), doc, ref}
}

// Rule returns the rule for one of the owner's fields. Where no entry says how the field
// combines, the entry for its value's struct type, or that of its elements, does.
func (o Owner) Rule(f core.Field) Rule {
	var rule Rule
	if e := o.entry(f); e != nil {
		rule = e.Rule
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
func (o Owner) Mentions(field core.Name) bool { return o.entry(core.Field{Name: field}) != nil }

func (o Owner) entry(f core.Field) *Entry {
	s := o.schema
	best := len(s.entries)
	for _, i := range s.byField[f.Name] {
		if o.fits(&s.entries[i]) {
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
		return nil
	}
	return &s.entries[best]
}

// fits reports whether an entry's patterns and conditions hold of the owner.
func (o Owner) fits(e *Entry) bool {
	if e.Name == "" && e.Outer == "" && e.Has == "" && !e.OwnClass {
		return o.Is(e.Owner)
	}
	if o.doc == nil {
		return false
	}
	object := o.doc.Object(o.ref)
	class := o.doc.Object(object.Fields.Ref(core.FieldClass))
	return matches(e.Name, object.Name) && (e.Has == "" || !IsZero(object.Fields.Get(e.Has))) && (!e.OwnClass || class.Exists() && !class.Import) &&
		o.Is(e.Owner) && o.schema.Object(o.doc, object.Outer).Is(e.Outer)
}

// Is reports whether an owner pattern matches. "+Actor" matches that class, and any that
// the package shows to descend from it: by the classes that it holds, or by a sign that
// only such an object has (see [Entry.Base]).
func (o Owner) Is(pattern string) bool {
	base, orSubclass := strings.CutPrefix(pattern, "+")
	if matches(base, o.Name) {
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
