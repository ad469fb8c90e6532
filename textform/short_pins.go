package textform

import (
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/versions"
)

// pinDraft is a pin of the short form, before it has its wires.
type pinDraft struct {
	node   *draft
	name   core.Name
	output bool
	typed.Pin
	links []typed.End
}

// wire is written once, at its output.
type wire struct {
	from   *pinDraft
	node   core.Ref
	pin    core.Name
	offset int
}

// pinName is a name, which engines before 4.19 store as a string.
func (p *parser) pinName(name core.Name) core.Value {
	if p.engine.Versions().CustomNumber(versions.PinNames.Subsystem().ID()) < versions.PinNames.Since() {
		return core.String(name)
	}
	return name
}

func (o *draft) pin(name core.Name, output bool) *pinDraft {
	if at := slices.IndexFunc(o.pins, func(pin *pinDraft) bool { return pin.name == name && pin.output == output }); at >= 0 {
		return o.pins[at]
	}
	return nil
}

func (p *parser) addPin(o *draft, name core.Name, output bool, pinType typed.PinType) *pinDraft {
	id := p.objects.identity(o, "pin "+string(name)+strconv.FormatBool(output))
	pin := &pinDraft{node: o, name: name, output: output, Pin: typed.NewPin(id, p.pinName(name), output)}
	pin.Fields = pin.Fields.WithValue(typed.FieldPinType, pinType.Fields)
	o.pins = append(o.pins, pin)
	return pin
}

// readPin reads "Name: type = default -> Node.Pin, Node.Pin". With no type the
// pin carries execution.
func (p *parser) readPin(o *draft, output bool, indent int) {
	at := p.Offset()
	name := p.Name()
	if o.pin(name, output) != nil {
		p.FailAt(at, "the pin %s is given twice", literal.AppendName(nil, name))
	}
	pinType := p.category("exec", "", core.None)
	if p.Accept(":") {
		pinType = p.pinType()
	}
	pin := p.addPin(o, name, output, pinType)
	if p.Accept("=") {
		pin.Pin = pin.WithDefault(p.defaultValue())
	}
	for more := output && p.Accept("->"); more; more = p.Accept(",") {
		p.readWire(pin)
	}
	p.Lines(indent, func(indent int) {
		if f := p.Field(indent); f.Value != nil {
			pin.Fields = pin.Fields.With(f)
		}
	})
}

func (p *parser) readWire(from *pinDraft) {
	at := p.Offset()
	path := p.ObjectPath()
	if len(path) < 2 {
		p.FailAt(at, "expected a node and its pin, as in Print.execute")
		return
	}
	last := len(path) - 1
	node, err := p.Resolve(path[:last])
	if err != nil {
		p.FailAt(at, "%v", err)
	}
	p.wires = append(p.wires, wire{from, node, path[last].Name, at})
}

// connect stores each wire at both of its ends. An input that only a wire
// mentions gets the type of the output.
func (p *parser) connect() {
	for _, w := range p.wires {
		node := p.objects.at(w.node)
		if node.keyword != "node" {
			p.FailAt(w.offset, "expected a wire to end at a node")
			return
		}
		to := node.pin(w.pin, false)
		if to == nil {
			to = p.addPin(node, w.pin, false, w.from.Type())
		}
		w.from.links, to.links = append(w.from.links, typed.End{Node: node.Ref, Pin: to.ID()}), append(to.links, typed.End{Node: w.from.node.Ref, Pin: w.from.ID()})
	}
	for _, o := range p.objects.all() {
		if len(o.pins) == 0 {
			continue
		}
		written, _ := o.get(core.FieldPins).(*core.List)
		pins := slices.Clone(written.Items())
		for _, pin := range o.pins {
			pins = append(pins, pin.WithLinks(append(pin.Links(), pin.links...)...).Fields)
		}
		o.set(core.FieldPins, nil, core.NewList(pins...))
	}
}

// pinType reads the type of a pin or a variable, as the review form writes it.
func (p *parser) pinType() typed.PinType {
	isConst := p.Keyword("const")
	var t typed.PinType
	switch {
	case p.Accept("set<"):
		t = p.terminalType().In(typed.Set)
		p.Expect(">")
	case p.Accept("map<"):
		t = p.terminalType()
		p.Expect(",")
		t = t.MapTo(p.terminalType())
		p.Expect(">")
	default:
		if t = p.terminalType(); p.Accept("[]") {
			t = t.In(typed.Array)
		}
	}
	if p.Accept("&") {
		t = t.AsReference()
	}
	if isConst {
		t = t.AsConst()
	}
	return t
}

func (p *parser) terminalType() typed.PinType {
	at := p.Offset()
	switch word := core.Name(p.Word()); {
	case word == "float" || word == "double":
		if p.engine.UE5 < versions.UE5LargeWorld {
			return p.category("float", "", core.None)
		}
		return p.category("real", word, core.None)
	case word != "" && word[0] >= 'a' && word[0] <= 'z':
		object := core.None
		if p.Accept("<") {
			object = p.class()
			p.Expect(">")
		}
		return p.category(word, "", object)
	case typed.IsCoreStruct(word):
		structure := p.objects.engineObject(word)
		p.objects.at(structure).setImportClass(typed.CoreModule, typed.ClassStruct)
		return p.category("struct", "", structure)
	}
	p.Seek(at)
	return p.category("object", "", p.class())
}

func (p *parser) category(category, sub core.Name, object core.Ref) typed.PinType {
	if sub == "" {
		return typed.NewPinType(p.pinName(category), nil, object)
	}
	return typed.NewPinType(p.pinName(category), p.pinName(sub), object)
}
