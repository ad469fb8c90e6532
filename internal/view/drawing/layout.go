package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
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
	fields, class := g.doc.Object(node.Ref).Fields, string(g.doc.ClassName(node.Ref))
	s := &shape{Node: node, box: Box{X: node.X, Y: node.Y}, title: plaintext.Clip(g.titles.Object(node.Ref), 60)}
	if strings.HasSuffix(class, "Node_Comment") || class == "MaterialExpressionComment" {
		layOutComment(s, fields)
		return s
	}
	s.bubble = wrap(fields.Text("NodeComment")+fields.Text("Desc"), labelSize, 320, 4)
	s.disabled = strings.HasSuffix(fields.Text("EnabledState"), "Disabled")
	switch g.graph.Kind {
	case graphdiff.StateGraph, graphdiff.BehaviourGraph:
		g.layOutPlates(s, fields, class)
		return s
	case graphdiff.MaterialGraph:
		g.dressExpression(s, fields, class)
	case graphdiff.BlueprintGraph, graphdiff.AnimationGraph, graphdiff.ProceduralGraph:
		g.dressNode(s, fields, class)
	}
	for i := range node.Pins {
		if socket := g.socket(s, &node.Pins[i], fields); socket != nil {
			s.sockets, g.sockets[graphdiff.End{Node: node.Ref, Pin: socket.ID}] = append(s.sockets, socket), socket
		}
	}
	g.placeSockets(s)
	return s
}

func layOutComment(s *shape, fields *core.Struct) {
	s.form, s.colour = commentBox, cmp.Or(cssColour(fields.Struct("CommentColor")), "#fff")
	s.box.Width, s.box.Height = max(cmp.Or(s.Width, 400), 32), max(cmp.Or(s.Height, 100), 32)
	s.textSize = min(max(int(cmp.Or(fields.Int("FontSize"), 18)), 6), 400) * 6 / 5
	s.lines = wrap(fields.Text("NodeComment")+fields.Text("Text"), float64(s.textSize)*1.06, s.box.Width-20, 12)
	s.header = max(len(s.lines), 1)*s.textSize*6/5 + 12
	s.box.Height = max(s.box.Height, s.header)
}

// cssColour turns a linear colour into what the screen shows, or "" for nil.
func cssColour(linear *core.Struct) string {
	if linear.Label() != "LinearColor" {
		return ""
	}
	channel := func(name core.Name) uint8 {
		if v := linear.Float(name); v > 0 {
			return uint8(255 * math.Pow(min(v, 1), 1/2.2))
		}
		return 0
	}
	return fmt.Sprintf("#%02x%02x%02x", channel("R"), channel("G"), channel("B"))
}

func (g *Graph) layOutPlates(s *shape, fields *core.Struct, class string) {
	s.form = stacked
	own := plate{tone: "flow", title: s.title}
	switch {
	case class == "AnimStateTransitionNode":
		s.form, s.box.Width, s.box.Height = transition, 24, 24
		return
	case strings.HasSuffix(class, "Task") || strings.HasSuffix(class, "Option"):
		own.tone = "task"
	}
	if instance := fields.Ref("NodeInstance"); instance != core.None {
		own.subtitle = g.settings(instance)
	}
	attached := func(list core.Name, tone string) (plates []plate) {
		for _, item := range fields.Items(list) {
			if ref, _ := item.(core.Ref); ref != core.None {
				plates = append(plates, plate{tone, plaintext.Clip(g.titles.Object(ref), 60), g.settings(g.doc.Object(ref).Fields.Ref("NodeInstance"))})
			}
		}
		return plates
	}
	s.plates = slices.Concat(attached("Decorators", "decorator"), []plate{own}, attached("Services", "service"))
	if len(s.plates) == 1 {
		s.plates = append(s.plates, attached("SubNodes", "decorator")...)
	}
	s.box.Width, s.box.Height = 128, len(s.plates)*plateHeight+12
	for _, p := range s.plates {
		s.box.Width = max(s.box.Width, textWidth(p.title, titleSize)+40, textWidth(p.subtitle, smallSize)+32)
	}
}

