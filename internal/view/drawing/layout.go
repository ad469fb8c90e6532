package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// These measures are near the editor's, so that wires which someone straightened
// there are straight here.
const (
	headerHeight   = 24
	subtitleHeight = 16
	rowHeight      = 32
	materialRow    = 24
	pinInset       = 16
	labelInset     = 30
	longestValue   = 28
)

// plate is one band of a behaviour node, or a state.
type plate struct {
	tone, title, subtitle string
}

const plateHeight = 44

func (g *Graph) layOut(node *graphdiff.Node) *shape {
	view := typed.Of(g.doc, node.Ref).Node()
	entry := nodetable.For(view)
	s := &shape{Node: node, entry: entry, name: g.titles.Object(node.Ref), box: Box{X: node.X, Y: node.Y}, title: plaintext.Clip(g.titles.Object(node.Ref), 60), tone: entry.Tone}
	if entry.Shape == nodetable.CommentBox {
		layOutComment(s, view)
		return s
	}
	s.bubble, s.disabled = wrap(view.Comment(), labelSize, 320, 4), view.IsDisabled()
	if g.graph.Kind == graphdiff.StateGraph || g.graph.Kind == graphdiff.BehaviourGraph {
		g.layOutPlates(s, view)
		return s
	}
	g.dress(s, view)
	for i := range node.Pins {
		if socket := g.socket(s, &node.Pins[i], view); socket != nil {
			s.sockets, g.sockets[graphdiff.End{Node: node.Ref, Pin: socket.ID}] = append(s.sockets, socket), socket
		}
	}
	g.placeSockets(s)
	return s
}

func layOutComment(s *shape, node typed.Node) {
	colour, size := node.CommentStyle()
	s.form, s.colour = commentBox, cmp.Or(Colour(colour), "#fff")
	s.box.Width, s.box.Height = max(cmp.Or(s.Width, 400), 32), max(cmp.Or(s.Height, 100), 32)
	s.textSize = min(max(cmp.Or(size, 18), 6), 400) * 6 / 5
	s.lines = wrap(node.Comment(), float64(s.textSize)*1.06, s.box.Width-20, 12)
	s.header = max(len(s.lines), 1)*s.textSize*6/5 + 12
	s.box.Height = max(s.box.Height, s.header)
}

// Colour returns in CSS what the screen shows for a colour, or "" for another value.
func Colour(v core.Value) string {
	rgb, linear, is := typed.Colour(v)
	if !is {
		return ""
	}
	css := "#"
	for _, channel := range rgb {
		if channel = min(max(channel, 0), 1); linear {
			channel = math.Pow(channel, 1/2.2)
		}
		css += fmt.Sprintf("%02x", uint8(255*channel))
	}
	return css
}

func (g *Graph) layOutPlates(s *shape, node typed.Node) {
	if s.form = stacked; s.entry.Shape == nodetable.Transition {
		s.form, s.box.Width, s.box.Height = transition, 24, 24
		return
	}
	add := func(tone string, refs ...core.Ref) {
		for _, ref := range refs {
			subtitle := g.titles.Expand(ref, nodetable.For(typed.Of(g.doc, ref).Node()).Subtitle)
			s.plates = append(s.plates, plate{tone, plaintext.Clip(g.titles.Object(ref), 60), plaintext.Clip(subtitle, longestValue)})
		}
	}
	decorators, services := node.Attached()
	add("decorator", decorators...)
	add(cmp.Or(s.tone, "flow"), node.Ref)
	add("service", services...)
	s.box.Width, s.box.Height = 128, len(s.plates)*plateHeight+12
	for _, p := range s.plates {
		s.box.Width = max(s.box.Width, textWidth(p.title, titleSize)+40, textWidth(p.subtitle, smallSize)+32)
	}
}

