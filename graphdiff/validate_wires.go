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

// materialLoops follows each expression's inputs, depth first.
func (v *validator) materialLoops() {
	var trail []Site
	visited, onTrail := map[core.Ref]bool{}, map[core.Ref]int{}
	var visit func(ref core.Ref)
	visit = func(ref core.Ref) {
		if start, loops := onTrail[ref]; loops {
			v.report(WireLoop, "the wires make a loop", slices.Clone(trail[start:])...)
		}
		if visited[ref] || !isExpression(v.doc, ref) {
			return
		}
		visited[ref], onTrail[ref] = true, len(trail)
		for _, f := range v.doc.Object(ref).Fields.Fields() {
			trail = append(trail, Site{ref, core.Path{core.FieldStep(f.Name, f.Index)}})
			core.Walk(f.Value, func(value core.Value) bool {
				if input, _ := value.(*core.Struct); isMaterialInput(input) {
					visit(input.Ref("Expression"))
				}
				return true
			})
			trail = trail[:len(trail)-1]
		}
		delete(onTrail, ref)
	}
	for o := range v.doc.Exports() {
		visit(o.Ref)
	}
}
