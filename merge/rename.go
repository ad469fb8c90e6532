package merge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/title"
)

const timelineSuffix = "_Template"

// automaticName reports whether an object's name is the editor's choice, so that
// another would do as well. An actor's always is: people see its label.
func automaticName(doc *core.Document, o core.Object) bool {
	class, outer := string(doc.ClassName(o.Ref)), doc.Object(o.Outer)
	stem, number := o.Name.Split()
	switch {
	case o.Import || o.Outer == core.None || outer.Import || strings.HasSuffix(stem, "_GEN_VARIABLE"):
		return false
	case class == "TimelineTemplate":
		stem, _ = core.Name(strings.TrimSuffix(stem, timelineSuffix)).Split()
		return stem == "Timeline"
	case doc.ClassName(o.Outer) == "WidgetTree":
		return stem == strings.TrimSuffix(class, "_C") || stem == class
	case class == "WidgetAnimation":
		return stem == "NewAnimation"
	case o.Fields.Get("GraphGuid") != nil:
		return outer.Fields.Get("NodeGuid") != nil
	}
	isActorPart := doc.ClassName(outer.Outer) == "Level" && o.Fields.Get("CreationMethod") != nil
	return number != 0 || doc.ClassName(o.Outer) == "Level" || o.Fields.Get("NodeGuid") != nil || isActorPart
}

// memberOf returns the member that an object is, where its name is the member's.
func memberOf(doc *core.Document, o core.Object) (schema.Member, bool) {
	for _, member := range schema.Members(doc, o) {
		if member.Kind == "widget" || member.Kind == "timeline" {
			return member, true
		}
	}
	return schema.Member{}, false
}

// freeName returns a name with the same stem that nothing in the Documents has.
func freeName(name core.Name, suffix string, docs ...*core.Document) core.Name {
	stem, number := core.Name(name.String()).Split()
	taken := map[core.Name]bool{}
	for _, doc := range docs {
		for o := range doc.Exports() {
			if strings.EqualFold(string(o.Name[:min(len(stem), len(o.Name))]), stem) {
				taken[o.Name.Fold()] = true
			}
		}
	}
	for n := max(int64(number), 1); ; n++ {
		if free := core.Name(stem + "_" + strconv.FormatInt(n%(1<<30), 10)); !taken[(free + core.Name(suffix)).Fold()] {
			return free
		}
	}
}

// renameMembers renames one of each two widgets, animations or timelines that the
// sides added under one automatic name. They are used by plain name, and what is
// compiled from them is named after them, so it comes before the sides are aligned.
func (m *merger) renameMembers(a *additions) (renamed bool) {
	for _, rivals := range a.rivals {
		member, isMember := memberOf(a.docs[1], a.docs[1].Object(rivals[1]))
		if !isMember {
			continue
		}
		side := 1
		if usesMember(a.docs[1], member) && !usesMember(a.docs[0], member) {
			side = 0
		}
		doc := a.docs[side]
		suffix := strings.TrimPrefix(doc.Object(rivals[side]).Name.String(), member.Name.String())
		to := freeName(member.Name, suffix, a.base, a.docs[0], a.docs[1])
		a.docs[side], renamed = doc.Clone(), true
		apply(a.docs[side], renameEverywhere(doc, member, to))
		m.noteRename(side, doc, rivals[side], to+core.Name(suffix))
	}
	return renamed
}

func usesMember(doc *core.Document, member schema.Member) bool {
	for o := range doc.Exports() {
		if slices.Contains(schema.Uses(doc, o), member.Key()) {
			return true
		}
	}
	return false
}

// renameEverywhere renames a member in every name of a Document that added it,
// and in the names that the compiler derives from it.
func renameEverywhere(doc *core.Document, member schema.Member, to core.Name) (ops []core.Operation) {
	from := member.Name.String()
	respell := func(s string) string {
		rest, found := strings.CutPrefix(s, from)
		derived := rest == "_INST" || member.Kind == "timeline" && len(rest) > 1 && rest[0] == '_' && (rest[1] < '0' || rest[1] > '9')
		if found && (rest == "" || derived) {
			return string(to) + rest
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
			now.Fields, _ = core.Rewrite(o.Fields, change).(*core.Struct)
			ops = append(ops, core.Replace(o, now)...)
		}
	}
	return ops
}

// renameOne settles two objects of one name by renaming one, and reports whether
// either may be renamed.
func (m *merger) renameOne(rivals [2]core.Ref) bool {
	// Side 1's addition goes first, then side 0's, and last a node of the base,
	// whose name nothing depends on.
	for _, side := range [...]int{1, 0} {
		for _, ref := range rivals {
			doc := m.sides[side]
			o := doc.Object(ref)
			if !o.Exists() || m.base.Object(ref).Exists() && o.Fields.Get("NodeGuid") == nil || !automaticName(doc, o) {
				continue
			}
			if _, isMember := memberOf(doc, o); isMember && !m.diffs[side].NewRoles.Of(ref).Folded() {
				continue
			}
			to := freeName(o.Name, "", m.base, m.sides[0], m.sides[1])
			m.noteRename(side, doc, ref, to)
			for holder := range m.sides {
				m.edit(holder, renameObject(m.sides[holder], ref, to))
			}
			return true
		}
	}
	return false
}

// renameObject renames an object, and mends the soft paths that lead through it.
func renameObject(doc *core.Document, ref core.Ref, to core.Name) []core.Operation {
	o := doc.Object(ref)
	if !o.Exists() {
		return nil
	}
	ops := []core.Operation{{Kind: core.OpRename, Object: ref, Old: o.Name, New: to}}
	asset, from, _ := strings.Cut(doc.PathName(ref), ".")
	respell := func(sub string) string {
		if rest, found := strings.CutPrefix(sub, from); found && (rest == "" || strings.ContainsAny(rest[:1], ".\x00")) {
			return strings.TrimSuffix(from, o.Name.String()) + string(to) + rest
		}
		return sub
	}
	change := func(v core.Value) core.Value {
		switch path := v.(type) {
		case core.SoftPath:
			if path.Asset.String() == asset {
				path.Sub = respell(path.Sub)
				return path
			}
		case core.String:
			if pkg, sub, found := strings.Cut(string(path), "."+asset+":"); found && strings.HasPrefix(pkg, "/") {
				return core.String(pkg + "." + asset + ":" + respell(sub))
			}
		}
		return v
	}
	for at := core.Root; at < doc.Limit(); at++ {
		if holder := doc.Object(at); holder.Exists() {
			mended := holder
			mended.Fields, _ = core.Rewrite(holder.Fields, change).(*core.Struct)
			ops = append(ops, core.Replace(holder, mended)...)
		}
	}
	return ops
}

func (m *merger) noteRename(side int, doc *core.Document, ref core.Ref, to core.Name) {
	o, from := doc.Object(ref), doc.PathName(ref)
	m.renames = append(m.renames, Rename{
		Side: m.sideOf(side), From: from, To: strings.TrimSuffix(from, o.Name.String()) + to.String(),
		Actor: doc.ClassName(o.Outer) == "Level", Title: title.New(doc).Object(ref),
	})
}
