package merge_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// An edit changes a Document that has the base's handles. With both sides' edits made on
// one Document, that is their right merge.
type edit func(doc *core.Document)

// planter draws edits of any package.
type planter struct {
	*rand.Rand
	base  *core.Document
	roles *schema.Roles
	// taken are the objects that an edit has touched. With overlap, another may touch them too.
	taken   map[core.Ref]bool
	overlap bool
}

func newPlanter(r *rand.Rand, base *core.Document) *planter {
	return &planter{Rand: r, base: base.Clone(), roles: schema.Default().Roles(base), taken: map[core.Ref]bool{}}
}

func put(doc *core.Document, o core.Object) {
	if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Replace(doc.Object(o.Ref), o)...) }); err != nil {
		panic(err)
	}
}

func change(doc *core.Document, ref core.Ref, fields func(*core.Struct) *core.Struct) {
	if o := doc.Object(ref); o.Exists() {
		o.Fields = fields(o.Fields)
		put(doc, o)
	}
}

func rewrite(doc *core.Document, ref core.Ref, value func(core.Value) core.Value) {
	change(doc, ref, func(s *core.Struct) *core.Struct { s, _ = core.Rewrite(s, value).(*core.Struct); return s })
}

// saved returns the base after some edits, as read from its bytes.
func (p *planter) saved(edits ...edit) (*core.Document, error) {
	doc := p.base.Clone()
	for _, e := range edits {
		e(doc)
	}
	data, err := codec.EncodeBytes(doc)
	if err != nil {
		return nil, err
	}
	return codec.DecodeBytes(data)
}

// pick draws an authored export that passes a test.
func (p *planter) pick(test func(typed.Object) bool) (o typed.Object, found bool) {
	var all []typed.Object
	for export := range p.base.Exports() {
		if o := typed.Of(p.base, export.Ref); p.roles.Of(o.Ref) == core.Authored && !p.taken[o.Ref] && test(o) {
			all = append(all, o)
		}
	}
	if len(all) == 0 {
		return typed.Of(p.base, core.None), false
	}
	o = all[p.IntN(len(all))]
	p.taken[o.Ref] = !p.overlap
	return o, true
}

func (p *planter) guid() core.GUID { return core.GUID{p.Uint32(), p.Uint32(), p.Uint32(), 1} }

// numbers returns the paths to an object's authored floats, through structs and lists.
func numbers(owner schema.Owner, fields *core.Struct, at core.Path) (paths []core.Path) {
	for _, f := range fields.Fields() {
		rule, path := owner.Rule(f), at.Then(core.FieldStep(f.Name, f.Index))
		if rule.Role != core.Authored || f.Type == nil && len(at) == 0 && f.Name != core.FieldRows || rule.Sorted {
			continue
		}
		inside := func(v core.Value, path core.Path) {
			if s, isStruct := v.(*core.Struct); isStruct {
				paths = append(paths, numbers(schema.Default().Type(s.Label()), s, path)...)
			}
		}
		switch v := f.Value.(type) {
		case core.Float:
			paths = append(paths, path)
		case *core.List:
			for i, item := range v.Items() {
				inside(item, path.Then(core.PositionStep(i)))
			}
		case *core.Map:
			for _, e := range v.Entries() {
				inside(e.Value, path.Then(core.KeyStep(e.Key)))
			}
		default:
			inside(v, path)
		}
	}
	return paths
}

func setNumber(ref core.Ref, path core.Path, by float64) edit {
	return func(doc *core.Document) {
		old := path.Find(doc.Object(ref).Fields)
		was, isNumber := old.Value.(core.Float)
		now := core.Float64(was.Number() + by)
		if was.Width == 32 {
			now = core.Float32(float32(was.Number() + by))
		}
		op := core.Operation{Kind: core.OpSet, Object: ref, Path: path, Old: was, New: now, OldType: old.Type, NewType: old.Type}
		if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(op) }); err != nil && isNumber {
			panic(err)
		}
	}
}

// values changes a number on each side: in two properties of one object where it has two.
func (p *planter) values() (sides [2]edit, found bool) {
	of := func(o typed.Object) []core.Path {
		return numbers(schema.Default().Object(p.base, o.Ref), o.Fields, nil)
	}
	var o typed.Object
	var paths []core.Path
	for side := range sides {
		if len(paths) == 0 {
			if o, found = p.pick(func(o typed.Object) bool { return len(of(o)) > 0 }); !found {
				return sides, false
			}
			paths = of(o)
		}
		path := paths[p.IntN(len(paths))]
		sides[side] = setNumber(o.Ref, path, float64(7+side))
		paths = slices.DeleteFunc(paths, func(other core.Path) bool {
			apart := other[0] != path[0] || path[0].Name == core.FieldRows && other[1] != path[1]
			return !apart && !p.overlap
		})
	}
	return sides, true
}

