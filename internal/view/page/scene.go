package page

import (
	"cmp"
	_ "embed"
	"html/template"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/drawing"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

var (
	//go:embed scene.html
	sceneBody string
	//go:embed scene.css
	sceneStyle string
)

// SceneStyle is the stylesheet that a page with a Scene needs.
func SceneStyle() string { return drawing.Style + paneStyle + sceneStyle }

// SceneScript defines the class Viewport, which pans and zooms the panes of a Scene together.
func SceneScript() string { return viewportScript }

// Focus is the places of a package that a question is about. With no Sites it is about all of it.
type Focus struct {
	*ThreeWay
	Sites []graphdiff.Site
}

// Scene shows some places where a designer would look for them, as ours, theirs and the result have them.
type Scene struct {
	// Tabs name the views that show any of the places, and Tab is the one that is drawn.
	Tabs []string
	Tab  int
	// Pictures are all "" if no view shows any.
	Pictures [3]template.HTML
	// Square is how many metres a square of a plot's grid stands for.
	Square float64
}

type viewKind uint8

const (
	noView viewKind = iota
	graphView
	plotView
	rowView
	componentView
	widgetView
	variableView
	curveView
	thumbnailView
)

// sceneView is one tab, with what is in question in it.
type sceneView struct {
	kind viewKind
	// of is the graph, or the object that has the rows, the variables or the curve.
	of    core.Ref
	marks map[*ThreeWay][]graphdiff.Site
	// packages are the keys of marks, in order. Only plots and thumbnails show more than the first.
	packages []*ThreeWay
}

const mostTabs = 8

// NewScene draws one of the views that show the foci.
func NewScene(foci []Focus, tab int) (scene Scene, err error) {
	views := viewsOf(foci)
	if len(views) == 0 {
		return scene, nil
	}
	for _, v := range views {
		scene.Tabs = append(scene.Tabs, v.title())
	}
	scene.Tab = max(tab, 0) % len(views)
	switch v := views[scene.Tab]; v.kind {
	case graphView:
		scene.Pictures = v.graphs()
	case plotView:
		scene.Pictures, scene.Square = v.plots()
	case rowView:
		scene.Pictures, err = render("rows", v.rows())
	case curveView:
		scene.Pictures = v.curves()
	case thumbnailView:
		scene.Pictures, err = render("thumbnails", v.thumbnails())
	default:
		scene.Pictures, err = render("tree", v.trees())
	}
	return scene, err
}

func viewsOf(foci []Focus) (views []*sceneView) {
	note := func(t *ThreeWay, kind viewKind, of core.Ref, marks ...graphdiff.Site) {
		at := slices.IndexFunc(views, func(v *sceneView) bool {
			return v.kind == kind && (kind == plotView || kind == thumbnailView || v.of == of && v.packages[0] == t)
		})
		if kind == noView || at < 0 && len(views) == mostTabs {
			return
		} else if at < 0 {
			at, views = len(views), append(views, &sceneView{kind: kind, of: of, marks: map[*ThreeWay][]graphdiff.Site{}})
		}
		v := views[at]
		if _, known := v.marks[t]; !known {
			v.packages = append(v.packages, t)
		}
		v.marks[t] = append(v.marks[t], marks...)
	}
	for _, f := range foci {
		finder, whole := newFinder(f.ThreeWay), len(f.Sites) == 0
		if f.hasThumbnail(whole) {
			note(f.ThreeWay, thumbnailView, core.None)
		}
		for _, site := range f.Sites {
			kind, of, mark := finder.find(site)
			note(f.ThreeWay, kind, of, append([]graphdiff.Site{mark}, f.farEnds(site)...)...)
		}
		if whole {
			kind, of, mark := finder.find(graphdiff.Site{Object: core.Root})
			note(f.ThreeWay, kind, of, mark)
			for _, site := range f.changedSites() {
				if kind, of, _ := finder.find(site); kind != curveView {
					note(f.ThreeWay, kind, of)
				}
			}
		}
	}
	return views
}

// farEnds returns the nodes to which either side has wired the pin at a site.
func (t *ThreeWay) farEnds(site graphdiff.Site) (nodes []graphdiff.Site) {
	if len(site.Path) < 3 || site.Path[2].Name != typed.FieldPinLinks {
		return nil
	}
	for _, c := range t.columns[:result] {
		for _, far := range typed.PinOf(site.Path[:2].Find(c.now.doc.Object(site.Object).Fields).Value).Links() {
			nodes = append(nodes, graphdiff.Site{Object: far.Node})
		}
	}
	return nodes
}

func (v *sceneView) title() string {
	if v.kind == graphView {
		return v.packages[0].having(v.of).titles.Object(v.of)
	}
	return [...]string{
		plotView: "Level from above", rowView: "Rows", componentView: "Components", widgetView: "Hierarchy",
		variableView: "Variables", curveView: "Curve", thumbnailView: "Thumbnail",
	}[v.kind]
}

func (v *sceneView) marked(t *ThreeWay) map[core.Ref]bool {
	marked := map[core.Ref]bool{}
	for _, site := range v.marks[t] {
		marked[site.Object] = true
	}
	return marked
}

// finder tells which view shows a site.
type finder struct {
	*ThreeWay
	// nodeOf leads from a node, or a part of one, to the node, and graphOf on to its graph.
	nodeOf, graphOf map[core.Ref]core.Ref
}

func newFinder(t *ThreeWay) finder {
	f := finder{t, map[core.Ref]core.Ref{}, map[core.Ref]core.Ref{}}
	for _, s := range [...]side{t.columns[0].was, t.columns[0].now, t.columns[1].now} {
		for _, g := range s.graphs {
			for _, node := range g.Nodes {
				f.nodeOf[node.Ref], f.graphOf[node.Ref] = node.Ref, g.Ref
				for _, part := range node.Parts {
					f.nodeOf[part], f.nodeOf[typed.Of(s.doc, part).Node().Instance().Ref] = node.Ref, node.Ref
				}
			}
		}
	}
	delete(f.nodeOf, core.None)
	return f
}

// find returns a site's view, and the thing to mark in it.
func (f finder) find(site graphdiff.Site) (kind viewKind, of core.Ref, mark graphdiff.Site) {
	s := f.having(site.Object)
	if site.Object == core.Root {
		// What the header says of an external actor is about that actor.
		s = f.having(cmp.Or(f.columns[0].now.doc.Asset(), f.columns[1].now.doc.Asset()))
		if site = (graphdiff.Site{Object: s.doc.Asset()}); !typed.Of(s.doc, site.Object).IsActor() {
			return noView, core.None, site
		}
	}
	switch {
	case len(site.Path) > 1 && site.Path[0].Name == core.FieldRows:
		return rowView, site.Object, site
	case len(site.Path) > 1 && site.Path[0].Name == typed.FieldVariables:
		return variableView, site.Object, site
	case len(typed.CurveKeys(site.Path.Find(s.doc.Object(site.Object).Fields).Value)) > 0:
		return curveView, site.Object, site
	}
	for _, ref := range slices.Backward(s.doc.Lineage(site.Object)) {
		o := typed.Of(s.doc, cmp.Or(typed.Of(s.doc, ref).StandsFor(), ref))
		mark = graphdiff.Site{Object: o.Ref}
		switch node := f.nodeOf[o.Ref]; {
		case node != core.None:
			return graphView, f.graphOf[node], graphdiff.Site{Object: node}
		case o.IsGraph():
			return graphView, o.Ref, mark
		case o.IsActor():
			if _, _, found := drawing.Locate(o.Actor()); found {
				return plotView, core.None, mark
			}
		case o.Container().IsWidgetTree():
			return widgetView, core.None, mark
		case o.Container().IsGeneratedClass() && o.IsComponent():
			return componentView, core.None, mark
		}
	}
	return noView, core.None, site
}

func render[T any](name string, columns [3]T) (pictures [3]template.HTML, err error) {
	parts, err := template.New("").Funcs(template.FuncMap{"text": plaintext.Line, "sign": report.Sign}).Parse(sceneBody)
	if err != nil {
		return pictures, err
	}
	for i, data := range columns {
		var html strings.Builder
		if err := parts.ExecuteTemplate(&html, name, data); err != nil {
			return pictures, err
		}
		pictures[i] = template.HTML(html.String())
	}
	return pictures, nil
}
