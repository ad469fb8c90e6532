package merge

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/account"
)

// members returns what a version declares, by key. The caller must not change the map.
func (m *merger) members(side int) map[string]schema.Member {
	type membersBy struct{ *schema.Schema }
	doc, roles := m.document(side), m.diffs[0].OldRoles
	if side != baseSide {
		roles = m.diffs[side].NewRoles
	}
	return core.Remember(doc, membersBy{m.schema}, func() map[string]schema.Member {
		members := map[string]schema.Member{}
		for o := range doc.Exports() {
			if !roles.Of(o.Ref).Folded() {
				for _, member := range m.schema.Members(doc, o) {
					members[member.Key()] = member
				}
			}
		}
		return members
	})
}

// resolveMembers finds new uses of a variable, function, component or widget that
// the other side removed, renamed or retyped.
func (m *merger) resolveMembers() {
	base := m.members(baseSide)
	if len(base) == 0 {
		return
	}
	members := [2]map[string]schema.Member{m.members(0), m.members(1)}
	for breaker := range m.sides {
		user := 1 - breaker
		broken, declared := map[string]breach{}, byDeclaration(members[breaker])
		for key, was := range base {
			kept, stays := members[user][key]
			now, found := members[breaker][key]
			// Another member may have taken the name that this one gave up.
			same := declared[declaration(was)]
			lives := same.Name != ""
			switch {
			case !stays:
			case lives && same.Key() != key && same.Name == was.Name && same.Serves(kept.Signature):
				// It is local to a function that was renamed, which is the conflict.
			case lives && same.Key() != key && same.Serves(kept.Signature):
				broken[key] = breach{Member: kept, renamed: same}
			case !found || !now.Serves(was.Signature) && !now.Serves(kept.Signature):
				broken[key] = breach{Member: kept, retyped: found, lost: now.LostParameters(kept.Signature)}
			}
		}
		if len(broken) == 0 {
			continue
		}
		uses := m.newUses(user, broken)
		for _, key := range slices.Sorted(maps.Keys(uses)) {
			m.resolveUses(breaker, broken[key], uses[key])
		}
	}
}

// newUses returns where a side began to use each of some members.
func (m *merger) newUses(side int, members map[string]breach) map[string][]graphdiff.Site {
	uses := map[string][]graphdiff.Site{}
	seen := map[core.Ref]bool{}
	for _, op := range m.diffs[side].Changes {
		o := m.sides[side].Object(op.Object)
		if !addsWork(op) || !o.Exists() {
			continue
		}
		if len(op.Path) > 0 && op.New != nil && strings.HasPrefix(string(o.Name), typed.DefaultsPrefix) {
			// A default value is stored under its variable's name.
			key := schema.Member{Name: op.Path[0].Name}.Key()
			if _, broken := members[key]; broken {
				uses[key] = append(uses[key], graphdiff.Site{Object: o.Ref, Path: op.Path[:1]})
			}
		}
		if !seen[o.Ref] {
			seen[o.Ref] = true
			for key := range m.moreUses(m.sides[side], m.base, o.Ref) {
				if member, broken := members[key]; broken && !member.spares(typed.Of(m.sides[side], o.Ref).Node()) {
					uses[key] = append(uses[key], m.useSites(m.sides[side], o, key)...)
				}
			}
		}
	}
	return uses
}

// useSites narrows an object's uses of a member to its bindings, where it has them.
func (m *merger) useSites(doc *core.Document, o core.Object, key string) (sites []graphdiff.Site) {
	rule := m.schema.Object(doc, o.Ref).Rule(o.Fields.Field(typed.FieldWidgetBindings, 0))
	for _, item := range o.Fields.Items(typed.FieldWidgetBindings) {
		if binding, _ := item.(*core.Struct); slices.Contains(m.schema.Uses(doc, core.Object{Fields: binding}), key) {
			sites = append(sites, graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(typed.FieldWidgetBindings, 0), rule.Step(binding)}})
		}
	}
	if sites == nil {
		return []graphdiff.Site{{Object: o.Ref}}
	}
	return sites
}

// moreUses returns the members that an object uses more often in doc than in other.
func (m *merger) moreUses(doc, other *core.Document, ref core.Ref) map[string]int {
	more := map[string]int{}
	for _, key := range m.schema.Uses(doc, doc.Object(ref)) {
		more[key]++
	}
	for _, key := range m.schema.Uses(other, other.Object(ref)) {
		more[key]--
	}
	maps.DeleteFunc(more, func(_ string, n int) bool { return n <= 0 })
	return more
}

// usersInBase returns, by a member's key, the objects that use it there.
func (m *merger) usersInBase() map[string]map[core.Ref]bool {
	type key struct{ *schema.Schema }
	return core.Remember(m.base, key{m.schema}, func() map[string]map[core.Ref]bool {
		users := map[string]map[core.Ref]bool{}
		for o := range m.base.Objects() {
			for _, used := range m.schema.Uses(m.base, o) {
				if users[used] == nil {
					users[used] = map[core.Ref]bool{}
				}
				users[used][o.Ref] = true
			}
		}
		return users
	})
}

// breach is a member as the side that uses it has it, and what the other made of it.
type breach struct {
	schema.Member
	retyped bool
	// renamed is the member under its new name, where it still serves its uses.
	renamed schema.Member
	// lost are the parameters that it has lost, where nothing else is wrong with it.
	lost []core.Name
}