// settings returns the line under a behaviour node's title.
func (g *Graph) settings(instance core.Ref) string {
	fields := g.doc.Object(instance).Fields
	if key := cmp.Or(fields.Text("CachedDescription"), fields.Struct("BlackboardKey").Text("SelectedKeyName")); key != "" {
		return plaintext.Clip(key, longestValue)
	}
	if wait := fields.Get("WaitTime"); wait != nil {
		return plaintext.Clip(g.titles.Value(wait), longestValue)
	}
	return ""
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

// dressNode gives a node the form and the colour that the editor gives its class.
func (g *Graph) dressNode(s *shape, fields *core.Struct, class string) {
	kind := class[strings.LastIndexByte(class, '_')+1:]
	function := fields.Struct("FunctionReference").Text("MemberName")
	flows := func(output bool) bool {
		return slices.ContainsFunc(s.Pins, func(p graphdiff.Pin) bool { return p.Output == output && category(p.Fields) == "exec" })
	}
	switch {
	case kind == "Knot" || strings.HasSuffix(class, "Reroute"):
		s.form = knot
	case (kind == "VariableGet" || kind == "Self") && !flows(false):
		s.form, s.tone, s.title = compact, "variable", ""
	case kind == "VariableSet":
		s.form, s.tone, s.title = compact, "variable", setTitle
	case operator(function) != "" && !flows(false):
		s.form, s.tone, s.title = compact, "operator", operator(function)
	case kind == "GetArrayItem":
		s.form, s.tone, s.title = compact, "operator", "GET"
	case kind == "FunctionEntry" || kind == "FunctionResult":
		s.tone, s.title = "entry", strings.TrimPrefix(s.title, "Function ")
	case kind == "CustomEvent":
		s.tone, s.title, s.subtitle = "event", strings.TrimPrefix(s.title, "Event "), "Custom Event"
	case strings.HasSuffix(kind, "Event") || strings.Contains(kind, "Input") && flows(true) && !flows(false):
		s.tone = "event"
	case strings.HasSuffix(kind, "DynamicCast"):
		s.tone = "cast"
	case kind == "Timeline" || kind == "CallParentFunction":
		s.tone = "timeline"
	case slices.Contains([]string{"IfThenElse", "ExecutionSequence", "MacroInstance", "Composite", "Tunnel", "MultiGate", "StateMachine"}, kind):
		s.tone = "flow"
	case strings.HasPrefix(kind, "Switch"):
		s.tone = "switch"
	case strings.HasSuffix(kind, "Root") || strings.HasSuffix(kind, "Result"):
		s.tone = "result"
	case strings.HasPrefix(class, "K2Node") && !flows(false), strings.HasSuffix(kind, "Player"):
		s.tone = "pure"
	default:
		s.tone = "call"
	}
	for _, pin := range s.Pins {
		if target := pin.Fields.Struct("Type").Ref("SubCategoryObject"); s.form == framed && function != "" && pin.Name == "self" && !hasFlag(pin.Fields, hiddenPin) {
			s.subtitle = "Target is " + cmp.Or(g.className(target), "self")
		}
	}
}

func (g *Graph) className(class core.Ref) string {
	return plaintext.Clip(title.Words(strings.TrimSuffix(g.doc.Object(class).Name.String(), "_C")), 40)
}

// operator returns what the editor shows in place of a maths function's name, or "".
func operator(function string) string {
	name, _, _ := strings.Cut(function, "_")
	for _, known := range [...][2]string{
		{"Add", "+"}, {"Subtract", "−"}, {"Multiply", "×"}, {"Divide", "÷"}, {"Percent", "%"}, {"Less", "<"}, {"Greater", ">"},
		{"LessEqual", "<="}, {"GreaterEqual", ">="}, {"EqualEqual", "=="}, {"NotEqual", "!="}, {"Not", "NOT"}, {"Conv", "•"},
	} {
		if name == known[0] && name != function {
			return known[1]
		}
	}
	if word, found := strings.CutPrefix(function, "Boolean"); found && word == strings.ToUpper(word) {
		return word
	}
	return ""
}

func (g *Graph) dressExpression(s *shape, fields *core.Struct, class string) {
	kind := strings.TrimPrefix(class, "MaterialExpression")
	switch {
	case class == "Material":
		s.tone = "result"
	case kind == "Reroute":
		s.form = knot
	case kind == "FunctionInput" || kind == "FunctionOutput":
		s.tone = "event"
	case strings.Contains(kind, "Parameter"):
		s.tone, s.subtitle = "parameter", title.Words(kind)
		s.title = plaintext.Clip(cmp.Or(fields.Text("ParameterName"), "Param"), 60)
	case strings.HasPrefix(kind, "Constant"):
		s.tone = "switch"
	case strings.HasPrefix(kind, "TextureSample") || strings.HasPrefix(kind, "TextureObject") || kind == "MaterialFunctionCall":
		s.tone = "call"
	default:
		s.tone = "pure"
	}
	value := cmp.Or(fields.Get("DefaultValue"), fields.Get("Constant"))
	colour, _ := value.(*core.Struct)
	switch s.colour = cssColour(colour); {
	case fields.Ref("Texture") != core.None:
		s.subtitle = g.titles.Object(fields.Ref("Texture"))
	case s.colour != "":
		s.subtitle = fmt.Sprintf("%.3g, %.3g, %.3g", colour.Float("R"), colour.Float("G"), colour.Float("B"))
	case kind == "Constant":
		s.title = fmt.Sprintf("%g", float32(fields.Float("R")))
	case kind == "Constant2Vector":
		s.title = fmt.Sprintf("%g, %g", float32(fields.Float("R")), float32(fields.Float("G")))
	case kind == "ComponentMask":
		s.title = "Mask ("
		for _, channel := range [...]core.Name{"R", "G", "B", "A"} {
			if fields.Bool(channel) {
				s.title += " " + string(channel)
			}
		}
		s.title += " )"
	case kind == "LinearInterpolate":
		s.title = "Lerp"
	case value != nil:
		s.subtitle = "Param (" + g.titles.Value(value) + ")"
	default:
		s.subtitle = cmp.Or(s.subtitle, g.constants(fields))
	}
	s.subtitle = plaintext.Clip(s.subtitle, 40)
}

// constants lists the numbers that were typed in place of an expression's inputs.
func (g *Graph) constants(fields *core.Struct) string {
	var typed []string
	for _, f := range fields.Fields() {
		if input, found := strings.CutPrefix(string(f.Name), "Const"); found && fields.Struct(core.Name(input)).Ref("Expression") == core.None {
			typed = append(typed, input+" = "+g.titles.Value(f.Value))
		}
	}
	return strings.Join(typed, ", ")
}
