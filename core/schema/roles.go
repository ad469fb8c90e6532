package schema

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Roles are the roles of one Document's objects, as they were when it was made.
type Roles struct {
	doc   *core.Document
	roles []objectRole
	// byClass are the entries that may match an object, by its class and its outer's.
	byClass map[[2]core.Name][]*Entry
}

type objectRole struct {
	own, inside core.Role
	known       bool
	// build and buildInside have the [Rule.Build] of the object, and of those inside it.
	build, buildInside *Entry
}

// Roles works out the role of each object of doc. Imports are derived: they
// follow from what refers to them.
func (s *Schema) Roles(doc *core.Document) *Roles {
	s = s.orDefault()
	return core.Remember(doc, rolesBy{s}, func() *Roles {
		r := &Roles{doc: doc, roles: make([]objectRole, doc.Limit()), byClass: map[[2]core.Name][]*Entry{}}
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
	for _, e := range r.entriesFor(s, [2]core.Name{owner.Name, r.doc.ClassName(o.Outer)}) {
		if owner.fits(e) {
			if role.own = max(role.own, e.Role); e.Build != "" {
				role.build = e
			}
			if e.Inside {
				role.inside, role.buildInside = role.own, role.build
			}
			break
		}
	}
	return *role
}

func (r *Roles) entriesFor(s *Schema, classes [2]core.Name) []*Entry {
	mayMatch := func(pattern string, class core.Name) bool {
		return strings.HasPrefix(pattern, "+") || matches(pattern, class)
	}
	entries, known := r.byClass[classes]
	if !known {
		for _, i := range s.objects {
			if e := &s.entries[i]; mayMatch(e.Owner, classes[0]) && mayMatch(e.Outer, classes[1]) {
				entries = append(entries, e)
			}
		}
		r.byClass[classes] = entries
	}
	return entries
}

// buildOf returns the name of the build that makes an object whole, or "".
func (r *Roles) buildOf(ref core.Ref) string {
	if e := r.roles[ref].build; e != nil {
		return e.Build
	}
	return ""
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
