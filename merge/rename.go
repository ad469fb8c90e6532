package merge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// memberOf returns the member that an object is, where its name is the member's.
func (m *merger) memberOf(doc *core.Document, o core.Object) (schema.Member, bool) {
	for _, member := range m.schema.Members(doc, o) {
		if member.Kind == "widget" || member.Kind == "timeline" {
			return member, true
		}
	}
	return schema.Member{}, false
}

// namer hands out names that no export of the Documents has, or has left metadata under.
type namer struct {
	taken map[core.Name]bool
	// next is, for each stem, a number below which none is free.
	next map[string]int64
}

func newNamer(docs ...*core.Document) namer {
	n := namer{map[core.Name]bool{}, map[string]int64{}}
	for _, doc := range docs {
		for o := range doc.Exports() {
			n.taken[o.Name.Fold()] = true
		}
		for _, e := range doc.Header().Map(core.HeaderMetaData).Entries() {
			path, _ := e.Key.(core.SoftPath)
			n.taken[core.Name(path.Sub[strings.LastIndexByte(path.Sub, '.')+1:]).Fold()] = true
		}
	}
	return n
}

// free returns a name with the same stem that is free with the suffix after it.
func (n namer) free(name core.Name, suffix string) core.Name {
	const numbers = 1 << 30
	stem, stored := core.Name(name.String()).Split()
	for number := max(int64(stored), n.next[stem], 1); ; number++ {
		free := core.Name(stem + "_" + strconv.FormatInt(number%numbers, 10))
		if whole := (free + core.Name(suffix)).Fold(); !n.taken[whole] {
			n.taken[whole], n.next[stem] = true, number
			return free
		}
	}
}

// renameMembers renames one of each two widgets, animations or timelines that the
// sides added under one automatic name. They are used by plain name, and what is
// compiled from them is named after them, so it comes before the sides are aligned.
func (m *merger) renameMembers(a *additions) (renamed bool) {
	var older map[core.Name]bool
	for _, rivals := range a.rivals {
		member, isMember := m.memberOf(a.docs[1], a.docs[1].Object(rivals[1]))
		if !isMember {
			continue
		}
		if older == nil {
			older = namesIn(a.base)
		}
		if older[member.Name] {
			// Its uses cannot be told from what bore that name before.
			continue
		}
		side := 1
		if m.usesMember(a.docs[1], member) && !m.usesMember(a.docs[0], member) {
			side = 0
		}
		doc := a.docs[side]
		suffix := strings.TrimPrefix(doc.Object(rivals[side]).Name.String(), member.Name.String())
		to := newNamer(a.base, a.docs[0], a.docs[1]).free(member.Name, suffix)
		a.docs[side], renamed = doc.Clone(), true
		apply(a.docs[side], renameEverywhere(doc, member, to, older))
		m.noteRename(side, doc, title.New(doc), rivals[side], to+core.Name(suffix))
	}
	return renamed
}

// namesIn returns the names of a Document's exports, and those among their values.
func namesIn(doc *core.Document) map[core.Name]bool {
	names := map[core.Name]bool{}
	for o := range doc.Exports() {
		names[o.Name] = true
		core.WalkSymbols(o.Fields, func(v core.Value) bool {
			if name, ok := v.(core.Name); ok {
				names[name] = true
			}
			return true
		})
	}
	return names
}

func (m *merger) usesMember(doc *core.Document, member schema.Member) bool {
	for o := range doc.Exports() {
		if slices.Contains(m.schema.Uses(doc, o), member.Key()) {
			return true
		}
	}
	return false
}

// renameEverywhere renames a member in every name of a Document that added it,
// and in the names that the compiler derives from it.
func renameEverywhere(doc *core.Document, member schema.Member, to core.Name, older map[core.Name]bool) (ops []core.Operation) {
	from := member.Name.String()
	respell := func(s string) string {
		rest, found := strings.CutPrefix(s, from)
		derived := rest == "_INST" || member.Kind == "timeline" && len(rest) > 1 && rest[0] == '_' && (rest[1] < '0' || rest[1] > '9')
		if found && (rest == "" || derived) && !older[core.Name(s)] {
			return string(to) + rest
		}
		if !older[core.Name(s)] {
			return typed.RebindEventName(s, from, string(to))
		}
		return s
	}
	change := func(v core.Value) core.Value {
		switch v := v.(type) {
		case core.Name:
			return core.Name(respell(string(v)))
		case core.SoftPath:
			parts := strings.Split(v.Sub, ".")
			for i := range parts {
				parts[i] = respell(parts[i])
			}
			v.Sub = strings.Join(parts, ".")
			return v
		case *core.Struct:
			for _, field := range [...]core.Name{"ObjectName", "Name"} {
				if v.Get(field) == core.String(from) {
					return v.WithValue(field, core.String(to))
				}
			}
		}
		return v
	}
	for ref := core.Root; ref < doc.Limit(); ref++ {
		if o := doc.Object(ref); o.Exists() && !o.Import {
			now := o
			now.Name = core.Name(respell(string(o.Name)))
			now.Fields, _ = core.RewriteSymbols(o.Fields, change).(*core.Struct)
			ops = append(ops, core.Replace(o, now)...)
		}
	}
	return ops
}

