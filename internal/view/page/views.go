package page

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/drawing"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// side is the left or the right of every view. Both sides share their handles.
type side struct {
	doc    *core.Document
	titles *title.Titles
	graphs map[core.Ref]graphdiff.Graph
	// changedGraphs are those worth a view, and their statuses.
	changedGraphs map[core.Ref]graphdiff.Status
	statuses      map[subject]graphdiff.Status
	conflicts     map[core.Ref]bool
}

// sidesOf returns the old and the new side of a Diff.
func sidesOf(d *graphdiff.Diff, entries []*report.Entry) (sides [2]side) {
	statuses, changed := map[subject]graphdiff.Status{}, map[core.Ref]graphdiff.Status{}
	var note func([]*report.Entry)
	note = func(entries []*report.Entry) {
		for _, e := range entries {
			if e.Kind == report.KindRow {
				statuses[subject{e.Object, e.Kind, e.Title}] = e.Status
			} else if !e.Kind.IsFact() {
				statuses[subject{object: e.Object, kind: e.Kind}] = e.Status
				note(e.Entries)
			}
		}
	}
	note(entries)
	for i, doc := range [...]*core.Document{d.Old, d.New} {
		sides[i] = side{doc: doc, titles: title.New(doc), graphs: map[core.Ref]graphdiff.Graph{}, changedGraphs: changed, statuses: statuses}
	}
	for _, g := range d.Graphs() {
		sides[0].graphs[g.Ref], sides[1].graphs[g.Ref] = g.Old, g.New
		if status := max(g.Status, statuses[subject{object: g.Ref, kind: report.KindGraph}]); status != graphdiff.Unchanged && len(g.Old.Nodes)+len(g.New.Nodes) > 0 {
			changed[g.Ref] = status
		}
	}
	return sides
}

func (s side) status(ref core.Ref, kind report.Kind) graphdiff.Status {
	return s.statuses[subject{object: ref, kind: kind}]
}

func (b *builder) addView(title string, status graphdiff.Status) *view {
	v := &view{ID: b.next(), Title: title, Status: status}
	b.sheet.Views = append(b.sheet.Views, v)
	return v
}

func (b *builder) views(sides [2]side) {
	b.grid(sides)
	b.tree(sides, "Components", report.KindComponent, componentTree)
	b.tree(sides, "Widgets", report.KindWidget, widgetTree)
	b.actors(sides)
	b.graphs(sides)
	if b.sheet.actors == nil {
		b.sheet.Thumbnails = [2]template.URL{thumbnail(sides[0].doc), thumbnail(sides[1].doc)}
	}
}

// margin is the room around a graph, for the bubbles and signs beside its nodes.
const margin = 96

// manyNodes is the size from which a graph's labels are made only as they come in sight.
const manyNodes = 200

func (b *builder) graphs(sides [2]side) {
	var refs []core.Ref
	for _, s := range sides {
		for ref := range s.changedGraphs {
			refs = append(refs, ref)
		}
	}
	slices.Sort(refs)
	for _, ref := range slices.Compact(refs) {
		named := sides[1]
		if !named.doc.Object(ref).Exists() {
			named = sides[0]
		}
		v := b.addView(named.titles.Object(ref), max(sides[0].changedGraphs[ref], sides[1].changedGraphs[ref]))
		v.Pictures = &[2]template.HTML{}
		b.places[subject{object: ref, kind: report.KindGraph}] = place{view: v.ID}
		for i, s := range sides {
			graph := s.graphs[ref]
			if graph.Ref == core.None {
				continue
			}
			laidOut := drawing.NewGraph(s.doc, s.titles, graph)
			laidOut.Conflicts, laidOut.Folded = s.conflicts, len(graph.Nodes) > manyNodes
			v.Pictures[i] = laidOut.SVG(laidOut.Bounds().Grow(margin, margin))
			for _, node := range graph.Nodes {
				b.places[subject{object: node.Ref, kind: report.KindNode}] = place{v.ID, strconv.Itoa(int(node.Ref))}
			}
		}
	}
}

