package crossfile

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// losses returns what the user's side has in a package that the other changed, and the result lacks.
func (x *examiner) losses(c git.Change, user, other side) []Loss {
	seen := c.Old
	if own, both := user.changes[c.Path()]; both {
		seen = own.New
	}
	var losses []Loss
	owner := c.Path()
	if level := project.LevelOf(owner); level != "" {
		owner, losses = level, x.lostExternalActor(seen, level, other)
	} else if declaresAnything(x.Header(seen)) {
		x.inVersion(seen, func(was *core.Document) {
			x.inResult(owner, func(now *core.Document) {
				// A package that is gone, or has moved, is the business of the check on references.
				if !moved.IsRedirector(now) {
					losses = append(x.lostMembers(was, now), x.lostActors(was, now, owner, other)...)
				}
			})
		})
	}
	for i := range losses {
		losses[i].Owner = owner
		_, losses[i].Package, _ = x.layout().PackageName(owner)
	}
	return losses
}

func declaresAnything(h *codec.Header) bool {
	return h != nil && slices.ContainsFunc(h.Exports, func(e codec.Entry) bool {
		return e.Class == "Level" || strings.HasSuffix(e.Class, "GeneratedClass")
	})
}

func (x *examiner) lostMembers(was, now *core.Document) []Loss {
	kept := x.classOf(now)
	return slices.DeleteFunc(x.classOf(was).members, func(m Loss) bool { return kept.declares(m.Name, m.id) })
}

func (x *examiner) lostActors(was, now *core.Document, file string, other side) []Loss {
	level := was.Child(was.Asset(), refs.PersistentLevel)
	if level == core.None {
		return nil
	}
	names := make([]core.Name, was.Limit())
	for is, old := range graphdiff.Match(was, now, x.Schema) {
		names[old] = now.Object(core.Ref(is)).Name
	}
	roles, levelNow := x.Schema.Roles(was), now.Child(now.Asset(), refs.PersistentLevel)
	var losses []Loss
	for _, ref := range was.Children(level) {
		actor := was.Object(ref)
		switch {
		case roles.Of(ref) != core.Authored || names[ref].Fold() == actor.Name.Fold():
		case names[ref] == "" && (now.Child(levelNow, actor.Name) != core.None || x.isExternalNow(actor.Name, file, other)):
		default:
			losses = append(losses, Loss{Kind: kindActor, Name: actor.Name, Label: actor.Fields.Text(typed.FieldActorLabel), RenamedTo: names[ref]})
		}
	}
	return losses
}

func (x *examiner) lostExternalActor(e git.Entry, level string, other side) (losses []Loss) {
	if _, err := x.result.Stat(e.Path); e.Path == "" || err == nil {
		return nil
	}
	x.inVersion(e, func(doc *core.Document) {
		actor := doc.Object(doc.Asset())
		losses = []Loss{{Kind: kindActor, Name: actor.Name, Label: actor.Fields.Text(typed.FieldActorLabel)}}
	})
	if len(losses) == 0 || x.isExternalNow(losses[0].Name, level, other) {
		return nil
	}
	if _, changed := other.changes[level]; changed {
		// The level may have taken its actors back in, or left them for a new path.
		losses = slices.DeleteFunc(losses, func(l Loss) bool { return x.levelHolds(level, l.Name) })
	}
	return losses
}

// levelHolds reports whether the result's level has an actor inside it, or is no longer a level.
func (x *examiner) levelHolds(level string, actor core.Name) bool {
	names, known := x.inlineActors[level]
	if !known {
		x.inResult(level, func(doc *core.Document) {
			for _, ref := range doc.Children(doc.Child(doc.Asset(), refs.PersistentLevel)) {
				if !moved.IsRedirector(doc) {
					names = append(names, doc.Object(ref).Name)
				}
			}
		})
		x.inlineActors[level] = names
	}
	return names == nil || slices.Contains(names, actor)
}

// isExternalNow reports whether a side has put an actor of a level into a new file of its own.
func (x *examiner) isExternalNow(actor core.Name, level string, s side) bool {
	added, known := x.addedActors[s.commit]
	if !known {
		added = map[[2]string]bool{}
		for file, c := range s.changes {
			if of := project.LevelOf(file); of != "" && c.Old.Path == "" {
				added[[2]string{of, moved.AssetName(x.Header(c.New))}] = true
			}
		}
		x.addedActors[s.commit] = added
	}
	return added[[2]string{level, actor.String()}]
}

// class is what a Blueprint offers to other packages.
type class struct {
	members []Loss
	// parent is the name of its parent class's package.
	parent string
}

func (c *class) declares(name core.Name, id core.GUID) bool {
	return slices.ContainsFunc(c.members, func(m Loss) bool { return m.Name.Fold() == name.Fold() || !id.IsZero() && m.id == id })
}

// classIn is nil for a file that the result lacks.
func (x *examiner) classIn(file string) *class {
	if _, known := x.classes[file]; !known && file != "" {
		x.classes[file] = nil
		x.inResult(file, func(doc *core.Document) { x.classes[file] = x.classOf(doc) })
	}
	return x.classes[file]
}

func (x *examiner) classOf(doc *core.Document) *class {
	c := &class{parent: typed.Of(doc, doc.Asset()).Blueprint().Parent().Package().String()}
	for o := range doc.Exports() {
		// What only overrides a parent's or an interface's function is still there without it.
		if node := typed.Of(doc, o.Ref).Node(); node.IsFunctionEntry() && doc.Object(node.Function().Class()).Import {
			continue
		}
		for _, m := range x.Schema.Members(doc, o) {
			if m.Scope == "" {
				c.members = append(c.members, Loss{Kind: m.Kind, Name: m.Name, id: identityOf(doc, m)})
			}
		}
	}
	return c
}

// identityOf returns the GUID that a use of a member records.
func identityOf(doc *core.Document, m schema.Member) core.GUID {
	declaration, _ := m.Path.Find(doc.Object(m.Object).Fields).Value.(*core.Struct)
	return typed.MemberID(declaration)
}
