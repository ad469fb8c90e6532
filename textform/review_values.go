package textform

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// A value's line starts with its whole path, as in Body.Responses[Pawn].Kind,
// so that the line means something in a hunk that shows no other. Only a list
// whose elements have no identity opens a block.

func (r *reviewer) fields(depth int, owner schema.Owner, s *core.Struct) {
	for _, f := range s.Fields() {
		r.field(depth, owner, f)
	}
}

func (r *reviewer) field(depth int, owner schema.Owner, f core.Field) {
	rule := owner.Rule(f)
	if rule.Role.Folded() || f.Type == nil && isEmpty(f.Value) {
		return
	}
	outer := len(r.prefix)
	if outer == 0 && r.ownBlocks(depth, f) {
		return
	}
	if outer > 0 {
		r.prefix = append(r.prefix, '.')
	}
	r.prefix = literal.AppendFieldName(r.prefix, core.Name(title.Member(f.Name)), f.Index)
	if flags, named := typed.FlagNames(f); named && r.code != nil {
		r.End(append(r.head(depth), flags...))
	} else {
		r.value(depth, f.Value, rule)
	}
	r.prefix = r.prefix[:outer]
}

// isEmpty reports whether a container has no members. In a property that
// overrides the parent's, and in a native field it says nothing.
func isEmpty(v core.Value) bool {
	switch v := v.(type) {
	case *core.List:
		return v.Len() == 0
	case *core.Map:
		return len(v.Entries())+len(v.Removed()) == 0
	}
	return false
}

// ownBlocks writes a field whose elements each have a heading: rows and variables.
func (r *reviewer) ownBlocks(depth int, f core.Field) bool {
	if rows, ok := f.Value.(*core.Map); ok && f.Name == core.FieldRows {
		for _, e := range rows.Entries() {
			r.End(r.Append(append(r.Line(depth), "row "...), e.Key, nil))
			r.element(depth+1, e.Value)
		}
		return true
	}
	list, ok := f.Value.(*core.List)
	if !ok || typed.MembersOf(f.Name) != typed.Variables {
		return false
	}
	for _, item := range list.Items() {
		if variable, isStruct := item.(*core.Struct); isStruct {
			r.variable(depth, variable)
		} else {
			r.element(depth, item)
		}
	}
	return true
}

func (r *reviewer) element(depth int, v core.Value) { r.value(depth, v, r.schema.Value(v)) }

// head begins the line of the value at the prefix.
func (r *reviewer) head(depth int) []byte {
	if len(r.prefix) == 0 {
		return append(r.Line(depth), "- "...)
	}
	return append(append(r.Line(depth), r.prefix...), " = "...)
}

func (r *reviewer) value(depth int, v core.Value, rule schema.Rule) {
	switch v := v.(type) {
	case core.String:
		if r.paragraph(depth, string(v)) {
			return
		}
	case *core.Struct:
		if query := typed.QueryDescription(v); query != "" && r.code != nil {
			r.End(literal.AppendString(r.head(depth), query))
			return
		}
		if v.Label() == typed.LabelPinType {
			r.End(append(r.head(depth), r.pinType(v)...))
			return
		}
		if rule.Combine != schema.Whole && len(v.Fields()) > 0 {
			r.fields(depth, r.schema.Type(v.Label()), v)
			return
		}
	case *core.List:
		if v.Len() > 0 {
			r.list(depth, v, rule)
			return
		}
	case *core.Set:
		if len(v.Items())+len(v.Removed()) > 0 {
			r.members(depth, " += ", v.Items())
			r.members(depth, " -= ", v.Removed())
			return
		}
	case *core.Map:
		if len(v.Entries())+len(v.Removed()) > 0 {
			r.entries(depth, v.Entries(), rule)
			r.members(depth, " -= ", v.Removed())
			return
		}
	}
	r.End(r.Append(r.head(depth), v, nil))
}

// paragraph writes a string of several lines, such as a shader's code, a line at a time.
func (r *reviewer) paragraph(depth int, s string) bool {
	if strings.IndexByte(s, '\n') < 0 {
		return false
	}
	r.End(append(r.head(depth), `"..."`...))
	for line := range strings.Lines(s) {
		r.End(literal.AppendString(r.Line(depth+1), line))
	}
	return true
}

