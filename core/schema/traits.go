package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Trait is a fact about objects, structs or a field that is no role and no way to combine.
// Its spelling is that of configuration. Traits add up: any entry that matches can give one.
type Trait string

// Traits of objects and structs.
const (
	// TraitRemade is of an object that the editor replaces, under a new name, when it is
	// edited. It is known by the field that refers to it.
	TraitRemade Trait = "remade"
	// TraitTemplate is of an object that holds a component's defaults, and is renamed with it.
	TraitTemplate Trait = "template"
	// TraitOnePerLevel is of an actor that the editor keeps once under each name, so that two
	// sides which add it have added the same.
	TraitOnePerLevel Trait = "one-per-level"
	// TraitCopiesKeepID is of an object whose pasted copy has the original's GUID.
	TraitCopiesKeepID Trait = "copies-keep-id"
	// TraitOnlyChild is of a slot whose widget holds one child, such as a button's.
	TraitOnlyChild Trait = "only-child"
	// TraitManyWires is of a graph node whose inputs take any number of wires.
	TraitManyWires Trait = "many-wires"
	// TraitIndexesNodes is of a generated class that holds a numbered copy of its graphs' nodes.
	TraitIndexesNodes Trait = "indexes-nodes"
	// TraitDescribesVariable is of a struct with a type and a default spelled for it, which
	// go together even when a side changes just one of them.
	TraitDescribesVariable Trait = "describes-variable"
)

// Traits of fields.
const (
	// TraitGoverns is of a field that decides what all of the package's other data means, so
	// that a change to it conflicts with any other edit.
	TraitGoverns Trait = "governs"
	// TraitAnyClass is of a field that means the same whatever class its object is given, such as
	// an actor's folder. An edit to it goes with the other side's change of class.
	TraitAnyClass Trait = "any-class"
	// TraitNeedsEngine is of a derived field or registry tag that is used as it stands, and that
	// only the engine can work out. Two of them conflict.
	TraitNeedsEngine Trait = "needs-engine"
	// TraitDecidesKind is of the member that decides which others its struct has.
	TraitDecidesKind Trait = "decides-kind"
	// TraitNumbered is of a property in a class's numbered copy of its nodes.
	TraitNumbered Trait = "numbered"
	// TraitNamesMember is of a field that holds the name of a member: one of the Blueprint's class,
	// or a state or a bound object, whose name is its GUID.
	TraitNamesMember Trait = "names-member"
)

var (
	ownerTraits = []Trait{
		TraitRemade, TraitTemplate, TraitOnePerLevel, TraitCopiesKeepID, TraitOnlyChild, TraitManyWires, TraitIndexesNodes, TraitDescribesVariable,
	}
	fieldTraits = []Trait{TraitGoverns, TraitAnyClass, TraitNeedsEngine, TraitDecidesKind, TraitNumbered, TraitNamesMember}
)

func (e Entry) checkTrait() error {
	known, subject := ownerTraits, "an object"
	if e.Field != "" {
		known, subject = fieldTraits, "a field"
	}
	if e.Trait == "" || slices.Contains(known, e.Trait) {
		return nil
	}
	return fmt.Errorf("%q is no trait of %s: expected one of %s", e.Trait, subject, strings.Trim(fmt.Sprint(known), "[]"))
}

// Has reports whether the owner has a trait.
func (o Owner) Has(trait Trait) bool { return o.FieldHas("", trait) }

// FieldHas reports whether one of the owner's fields has a trait.
func (o Owner) FieldHas(field core.Name, trait Trait) bool {
	return slices.ContainsFunc(o.schema.traits[trait], func(e *Entry) bool { return matches(e.Field, field) && o.fits(e) })
}

// FieldsWith returns the fields that entries give a trait by their exact names.
func (o Owner) FieldsWith(trait Trait) (fields []core.Name) {
	for _, e := range o.schema.traits[trait] {
		if !strings.Contains(e.Field, "*") && o.fits(e) {
			fields = append(fields, core.Name(e.Field))
		}
	}
	return fields
}

// Groups returns the sets of the owner's fields that make sense only together: one holds
// positions in another, or is relative to it.
func (o Owner) Groups() (groups [][]core.Name) {
	for _, e := range o.schema.groups {
		if o.fits(e) {
			groups = append(groups, e.Group)
		}
	}
	return groups
}

// TakesOneWire reports whether the editor allows at most one wire on one of a node's pins.
func (o Owner) TakesOneWire(pin *core.Struct) bool {
	output := pin.Int("Direction") == 1
	switch strings.ToLower(pin.Struct("Type").Text("Category")) {
	case "exec":
		return output
	case "transition":
		return o.Name == "AnimStateEntryNode"
	case "singlecomposite", "singletask", "singlenode":
		return true
	}
	// A call on several targets is made once for each.
	return !output && pin.Text("Name") != "self" && !o.Has(TraitManyWires)
}

// MayRepeatPin reports whether a node can have two pins of a name. Only Blueprint nodes find
// theirs by name, and even a switch lets a person call a case Default.
func (o Owner) MayRepeatPin(name string) bool {
	return !o.Is("*K2Node*") && !o.Is("AnimGraphNode*") || name == "Default" && o.Is("K2Node_Switch*")
}

// CrowdedSlots returns, for a widget that holds one child and has more, its list of slots and
// each child's own mention of its slot.
func (o Owner) CrowdedSlots() []Found {
	slots := o.fields().Items("Slots")
	if len(slots) < 2 {
		return nil
	}
	if first, _ := slots[0].(core.Ref); !o.schema.Object(o.doc, first).Has(TraitOnlyChild) {
		return nil
	}
	return FindAll(o.doc, AtObject(o.ref), []Route{"Slots", "Slots/*/Content/Slot"})
}

// TimelineOf returns the template that a timeline's node names, or None.
func TimelineOf(doc *core.Document, node core.Object) core.Ref {
	name := node.Fields.Text("TimelineName")
	if name == "" {
		return core.None
	}
	for _, outer := range doc.Lineage(node.Ref) {
		if class := doc.Object(outer).Fields.Ref("GeneratedClass"); class != core.None {
			return doc.Child(class, core.Name(name+"_Template"))
		}
	}
	return core.None
}
