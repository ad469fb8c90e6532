package textform

import (
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// position writes where a node or a material expression stands.
func (r *reviewer) position(depth int) {
	if !slices.ContainsFunc(r.current.Fields.Fields(), func(f core.Field) bool { return typed.IsPosition(f.Name) }) {
		return
	}
	box := typed.Of(r.doc, r.current.Ref).Node().Box()
	x, y := int64(box.X), int64(box.Y)
	if x != 0 || y != 0 {
		b := strconv.AppendInt(append(r.Line(depth), "at "...), x, 10)
		r.End(strconv.AppendInt(append(b, ", "...), y, 10))
	}
}

func (r *reviewer) pins(depth int, pins []core.Value) {
	for _, v := range pins {
		if pin := typed.PinOf(v); pin.Fields != nil {
			r.pin(depth, pin)
		}
	}
}

// pin writes a line for a pin and its first wire, and one for each further wire.
func (r *reviewer) pin(depth int, pin typed.Pin) {
	output, name := pin.IsOutput(), core.Name(title.Pin(pin.Fields))
	direction, arrow := "in ", " <- "
	if output {
		direction, arrow = "out ", " -> "
	}
	wires, pinType, value := r.wires(pin), r.pinType(pin.Type().Fields), r.titles.PinDefault(pin.Fields)
	if !output && name == "execute" && pinType == "exec" && len(wires) == 0 {
		return
	}
	for i := range max(len(wires), 1) {
		b := literal.AppendName(append(r.Line(depth), direction...), name)
		if pinType != "exec" {
			b = append(append(b, ": "...), pinType...)
		}
		if i == 0 && value != "" && (!output || value != pin.FirstDefault()) {
			b = append(append(b, " = "...), value...)
		}
		if i < len(wires) {
			b = append(append(b, arrow...), wires[i]...)
		}
		r.End(b)
	}
}

// wires returns the far ends of an output's wires. An input repeats none of
// them, save a broken one that its other end does not know.
func (r *reviewer) wires(pin typed.Pin) []string {
	var ends []string
	for _, link := range pin.Links() {
		far := typed.Of(r.doc, link.Node).Node().Pin(link.Pin)
		if !pin.IsOutput() && far.IsOutput() && slices.Contains(far.Links(), typed.End{Node: r.current.Ref, Pin: pin.ID()}) {
			continue
		}
		b := append(r.appendRef(nil, link.Node), " ."...)
		if far.Fields == nil {
			b = link.Pin.Append(b)
		} else {
			b = literal.AppendName(b, core.Name(title.Pin(far.Fields)))
		}
		ends = append(ends, string(b))
	}
	slices.Sort(ends)
	return ends
}

// pinTypeKey holds the fields of the many pin types that have at most three scalars.
type pinTypeKey [3]core.Field

func (r *reviewer) pinType(t *core.Struct) string {
	var key pinTypeKey
	if copy(key[:], t.Fields()) < len(t.Fields()) {
		return r.titles.PinType(t)
	}
	spelled, known := r.pinTypes[key]
	if !known {
		spelled = r.titles.PinType(t)
		r.pinTypes[key] = spelled
	}
	return spelled
}

// variable writes one of a Blueprint's or a function's variables.
func (r *reviewer) variable(depth int, variable *core.Struct) {
	b := literal.AppendName(append(r.Line(depth), "variable "...), core.Name(variable.Text(typed.FieldVariableName)))
	if t := variable.Struct(typed.FieldVariableType); t != nil {
		b = append(append(b, ": "...), r.pinType(t)...)
		variable = variable.Without(typed.FieldVariableType)
	}
	r.End(b)
	for _, f := range variable.Fields() {
		// The editor writes all members, also those that say nothing.
		if f.Name != typed.FieldVariableName && f.Name != typed.FieldVariableID && !typed.IsBlank(f.Value) {
			r.field(depth+1, r.schema.Type(variable.Label()), f)
		}
	}
}
