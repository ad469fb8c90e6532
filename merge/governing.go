package merge

import (
	"cmp"
	"path"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// resolveGoverning finds a changed class, parent class or row struct beside edits
// of the other side that assume the old one.
func (m *merger) resolveGoverning() {
	for changer, diff := range m.diffs {
		for _, op := range diff.Changes {
			if op.Kind == core.OpRename && diff.New.Object(op.Object).Import {
				m.resolveLevelChange(changer, op)
			}
			if len(op.Path) != 1 || op.Kind != core.OpSet || op.Old == nil {
				continue
			}
			ownClass := op.Path[0].Name == core.FieldClass
			if m.slotReused(changer, op) {
				m.resolveReusedSlot(changer, op)
			} else if (ownClass || diff.Owner(op.Object).FieldHas(op.Path[0].Name, schema.TraitGoverns)) && m.namesAnother(changer, op) {
				m.resolveClassChange(changer, op, ownClass)
			}
		}
	}
}

// changedUnit finds a governing field that holds no class, such as the tick by which a sequence
// counts time, and that only one side changed. The editor then converts values all over the package.
func (m *merger) changedUnit() (side int, field core.Name) {
	for side, diff := range m.diffs {
		for _, op := range diff.Changes {
			if op.Role != core.Authored || len(op.Path) == 0 || !diff.Owner(op.Object).FieldHas(op.Path[0].Name, schema.TraitGoverns) {
				continue
			}
			site := graphdiff.Site{Object: op.Object, Path: op.Path[:1]}
			_, isClass := cmp.Or(op.New, op.Old).(core.Ref)
			if !isClass && !core.Alike(m.valueAt(0, site), m.valueAt(1, site)) {
				return side, op.Path[0].Name
			}
		}
	}
	return 0, ""
}

// resolveLevelChange finds an external actor that one side put into another level,
// while the other edited it in the old one, which its edits may name.
func (m *merger) resolveLevelChange(changer int, op core.Operation) {
	editor := 1 - changer
	at := slices.IndexFunc(m.diffs[editor].Changes, addsWork)
	if at < 0 || m.sides[editor].Object(op.Object).Name != op.Old {
		return
	}
	// A renamed level changes two imports, and makes one conflict.
	c := dispute{code: ClassChanged, site: graphdiff.Site{Object: m.base.Asset()}, message: "one side put it into another level, and the other edited it in the old one"}
	c.says[changer] = "put it into " + path.Base(m.sides[changer].PathName(m.sides[changer].Lineage(op.Object)[0]))
	c.says[editor] = m.change(editor, m.diffs[editor].Changes[at])
	if d := m.raise(c); d.winner == editor {
		m.claimExactly(reason{dispute: d}, graphdiff.Site{Object: op.Object})
		m.edit(changer, []core.Operation{op.Inverse()})
	}
}

// slotReused reports whether a slot holds another widget, and not its own under a new
// name. The editor gives a removed slot's name to the next one.
func (m *merger) slotReused(side int, op core.Operation) bool {
	old, _ := op.Old.(core.Ref)
	now, _ := op.New.(core.Ref)
	doc := m.sides[side]
	return op.Path[0].Name == typed.FieldContent && m.base.Object(old).Fields.Ref(typed.FieldSlot) == op.Object &&
		m.sides[1-side].Object(op.Object).Fields.Ref(typed.FieldContent) == old &&
		(doc.Object(old).Exists() || m.base.Object(now).Exists() || m.base.ClassName(old) != doc.ClassName(now))
}

// resolveReusedSlot keeps a layout that was meant for one widget from another.
func (m *merger) resolveReusedSlot(changer int, op core.Operation) {
	editor := 1 - changer
	at := slices.IndexFunc(m.diffs[editor].Changes, func(edit core.Operation) bool { return edit.Object == op.Object && addsWork(edit) })
	if at < 0 {
		return
	}
	c := dispute{code: BothChanged, site: graphdiff.Site{Object: op.Object}, message: "one side put another widget in this slot, and the other edited its layout"}
	c.says[changer], c.says[editor] = m.change(changer, op), m.change(editor, m.diffs[editor].Changes[at])
	m.resolve(c, func(winner int) {
		if winner == changer {
			m.agree(changer, c.site)
		}
	})
}

// namesAnother tells a new class from one that was only moved to another folder,
// or that the other side chose too.
func (m *merger) namesAnother(side int, op core.Operation) bool {
	old, _ := op.Old.(core.Ref)
	now, _ := op.New.(core.Ref)
	return old != now && m.base.Object(old).Name != m.sides[side].Object(now).Name &&
		op.Path.Find(m.sides[1-side].Object(op.Object).Fields).Value == op.Old
}

func (m *merger) resolveClassChange(changer int, op core.Operation, ownClass bool) {
	editor := 1 - changer
	replaced := func(ref core.Ref) bool {
		return m.stated[changer].Object(ref).Exists() && m.base.Object(ref).Exists() && m.base.ClassName(ref) != m.stated[changer].ClassName(ref)
	}
	if ownClass && replaced(m.base.Object(op.Object).Outer) {
		// A replaced actor's root goes with the actor.
		return
	}
	at := slices.IndexFunc(m.diffs[editor].Changes, func(edit core.Operation) bool {
		if !ownClass {
			return edit.Role == core.Authored
		}
		return (edit.Object == op.Object || m.base.Object(edit.Object).Outer == op.Object && replaced(edit.Object)) &&
			addsWork(edit) && !m.isUpkeep(editor, edit) &&
			(len(edit.Path) == 0 || !m.diffs[editor].Owner(edit.Object).FieldHas(edit.Path[0].Name, schema.TraitAnyClass))
	})
	if at < 0 {
		return
	}
	c := dispute{code: ClassChanged, site: graphdiff.Site{Object: op.Object, Path: op.Path}, message: "one side changed it, and the other made edits that assume the old one"}
	c.says[editor] = "kept it, and " + m.change(editor, m.diffs[editor].Changes[at])
	m.resolve(c, func(winner int) {
		m.takeClass(winner, editor, op, ownClass)
		for _, child := range m.base.Children(op.Object) {
			if ownClass && replaced(child) {
				m.agree(winner, graphdiff.Site{Object: child})
			}
		}
	})
}

func (m *merger) takeClass(winner, editor int, op core.Operation, ownClass bool) {
	switch {
	case ownClass || !typed.Of(m.base, op.Object).IsBlueprint():
		m.agree(winner, graphdiff.Site{Object: op.Object})
	case winner == editor:
		m.agree(winner, graphdiff.Site{Object: op.Object, Path: op.Path})
		class := typed.Of(m.sides[editor], op.Object).Blueprint().Generated().Ref
		defaults := schema.ClassAt(m.sides[editor], class).Defaults()
		for _, field := range [...]core.Name{core.FieldSuper, "$SuperStruct", core.FieldTemplate} {
			m.agree(winner, graphdiff.Site{Object: class, Path: core.Path{core.FieldStep(field, 0)}})
			m.agree(winner, graphdiff.Site{Object: defaults, Path: core.Path{core.FieldStep(field, 0)}})
		}
	}
}
