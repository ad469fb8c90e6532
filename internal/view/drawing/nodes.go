package drawing

import (
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

func (g *Graph) drawNode(c *canvas, s *shape) {
	class, sign := "node "+s.Status.String(), report.Sign(s.Status)
	if s.form == commentBox {
		class += " box"
	}
	if s.disabled {
		class += " disabled"
	}
	if s.Ref == g.Foremost {
		class += " foremost"
	}
	if s.ghost {
		class += " ghost"
	}
	if g.Conflicts[s.Ref] {
		class, sign = class+" in-conflict", "!"
	}
	c.printf(`<g class="%s" data-key="%d" data-box="%s" transform="translate(%d %d)"><title>%s</title>`,
		class, s.Ref, s.box, s.box.X, s.box.Y, escape(s.name))
	own := Box{Width: s.box.Width, Height: s.box.Height}
	if sign != " " {
		c.rect("outline", own.Grow(4, 4), 10)
	}
	switch s.form {
	case commentBox:
		c.comment(s)
	case framed:
		c.rect("body", own, 7)
		c.printf(`<path class="head %s" d="M0 %dV7q0-7 7-7H%dq7 0 7 7V%[2]dz"/>`, s.tone, s.header, own.Width-7)
	case compact:
		c.rect("body", own, 15)
		if s.tone == "variable" && len(s.sockets) > 0 {
			c.printf(`<rect class="tint" fill="%s" width="%d" height="%d" rx="15"/>`, s.valueColour(), own.Width, own.Height)
		}
	case stacked:
		c.rect("body", own, 7)
		for i, p := range s.plates {
			c.rect("head "+p.tone, Box{6, 7 + i*plateHeight, own.Width - 12, plateHeight - 2}, 4)
		}
	case transition:
		c.rect("head flow", own, 12)
	case knot:
	}
	if s.form != commentBox {
		start, end := `<g class="detail">`, "</g>"
		if g.Folded {
			start, end = start+"<!--", "-->"+end
		}
		c.WriteString(start)
		c.details(s)
		c.WriteString(end)
	}
	if sign != " " {
		c.printf(`<circle class="sign" cx="%d" cy="-4" r="10"/>`, own.Width+4)
		c.text("sign", own.Width+4, 1, sign)
	}
	c.WriteString("</g>")
}

// valueColour is that of the variable which a node gets or sets.
func (s *shape) valueColour() string {
	colour := execColour
	for _, k := range s.sockets {
		if k.mark != execMark && k.Name != "self" {
			colour = k.colour
		}
	}
	return colour
}

func (c *canvas) comment(s *shape) {
	c.printf(`<rect class="area" fill="%s" width="%d" height="%d" rx="4"/>`, s.colour, s.box.Width, s.box.Height)
	c.printf(`<rect class="bar" fill="%s" width="%d" height="%d" rx="4"/>`, s.colour, s.box.Width, s.header)
	for i, line := range s.lines {
		c.printf(`<text class="comment" font-size="%d" x="10" y="%d">%s</text>`, s.textSize, 4+s.textSize+i*s.textSize*6/5, escape(line))
	}
}

// details draws what a page leaves out when the view is too far to read it.
func (c *canvas) details(s *shape) {
	switch s.form {
	case framed:
		c.text("title", 10, 17, s.title)
		c.text("subtitle", 10, 33, s.subtitle)
		if s.colour != "" {
			c.printf(`<rect class="swatch" fill="%s" x="10" y="%d" width="%d" height="%[3]d"/>`, s.colour, s.header+8, swatchSize)
		}
	case compact:
		if s.title == setTitle {
			c.text("operator", s.box.Width/2, 24, s.title)
		} else {
			c.text("operator", s.header, s.box.Height/2+7, s.title)
		}
	case stacked:
		for i, p := range s.plates {
			y := 33 + i*plateHeight
			if p.subtitle != "" {
				c.text("subtitle middle", s.box.Width/2, y+8, p.subtitle)
				y -= 8
			}
			c.text("title middle", s.box.Width/2, y, p.title)
		}
	case transition:
		c.WriteString(`<path fill="none" stroke="#fff" stroke-width="1.5" d="M6 9h12l-3-3M18 15H6l3 3"/>`)
	case knot, commentBox:
	}
	for _, k := range s.sockets {
		c.socket(k)
	}
	if len(s.bubble) > 0 {
		width := 0
		for _, line := range s.bubble {
			width = max(width, textWidth(line, labelSize))
		}
		top := -len(s.bubble)*16 - 18
		c.rect("bubble", Box{0, top, width + 16, len(s.bubble)*16 + 8}, 5)
		for i, line := range s.bubble {
			c.text("bubble", 8, top+16+i*16, line)
		}
	}
}

func (c *canvas) socket(k *socket) {
	if k.Status != graphdiff.Unchanged {
		band := Box{2, k.at.y - 15, k.width() + 2, 31}
		if k.Output {
			band.X = k.node.box.Width - band.Width - 2
		}
		c.rect("band "+k.Status.String(), band, 5)
	}
	fill := "#111"
	if k.wired {
		fill = k.colour
	}
	c.printf(`<path class="pin" stroke="%s" fill="%s" d="M%d %d%s">`, k.colour, fill, k.at.x, k.at.y, k.mark)
	if k.about != "" {
		c.printf("<title>%s: %s</title>", escape(k.Name), escape(k.about))
	}
	c.WriteString("</path>")
	if k.Output {
		c.text("label end", k.node.box.Width-labelInset+2, k.at.y+4, k.label)
		return
	}
	baseline, field := k.at.y+4, Box{labelInset - 2 + k.labelWidth(), k.at.y - 9, k.valueWidth(), 18}
	if k.valueBelow() {
		baseline, field = k.at.y-3, Box{labelInset - 2, k.at.y, k.valueWidth(), 15}
	}
	c.text("label", labelInset-2, baseline, k.label)
	if k.value != "" {
		c.rect("field", field, 3)
		c.text("value middle", field.centre().x, field.centre().y+4, k.value)
	}
}