// renamable returns which of two objects of one name to rename, or None, and whose
// it is. Side 1's goes first. Of the base's objects only a node may be renamed,
// since nothing depends on its name.
func (m *merger) renamable(rivals [2]core.Ref) (ref core.Ref, side int) {
	for _, side := range [...]int{1, 0} {
		for _, ref := range rivals {
			doc := m.sides[side]
			o := doc.Object(ref)
			if !o.Exists() || m.base.Object(ref).Exists() && o.Fields.Get(typed.FieldNodeID) == nil || !m.schema.Object(doc, o.Ref).HasAutomaticName() {
				continue
			}
			if _, isMember := m.memberOf(doc, o); !isMember || m.diffs[side].NewRoles.Of(ref).Folded() {
				return ref, side
			}
		}
	}
	return core.None, 0
}

// renameAll gives each side's objects new names, on both sides where both have them.
func (m *merger) renameAll(objects [2][]core.Ref) {
	if len(objects[0])+len(objects[1]) == 0 {
		return
	}
	names, to := newNamer(m.base, m.sides[0], m.sides[1]), map[core.Ref]core.Name{}
	for side, refs := range objects {
		for _, ref := range refs {
			if to[ref] == "" {
				to[ref] = names.free(m.sides[side].Object(ref).Name, "")
				m.noteRename(side, m.sides[side], m.titles(side), ref, to[ref])
			}
		}
	}
	for side, doc := range m.sides {
		m.edit(side, renameObjects(doc, to))
		m.stated[side] = m.stated[side].Clone()
		apply(m.stated[side], renameObjects(m.stated[side], to))
	}
}

// renameObjects renames objects, and fixes the soft paths that lead through them.
func renameObjects(doc *core.Document, to map[core.Ref]core.Name) (ops []core.Operation) {
	respell := func(asset, sub string) string {
		trimmed := strings.TrimRight(sub, "\x00")
		parts, ref := strings.Split(trimmed, "."), doc.Child(core.None, core.Name(asset))
		for i := 0; i < len(parts) && ref != core.None; i++ {
			if ref = doc.Child(ref, core.Name(parts[i])); to[ref] != "" {
				parts[i] = to[ref].String()
			}
		}
		return strings.Join(parts, ".") + sub[len(trimmed):]
	}
	change := func(v core.Value) core.Value {
		switch path := v.(type) {
		case core.SoftPath:
			if path.Sub != "" {
				path.Sub = respell(path.Asset.String(), path.Sub)
				return path
			}
		case core.String:
			// A pin's default value spells a soft path as a string.
			if top, sub, found := strings.Cut(string(path), ":"); found && strings.HasPrefix(top, "/") {
				return core.String(top + ":" + respell(top[strings.LastIndexByte(top, '.')+1:], sub))
			}
		}
		return v
	}
	for ref := core.Root; ref < doc.Limit(); ref++ {
		if o := doc.Object(ref); o.Exists() {
			now := o
			if now.Name = cmp.Or(to[ref], o.Name); slices.ContainsFunc(o.Fields.Outward(), func(v core.Value) bool { return change(v) != v }) {
				now.Fields, _ = core.RewriteSymbols(o.Fields, change).(*core.Struct)
			}
			ops = append(ops, core.Replace(o, now)...)
		}
	}
	return ops
}

func (m *merger) noteRename(side int, doc *core.Document, titles *title.Titles, ref core.Ref, to core.Name) {
	o, from := doc.Object(ref), doc.PathName(ref)
	m.renames = append(m.renames, Rename{
		Side: m.sideOf(side), From: from, To: strings.TrimSuffix(from, o.Name.String()) + to.String(),
		Actor: typed.Of(doc, o.Outer).IsLevel(), Title: titles.Object(ref),
	})
}
