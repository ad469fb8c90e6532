package graphdiff

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Status is what became of an object, a node, a pin or a wire.
type Status uint8

// The statuses, from the least to the most that can happen.
const (
	Unchanged Status = iota
	// Moved has only cosmetic changes, such as a position or a size.
	Moved
	Changed
	Added
	Removed
)

var statusNames = [...]string{"unchanged", "moved", "changed", "added", "removed"}

// String returns the status's name in reports.
func (s Status) String() string { return statusNames[s] }

// MarshalText implements encoding.TextMarshaler.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// StatusOf returns what an operation does to its own target.
func StatusOf(op core.Operation) Status {
	switch {
	case op.Kind == core.OpInsert || op.Kind == core.OpLink:
		return Added
	case op.Kind == core.OpRemove || op.Kind == core.OpUnlink:
		return Removed
	case op.Role == core.Cosmetic:
		return Moved
	}
	return Changed
}

// Objects classifies the objects that Changes are about. A wire is a thing of its
// own, so to gain or lose one does not change a node.
func (d *Diff) Objects() map[core.Ref]Status {
	statuses := map[core.Ref]Status{}
	for _, op := range d.Changes {
		switch status := StatusOf(op); {
		case d.OnlyRewires(op):
		case len(op.Path) == 0 || status == Moved:
			statuses[op.Object] = max(statuses[op.Object], status)
		default:
			statuses[op.Object] = max(statuses[op.Object], Changed)
		}
	}
	return statuses
}

// OnlyRewires reports whether an operation does no more than make or break wires.
func (d *Diff) OnlyRewires(op core.Operation) bool {
	if typed.IsWiring(cmp.Or(d.New.ClassName(op.Object), d.Old.ClassName(op.Object)), op.Path) {
		return true
	}
	old, wasInput := typed.InputOf(op.Old)
	now, isInput := typed.InputOf(op.New)
	return op.Kind == core.OpSet && (wasInput || isInput) && old.Source() != now.Source() && core.Alike(WithoutWires(op.Old), WithoutWires(op.New))
}

// GraphChange is one graph on both sides, with the Status of each node, pin and
// wire filled in. A side that lacks the graph has the zero Graph.
type GraphChange struct {
	Ref      core.Ref
	Status   Status
	Old, New Graph
}

// Graphs classifies every graph of either Document, the unchanged ones too.
func (d *Diff) Graphs() []GraphChange {
	var changes []GraphChange
	at := map[core.Ref]int{}
	for _, g := range Graphs(d.New) {
		at[g.Ref] = len(changes)
		changes = append(changes, GraphChange{Ref: g.Ref, Status: Added, New: g})
	}
	for _, g := range Graphs(d.Old) {
		if i, kept := at[g.Ref]; kept {
			changes[i].Old, changes[i].Status = g, Unchanged
		} else {
			changes = append(changes, GraphChange{Ref: g.Ref, Status: Removed, Old: g})
		}
	}
	if len(changes) == 0 {
		return nil
	}
	c := classifier{Diff: d, objects: d.Objects(), pins: d.changedPins()}
	for i := range changes {
		g := &changes[i]
		inside := max(c.side(d.Old, &g.Old, &g.New, Removed), c.side(d.New, &g.New, &g.Old, Added))
		g.Status = cmp.Or(g.Status, min(inside, Changed))
	}
	return changes
}

func (d *Diff) changedPins() map[End]Status {
	pins := map[End]Status{}
	for _, op := range d.Changes {
		if len(op.Path) > 2 && op.Path[0].Name == core.FieldPins && !d.OnlyRewires(op) {
			pins[End{op.Object, pinID(op.Path[:2].Find(d.New.Object(op.Object).Fields).Value)}] = Changed
		}
	}
	return pins
}

type classifier struct {
	*Diff
	objects map[core.Ref]Status
	pins    map[End]Status
}

// side classifies one side of a graph, in which what the other lacks is alone.
// It returns the highest status in it.
func (c classifier) side(doc *core.Document, g, other *Graph, alone Status) (highest Status) {
	partners := make(map[core.Ref][]Pin, len(other.Nodes))
	for _, node := range other.Nodes {
		partners[node.Ref] = node.Pins
	}
	for i := range g.Nodes {
		node := &g.Nodes[i]
		pins, kept := partners[node.Ref]
		if node.Status = alone; kept {
			node.Status = c.node(doc, g, node)
			for k := range node.Pins {
				pin := &node.Pins[k]
				pin.Status = c.pins[End{node.Ref, pin.ID}]
				if pin.Fields != nil && !slices.ContainsFunc(pins, func(p Pin) bool { return p.ID == pin.ID }) {
					pin.Status = alone
				}
			}
		}
		highest = max(highest, node.Status)
	}
	wired := make(map[[2]End]bool, len(other.Wires))
	for _, wire := range other.Wires {
		wired[[2]End{wire.From, wire.To}] = true
	}
	for i, wire := range g.Wires {
		if !wired[[2]End{wire.From, wire.To}] {
			g.Wires[i].Status, highest = alone, max(highest, Changed)
		}
	}
	return highest
}

// node returns the status of a node that both sides have.
func (c classifier) node(doc *core.Document, g *Graph, node *Node) Status {
	if node.Ref == g.Ref {
		// A material's result has only its position: the other properties are the material's.
		if typed.Of(c.Old, g.Ref).Node().Box() != typed.Of(c.New, g.Ref).Node().Box() {
			return Moved
		}
		return Unchanged
	}
	status := c.objects[node.Ref]
	for _, part := range slices.Concat(node.Parts, doc.Children(node.Ref)) {
		status = max(status, c.objects[part])
	}
	return min(status, Changed)
}

// Owner returns an object as the Diff's schema sees it, in the newer Document that has it.
func (d *Diff) Owner(ref core.Ref) schema.Owner {
	if d.New.Object(ref).Exists() {
		return d.schema.Object(d.New, ref)
	}
	return d.schema.Object(d.Old, ref)
}

// Schema returns the schema that the Diff was made with, which is nil for the built-in one.
func (d *Diff) Schema() *schema.Schema { return d.schema }

// Rule returns what the Diff's schema says of a field of a class or a struct type.
func (d *Diff) Rule(owner core.Name, f core.Field) schema.Rule {
	return d.schema.Field(owner, f.Name, f.Value)
}