func (g *Graph) placeSockets(s *shape) {
	if s.form == knot {
		s.box.Width, s.box.Height = 42, 16
		for _, socket := range s.sockets {
			socket.at, socket.label, socket.value = point{21, 8}, "", ""
		}
		return
	}
	row, first := rowHeight, 16
	if g.graph.Kind == graphdiff.MaterialGraph || g.graph.Kind == graphdiff.ProceduralGraph {
		row = materialRow
	}
	if s.form == framed {
		if s.header = headerHeight; s.subtitle != "" {
			s.header += subtitleHeight
		}
		first += s.header
	} else if s.title == setTitle {
		first = 24
	}
	var rows, widths [2]int
	for _, socket := range s.sockets {
		column := 0
		if socket.Output {
			column = 1
		}
		socket.at = point{pinInset, first + rows[column]*row}
		if socket.mark == delegateMark && socket.Output && s.form == framed && socket.label == "" {
			socket.at.y = headerHeight / 2
			continue
		}
		rows[column]++
		widths[column] = max(widths[column], socket.width())
	}
	s.box.Height = first + (max(rows[0], rows[1], 1)-1)*row + 18
	s.box.Width = widths[0] + widths[1] + 12
	if s.form == framed {
		s.box.Width = max(s.box.Width, textWidth(s.title, titleSize*1.06)+44, textWidth(s.subtitle, smallSize)+24, 96)
	} else if s.title != "" {
		s.header = widths[0] + textWidth(s.title, 19)/2 + 6
		s.box.Width += textWidth(s.title, 19)
	}
	if s.colour != "" {
		s.box.Height, s.box.Width = max(s.box.Height, s.header+swatchSize+16), max(s.box.Width, widths[0]+widths[1]+swatchSize+20)
	}
	for _, socket := range s.sockets {
		if socket.Output {
			socket.at.x = s.box.Width - pinInset
		}
	}
}

const swatchSize = 48

func (s *socket) labelWidth() int {
	if s.label == "" {
		return 0
	}
	return textWidth(s.label, labelSize) + 6
}

func (s *socket) valueWidth() int {
	if s.value == "" {
		return 0
	}
	return max(textWidth(s.value, smallSize)+10, 16)
}

// valueBelow reports whether a wide value stands under its label, as the editor
// puts an asset or a vector, which keeps the node clear of its neighbour.
func (s *socket) valueBelow() bool { return s.label != "" && s.valueWidth() > 64 }

func (s *socket) width() int {
	if s.valueBelow() {
		return labelInset + max(s.labelWidth(), s.valueWidth())
	}
	return labelInset + s.labelWidth() + s.valueWidth()
}

// setTitle stands in the middle of a node that sets a variable.
const setTitle = "SET"

// dress gives a node the form, the words and the colour that the editor gives its class.
func (g *Graph) dress(s *shape, node typed.Node) {
	flows := func(output bool) bool {
		return slices.ContainsFunc(s.Pins, func(p graphdiff.Pin) bool { return p.Output == output && typed.PinOf(p.Fields).IsExec() })
	}
	caption := plaintext.Clip(g.titles.Expand(s.Ref, s.entry.Caption), 60)
	switch {
	case s.entry.Shape == nodetable.Knot:
		s.form = knot
	case s.entry.Shape == nodetable.Compact && (!flows(false) || caption == setTitle):
		s.form, s.title = compact, caption
		return
	case s.entry.Shape == nodetable.Compact:
		s.tone, caption = "call", ""
	case s.tone != "":
	case flows(true) && !flows(false):
		s.tone = "event"
	case node.IsBlueprintNode() && !flows(false):
		s.tone = "pure"
	default:
		s.tone = "call"
	}
	s.title, s.subtitle, s.colour = cmp.Or(caption, s.title), g.titles.Expand(s.Ref, s.entry.Subtitle), Colour(node.Swatch())
	if target := node.Input("self"); node.Function().Name() != "" && target.Fields != nil && !target.IsHidden() {
		s.subtitle = "Target is " + cmp.Or(title.Words(typed.Of(g.doc, target.Type().Object()).ShortName()), "self")
	}
	s.subtitle = plaintext.Clip(s.subtitle, 50)
}