// copyOf adds a copy of an object and of all inside it, with a new identity and no wires.
// Both sides' copies get one automatic name, unless the other's is there already.
func (p *planter) copyOf(original typed.Object, list, identity core.Name) edit {
	id := p.guid()
	return func(doc *core.Document) {
		if !doc.Object(original.Outer).Exists() {
			return
		}
		to := map[core.Value]core.Ref{}
		var add func(ref core.Ref)
		add = func(ref core.Ref) {
			to[ref] = doc.Limit() + core.Ref(len(to))
			for _, child := range p.base.Children(ref) {
				add(child)
			}
		}
		add(original.Ref)
		for ref := range p.base.Limit() {
			if to[ref] == core.None {
				continue
			}
			o := p.base.Object(ref)
			o.Fields, _ = core.Rewrite(o.Fields.Without(core.FieldDepends), func(v core.Value) core.Value {
				if pin := typed.PinOf(v); pin.Fields.Label() == typed.LabelPin {
					return pin.WithLinks().Fields
				} else if copied, inside := to[v]; inside {
					return copied
				} else if other, isRef := v.(core.Ref); isRef && !doc.Object(other).Exists() {
					return core.None
				}
				return v
			}).(*core.Struct)
			if o.Ref = to[ref]; ref != original.Ref {
				o.Outer = to[o.Outer]
			} else {
				o.Fields, o.Name = o.Fields.WithValue(identity, id), "Planted_1"
				for n := 2; doc.Child(o.Outer, o.Name) != core.None; n++ {
					o.Name = core.Name(fmt.Sprint("Planted_", n))
				}
			}
			put(doc, o)
		}
		change(doc, original.Outer, func(s *core.Struct) *core.Struct {
			return s.WithValue(list, core.NewList(append(slices.Clone(s.Items(list)), to[original.Ref])...))
		})
	}
}

func isPlainNode(o typed.Object) bool {
	return o.IsNode() && len(o.Node().Pins()) > 0 && len(o.Doc.Object(o.Outer).Fields.Items(typed.FieldNodes)) > 0 &&
		slices.Contains([]core.Name{"K2Node_CallFunction", "K2Node_VariableGet", "K2Node_VariableSet", "K2Node_IfThenElse", "K2Node_Knot"}, o.Class())
}

// object adds a node or an actor.
func (p *planter) object() (edit, bool) {
	o, found := p.pick(func(o typed.Object) bool {
		return isPlainNode(o) || o.IsActor() && !o.Fields.GUID(typed.FieldActorID).IsZero() && !o.Doc.Object(o.Outer).Import && o.Class() == "StaticMeshActor"
	})
	if o.IsActor() {
		return p.copyOf(o, typed.FieldActors, typed.FieldActorID), found
	}
	return p.copyOf(o, typed.FieldNodes, typed.FieldNodeID), found
}

func relink(doc *core.Document, end typed.End, links func([]typed.End) []typed.End) {
	rewrite(doc, end.Node, func(v core.Value) core.Value {
		if pin := typed.PinOf(v); pin.Fields.Label() == typed.LabelPin && pin.ID() == end.Pin {
			return pin.WithLinks(links(pin.Links())...).Fields
		}
		return v
	})
}

func unplug(doc *core.Document, end typed.End) {
	for _, far := range typed.Of(doc, end.Node).Node().Pin(end.Pin).Links() {
		relink(doc, far, func(ends []typed.End) []typed.End {
			return slices.DeleteFunc(ends, func(other typed.End) bool { return other == end })
		})
	}
	relink(doc, end, func([]typed.End) []typed.End { return nil })
}

