package schema

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Roles are the roles of one Document's objects, as they were when it was made.
type Roles struct {
	doc   *core.Document
	roles []objectRole
	// byClass are the entries about objects whose Owner may match a class.
	byClass map[core.Name][]*Entry
}

type objectRole struct {
	own, inside core.Role
	// build and buildInside are the [Rule.Build] of the object, and of those inside it.
	build, buildInside string
	known              bool
}

// Roles works out the role of each object of doc. Imports are derived: they
// follow from what refers to them.
func (s *Schema) Roles(doc *core.Document) *Roles {
	s = s.orDefault()
	return core.Remember(doc, rolesBy{s}, func() *Roles {
		r := &Roles{doc: doc, roles: make([]objectRole, doc.Limit()), byClass: map[core.Name][]*Entry{}}
		for o := range doc.Objects() {
			r.resolve(s, o.Ref, 0)
		}
		return r
	})
}

type rolesBy struct{ *Schema }

func (r *Roles) resolve(s *Schema, ref core.Ref, depth int) objectRole {
	o := r.doc.Object(ref)
	if !o.Exists() || depth > core.MaxDepth {
		return objectRole{}
	}
	role := &r.roles[ref]
	if role.known {
		return *role
	}
	role.known = true
	if o.Import {
		role.own = core.Derived
		return *role
	}
	around := r.resolve(s, o.Outer, depth+1)
	role.own, role.inside, role.build, role.buildInside = around.inside, around.inside, around.buildInside, around.buildInside
	owner := s.Object(r.doc, ref)
	for _, e := range r.entriesFor(s, owner.Name) {
		if owner.fits(e) {
			role.own, role.build = max(role.own, e.Role), cmp.Or(e.Build, role.build)
			if e.Inside {
				role.inside, role.buildInside = role.own, role.build
			}
			break
		}
	}
	return *role
}

func (r *Roles) entriesFor(s *Schema, class core.Name) []*Entry {
	entries, known := r.byClass[class]
	if !known {
		for _, i := range s.objects {
			if owner := s.entries[i].Owner; strings.HasPrefix(owner, "+") || matches(owner, class) {
				entries = append(entries, &s.entries[i])
			}
		}
		r.byClass[class] = entries
	}
	return entries
}

// Of returns an object's role.
func (r *Roles) Of(ref core.Ref) core.Role {
	if ref < 0 || int(ref) >= len(r.roles) {
		return core.Authored
	}
	return r.roles[ref].own
}

// Regenerated reports whether a value is a reference to an export that the editor
// makes again by itself, under whatever name. A class is not one: to refer to it
// is a choice.
func (r *Roles) Regenerated(v core.Value) bool {
	ref, _ := v.(core.Ref)
	o := r.doc.Object(ref)
	return o.Exists() && !o.Import && r.Of(ref) == core.Derived && !strings.HasSuffix(string(r.doc.ClassName(ref)), "Class")
}

// OfKey returns the role of an entry in a map whose rule has RoleOfKey. An
// entry about an object that the package does not hold is derived.
func (r *Roles) OfKey(key core.Value) core.Role {
	ref, isRef := key.(core.Ref)
	if path, ok := key.(core.SoftPath); ok {
		ref, isRef = Resolve(r.doc, path), true
	}
	if !isRef {
		return core.Authored
	}
	if !r.doc.Object(ref).Exists() {
		return core.Derived
	}
	return r.Of(ref)
}

// Resolve returns the export that a soft path's asset and sub-path name in
// doc, or None. It does not look at the path's package.
func Resolve(doc *core.Document, path core.SoftPath) core.Ref {
	ref := doc.Child(core.None, path.Asset)
	if path.Sub == "" {
		return ref
	}
	for name := range strings.SplitSeq(path.Sub, ".") {
		if ref == core.None {
			break
		}
		ref = doc.Child(ref, core.Name(name))
	}
	return ref
}
