package report

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// node returns a node's entry. A material's result is a node in its own graph.
func (b *builder) node(ref core.Ref) *Entry {
	if b.graphOf[ref] == ref {
		return b.member(b.graph(ref), subjectKey{object: ref, kind: KindNode}, resultTitle)
	}
	return b.subject(ref)
}

// resultTitle is the title of the node that a material's wires end in.
const resultTitle = "Result"

func (b *builder) pinOperation(op core.Operation) {
	e := b.subject(op.Object)
	old, _ := op.Path[:2].Find(b.Old.Object(op.Object).Fields).Value.(*core.Struct)
	now, _ := op.Path[:2].Find(b.New.Object(op.Object).Fields).Value.(*core.Struct)
	fact := &Entry{Status: graphdiff.StatusOf(op), Kind: KindPin, Title: pinTitle(cmp.Or(now, old)), Object: op.Object}
	switch {
	case len(op.Path) == 2 && op.Kind == core.OpInsert:
		fact.About, fact.New, fact.Path = b.now.PinType(now.Struct(typed.FieldPinType)), pinDefault(b.now, now), b.now.Path(op.Object, op.Path)
	case len(op.Path) == 2 && op.Kind == core.OpRemove:
		fact.Title, fact.About, fact.Path = pinTitle(old), b.old.PinType(old.Struct(typed.FieldPinType)), b.old.Path(op.Object, op.Path)
	case len(op.Path) == 3 && typed.IsPinDefault(op.Path[2].Name) && pinDefault(b.old, old) != pinDefault(b.now, now):
		fact.Old, fact.New = cmp.Or(pinDefault(b.old, old), noValue), cmp.Or(pinDefault(b.now, now), noValue)
		fact.Path = b.now.Path(op.Object, op.Path)
	default:
		b.fact(e, op, 0)
		e.Entries[len(e.Entries)-1].Kind = KindPin
		return
	}
	e.Entries = append(e.Entries, fact)
}

const noValue = "(none)"

// pinTitle is a pin's name or, where that would mislead as BlendPose_0 does for True Pose, the one that the editor shows.
func pinTitle(fields *core.Struct) string {
	pin, name := typed.PinOf(fields), title.Pin(fields)
	if shown := pin.DisplayName(); shown != "" && strings.ContainsAny(name, "0123456789") && !strings.EqualFold(title.Words(shown), title.Words(name)) {
		return shown
	}
	return name
}

// pinDefault names the enum of a user-defined enumerator, which its display name is then found by.
func pinDefault(titles *title.Titles, fields *core.Struct) string {
	if pin := typed.PinOf(fields); !pin.Type().IsTextual() && (strings.HasPrefix(pin.Default(), typed.EnumeratorPrefix) || typed.ShortQueries(pin.Default()) != pin.Default()) {
		return titles.PinValue(pin)
	}
	return titles.PinDefault(fields)
}

func (b *builder) wires() {
	for _, g := range b.graphs {
		if g.Status == graphdiff.Changed {
			b.wiresOf(g.Old, b.old)
		}
		if g.Status == graphdiff.Changed || g.Status == graphdiff.Added && !b.brief {
			b.wiresOf(g.New, b.now)
		}
	}
}

// wiresOf tells of each wire once: at a node that came or went with it, or else at
// the end that takes only one wire. Those between removed nodes go without saying.
func (b *builder) wiresOf(g graphdiff.Graph, titles *title.Titles) {
	pins := map[graphdiff.End]graphdiff.Pin{}
	for _, node := range g.Nodes {
		for _, pin := range node.Pins {
			if pin.Fields != nil {
				pin.Name = pinTitle(pin.Fields)
			}
			pins[graphdiff.End{Node: node.Ref, Pin: pin.ID}] = pin
		}
	}
	stays := func(end graphdiff.End) bool { return b.presence(end.Node) == graphdiff.Unchanged }
	for i := range g.Wires {
		wire := &g.Wires[i]
		near, far, arrow := wire.To, wire.From, "<- "
		atOutput := typed.PinOf(pins[wire.From].Fields).IsExec()
		if stays(near) != stays(far) {
			atOutput = stays(near)
		}
		if b.rewired[near.Node] != b.rewired[far.Node] {
			atOutput = b.rewired[far.Node]
		}
		if atOutput {
			near, far, arrow = far, near, "-> "
		}
		if wire.Status == graphdiff.Unchanged || !b.rewired[near.Node] || wire.Status == graphdiff.Removed && !stays(near) && !stays(far) {
			continue
		}
		name := titles.Object(far.Node)
		if far.Node == g.Ref {
			name = resultTitle
		}
		if pin := pins[far].Name; pin != "" {
			name += " ." + pin
		}
		e := b.node(near.Node)
		e.Entries = append(e.Entries, &Entry{
			Status: wire.Status, Kind: KindWire, Title: cmp.Or(pins[near].Name, "out") + " " + arrow + name, Object: near.Node, Wire: wire,
		})
	}
}