// wire leads an execution output to another node of its graph.
func (p *planter) wire() (edit, bool) {
	execution := func(o typed.Object, output bool) (typed.End, bool) {
		for _, pin := range o.Node().Pins() {
			if pin.IsExec() && pin.IsOutput() == output {
				return typed.End{Node: o.Ref, Pin: pin.ID()}, isPlainNode(o)
			}
		}
		return typed.End{}, false
	}
	from, found := p.pick(func(o typed.Object) bool { _, has := execution(o, true); return has })
	// An input takes many wires, so another wire may lead there too.
	taken := p.taken
	p.taken = map[core.Ref]bool{}
	to, foundTo := p.pick(func(o typed.Object) bool {
		_, has := execution(o, false)
		return has && o.Outer == from.Outer && o.Ref != from.Ref
	})
	maps.Copy(p.taken, taken)
	out, _ := execution(from, true)
	in, _ := execution(to, false)
	return func(doc *core.Document) {
		if doc.Object(out.Node).Exists() && doc.Object(in.Node).Exists() {
			unplug(doc, out)
			relink(doc, out, func([]typed.End) []typed.End { return []typed.End{in} })
			relink(doc, in, func(ends []typed.End) []typed.End { return append(ends, out) })
		}
	}, found && foundTo
}

// removal deletes a node with its wires.
func (p *planter) removal() (edit, bool) {
	o, found := p.pick(isPlainNode)
	return func(doc *core.Document) {
		if !doc.Object(o.Ref).Exists() {
			return
		}
		for _, pin := range o.Node().Pins() {
			unplug(doc, typed.End{Node: o.Ref, Pin: pin.ID()})
		}
		for other := range doc.Exports() {
			rewrite(doc, other.Ref, func(v core.Value) core.Value {
				switch v := v.(type) {
				case *core.List:
					if slices.Contains(v.Items(), core.Value(o.Ref)) {
						return core.NewList(slices.DeleteFunc(slices.Clone(v.Items()), func(item core.Value) bool { return item == o.Ref })...)
					}
				case *core.Map:
					if v.Get(o.Ref) != nil {
						return core.NewMap(slices.DeleteFunc(slices.Clone(v.Entries()), func(e core.Entry) bool { return e.Key == o.Ref }), nil)
					}
				}
				return v
			})
		}
		_, _ = doc.Transact(func(*core.Transaction) error { return doc.Apply(core.Replace(doc.Object(o.Ref), core.Object{})...) })
	}, found
}

// rename gives a variable another name wherever that stands, while the other side adds a use of it.
func (p *planter) rename() (sides [2]edit, found bool) {
	declared := typed.Of(p.base, p.base.Asset()).Blueprint().Variables()
	getter, found := p.pick(func(o typed.Object) bool {
		used := o.Node().Variable()
		return isPlainNode(o) && used.Scope() == "" && used.Class() == core.None &&
			slices.ContainsFunc(declared, func(v typed.Variable) bool { return v.Name() == used.Name() })
	})
	if !found {
		return sides, false
	}
	from := getter.Node().Variable().Name()
	respell := func(s *core.Struct, field core.Name) *core.Struct {
		if s.Text(field) != from {
			return s
		} else if _, isString := s.Get(field).(core.String); isString {
			return s.WithValue(field, core.String(from+"Renamed"))
		}
		return s.WithValue(field, core.Name(from+"Renamed"))
	}
	sides[1] = func(doc *core.Document) {
		for export := range doc.Exports() {
			o := typed.Of(doc, export.Ref)
			used := o.Node().Variable()
			isUse := used.Name() == from && used.Scope() == "" && !doc.Object(used.Class()).Import
			rewrite(doc, o.Ref, func(v core.Value) core.Value {
				switch s, _ := v.(*core.Struct); {
				case s == nil:
				case o.IsBlueprint():
					return respell(s, "VarName")
				case o.IsGeneratedClass() || isUse && s.Label() == typed.LabelPin:
					return respell(s, "Name")
				case isUse || s.Text("MemberScope") == "" && !doc.Object(s.Ref("MemberParent")).Import:
					return respell(s, "MemberName")
				}
				return v
			})
			if f := o.Fields.Field(core.Name(from), 0); o.IsDefaults() && f.Value != nil {
				f.Name += "Renamed"
				change(doc, o.Ref, func(s *core.Struct) *core.Struct { return s.Without(core.Name(from)).With(f) })
			} else if o.Name.String() == from && strings.HasSuffix(string(o.Class()), "Property") && typed.Of(doc, o.Outer).IsGeneratedClass() {
				o.Name += "Renamed"
				put(doc, o.Object)
			}
		}
	}
	sides[0] = p.copyOf(getter, typed.FieldNodes, typed.FieldNodeID)
	return sides, true
}

