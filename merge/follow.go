package merge

import (
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// followRenames gives the base and the other side each name that one side changed. The other
// side's edits and new uses then meet the thing under its new name.
func (m *merger) followRenames() {
	for renamer := range m.stated {
		m.followMembers(renamer)
		m.followStructMembers(renamer)
		m.followListedNames(renamer)
	}
}

// rewrite changes the base and one side alike, object by object. It lists the rule for each
// object that the side had edited.
func (m *merger) rewrite(side int, rule Rule, change func(doc *core.Document, o core.Object) *core.Struct) {
	docs, changed := [2]*core.Document{m.base, m.stated[side]}, false
	for i, doc := range docs {
		var ops []core.Operation
		for o := range doc.Exports() {
			now := o
			if now.Fields = change(doc, o); now.Fields == o.Fields {
				continue
			}
			if ops = append(ops, core.Replace(o, now)...); i == 1 && !m.role(o.Ref).Folded() && !core.Alike(o.Fields, m.base.Object(o.Ref).Fields) {
				m.excused = append(m.excused, excuse{rule, graphdiff.Site{Object: o.Ref}})
			}
		}
		if len(ops) > 0 {
			docs[i], changed = doc.Clone(), true
			apply(docs[i], ops)
		}
	}
	if changed {
		m.base, m.stated[side] = docs[0], docs[1]
		m.compare()
	}
}

// followMembers follows the variables, functions, events and components whose declaration
// keeps its identity under a new name.
func (m *merger) followMembers(renamer int) {
	base := m.members(baseSide)
	if len(base) == 0 {
		return
	}
	declared, other := byDeclaration(m.members(renamer)), m.members(1-renamer)
	var renames [][2]schema.Member
	for _, key := range slices.Sorted(maps.Keys(base)) {
		was := base[key]
		now, kept := declared[declaration(was)], other[key]
		_, taken := other[schema.Member{Scope: was.Scope, Name: now.Name}.Key()]
		if now.Name != "" && now.Name != was.Name && !taken && declaration(kept) == declaration(was) && now.Serves(kept.Signature) {
			renames = append(renames, [2]schema.Member{was, now})
		}
	}
	if len(renames) == 0 {
		return
	}
	// A local variable is found through its function's old name, so it goes first.
	slices.SortStableFunc(renames, func(a, b [2]schema.Member) int { return len(b[0].Scope) - len(a[0].Scope) })
	m.rewrite(1-renamer, RenameFollowed, func(doc *core.Document, o core.Object) *core.Struct {
		uses := m.schema.Uses(doc, o)
		for _, r := range renames {
			if slices.Contains(uses, r[0].Key()) {
				o.Fields = m.schema.Respell(doc, o, r[0], r[1].Name)
			} else if r[0].Scope == "" && typed.Of(doc, o.Ref).IsDefaults() {
				o.Fields = withFieldNames(o.Fields, map[core.Name]core.Name{r[0].Name: r[1].Name})
			}
		}
		return o.Fields
	})
}

func withFieldNames(s *core.Struct, to map[core.Name]core.Name) *core.Struct {
	if !slices.ContainsFunc(s.Fields(), func(f core.Field) bool { return to[f.Name] != "" }) {
		return s
	}
	fields := slices.Clone(s.Fields())
	for i, f := range fields {
		if to[f.Name] != "" {
			fields[i].Name = to[f.Name]
		}
	}
	return core.NewStruct(s.Label(), fields...)
}

// followStructMembers follows the members of a Blueprint struct, whose stored names end in their GUID.
func (m *merger) followStructMembers(renamer int) {
	mentioned := slices.ContainsFunc(m.diffs[renamer].Changes, func(op core.Operation) bool {
		return len(op.Path) > 0 && op.Old != nil && typed.StructMemberID(string(op.Path[len(op.Path)-1].Name))+typed.StructMemberID(schema.Word(op.Old)) != ""
	})
	if !mentioned {
		return
	}
	base, now, other := structMembers(m.base), structMembers(m.stated[renamer]), structMembers(m.stated[1-renamer])
	to := map[core.Name]core.Name{}
	for id, names := range base {
		if len(names) == 1 && len(now[id]) == 1 && now[id][0] != names[0] && slices.Equal(other[id], names) {
			to[names[0]] = now[id][0]
		}
	}
	m.rewrite(1-renamer, RenameFollowed, func(_ *core.Document, o core.Object) *core.Struct {
		fields, _ := core.RewriteSymbols(o.Fields, func(v core.Value) core.Value {
			switch v := v.(type) {
			case *core.Struct:
				return withFieldNames(v, to)
			case core.Name:
				if to[v] != "" {
					return to[v]
				}
			}
			return v
		}).(*core.Struct)
		return fields
	})
}

// structMembers returns, by GUID, the names under which a Document has members of Blueprint structs.
func structMembers(doc *core.Document) map[string][]core.Name {
	names := map[string][]core.Name{}
	note := func(name core.Name) {
		if id := typed.StructMemberID(string(name)); id != "" && !slices.Contains(names[id], name) {
			names[id] = append(names[id], name)
		}
	}
	for o := range doc.Exports() {
		core.WalkSymbols(o.Fields, func(v core.Value) bool {
			fields, _ := v.(*core.Struct)
			for _, f := range fields.Fields() {
				note(f.Name)
			}
			name, _ := v.(core.Name)
			note(name)
			return true
		})
	}
	return names
}

// followListedNames follows an element that others name, such as a montage's section, where
// one side changed its name and nothing else about it.
func (m *merger) followListedNames(renamer int) {
	for _, ref := range slices.Sorted(maps.Keys(editedObjects(m.diffs[renamer]))) {
		if was, is := m.base.Object(ref), m.stated[renamer].Object(ref); !is.Exists() || was.Fields == is.Fields || !m.stated[1-renamer].Object(ref).Exists() {
			continue
		}
		for _, inv := range m.schema.Object(m.base, ref).Invariants() {
			if inv.Kind != schema.Names {
				continue
			}
			to := listedRenames(inv, m.base.Object(ref).Fields, m.stated[renamer].Object(ref).Fields, m.stated[1-renamer].Object(ref).Fields)
			if len(to) == 0 {
				continue
			}
			m.rewrite(1-renamer, RenameFollowed, func(_ *core.Document, o core.Object) *core.Struct {
				if o.Ref != ref {
					return o.Fields
				}
				return withNames(inv, o.Fields, to)
			})
		}
	}
}

func withNames(inv schema.Invariant, fields *core.Struct, to map[core.Value]core.Value) *core.Struct {
	for _, route := range slices.Concat(inv.Of, inv.To) {
		fields, _ = route.Rewrite(fields, func(v core.Value) core.Value {
			if name, isName := v.(core.Name); isName && to[name] != nil {
				return to[name]
			}
			return v
		}).(*core.Struct)
	}
	return fields
}

func listedRenames(inv schema.Invariant, base, now, other *core.Struct) map[core.Value]core.Value {
	find := func(fields *core.Struct) []schema.Found {
		return schema.FindAll(nil, schema.Found{Value: fields}, inv.To)
	}
	has := func(all []schema.Found, name core.Value) bool {
		return slices.ContainsFunc(all, func(f schema.Found) bool { return f.Value == name })
	}
	was, is, theirs := find(base), find(now), find(other)
	to := map[core.Value]core.Value{}
	for i := range min(len(was), len(is)) {
		old, isName := was[i].Value.(core.Name)
		if !isName || is[i].Value == nil || has(is, old) || has(was, is[i].Value) || !has(theirs, old) || has(theirs, is[i].Value) {
			continue
		}
		renamed := withNames(inv, base, map[core.Value]core.Value{old: is[i].Value})
		holder := func(fields *core.Struct, at schema.Found) *core.Struct {
			s, _ := at.Path[:len(at.Path)-1].Find(fields).Value.(*core.Struct)
			return s
		}
		if element := holder(now, is[i]); len(element.Fields()) > 1 && core.Alike(holder(renamed, was[i]), element) {
			to[old] = is[i].Value
		}
	}
	return to
}
