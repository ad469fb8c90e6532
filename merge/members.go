package merge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// settleGoverning finds a changed class, parent class or row struct beside edits
// of the other side that assume the old one.
func (m *merger) settleGoverning() {
	for changer, diff := range m.diffs {
		for _, op := range diff.Changes {
			if op.Kind == core.OpRename && diff.New.Object(op.Object).Import {
				m.settleLevelChange(changer, op)
			}
			if len(op.Path) != 1 || op.Kind != core.OpSet || op.Old == nil {
				continue
			}
			ownClass := op.Path[0].Name == core.FieldClass
			if (ownClass || schema.Governs(diff.New.ClassName(op.Object), op.Path[0].Name)) && m.namesAnother(changer, op) {
				m.settleClassChange(changer, op, ownClass)
			}
		}
	}
}

// settleLevelChange finds an external actor that one side put into another level,
// while the other edited it in the old one, which its edits may name.
func (m *merger) settleLevelChange(changer int, op core.Operation) {
	editor := 1 - changer
	at := slices.IndexFunc(m.diffs[editor].Changes, addsWork)
	if at < 0 || m.sides[editor].Object(op.Object).Name != op.Old {
		return
	}
	// A renamed level changes two imports, and makes one conflict.
	c := clash{code: ClassChanged, site: graphdiff.Site{Object: m.base.Asset()}, message: "one side put it into another level, and the other edited it in the old one"}
	c.says[changer] = "put it into " + m.sides[changer].PathName(m.sides[changer].Lineage(op.Object)[0])
	c.says[editor] = m.change(editor, m.diffs[editor].Changes[at])
	if m.conflict(c) == editor {
		m.edit(changer, []core.Operation{op.Inverse()})
	}
}

// namesAnother tells a new class from one that was only moved to another folder,
// or that the other side chose too.
func (m *merger) namesAnother(side int, op core.Operation) bool {
	old, _ := op.Old.(core.Ref)
	now, _ := op.New.(core.Ref)
	return old != now && m.base.Object(old).Name != m.sides[side].Object(now).Name &&
		op.Path.Find(m.sides[1-side].Object(op.Object).Fields).Value == op.Old
}

func (m *merger) settleClassChange(changer int, op core.Operation, ownClass bool) {
	editor := 1 - changer
	at := slices.IndexFunc(m.diffs[editor].Changes, func(edit core.Operation) bool {
		return edit.Role == core.Authored && (!ownClass || addsWork(edit) && edit.Object == op.Object)
	})
	if at < 0 {
		return
	}
	c := clash{code: ClassChanged, site: graphdiff.Site{Object: op.Object, Path: op.Path}, message: "one side changed it, and the other made edits that assume the old one"}
	c.says[editor] = "kept it, and " + m.change(editor, m.diffs[editor].Changes[at])
	winner := m.conflict(c)
	switch {
	case ownClass || op.Path[0].Name == "RowStruct":
		m.agree(winner, graphdiff.Site{Object: op.Object})
	case winner == editor:
		m.agree(winner, c.site)
		class := m.sides[editor].Object(op.Object).Fields.Ref("GeneratedClass")
		defaults := m.sides[editor].Object(class).Fields.Ref("$DefaultObject")
		for _, field := range [...]core.Name{core.FieldSuper, "$SuperStruct", core.FieldTemplate} {
			m.agree(winner, graphdiff.Site{Object: class, Path: core.Path{core.FieldStep(field, 0)}})
			m.agree(winner, graphdiff.Site{Object: defaults, Path: core.Path{core.FieldStep(field, 0)}})
		}
	}
}

func (m *merger) members(side int) map[string]schema.Member {
	doc, roles := m.document(side), m.diffs[0].OldRoles
	if side != baseSide {
		roles = m.diffs[side].NewRoles
	}
	members := map[string]schema.Member{}
	for o := range doc.Exports() {
		if !roles.Of(o.Ref).Folded() {
			for _, member := range schema.Members(doc, o) {
				members[member.Key()] = member
			}
		}
	}
	return members
}

