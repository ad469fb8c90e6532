package drawing

import (
	"fmt"
	"html/template"
	"math"
	"slices"
)

// Curves draws each list of keys, given as time and value, on the same axes. Straight lines join the keys.
func Curves(curves [][][2]float64) (pictures []template.HTML) {
	const width, height = 320, 200
	low, high := [2]float64{0, 0}, [2]float64{0.1, 0.1}
	for _, key := range slices.Concat(curves...) {
		for axis, n := range key {
			if math.Abs(n) < farthest {
				low[axis], high[axis] = min(low[axis], n), max(high[axis], n)
			}
		}
	}
	place := func(key [2]float64) point {
		return point{int((key[0] - low[0]) / (high[0] - low[0]) * width), height - int((key[1]-low[1])/(high[1]-low[1])*height)}
	}
	for _, keys := range curves {
		var c, line canvas
		c.open("curve", Box{-52, -24, width + 84, height + 60})
		c.printf(`<path class="axis" d="M0 0V%dH%d"/>`, height, width)
		c.text("label end", -8, 4, fmt.Sprintf("%.3g", high[1]))
		c.text("label end", -8, height+4, fmt.Sprintf("%.3g", low[1]))
		c.text("label middle", 0, height+22, fmt.Sprintf("%.3g", low[0]))
		c.text("label middle", width, height+22, fmt.Sprintf("%.3g", high[0]))
		for _, key := range keys {
			at := place(key)
			line.printf("%d,%d ", at.x, at.y)
			c.printf(`<circle class="key" cx="%d" cy="%d" r="3.5"><title>%.4g at %.4g</title></circle>`, at.x, at.y, key[1], key[0])
		}
		c.printf(`<polyline class="keys" points="%s"/>`, line.String())
		pictures = append(pictures, c.close())
	}
	return pictures
}
