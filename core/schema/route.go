package schema

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Route leads from an object or a struct to the values that an invariant is about.
// Its steps are joined by slashes, as in "Sockets/*/SocketName":
//
//	Member        a member, with every element if it is a fixed-size array
//	*             each element of a list or a set, or each value of a map
//	0             the first element of a list
//	#             each key of a map
//	.             stays here
//	..            the object around this one
//	...           each object around this one
//	@             each object directly inside this one
//	$Name         the object's name
//	Member=word   stays here if the member is spelled so; "Member=" means zero or absent
//	Member!=word  stays here if it is not
//
// A step from a reference goes on in the export that it refers to. A route that starts
// with a slash starts at the package. In a test, $Class is the class's name, and the
// word may be a pattern.
type Route string

// Found is a value and its place.
type Found struct {
	Object core.Ref
	// Path leads from the object's fields to the value, through lists by position.
	// For a value inside a map's key it ends at that entry. It is empty for the object
	// itself and for its name.
	Path core.Path
	// Value is nil where the last member of a route is absent.
	Value core.Value
}

// AtObject returns the place of an object, from which a route can start.
func AtObject(ref core.Ref) Found { return Found{Object: ref, Value: ref} }

// Items returns the elements of the list or set that was found.
func (f Found) Items() []core.Value {
	if set, isSet := f.Value.(*core.Set); isSet {
		return set.Items()
	}
	list, _ := f.Value.(*core.List)
	return list.Items()
}

// Len is len(f.Items()), and unpacks nothing.
func (f Found) Len() int {
	if list, isList := f.Value.(*core.List); isList {
		return list.Len()
	}
	return len(f.Items())
}

// Find returns what the route leads to, in stored order. With a nil doc it finds only
// what lies inside from.Value.
func (r Route) Find(doc *core.Document, from Found) []Found {
	return finder{doc: doc, paths: true}.all(from, r)
}

// Field returns the route's first step, which is a field's name for one that stays in its object.
func (r Route) Field() core.Name {
	step, _, _ := strings.Cut(string(r), "/")
	return core.Name(step)
}

// List returns the route to the last list, set or map that this one goes through, or itself.
func (r Route) List() Route {
	if at := max(strings.LastIndex(string(r), "/*"), strings.LastIndex(string(r), "/#")); at > 0 {
		return r[:at]
	}
	return r
}

type finder struct {
	doc   *core.Document
	paths bool
	found []Found
}

func (f finder) all(from Found, routes ...Route) []Found {
	for _, route := range routes {
		if rest, absolute := strings.CutPrefix(string(route), "/"); absolute {
			f.follow(rest, AtObject(core.Root), false)
		} else {
			f.follow(rest, from, false)
		}
	}
	return f.found
}

func (f *finder) follow(route string, at Found, inKey bool) {
	if route == "" {
		f.found = append(f.found, at)
		return
	}
	step, rest, _ := strings.Cut(route, "/")
	if step == "." {
		f.follow(rest, at, inKey)
		return
	}
	if ref, isRef := at.Value.(core.Ref); isRef {
		f.followObject(step, rest, at, ref)
		return
	}
	into := func(step core.Step, v core.Value, isKey bool) {
		next := Found{at.Object, at.Path, v}
		if f.paths && !inKey {
			next.Path = at.Path.Then(step)
		}
		f.follow(rest, next, inKey || isKey)
	}
	switch v := at.Value.(type) {
	case *core.Map:
		for _, e := range v.Entries() {
			switch step {
			case "#":
				into(core.KeyStep(e.Key), e.Key, true)
			case "*":
				into(core.KeyStep(e.Key), e.Value, false)
			}
		}
	case *core.List:
		if rest == "" && step == "*" {
			f.found = slices.Grow(f.found, v.Len())
		}
		for i, item := range v.Items() {
			if step == "*" || step == "0" && i == 0 {
				into(core.PositionStep(i), item, false)
			}
		}
	case *core.Set:
		for _, item := range v.Items() {
			if step == "*" {
				into(core.KeyStep(item), item, false)
			}
		}
	case *core.Struct:
		if !strings.Contains(step, "=") {
			for field := range membersNamed(v, step) {
				into(core.FieldStep(field.Name, field.Index), field.Value, false)
			}
		} else if passes(step, v, v.Label()) {
			f.follow(rest, at, inKey)
		}
	}
}

