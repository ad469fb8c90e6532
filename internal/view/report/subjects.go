package report

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// subjectKey identifies the entry of an object or, with a member, of a variable or
// a row in it.
type subjectKey struct {
	object core.Ref
	kind   Kind
	member string
}

// side returns the newest Document that has an object, and its titles.
func (b *builder) side(ref core.Ref) (*core.Document, *title.Titles) {
	if b.New.Object(ref).Exists() {
		return b.New, b.now
	}
	return b.Old, b.old
}

// findStandIns notes the objects that the editor shows as part of another: a
// construction script's node as its component, a slot as its widget.
func (b *builder) findStandIns() {
	for _, doc := range [...]*core.Document{b.Old, b.New} {
		for o := range doc.Exports() {
			if shown := typed.Of(doc, o.Ref).StandsFor(); typed.Of(doc, shown).IsExport() {
				b.standIn[o.Ref] = shown
			}
		}
	}
	for _, change := range b.graphs {
		for _, g := range [...]graphdiff.Graph{change.Old, change.New} {
			for _, node := range g.Nodes {
				b.graphOf[node.Ref] = g.Ref
				for _, part := range node.Parts {
					b.partOf[part] = node.Ref
				}
				// A decorator's or a service's settings are its own, and not those of the node that it is on.
				for _, part := range node.Parts {
					if doc, _ := b.side(part); typed.Of(doc, part).Node().Instance().Exists() {
						b.partOf[typed.Of(doc, part).Node().Instance().Ref] = part
					}
				}
			}
		}
	}
}

// shownAs returns the object whose entry tells of ref.
func (b *builder) shownAs(ref core.Ref) core.Ref {
	shown := cmp.Or(b.standIn[ref], ref)
	if doc, _ := b.side(ref); !typed.Of(doc, ref).IsNode() {
		shown = cmp.Or(b.partOf[ref], shown)
	}
	return shown
}

func (b *builder) kindOf(ref core.Ref) Kind {
	doc, titles := b.side(ref)
	switch titles.Kind(ref) {
	case title.KindPackage:
		return KindPackage
	case title.KindGraph:
		return KindGraph
	case title.KindNode, title.KindExpression:
		return KindNode
	case title.KindActor:
		return KindActor
	case title.KindComponent:
		return KindComponent
	case title.KindWidget:
		return KindWidget
	case title.KindDefaults:
		return KindDefaults
	case title.KindImport, title.KindObject:
	}
	if ref == b.assets[0] || ref == b.assets[1] || typed.Of(doc, ref).IsLevel() {
		return KindAsset
	}
	switch outer := doc.Object(ref).Outer; {
	case typed.Of(doc, outer).IsLevel():
		return KindActor
	case titles.Kind(outer) == title.KindDefaults, typed.Of(doc, ref).HasCreationMethod():
		return KindComponent
	}
	return KindObject
}

// subject returns an object's entry, which it makes on first use.
func (b *builder) subject(ref core.Ref) *Entry {
	ref = b.shownAs(ref)
	kind := b.kindOf(ref)
	key := subjectKey{object: ref, kind: kind}
	if e := b.subjects[key]; e != nil {
		return e
	}
	doc, titles := b.side(ref)
	e := &Entry{Kind: kind, Title: titles.Object(ref), Object: ref, Status: b.presence(ref)}
	if e.Status != graphdiff.Unchanged && (kind != KindNode && kind != KindGraph && kind != KindDefaults || b.partOf[ref] != core.None) {
		e.About = strings.TrimSuffix(doc.ClassName(ref).String(), "_C")
	}
	if label, is := typed.Of(doc, ref).ProceduralPin(); is && label != "" {
		e.Kind, e.Title, e.About = KindPin, label, ""
	}
	if kind == KindDefaults && doc.Object(ref).Outer == core.None {
		e.Title = "Class Defaults"
	}
	if !b.brief {
		e.Path = titles.Path(ref, nil)
	}
	b.subjects[key] = e
	parent := b.parent(doc, ref, kind)
	parent.Entries = append(parent.Entries, e)
	return e
}

func (b *builder) presence(ref core.Ref) graphdiff.Status {
	switch {
	case !b.Old.Object(ref).Exists():
		return graphdiff.Added
	case !b.New.Object(ref).Exists():
		return graphdiff.Removed
	}
	return graphdiff.Unchanged
}

// parent returns the entry that an object's entry stands in. A graph stands at the
// top even when a node holds it, as the editor opens it in a tab of its own.
func (b *builder) parent(doc *core.Document, ref core.Ref, kind Kind) *Entry {
	switch {
	case kind == KindGraph || kind == KindActor || kind == KindWidget || kind == KindAsset:
		return b.root
	case b.partOf[ref] != core.None:
		return b.subject(b.partOf[ref])
	case b.graphOf[ref] != core.None:
		return b.graph(b.graphOf[ref])
	}
	lineage := doc.Lineage(ref)
	for i := len(lineage) - 2; i >= 0; i-- {
		outer := lineage[i]
		if doc.Object(outer).Import {
			break
		}
		if kind := b.kindOf(outer); kind != KindAsset && (kind != KindObject || b.subjects[subjectKey{object: outer, kind: kind}] != nil && b.presence(outer) != graphdiff.Unchanged) {
			return b.subject(outer)
		}
	}
	return b.root
}

// graph returns a graph's entry. A material has one beside its entry as the asset.
func (b *builder) graph(ref core.Ref) *Entry {
	if b.kindOf(ref) == KindGraph {
		return b.subject(ref)
	}
	_, titles := b.side(ref)
	return b.member(b.root, subjectKey{object: ref, kind: KindGraph}, titles.Object(ref))
}

// member returns the entry of something that is no object of its own.
func (b *builder) member(parent *Entry, key subjectKey, name string) *Entry {
	e := b.subjects[key]
	if e == nil {
		e = &Entry{Kind: key.kind, Title: name, Object: key.object}
		b.subjects[key] = e
		parent.Entries = append(parent.Entries, e)
	}
	return e
}

// memberKind returns what the elements of a field are, if they have entries of their own.
func memberKind(field core.Name) Kind {
	return [...]Kind{
		typed.Variables: KindVariable, typed.StructMembers: KindVariable, typed.Rows: KindRow, typed.Mappings: KindMapping, typed.Parameters: KindParameter,
	}[typed.MembersOf(field)]
}
