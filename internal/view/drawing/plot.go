package drawing

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Spot is an actor seen from above.
type Spot struct {
	Key, Label string
	// X and Y are in centimetres.
	X, Y       float64
	Status     graphdiff.Status
	InConflict bool
}

// height is greater for a spot that others must not hide.
func (s Spot) height() graphdiff.Status {
	if s.InConflict {
		return graphdiff.Removed + 1
	}
	return s.Status
}

// farthest is beyond any real level, in centimetres.
const farthest = 1e9

// Locate returns where an actor stands in its level, unless that is beyond any real one.
func Locate(actor typed.Actor) (x, y float64, found bool) {
	x, y, found = actor.FromAbove()
	return x, y, found && math.Abs(x) < farthest && math.Abs(y) < farthest
}

// GridSquare is the side of a large square of the grid behind a picture.
const GridSquare = 128

// Plots draws versions of a level at one scale, with X to the right and Y down as the editor's
// top view has them, and a trail behind each actor that has moved since before. square is the length of a GridSquare, in metres.
func Plots(before []Spot, sides ...[]Spot) (pictures []template.HTML, square float64) {
	// The scale is a round number at which the changes span some squares.
	low, high := [2]float64{farthest, farthest}, [2]float64{-farthest, -farthest}
	for _, s := range slices.Concat(sides...) {
		if s.Status != graphdiff.Unchanged || s.InConflict {
			low, high = [2]float64{min(low[0], s.X), min(low[1], s.Y)}, [2]float64{max(high[0], s.X), max(high[1], s.Y)}
		}
	}
	length := math.Pow(10, math.Ceil(math.Log10(max(high[0]-low[0], high[1]-low[1], 8000)/16)))
	for _, spots := range sides {
		pictures = append(pictures, plot(spots, before, GridSquare/length))
	}
	return pictures, length / 100
}

func plot(spots, before []Spot, scale float64) template.HTML {
	place := func(s Spot) point { return point{int(math.Round(s.X * scale)), int(math.Round(s.Y * scale))} }
	was := map[string]point{}
	var bounds Box
	for _, s := range before {
		at := place(s)
		was[s.Key], bounds = at, bounds.Union(Box{at.x, at.y, 1, 1})
	}
	spots = slices.Clone(spots)
	slices.SortStableFunc(spots, func(a, b Spot) int { return cmp.Compare(a.height(), b.height()) })
	var body canvas
	for _, s := range spots {
		at, class := place(s), s.Status.String()
		if s.InConflict {
			class += " in-conflict"
		}
		box := Box{at.x, at.y, 1, 1}
		bounds = bounds.Union(box)
		body.printf(`<g class="spot %s" data-key="%s" data-box="%s" transform="translate(%d %d)"><title>%s</title>`,
			class, escape(s.Key), box, at.x, at.y, escape(fmt.Sprintf("%s (%.0f, %.0f)", s.Label, s.X, s.Y)))
		if from, kept := was[s.Key]; kept && from != at {
			body.printf(`<path class="trail" d="M0 0L%d %d"/>`, from.x-at.x, from.y-at.y)
		}
		body.WriteString(`<g class="marker"><circle r="6"/>`)
		body.text("label", 10, 4, report.Sign(s.Status)+" "+plaintext.Clip(s.Label, 40))
		body.WriteString("</g></g>")
	}
	var c canvas
	c.open("plot", bounds.Grow(GridSquare, GridSquare))
	c.WriteString(body.String())
	return c.close()
}