func (r *reviewer) list(depth int, list *core.List, rule schema.Rule) {
	switch {
	case rule.Combine == schema.Set:
		r.members(depth, " += ", list.Items())
	case len(rule.Key) > 0 && !rule.Sorted:
		for _, item := range list.Items() {
			outer := len(r.prefix)
			r.prefix = append(r.appendKey(append(r.prefix, '['), item, rule.Key), ']')
			r.element(depth, item)
			r.prefix = r.prefix[:outer]
		}
	default:
		r.End(append(r.head(depth), "[...]"...))
		outer := r.prefix
		r.prefix = outer[len(outer):]
		for item := range list.Each {
			r.item(depth+1, item)
		}
		r.prefix = outer
	}
}

// item writes an element of a list that has no key.
func (r *reviewer) item(depth int, v core.Value) {
	s, isStruct := v.(*core.Struct)
	switch rule := r.schema.Value(v); {
	case !isStruct || rule.Combine == schema.Whole || len(s.Fields()) == 0:
		r.value(depth, v, rule)
	case isFlatNative(s):
		r.End(r.Append(r.head(depth), v, nil))
	default:
		r.End(append(r.head(depth), "{...}"...))
		r.fields(depth+1, r.schema.Type(s.Label()), s)
	}
}

// isFlatNative reports whether a struct is one fact, such as a curve's key.
func isFlatNative(s *core.Struct) bool {
	return !slices.ContainsFunc(s.Fields(), func(f core.Field) bool { return f.Type != nil || !literal.IsScalar(f.Value) })
}

func (r *reviewer) appendKey(b []byte, item core.Value, key []core.Name) []byte {
	s, _ := item.(*core.Struct)
	if name := title.Element(s); name != "" {
		return literal.AppendName(b, core.Name(name))
	}
	start := len(b)
	for _, member := range key {
		if v := s.Get(member); v != nil {
			if len(b) > start {
				b = append(b, ", "...)
			}
			b = r.Append(b, v, nil)
		}
	}
	return b
}

// members writes the elements of a set, sorted. It leaves out the derived
// objects that the text does not show.
func (r *reviewer) members(depth int, operator string, items []core.Value) {
	lines := make([]string, 0, len(items))
	var scratch []byte
	for _, item := range items {
		if ref, ok := item.(core.Ref); !ok || ref != core.None && (r.doc.Object(ref).Import || !r.roles.Of(ref).Folded()) {
			scratch = r.Append(scratch[:0], item, nil)
			lines = append(lines, string(scratch))
		}
	}
	slices.Sort(lines)
	for _, line := range lines {
		r.End(append(append(append(r.Line(depth), r.prefix...), operator...), line...))
	}
}

func (r *reviewer) entries(depth int, entries []core.Entry, rule schema.Rule) {
	type spelled struct {
		key   string
		value core.Value
	}
	shown := make([]spelled, 0, len(entries))
	var scratch []byte
	for _, e := range entries {
		if !r.foldsKey(e.Key, rule) {
			scratch = r.Append(scratch[:0], e.Key, nil)
			shown = append(shown, spelled{string(scratch), e.Value})
		}
	}
	if rule.Combine != schema.Ordered {
		slices.SortStableFunc(shown, func(a, b spelled) int { return strings.Compare(a.key, b.key) })
	}
	for _, e := range shown {
		outer := len(r.prefix)
		r.prefix = append(append(append(r.prefix, '['), e.key...), ']')
		r.element(depth, e.value)
		r.prefix = r.prefix[:outer]
	}
}

// foldsKey leaves out the metadata of a derived object, and in the code view that of a node.
func (r *reviewer) foldsKey(key core.Value, rule schema.Rule) bool {
	if !rule.RoleOfKey {
		return false
	}
	ref, _ := key.(core.Ref)
	if path, is := key.(core.SoftPath); is {
		ref = schema.Resolve(r.doc, path)
	}
	return r.roles.OfKey(key).Folded() || r.code != nil && r.code.Home(ref) != core.None && r.titles.Kind(ref) == title.KindNode
}
