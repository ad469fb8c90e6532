package drawing

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
)

// pinMark is the outline of a pin, as a path from its centre.
type pinMark string

const (
	valueMark     pinMark = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
	execMark      pinMark = "m-5-6h5l6 6l-6 6h-5z"
	delegateMark  pinMark = "m-5-5h10v10h-10z"
	referenceMark pinMark = "m0-6l6 6l-6 6l-6-6z"
	containerMark pinMark = "m-5-5h4v4h-4zm6 0h4v4h-4zm0 6h4v4h-4zm-6 0h4v4h-4z"
)

// Bits of a pin's Flags.
const (
	hiddenPin   = 1 << 0
	advancedPin = 1 << 4
)

func hasFlag(pin *core.Struct, flag int64) bool {
	return pin.Int("Flags")&flag != 0 || flag == hiddenPin && pin.Bool("bHidden") || flag == advancedPin && pin.Bool("bAdvancedView")
}

func category(pin *core.Struct) string {
	return cmp.Or(pin.Struct("Type").Text("Category"), pin.Struct("Type").Text("PinCategory"))
}

const execColour = "#f2f2f2"

// pinColour returns the colour that the editor gives a type. name is that of a struct.
func pinColour(category, name string) string {
	if category == "struct" || category == "Type" {
		category = name
	}
	switch strings.ToLower(category) {
	case "exec", "poselink", "componentspaceposelink", "soundnode", "":
		return execColour
	case "bool", "niagarabool":
		return "#c21414"
	case "byte", "enum":
		return "#0b8f82"
	case "int", "niagaraint32":
		return "#1fe3af"
	case "int64":
		return "#abe3af"
	case "float", "real", "double", "niagarafloat":
		return "#9ef542"
	case "name":
		return "#c982fb"
	case "string":
		return "#fb14d1"
	case "text":
		return "#e27caa"
	case "vector", "vector3f":
		return "#ffca23"
	case "rotator":
		return "#9fb3ff"
	case "transform":
		return "#ff7300"
	case "object":
		return "#00a8f4"
	case "class":
		return "#8436e0"
	case "softobject":
		return "#95ffff"
	case "softclass":
		return "#ff95ff"
	case "interface":
		return "#f1ffaa"
	case "delegate", "mcdelegate":
		return "#ff3838"
	case "wildcard", "misc":
		return "#908888"
	}
	return "#2270e0"
}

func channelColour(name string) string {
	switch name {
	case "R":
		return "#ff4040"
	case "G":
		return "#40e040"
	case "B":
		return "#5070ff"
	case "A":
		return "#999"
	}
	return "#d8d8d8"
}

// socket returns nil for a pin that the editor hides, unless it has a wire or a change.
func (g *Graph) socket(s *shape, pin *graphdiff.Pin, node *core.Struct) *socket {
	k := &socket{Pin: pin, node: s, mark: valueMark, wired: g.wired[graphdiff.End{Node: s.Ref, Pin: pin.ID}]}
	if pin.Fields == nil {
		if k.label, k.colour = plaintext.Clip(title.Words(pin.Name), 40), channelColour(""); pin.Output {
			k.colour = channelColour(pin.Name)
		}
		if !k.wired && (s.Ref == g.graph.Ref || g.graph.Kind == graphdiff.ProceduralGraph && len(s.Pins) > mostProceduralPins) {
			return nil
		}
		return k
	}
	folded := hasFlag(pin.Fields, advancedPin) && !strings.HasSuffix(node.Text("AdvancedPinDisplay"), "Shown")
	if (hasFlag(pin.Fields, hiddenPin) || folded) && !k.wired && pin.Status == graphdiff.Unchanged {
		return nil
	}
	kind, pinType := category(pin.Fields), pin.Fields.Struct("Type")
	k.about = g.titles.PinType(pinType)
	k.colour = pinColour(kind, g.doc.Object(cmp.Or(pinType.Ref("SubCategoryObject"), pinType.Ref("PinSubCategoryObject"))).Name.String())
	switch {
	case kind == "exec":
		k.mark = execMark
	case kind == "delegate":
		k.mark = delegateMark
	case pinType.Int("Container") != 0 || pinType.Bool("IsArray"):
		k.mark = containerMark
	case pinType.Bool("IsReference") && !pinType.Bool("IsConst"):
		k.mark = referenceMark
	}
	k.label = plaintext.Clip(g.pinLabel(s, pin), 40)
	if !pin.Output && !k.wired && k.mark == valueMark {
		k.value = g.pinValue(pin, kind)
	}
	return k
}

// mostProceduralPins is how many pins a PCG node may have before those without a
// wire are left out: it has one for each setting.
const mostProceduralPins = 5

func (g *Graph) pinLabel(s *shape, pin *graphdiff.Pin) string {
	switch name := pin.Name; {
	case s.tone == "operator" || name == "execute" || name == "OutputDelegate" || name == "Output_Get":
		return ""
	case name == "self" && !pin.Output:
		return "Target"
	case s.title == "Branch" && name == "then":
		return "True"
	case s.title == "Branch" && name == "else":
		return "False"
	case name == "then":
		return ""
	}
	words := []rune(title.Words(pin.Name))
	if len(words) == 0 {
		return ""
	}
	return strings.ToUpper(string(words[:1])) + string(words[1:])
}

// pinValue returns what stands in the box beside an input with no wire, or "" for no box.
func (g *Graph) pinValue(pin *graphdiff.Pin, kind string) string {
	value := pin.Fields.Text("DefaultValue") + pin.Fields.Text("DefaultText")
	if object := pin.Fields.Ref("DefaultObject"); object != core.None {
		value = strings.TrimSuffix(g.titles.Object(object), "_C")
	}
	switch {
	case kind == "bool" && strings.EqualFold(value, "true"):
		return "✓"
	case kind == "bool" || value == "" && (kind == "string" || kind == "text"):
		return " "
	case value == "" && pin.Name == "self":
		return "self"
	case kind == "string" || kind == "text" || kind == "name":
		return plaintext.Clip(strings.Join(strings.Fields(value), " "), longestValue)
	}
	return plaintext.Clip(shortNumbers(value), longestValue)
}

// shortNumbers drops the zeros that the editor stores, as in "1.000000,0.500000".
func shortNumbers(value string) string {
	parts := strings.Split(strings.Trim(value, "()"), ",")
	for i, part := range parts {
		at := strings.IndexByte(part, '=') + 1
		if number, err := strconv.ParseFloat(strings.TrimSpace(part[at:]), 64); err == nil && strings.Contains(part, ".") {
			if parts[i] = part[:at] + strconv.FormatFloat(number, 'f', -1, 64); len(parts) == 1 && !strings.Contains(parts[i], ".") {
				parts[i] += ".0"
			}
		}
		parts[i] = strings.TrimSpace(parts[i])
	}
	return strings.Join(parts, ", ")
}