// spots returns the actors that have a place.
func (s side) spots(key func(actor core.Ref) string) (spots []drawing.Spot) {
	for o := range s.doc.Exports() {
		if !typed.Of(s.doc, o.Outer).IsLevel() {
			continue
		}
		if x, y, found := drawing.Locate(typed.Of(s.doc, o.Ref).Actor()); found {
			spots = append(spots, drawing.Spot{
				Key: key(o.Ref), Label: s.titles.Place(o.Ref, nil), X: x, Y: y, Status: s.status(o.Ref, report.KindActor), InConflict: s.conflicts[o.Ref],
			})
		}
	}
	return spots
}

// actors adds to the sheet's plot, if an actor that has a place has changed.
func (b *builder) actors(sides [2]side) {
	actors := map[string]core.Ref{}
	key := func(actor core.Ref) string {
		key := fmt.Sprintf("%d-%d", len(b.files), actor)
		actors[key] = actor
		return key
	}
	spots := [2][]drawing.Spot{sides[0].spots(key), sides[1].spots(key)}
	changed := slices.DeleteFunc(slices.Concat(spots[:]...), func(s drawing.Spot) bool { return s.Status == graphdiff.Unchanged && !s.InConflict })
	if len(changed) == 0 {
		return
	}
	if b.sheet.plot == nil {
		b.sheet.plot = b.addView("Actors from above", graphdiff.Changed)
	}
	for i := range spots {
		b.sheet.spots[i] = append(b.sheet.spots[i], spots[i]...)
	}
	for _, spot := range changed {
		b.places[subject{object: actors[spot.Key], kind: report.KindActor}] = place{b.sheet.plot.ID, spot.Key}
	}
}

// branch is a component or a widget, with those attached to it.
type branch struct {
	Key          core.Ref
	Status       graphdiff.Status
	InConflict   bool
	Title, Class string
	Branches     []*branch
}

// growth tells the roots of a tree, and for each of its objects the one that a
// report names and those below it.
type growth func(doc *core.Document) (roots []core.Ref, step func(core.Ref) (shown core.Ref, below []core.Ref))

func componentTree(doc *core.Document) ([]core.Ref, func(core.Ref) (core.Ref, []core.Ref)) {
	return typed.Of(doc, doc.Asset()).Blueprint().RootComponents(), func(ref core.Ref) (core.Ref, []core.Ref) {
		node := typed.Of(doc, ref).ComponentNode()
		return cmp.Or(node.Template(), ref), node.Children()
	}
}

func widgetTree(doc *core.Document) ([]core.Ref, func(core.Ref) (core.Ref, []core.Ref)) {
	return []core.Ref{typed.Of(doc, doc.Asset()).Blueprint().RootWidget().Ref}, func(ref core.Ref) (core.Ref, []core.Ref) {
		return ref, typed.Of(doc, ref).Widget().Children()
	}
}

func (s side) branches(kind report.Kind, grow growth) []*branch {
	roots, step := grow(s.doc)
	seen := map[core.Ref]bool{}
	var branches func(refs []core.Ref, depth int) []*branch
	branches = func(refs []core.Ref, depth int) (list []*branch) {
		for _, ref := range refs {
			if !s.doc.Object(ref).Exists() || seen[ref] || depth > core.MaxDepth {
				continue
			}
			seen[ref] = true
			shown, below := step(ref)
			class := strings.TrimSuffix(s.doc.ClassName(shown).String(), "_C")
			list = append(list, &branch{shown, s.status(shown, kind), s.conflicts[shown], s.titles.Object(shown), class, branches(below, depth+1)})
		}
		return list
	}
	return branches(roots, 0)
}

func changedAmong(branches []*branch) (changed []core.Ref) {
	for _, br := range branches {
		if br.Status != graphdiff.Unchanged || br.InConflict {
			changed = append(changed, br.Key)
		}
		changed = append(changed, changedAmong(br.Branches)...)
	}
	return changed
}

func (b *builder) tree(sides [2]side, name string, kind report.Kind, grow growth) {
	trees := [2][]*branch{sides[0].branches(kind, grow), sides[1].branches(kind, grow)}
	changed := changedAmong(slices.Concat(trees[:]...))
	if len(changed) == 0 {
		return
	}
	v := b.addView(name, graphdiff.Changed)
	v.Trees = &trees
	for _, ref := range changed {
		b.places[subject{object: ref, kind: kind}] = place{v.ID, strconv.Itoa(int(ref))}
	}
}
