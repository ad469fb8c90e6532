package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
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
			if len(pin.Items("LinkedTo")) > 1 && schema.TakesOneWire(v.doc.ClassName(o.Ref), pin) {
				v.report(TooManyWires, "the pin takes one wire, and has more", PinSite(end, linkedTo))
			}
			v.pinName(end, pin, pins[:i])
		}
	}
}

func (v *validator) pinName(end End, pin *core.Struct, earlier []core.Value) {
	const mostCompared = 256
	name := pin.Get("Name")
	for _, item := range earlier[max(0, len(earlier)-mostCompared):] {
		if twin, _ := item.(*core.Struct); name != nil && twin.Get("Name") == name && twin.Int("Direction") == pin.Int("Direction") {
			v.report(SameName, "the node has another pin of this name", PinSite(end), PinSite(End{end.Node, twin.GUID("Id")}))
		}
	}
}
