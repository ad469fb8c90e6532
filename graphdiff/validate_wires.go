package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// PinSite returns the site of a pin, or of a value inside it.
func PinSite(end End, steps ...core.Step) Site {
	pin := core.MatchStep(core.NewStruct("", core.Field{Name: typed.FieldPinID, Value: end.Pin}), typed.FieldPinID)
	return fieldSite(end.Node, core.FieldPins, append([]core.Step{pin}, steps...)...)
}

var toLinks = core.FieldStep(typed.FieldPinLinks, 0)

func (v *validator) wires() {
	links := map[End][]core.Value{}
	for o := range v.doc.Exports() {
		for _, item := range o.Fields.Items(core.FieldPins) {
			if pin := typed.PinOf(item); pin.IsWired() {
				links[End{o.Ref, pin.ID()}] = pin.Fields.Items(typed.FieldPinLinks)
			}
		}
	}
	for o := range v.doc.Exports() {
		pins := o.Fields.Items(core.FieldPins)
		for i, item := range pins {
			pin := typed.PinOf(item)
			end, own := End{o.Ref, pin.ID()}, pin.Fields.Items(typed.FieldPinLinks)
			for _, link := range own {
				if !slices.ContainsFunc(links[EndOf(link)], func(back core.Value) bool { return EndOf(back) == end }) {
					v.report(HalfWire, "the wire has no other end", PinSite(end, toLinks, core.KeyStep(link)))
				}
			}
			if len(own) > 1 && v.schema.Object(v.doc, o.Ref).TakesOneWire(pin.Fields) {
				v.report(TooManyWires, "the pin takes one wire, and has more", PinSite(end, toLinks))
			}
			v.pinName(end, pin, pins[:i])
		}
	}
}

// pinName lets an orphan have the name of the pin that replaced it.
func (v *validator) pinName(end End, pin typed.Pin, earlier []core.Value) {
	const mostCompared = 256
	name := pin.Name()
	for _, item := range earlier[max(0, len(earlier)-mostCompared):] {
		twin := typed.PinOf(item)
		if name != "" && twin.Name() == name && twin.IsOutput() == pin.IsOutput() && !twin.IsOrphan() && !pin.IsOrphan() &&
			!v.schema.Object(v.doc, end.Node).MayRepeatPin(name) {
			v.report(SameName, "the node has another pin of this name", PinSite(end), PinSite(End{end.Node, twin.ID()}))
		}
	}
}

// loops finds values that are computed from themselves.
func (v *validator) loops() {
	inputs := edges{}
	for o := range v.doc.Exports() {
		v.eachInput(o, func(from core.Ref, input func() Site) { inputs.with(o.Ref, edge{from, input}) })
	}
	v.cycles(inputs, WireLoop, "the wires make a loop")
}

// eachInput visits the wires into a material expression, or into a Blueprint node
// that has no execution pin and so is computed whenever it is read.
func (v *validator) eachInput(o core.Object, visit func(from core.Ref, input func() Site)) {
	if typed.Of(v.doc, o.Ref).IsExpression() {
		for _, f := range o.Fields.Fields() {
			core.WalkSymbols(f.Value, func(value core.Value) bool {
				if input, is := typed.InputOf(value); is {
					visit(input.Source().Node, func() Site { return Site{o.Ref, core.Path{core.FieldStep(f.Name, f.Index)}} })
				}
				return true
			})
		}
	}
	node := typed.Of(v.doc, o.Ref).Node()
	if !node.IsBlueprintNode() {
		return
	}
	pins := node.Pins()
	if slices.ContainsFunc(pins, typed.Pin.IsExec) {
		return
	}
	for _, pin := range pins {
		if !pin.IsOutput() {
			for _, from := range pin.Links() {
				visit(from.Node, func() Site { return PinSite(End{o.Ref, pin.ID()}, toLinks) })
			}
		}
	}
}