// settleMembers finds new uses of a variable, function, component or widget that
// the other side removed, renamed or retyped.
func (m *merger) settleMembers() {
	base := m.members(baseSide)
	if len(base) == 0 {
		return
	}
	members := [2]map[string]schema.Member{m.members(0), m.members(1)}
	for breaker := range m.sides {
		user := 1 - breaker
		broken := map[string]schema.Member{}
		for key, was := range base {
			kept, stays := members[user][key]
			if now, found := members[breaker][key]; stays && (!found || !now.Serves(was.Signature) && !now.Serves(kept.Signature)) {
				broken[key] = kept
			}
		}
		if len(broken) == 0 {
			continue
		}
		uses := m.newUses(user, broken)
		for _, key := range slices.Sorted(maps.Keys(uses)) {
			_, retyped := members[breaker][key]
			m.settleUses(breaker, broken[key], retyped, uses[key])
		}
	}
}

// newUses returns where a side began to use each of some members.
func (m *merger) newUses(side int, members map[string]schema.Member) map[string][]graphdiff.Site {
	uses := map[string][]graphdiff.Site{}
	seen := map[core.Ref]bool{}
	for _, op := range m.diffs[side].Changes {
		o := m.sides[side].Object(op.Object)
		if !addsWork(op) || !o.Exists() {
			continue
		}
		if len(op.Path) > 0 && op.New != nil && strings.HasPrefix(string(o.Name), "Default__") {
			// A default value is stored under its variable's name.
			key := schema.Member{Name: op.Path[0].Name}.Key()
			if _, broken := members[key]; broken {
				uses[key] = append(uses[key], graphdiff.Site{Object: o.Ref, Path: op.Path[:1]})
			}
		}
		if !seen[o.Ref] {
			seen[o.Ref] = true
			for key := range m.moreUses(m.sides[side], m.base, o.Ref) {
				if _, broken := members[key]; broken {
					uses[key] = append(uses[key], useSite(o))
				}
			}
		}
	}
	return uses
}

// useSite narrows a use to the list of bindings, where the object has one.
func useSite(o core.Object) graphdiff.Site {
	if o.Fields.Get("Bindings") != nil {
		return graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep("Bindings", 0)}}
	}
	return graphdiff.Site{Object: o.Ref}
}

// moreUses returns the members that an object uses more often in doc than in other.
func (m *merger) moreUses(doc, other *core.Document, ref core.Ref) map[string]int {
	more := map[string]int{}
	for _, key := range schema.Uses(doc, doc.Object(ref)) {
		more[key]++
	}
	for _, key := range schema.Uses(other, other.Object(ref)) {
		more[key]--
	}
	maps.DeleteFunc(more, func(_ string, n int) bool { return n <= 0 })
	return more
}

func (m *merger) settleUses(breaker int, member schema.Member, retyped bool, uses []graphdiff.Site) {
	user, fate := 1-breaker, "removed or renamed"
	if retyped {
		fate = "changed the type of"
	}
	c := clash{
		code: RemovedAndUsed, site: graphdiff.Site{Object: member.Object, Path: member.Path},
		message: fmt.Sprintf("one side %s this %s, and the other began to use it", fate, member.Kind),
	}
	c.says[breaker], c.says[user] = fate+" it", "uses it in "+m.path(uses[0])
	if m.conflict(c) == breaker {
		for _, use := range uses {
			m.agree(breaker, use)
		}
		return
	}
	m.agree(user, c.site)
	for o := range m.diffs[user].New.Exports() {
		// What the other side changed along with the member goes back too.
		parameters := o.Outer == member.Object && o.Fields.Get("$UserPins") != nil && retyped
		if theirs := m.sides[breaker].Object(o.Ref); theirs.Exists() && !m.diffs[user].NewRoles.Of(o.Ref).Folded() &&
			(parameters || m.moreUses(m.base, m.sides[breaker], o.Ref)[member.Key()] > 0) {
			m.agree(user, useSite(o))
		}
		if strings.HasPrefix(string(o.Name), "Default__") && member.Scope == "" {
			m.agree(user, graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(member.Name, 0)}})
		}
	}
}
