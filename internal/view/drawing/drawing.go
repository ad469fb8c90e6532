// Package drawing draws graphs and levels as SVG, in the look of Unreal's editor.
//
// A picture needs [Style] and no script. Each thing in it that a page can point at
// has a data-key attribute, and a data-box with its x, y, width and height.
package drawing

import (
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// Style is the stylesheet of every picture.
//
//go:embed drawing.css
var Style string

// Box is a rectangle in a picture's units.
type Box struct{ X, Y, Width, Height int }

func (b Box) String() string { return fmt.Sprintf("%d %d %d %d", b.X, b.Y, b.Width, b.Height) }

// Union returns the smallest box around both. The zero Box is no box.
func (b Box) Union(c Box) Box {
	if b == (Box{}) {
		return c
	}
	if c == (Box{}) {
		return b
	}
	x, y := min(b.X, c.X), min(b.Y, c.Y)
	return Box{x, y, max(b.X+b.Width, c.X+c.Width) - x, max(b.Y+b.Height, c.Y+c.Height) - y}
}

// Grow returns the box with a margin on each side.
func (b Box) Grow(x, y int) Box { return Box{b.X - x, b.Y - y, b.Width + 2*x, b.Height + 2*y} }

func (b Box) meets(c Box) bool {
	return b.X <= c.X+c.Width && c.X <= b.X+b.Width && b.Y <= c.Y+c.Height && c.Y <= b.Y+b.Height
}

type point struct{ x, y int }

func (b Box) centre() point { return point{b.X + b.Width/2, b.Y + b.Height/2} }

type canvas struct{ strings.Builder }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

// escape is the one way in which a package's text gets into a picture.
func escape(text string) string { return html.EscapeString(plaintext.Line(text)) }

func (c *canvas) text(class string, x, y int, text string) {
	if text != "" {
		c.printf(`<text class="%s" x="%d" y="%d">%s</text>`, class, x, y, escape(text))
	}
}

func (c *canvas) rect(class string, b Box, radius int) {
	c.printf(`<rect class="%s" x="%d" y="%d" width="%d" height="%d" rx="%d"/>`, class, b.X, b.Y, b.Width, b.Height, radius)
}

func (c *canvas) open(class string, view Box) {
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="drawing %s" viewBox="%s">`, class, view)
}

func (c *canvas) close() template.HTML {
	c.WriteString("</svg>")
	return template.HTML(c.String())
}

// The sizes of text, as the stylesheet has them.
const (
	titleSize = 13.5
	labelSize = 12.5
	smallSize = 11
)

// textWidth estimates the width of text in a common sans-serif face.
func textWidth(text string, size float64) int {
	ems := 0.0
	for _, r := range plaintext.Line(text) {
		switch {
		case r >= 0x2e80:
			ems++
		case strings.ContainsRune("iljtfrI.,:;'!|()[] ", r):
			ems += 0.31
		case strings.ContainsRune("mwMW@", r):
			ems += 0.87
		case r >= 'A' && r <= 'Z':
			ems += 0.68
		default:
			ems += 0.56
		}
	}
	return int(ems*size) + 1
}

// wrap breaks text into at most most lines of a width.
func wrap(text string, size float64, width, most int) []string {
	var lines []string
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && textWidth(line+" "+word, size) > width {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimPrefix(line+" "+plaintext.Clip(word, 80), " ")
		}
		if lines = append(lines, line); len(lines) > most {
			lines[most-1] += " …"
			return lines[:most]
		}
	}
	return lines
}