// cell is an element of a planted list. Its id is known to the test alone.
type cell struct{ id, kind, count int }

// list gives the asset a list with repeated elements and no key. Each side inserts, removes,
// moves or edits an element, somewhere else than the other.
func (p *planter) list() (sides [2]edit, found bool) {
	const length, kinds = 12, 8
	structs := p.IntN(2) == 0
	cells := make([]cell, length)
	for i := range cells {
		cells[i] = cell{id: i, kind: p.IntN(kinds)}
	}
	places := p.Perm(length)
	var steps [2]func([]cell) []cell
	for side := range steps {
		steps[side] = p.listStep(places[2*side], places[2*side+1], cell{id: length + side, kind: p.IntN(kinds + 1)}, structs)
	}
	spelled := func(list []cell) (kinds [][2]int) {
		for _, c := range list {
			kinds = append(kinds, [2]int{c.kind, c.count})
		}
		return kinds
	}
	first, second := steps[0](cells), steps[1](cells)
	both := steps[1](first)
	// The right merge is known only where the lists show two changes, in whichever order they are made.
	if !slices.Equal(both, steps[0](second)) || slices.Equal(spelled(first), spelled(second)) ||
		slices.Equal(spelled(first), spelled(cells)) || slices.Equal(spelled(second), spelled(cells)) {
		return sides, false
	}
	owner, found := p.pick(func(o typed.Object) bool { return o.Ref == p.base.Asset() })
	write := func(doc *core.Document, list []cell) {
		change(doc, owner.Ref, func(s *core.Struct) *core.Struct {
			return core.NewStruct("", append([]core.Field{listField(list, structs)}, s.Without("Planted").Fields()...)...)
		})
	}
	write(p.base, cells)
	for side, list := range [...][]cell{first, second} {
		sides[side] = func(doc *core.Document) {
			if core.Equal(doc.Object(owner.Ref).Fields.Get("Planted"), p.base.Object(owner.Ref).Fields.Get("Planted")) {
				write(doc, list)
			} else {
				write(doc, both)
			}
		}
	}
	return sides, found
}

func (p *planter) listStep(target, anchor int, fresh cell, structs bool) func([]cell) []cell {
	action := p.IntN(4)
	return func(list []cell) []cell {
		list = slices.Clone(list)
		at := func(id int) int { return slices.IndexFunc(list, func(c cell) bool { return c.id == id }) }
		c := list[at(target)]
		switch {
		case action == 0:
			return slices.Insert(list, at(anchor), fresh)
		case action == 1:
			return slices.Delete(list, at(target), at(target)+1)
		case action == 2:
			list = slices.Delete(list, at(target), at(target)+1)
			return slices.Insert(list, at(anchor), c)
		case structs:
			list[at(target)].count = fresh.id
		default:
			list[at(target)].kind = fresh.kind
		}
		return list
	}
}

func listField(list []cell, structs bool) core.Field {
	name, number := core.NewType("NameProperty"), core.NewType("IntProperty")
	f := core.Field{Name: "Planted", Type: core.NewType("ArrayProperty", name)}
	items := make([]core.Value, len(list))
	for i, c := range list {
		if items[i] = core.Name(fmt.Sprint("Kind", c.kind)); structs {
			f.Type = core.NewType("ArrayProperty", core.NewType("StructProperty", core.NewType("PlantedCell")))
			items[i] = core.NewStruct("PlantedCell", core.Field{Name: "Kind", Type: name, Value: items[i]},
				core.Field{Name: "Size", Type: number, Value: core.Int32(int32(c.kind))}, core.Field{Name: "Count", Type: number, Value: core.Int32(int32(c.count))})
		}
	}
	f.Value = core.NewList(items...)
	return f
}

// plants are the kinds of two-sided edit.
var plants = []struct {
	name  string
	plant func(*planter) ([2]edit, bool)
}{
	{"values", (*planter).values},
	{"lists", (*planter).list},
	{"renames", (*planter).rename},
	{"objects", eachSide((*planter).object, (*planter).object)},
	{"wires", eachSide((*planter).wire, (*planter).wire)},
	{"removals", eachSide((*planter).wire, (*planter).removal)},
}

func eachSide(first, second func(*planter) (edit, bool)) func(*planter) ([2]edit, bool) {
	return func(p *planter) ([2]edit, bool) {
		a, foundA := first(p)
		b, foundB := second(p)
		return [2]edit{a, b}, foundA && foundB
	}
}
