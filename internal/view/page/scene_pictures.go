package page

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/drawing"
)

func pane(picture template.HTML) template.HTML { return `<div class="pane">` + picture + `</div>` }

func (v *sceneView) graphs() (pictures [3]template.HTML) {
	t := v.packages[0]
	for i, c := range t.columns {
		g := drawing.NewGraph(c.now.doc, c.now.titles, c.now.graphs[v.of])
		g.AddGhosts(drawing.NewGraph(c.was.doc, c.was.titles, c.was.graphs[v.of]))
		g.Conflicts, g.Folded = v.marked(t), len(c.now.graphs[v.of].Nodes) > manyNodes
		if marks := v.marks[t]; len(marks) > 0 {
			g.Foremost = marks[0].Object
		}
		pictures[i] = pane(g.SVG(g.Bounds().Grow(margin, margin)))
	}
	return pictures
}

func (v *sceneView) plots() (pictures [3]template.HTML, square float64) {
	var was []drawing.Spot
	now := make([][]drawing.Spot, len(pictures))
	for number, t := range v.packages {
		key := func(actor core.Ref) string { return fmt.Sprintf("%d-%d", number, actor) }
		was = append(was, t.columns[0].was.spots(key)...)
		for i, c := range t.columns {
			c.was.conflicts, c.now.conflicts = v.marked(t), v.marked(t)
			ghosts := slices.DeleteFunc(c.was.spots(key), func(s drawing.Spot) bool { return s.Status != graphdiff.Removed })
			now[i] = append(append(now[i], ghosts...), c.now.spots(key)...)
		}
	}
	plots, square := drawing.Plots(was, now...)
	for i, plot := range plots {
		pictures[i] = pane(plot)
	}
	return pictures, square
}

func (v *sceneView) curves() (pictures [3]template.HTML) {
	t := v.packages[0]
	site := v.marks[t][0]
	var keys [][][2]float64
	for _, c := range t.columns {
		keys = append(keys, typed.CurveKeys(site.Path.Find(c.now.doc.Object(site.Object).Fields).Value))
	}
	copy(pictures[:], drawing.Curves(keys))
	return pictures
}

// figure is an asset as the Content Browser shows it.
type figure struct {
	Name, Size string
	Image      template.URL
	Files      []string
	Ghost      bool
}

// hasThumbnail reports whether a thumbnail says anything about a question.
func (t *ThreeWay) hasThumbnail(whole bool) bool {
	return slices.ContainsFunc(t.columns[:result], func(c column) bool {
		files, width, _ := typed.Source(c.now.doc)
		asset := typed.Of(c.now.doc, c.now.doc.Asset())
		isCurves := asset.Fields.Get(typed.FieldCurves) != nil
		looks := whole && !asset.IsActor() || !asset.IsBlueprint() && !isCurves && (len(files) > 0 || width > 0 || len(c.now.graphs) == 0 && !hasActors(c.now.doc))
		return looks && (len(files) > 0 || thumbnail(c.now.doc) != "")
	})
}

func hasActors(doc *core.Document) bool {
	for o := range doc.Exports() {
		if typed.Of(doc, o.Ref).IsActor() {
			return true
		}
	}
	return false
}

func (v *sceneView) thumbnails() (figures [3][]figure) {
	const most = 24
	for _, t := range v.packages[:min(len(v.packages), most)] {
		for i, c := range t.columns {
			doc, gone := c.now.doc, c.now.doc.Asset() == core.None
			if gone {
				doc = c.was.doc
			}
			files, width, height := typed.Source(doc)
			for i, file := range files {
				if below := strings.TrimLeft(file, "./"); strings.HasPrefix(file, "../") {
					files[i] = "…/" + below
				}
			}
			f := figure{Name: doc.Object(doc.Asset()).Name.String(), Image: thumbnail(doc), Files: files, Ghost: gone}
			if width > 0 {
				f.Size = fmt.Sprintf("%d × %d", width, cmp.Or(height, width))
			}
			figures[i] = append(figures[i], f)
		}
	}
	return figures
}