// spares reports whether a call leaves the lost parameters alone. The editor then drops their pins.
func (b breach) spares(call typed.Node) bool {
	return len(b.lost) > 0 && call.Function().Name() == b.Name.String() && !slices.ContainsFunc(call.Pins(), func(pin typed.Pin) bool {
		return slices.ContainsFunc(b.lost, func(name core.Name) bool { return strings.HasPrefix(pin.Name(), name.String()) }) && (pin.IsWired() || !pin.HasFirstDefault())
	})
}

// byDeclaration finds members by where they are declared. Two in one place find none.
func byDeclaration(members map[string]schema.Member) map[string]schema.Member {
	declared := make(map[string]schema.Member, len(members))
	for _, member := range members {
		if _, repeated := declared[declaration(member)]; repeated {
			declared[declaration(member)] = schema.Member{}
		} else {
			declared[declaration(member)] = member
		}
	}
	return declared
}

func declaration(member schema.Member) string {
	return member.Kind + account.Key(member.Object, member.Path)
}

func (m *merger) resolveUses(breaker int, member breach, uses []graphdiff.Site) {
	user, fate, deed := 1-breaker, "removed or renamed", "removed or renamed it"
	switch {
	case member.renamed.Name != "":
		fate, deed = "renamed", "renamed it to "+member.renamed.Name.String()
	case member.retyped:
		fate, deed = "changed the type of", "changed its type"
	}
	c := dispute{
		code: RemovedAndUsed, site: graphdiff.Site{Object: member.Object, Path: member.Path},
		message: fmt.Sprintf("one side %s this %s, and the other began to use it", fate, member.Kind),
	}
	c.says[breaker], c.says[user] = deed, "uses it in "+m.place(graphdiff.Site{Object: uses[0].Object})
	c.also = uses
	m.resolve(c, func(winner int) {
		if winner == user {
			m.bringBack(breaker, member)
			return
		}
		for _, use := range uses {
			if o := typed.Of(m.sides[user], use.Object); member.renamed.Name != "" && !o.IsDefaults() {
				m.respell(user, o.Object, member.Member, member.renamed.Name)
			} else {
				m.agree(breaker, use)
			}
		}
	})
}

// bringBackUsed gives a side back the members that it removed, and that objects which it got back use.
func (m *merger) bringBackUsed(side int, back map[core.Ref]bool) {
	var used []string
	for _, ref := range slices.Sorted(maps.Keys(back)) {
		if !m.role(ref).Folded() {
			used = append(used, m.schema.Uses(m.sides[side], m.sides[side].Object(ref))...)
		}
	}
	if len(used) == 0 || m.resolving == nil {
		return
	}
	m.relink(side)
	base, has, other := m.members(baseSide), maps.Clone(m.members(side)), m.members(1-side)
	for _, key := range used {
		if _, kept := has[key]; !kept && base[key].Name != "" && other[key].Name != "" && !back[other[key].Object] {
			has[key] = other[key]
			m.bringBack(side, breach{Member: other[key]})
		}
	}
}

func (m *merger) respell(side int, o core.Object, member schema.Member, to core.Name) {
	now := o
	if o.Exists() {
		now.Fields = m.schema.Respell(m.sides[side], o, member, to)
	}
	for _, op := range m.diffs[side].Fields(o.Ref, o.Fields, now.Fields) {
		m.claimExactly(reason{dispute: m.resolving}, graphdiff.Site{Object: o.Ref, Path: op.Path})
	}
	m.edit(side, core.Replace(o, now))
}

// bringBack undoes what a side did to a member, and what it changed along with it.
func (m *merger) bringBack(breaker int, member breach) {
	user := 1 - breaker
	nameBack := func(ref core.Ref) {
		if was, is := m.sides[breaker].Object(ref), m.sides[user].Object(ref); member.renamed.Name != "" && was.Exists() && is.Exists() && was.Name != is.Name {
			m.claim(graphdiff.Site{Object: ref})
			m.edit(breaker, []core.Operation{{Kind: core.OpRename, Object: ref, Old: was.Name, New: is.Name}})
		}
	}
	if o := m.sides[breaker].Object(member.Object); o.Fields.Get(typed.FieldGraphID) == nil {
		m.agree(user, graphdiff.Site{Object: member.Object, Path: member.Path})
		nameBack(o.Fields.Ref(typed.FieldComponentTemplate))
	} else {
		// The nodes that the side added to the graph stay.
		nameBack(o.Ref)
	}
	for o := range m.sides[breaker].Exports() {
		if member.renamed.Name != "" && slices.Contains(m.schema.Uses(m.sides[breaker], o), member.renamed.Key()) {
			m.respell(breaker, o, member.renamed, member.Name)
		}
	}
	users := m.usersInBase()[member.Key()]
	for o := range m.diffs[user].New.Exports() {
		parameters := o.Outer == member.Object && member.retyped && typed.Of(m.diffs[user].New, o.Ref).Node().HoldsSignature()
		if theirs := m.sides[breaker].Object(o.Ref); theirs.Exists() && !m.diffs[user].NewRoles.Of(o.Ref).Folded() &&
			(parameters || users[o.Ref] && m.moreUses(m.base, m.sides[breaker], o.Ref)[member.Key()] > 0) {
			for _, site := range m.useSites(m.diffs[user].New, o, member.Key()) {
				m.agree(user, site)
			}
		}
		if strings.HasPrefix(string(o.Name), typed.DefaultsPrefix) && member.Scope == "" {
			m.agree(user, graphdiff.Site{Object: o.Ref, Path: core.Path{core.FieldStep(member.Name, 0)}})
		}
	}
}
