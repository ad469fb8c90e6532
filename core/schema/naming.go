package schema

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// HasAutomaticName reports whether an object's name is the editor's choice, so that
// another would do as well. An actor's always is: people see its label.
func (o Owner) HasAutomaticName() bool {
	object, class := o.doc.Object(o.ref), string(o.Name)
	outer, around := o.doc.Object(object.Outer), o.doc.ClassName(object.Outer)
	stem, number := object.Name.Split()
	switch {
	case object.Import || object.Outer == core.None || outer.Import || strings.HasSuffix(stem, "_GEN_VARIABLE") || o.Has(TraitOnePerLevel):
		return false
	case class == "TimelineTemplate":
		stem, _ = core.Name(strings.TrimSuffix(stem, "_Template")).Split()
		return stem == "Timeline"
	case around == "WidgetTree":
		return stem == strings.TrimSuffix(class, "_C") || stem == class
	case class == "WidgetAnimation":
		return stem == "NewAnimation"
	case object.Fields.Get("GraphGuid") != nil:
		return outer.Fields.Get("NodeGuid") != nil
	}
	isActorPart := o.doc.ClassName(outer.Outer) == "Level" && object.Fields.Get("CreationMethod") != nil
	return number != 0 || around == "Level" || object.Fields.Get("NodeGuid") != nil || isActorPart
}