// followObject takes a step from a reference. A test leaves the place where it was.
func (f *finder) followObject(step, rest string, at Found, ref core.Ref) {
	if f.doc == nil {
		return
	}
	switch o := f.doc.Object(ref); {
	case !o.Exists() || o.Import:
	case step == "..":
		f.follow(rest, AtObject(o.Outer), false)
	case step == "...":
		for _, outer := range f.doc.Lineage(o.Outer) {
			f.follow(rest, AtObject(outer), false)
		}
	case step == "@":
		if ref == core.Root {
			ref = core.None
		}
		for _, child := range f.doc.Children(ref) {
			f.follow(rest, AtObject(child), false)
		}
	case step == "$Name":
		f.follow(rest, Found{Object: ref, Value: o.Name}, false)
	case !strings.Contains(step, "="):
		for field := range membersNamed(o.Fields, step) {
			next := Found{Object: ref, Value: field.Value}
			if f.paths {
				next.Path = core.Path{core.FieldStep(field.Name, field.Index)}
			}
			f.follow(rest, next, false)
		}
	case passes(step, o.Fields, f.doc.ClassName(ref)):
		f.follow(rest, at, false)
	}
}

// membersNamed yields a member's elements, or one absent field.
func membersNamed(s *core.Struct, name string) iter.Seq[core.Field] {
	return func(yield func(core.Field) bool) {
		absent := true
		for _, field := range s.Fields() {
			if string(field.Name) != name {
				continue
			}
			if !yield(field) {
				return
			}
			absent = false
		}
		if absent {
			yield(core.Field{Name: core.Name(name)})
		}
	}
}

// passes runs a step of the form Member=word or Member!=word.
func passes(test string, s *core.Struct, class core.Name) bool {
	member, word, _ := strings.Cut(test, "=")
	member, negated := strings.CutSuffix(member, "!")
	v := s.Get(core.Name(member))
	if core.Name(member) == core.FieldClass {
		v = class
	}
	if word == "" {
		return IsZero(v) != negated
	}
	return matches(word, core.Name(Word(v))) != negated
}

// IsZero reports whether a value is absent, or is a number, name, GUID or reference that
// stands for nothing.
func IsZero(v core.Value) bool {
	switch v := v.(type) {
	case core.Int:
		return v.N == 0
	case core.Text:
		return v.Source() == ""
	}
	return v == nil || v == core.None || v == core.GUID{} || v == core.Bool(false) || v == core.Name("") || v == core.Name("None") || v == core.String("")
}

// Word spells a name, string, text, number, truth value or GUID. Anything else is "".
func Word(v core.Value) string {
	switch v := v.(type) {
	case core.Name:
		return v.String()
	case core.String:
		return string(v)
	case core.Text:
		return v.Source()
	case core.Int:
		return strconv.FormatInt(v.N, 10)
	case core.Bool:
		return strconv.FormatBool(bool(v))
	case core.GUID:
		return v.String()
	}
	return ""
}

// Rewrite returns v, an object's fields or a struct, with change's result in place of each
// value that the route leads to inside it. It follows no reference. change is given nil for
// an absent member, and returns nil to leave it so. What does not change stays shared.
func (r Route) Rewrite(v core.Value, change func(core.Value) core.Value) core.Value {
	if r == "" {
		return change(v)
	}
	step, rest, _ := strings.Cut(string(r), "/")
	inner := func(v core.Value) core.Value { return Route(rest).Rewrite(v, change) }
	switch x := v.(type) {
	case *core.Struct:
		if !strings.Contains(step, "=") {
			return rewriteMember(x, step, inner)
		} else if passes(step, x, x.Label()) {
			return inner(x)
		}
	case *core.List:
		if items := rewriteEach(x.Items(), step == "*", inner); items != nil {
			return core.NewList(items...)
		}
	case *core.Set:
		if items := rewriteEach(x.Items(), step == "*", inner); items != nil {
			return core.NewSet(items, x.Removed())
		}
	case *core.Map:
		entries := rewriteEach(x.Entries(), step == "*" || step == "#", func(e core.Entry) core.Entry {
			if step == "#" {
				return core.Entry{Key: inner(e.Key), Value: e.Value}
			}
			return core.Entry{Key: e.Key, Value: inner(e.Value)}
		})
		if entries != nil {
			return core.NewMap(entries, x.Removed())
		}
	}
	return v
}

// rewriteEach returns nil where nothing changes.
func rewriteEach[T comparable](old []T, applies bool, change func(T) T) (now []T) {
	for i := 0; applies && i < len(old); i++ {
		if item := change(old[i]); item != old[i] {
			if now == nil {
				now = slices.Clone(old)
			}
			now[i] = item
		}
	}
	return now
}

func rewriteMember(s *core.Struct, name string, change func(core.Value) core.Value) *core.Struct {
	for field := range membersNamed(s, name) {
		v := change(field.Value)
		if v == nil || v == field.Value {
			continue
		}
		if tagged := slices.ContainsFunc(s.Fields(), func(f core.Field) bool { return f.Type != nil }); tagged && field.Value == nil {
			switch v.(type) {
			case core.Int:
				field.Type = core.NewType("IntProperty")
			case core.Name:
				field.Type = core.NewType("NameProperty")
			}
		}
		field.Value = v
		s = s.With(field)
	}
	return s
}
