package refs

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// Mention is a place where a package names a member, a class, a row, a tag or an actor.
type Mention struct {
	// Object is the node or the other object that has the mention.
	Object core.Ref
	// How is one word: call, read, write, bind, override, define, value, extend, implement, type, row, tag, actor or use.
	// It is "" where another mention says the same.
	How  string
	Name string
	// Owner is the class or the table that has the thing. It is None for a class or a tag, and where the package does not tell.
	Owner core.Ref

	// use has a name if a change to another package can break the mention.
	use Use
}

// EachMention visits what a package's authored objects name. It is the one extractor of uses.
func EachMention(doc *core.Document, titles *title.Titles, rules *schema.Schema, visit func(Mention)) {
	roles := rules.Roles(doc)
	for o := range doc.Exports() {
		if roles.Of(o.Ref) == core.Authored {
			m := mentioner{Object: typed.Of(doc, o.Ref), titles: titles, visit: visit}
			m.declarations()
			m.values()
		}
	}
}

type mentioner struct {
	typed.Object
	titles *title.Titles
	visit  func(Mention)
}

func (m mentioner) note(how, name string, owner core.Ref) {
	if name != "" {
		m.visit(Mention{Object: m.Ref, How: how, Name: name, Owner: owner})
	}
}

func (m mentioner) noteTyped(t typed.Mention) { m.note(t.How, t.Name, t.Owner) }

// ownClass returns the class of the Blueprint that the object is in.
func (m mentioner) ownClass() core.Ref {
	for _, outer := range slices.Backward(m.Doc.Lineage(m.Ref)) {
		if o := typed.Of(m.Doc, outer); o.IsBlueprint() || o.IsGeneratedClass() {
			return outer
		}
	}
	return core.None
}

// declarations visits what the object is, defines and, as a node, does.
func (m mentioner) declarations() {
	switch class := typed.Of(m.Doc, m.Fields.Ref(core.FieldClass)); {
	case m.IsBlueprint():
		m.note("extend", m.Blueprint().Parent().ShortName(), m.Ref)
		for _, implemented := range m.Blueprint().Interfaces() {
			m.note("implement", implemented.ShortName(), m.Ref)
		}
		for _, variable := range m.Blueprint().Variables() {
			m.note("define", variable.Name(), m.Ref)
		}
	case m.IsComponentNode():
		m.note("define", m.ComponentNode().Variable(), m.ownClass())
	case m.Container().IsWidgetTree() && !m.IsSlot():
		m.note("define", m.Name.String(), m.ownClass())
	case m.IsNode():
		m.node(m.Node())
	case m.IsDefaults() || class.IsGeneratedClass() || class.Import && class.Package() != typed.EngineModule && !m.IsGraph():
		for _, f := range m.Fields.Fields() {
			if f.Type != nil && !strings.HasPrefix(string(f.Name), "$") {
				m.note("value", f.Name.String(), class.Ref)
			}
		}
	}
	for _, row := range m.TableRows() {
		m.note("define", row, m.Ref)
	}
}

func (m mentioner) node(node typed.Node) {
	node.Mentions(m.noteTyped)
	for _, use := range nodetable.For(node).Uses {
		if node.Variable().Scope() != "" {
			continue
		}
		owner, _ := node.Lookup(use.Owner).(core.Ref)
		// A member of the Blueprint's own, or one that it inherits, shows its class on the target pin.
		if owner == core.None {
			owner = node.Input("self").Type().Object()
		}
		how, own := use.How, m.ownClass()
		if how == "define" && typed.Of(m.Doc, owner).Import {
			how = "override"
		}
		if how == "define" || owner == core.None {
			owner = own
		}
		m.note(how, m.titles.Expand(m.Ref, use.Name), owner)
	}
}

// values visits what the object's values name.
func (m mentioner) values() {
	isNode := m.IsNode()
	told := isNode && (len(nodetable.For(m.Node()).Uses) > 0 || nodetable.For(m.Node()).Form == nodetable.Sink)
	for _, f := range m.Fields.Fields() {
		if f.Name == core.FieldDepends || f.Name == core.FieldClass && (isNode || m.IsGraph()) {
			continue
		}
		core.WalkSymbols(f.Value, func(v core.Value) bool {
			if use := actorUse(m.Doc, v); use.Name != "" {
				m.visit(Mention{Object: m.Ref, How: "actor", Name: use.Name.String(), use: use})
			}
			switch v := v.(type) {
			case core.Ref:
				if o := typed.Of(m.Doc, v); o.Import && o.IsType() {
					m.note("type", o.ShortName(), core.None)
				}
			case core.SoftPath:
				if class, is := strings.CutSuffix(v.Asset.String(), "_C"); is || typed.IsScript(v.Package) {
					m.note("type", class, core.None)
				}
			case *core.Struct:
				typed.Mentions(v, m.noteTyped)
				if member, is := typed.MemberOf(v); is && member.Scope() == "" && member.Name() != "" {
					mention := Mention{Object: m.Ref, use: Use{Owner: PackageOf(m.Doc, member.Class()), Name: core.Name(member.Name()), ID: member.ID()}}
					if !told && f.Name != core.FieldPins && member.Name() != "None" {
						mention.How, mention.Name, mention.Owner = "use", member.Name(), member.Class()
					}
					m.visit(mention)
				}
			}
			return true
		})
	}
}
