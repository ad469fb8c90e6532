package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// End is one end of a wire. Pin ids repeat across a package, so it takes the
// node too.
type End struct {
	Node core.Ref
	Pin  core.GUID
}

// EndOf returns the pin that an element of a pin's LinkedTo names.
func EndOf(link core.Value) End {
	return End(typed.EndOf(link))
}

// UnifyPins returns aligned Documents in which the same pin has the same id. The
// editor gives pins new ids when it rebuilds a node, so a pin is matched by its
// id and then by its name and direction. The first Document is the oldest; a pin
// takes its id from the first of the others that changed it.
func UnifyPins(docs ...*core.Document) []*core.Document {
	renamed := make([]map[End]core.GUID, len(docs))
	var limit core.Ref
	for i, doc := range docs {
		renamed[i], limit = map[End]core.GUID{}, max(limit, doc.Limit())
	}
	pins := make([][]core.Value, len(docs))
	for node := core.Root + 1; node < limit; node++ {
		for i, doc := range docs {
			pins[i] = doc.Object(node).Fields.Items(core.FieldPins)
		}
		if idsDiffer(pins) {
			unifyNode(node, pins, renamed)
		}
	}
	unified := make([]*core.Document, len(docs))
	for i, doc := range docs {
		unified[i] = withPinIDs(doc, renamed[i])
	}
	return unified
}

func pinID(pin core.Value) core.GUID {
	fields, _ := pin.(*core.Struct)
	return fields.GUID(typed.FieldPinID)
}

func idsDiffer(pins [][]core.Value) bool {
	var first []core.Value
	for _, list := range pins {
		if first == nil {
			first = list
		} else if list != nil && !slices.EqualFunc(first, list, func(a, b core.Value) bool { return pinID(a) == pinID(b) }) {
			return true
		}
	}
	return false
}

// pinGroup is one pin as each Document has it, or nil.
type pinGroup []*core.Struct

func (g pinGroup) has(like func(*core.Struct) bool) bool {
	return slices.ContainsFunc(g, func(pin *core.Struct) bool { return pin != nil && like(pin) })
}

func unifyNode(node core.Ref, pins [][]core.Value, renamed []map[End]core.GUID) {
	var groups []pinGroup
	for i, list := range pins {
		left := join(groups, i, list, func(a, b *core.Struct) bool { return a.GUID(typed.FieldPinID) == b.GUID(typed.FieldPinID) })
		left = join(groups, i, left, func(a, b *core.Struct) bool {
			return typed.PinOf(a).Name() == typed.PinOf(b).Name() && typed.PinOf(a).IsOutput() == typed.PinOf(b).IsOutput()
		})
		for _, pin := range left {
			groups = append(groups, make(pinGroup, len(pins)))
			groups[len(groups)-1][i], _ = pin.(*core.Struct)
		}
	}
	taken := map[core.GUID]bool{}
	ids := make([]core.GUID, len(groups))
	for at, group := range groups {
		if ids[at] = group.id(); taken[ids[at]] {
			return
		}
		taken[ids[at]] = true
	}
	for at, group := range groups {
		for i, pin := range group {
			if pin != nil && pin.GUID(typed.FieldPinID) != ids[at] {
				renamed[i][End{node, pin.GUID(typed.FieldPinID)}] = ids[at]
			}
		}
	}
}

// join puts each of a Document's pins in the first free group with a pin like it,
// and returns the rest.
func join(groups []pinGroup, doc int, pins []core.Value, like func(a, b *core.Struct) bool) (left []core.Value) {
	for _, item := range pins {
		pin, _ := item.(*core.Struct)
		at := slices.IndexFunc(groups, func(g pinGroup) bool {
			return g[doc] == nil && g.has(func(other *core.Struct) bool { return like(pin, other) })
		})
		if at < 0 {
			left = append(left, item)
		} else {
			groups[at][doc] = pin
		}
	}
	return left
}

func (g pinGroup) id() core.GUID {
	for _, pin := range g[1:] {
		if pin != nil && (g[0] == nil || pin.GUID(typed.FieldPinID) != g[0].GUID(typed.FieldPinID)) {
			return pin.GUID(typed.FieldPinID)
		}
	}
	return g[0].GUID(typed.FieldPinID)
}

func withPinIDs(doc *core.Document, renamed map[End]core.GUID) *core.Document {
	if len(renamed) == 0 {
		return doc
	}
	objects := slices.Collect(doc.Objects())
	for i, o := range objects {
		pins := o.Fields.Get(core.FieldPins)
		if pins == nil {
			continue
		}
		changed := core.RewriteSymbols(pins, func(v core.Value) core.Value {
			s, isStruct := v.(*core.Struct)
			if !isStruct {
				return v
			}
			end, field := End{o.Ref, s.GUID(typed.FieldPinID)}, typed.FieldPinID
			if s.Get("Node") != nil {
				end, field = EndOf(s), "Pin"
			}
			if id, ok := renamed[end]; ok && s.Get(field) != nil {
				return s.WithValue(field, id)
			}
			return v
		})
		if changed != pins {
			objects[i].Fields = o.Fields.WithValue(core.FieldPins, changed)
		}
	}
	return core.NewDocument(doc.Header(), objects, doc.Storage())
}
