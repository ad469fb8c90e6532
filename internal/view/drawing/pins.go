package drawing

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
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

const execColour = "#f2f2f2"

// pinColour returns the colour that the editor gives a type. name is that of a struct.
func pinColour(category, name string) string {
	if category == "struct" || category == "type" {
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
func (g *Graph) socket(s *shape, pin *graphdiff.Pin, node typed.Node) *socket {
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
	view := typed.PinOf(pin.Fields)
	if (view.IsHidden() || view.IsAdvanced() && !node.IsUnfolded()) && !k.wired && pin.Status == graphdiff.Unchanged {
		return nil
	}
	kind, pinType := view.Type().Category(), view.Type()
	k.about, k.colour = g.titles.PinType(pinType.Fields), pinColour(kind, g.doc.Object(pinType.Object()).Name.String())
	switch {
	case kind == "exec":
		k.mark = execMark
	case kind == "delegate":
		k.mark = delegateMark
	case pinType.Container() != typed.Single:
		k.mark = containerMark
	case pinType.IsReference() && !pinType.IsConst():
		k.mark = referenceMark
	}
	k.label = plaintext.Clip(pinLabel(s, view), 40)
	if !pin.Output && !k.wired && k.mark == valueMark {
		k.value = g.pinValue(view, kind)
	}
	return k
}

// mostProceduralPins is how many pins a PCG node may have before those without a
// wire are left out: it has one for each setting.
const mostProceduralPins = 5

func pinLabel(s *shape, pin typed.Pin) string {
	switch {
	case pin.IsTarget():
		return "Target"
	case s.tone == "operator" || pin.IsUnlabelled() && pin.DisplayName() == "":
		return ""
	}
	return title.PinLabel(pin)
}

// pinValue returns what stands in the box beside an input with no wire, or "" for no box.
func (g *Graph) pinValue(pin typed.Pin, kind string) string {
	value := pin.Default() + pin.DefaultText().Source()
	if object := pin.DefaultObject(); object != core.None {
		value = strings.TrimSuffix(g.titles.Object(object), "_C")
	}
	switch {
	case kind == "bool" && strings.EqualFold(value, "true"):
		return "✓"
	case kind == "bool" || value == "" && (kind == "string" || kind == "text"):
		return " "
	case value == "" && pin.IsTarget():
		return "self"
	case kind == "string" || kind == "text" || kind == "name":
		return plaintext.Clip(strings.Join(strings.Fields(value), " "), longestValue)
	}
	return plaintext.Clip(typed.ShortNumbers(strings.Trim(value, "()")), longestValue)
}
