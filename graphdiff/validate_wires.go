package graphdiff

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// PinSite returns the site of a pin, or of a value inside it.
func PinSite(end End, steps ...core.Step) Site {
	pin := core.MatchStep(core.NewStruct("", core.Field{Name: "Id", Value: end.Pin}), "Id")
	return fieldSite(end.Node, core.FieldPins, append([]core.Step{pin}, steps...)...)
}

func (v *validator) wires() {
	links := map[End][]core.Value{}
	for o := range v.doc.Exports() {
		for _, item := range o.Fields.Items(core.FieldPins) {
			pin, _ := item.(*core.Struct)
			if list := pin.Items("LinkedTo"); len(list) > 0 {
				links[End{o.Ref, pin.GUID("Id")}] = list
			}
		}
	}
	linkedTo := core.FieldStep("LinkedTo", 0)
	for o := range v.doc.Exports() {
		pins := o.Fields.Items(core.FieldPins)
		for i, item := range pins {
			pin, _ := item.(*core.Struct)
			end := End{o.Ref, pin.GUID("Id")}
			for _, link := range pin.Items("LinkedTo") {
				if !slices.ContainsFunc(links[EndOf(link)], func(back core.Value) bool { return EndOf(back) == end }) {
					v.report(HalfWire, "the wire has no other end", PinSite(end, linkedTo, core.KeyStep(link)))
				}
			}
			if len(pin.Items("LinkedTo")) > 1 && v.schema.Object(v.doc, o.Ref).TakesOneWire(pin) {
				v.report(TooManyWires, "the pin takes one wire, and has more", PinSite(end, linkedTo))
			}
			v.pinName(end, pin, pins[:i])
		}
	}
}

func (v *validator) pinName(end End, pin *core.Struct, earlier []core.Value) {
	const mostCompared = 256
	name := pin.Get("Name")
	if v.schema.Object(v.doc, end.Node).MayRepeatPin(name) {
		return
	}
	for _, item := range earlier[max(0, len(earlier)-mostCompared):] {
		if twin, _ := item.(*core.Struct); name != nil && twin.Get("Name") == name && twin.Int("Direction") == pin.Int("Direction") {
			v.report(SameName, "the node has another pin of this name", PinSite(end), PinSite(End{end.Node, twin.GUID("Id")}))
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
			core.Walk(f.Value, func(value core.Value) bool {
				if input, is := typed.InputOf(value); is {
					visit(input.Source().Node, func() Site { return Site{o.Ref, core.Path{core.FieldStep(f.Name, f.Index)}} })
				}
				return true
			})
		}
	}
	pins := o.Fields.Items(core.FieldPins)
	if len(pins) == 0 || !strings.HasPrefix(string(v.doc.ClassName(o.Ref)), "K2Node_") || slices.ContainsFunc(pins, isExecution) {
		return
	}
	for _, item := range pins {
		if pin, _ := item.(*core.Struct); pin.Int("Direction") == 0 {
			for _, link := range pin.Items("LinkedTo") {
				visit(EndOf(link).Node, func() Site { return PinSite(End{o.Ref, pin.GUID("Id")}, core.FieldStep("LinkedTo", 0)) })
			}
		}
	}
}

func isExecution(item core.Value) bool {
	pin, _ := item.(*core.Struct)
	return strings.EqualFold(pin.Struct("Type").Text("Category"), "exec")
}
