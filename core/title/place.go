package title

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

const placeSeparator = " › "

// Place says where an object or a value is, as a designer would find it in the editor:
//
//	EventGraph › Branch (after Set Health) › Condition
//	Crate › Location
//
// Unlike [Titles.Path] it holds no IDs, so two places can read alike and nothing reads it back.
func (t *Titles) Place(ref core.Ref, path core.Path) string {
	ref, slot := t.shownAs(ref)
	var parts []string
	if t.view(ref).IsExport() {
		for at := t.tree().parent[ref]; at != core.None && len(parts) < core.MaxDepth; at = t.tree().parent[at] {
			if t.Kind(at) != KindNode || t.Kind(ref) == KindObject {
				parts = append(parts, t.name(at))
			}
		}
		if asset := t.doc.Asset(); asset != ref && t.Kind(asset) == KindActor {
			parts = append(parts, t.name(asset))
		}
		slices.Reverse(parts)
	}
	if !t.isRootComponent(ref) || len(path) == 0 {
		parts = append(parts, t.name(ref)+t.neighbourhood(ref))
	}
	return t.joined(parts, cmp.Or(slot, ref), path)
}

// Mention is Place within a sentence, which leaves out a node's graph and the asset's own name.
func (t *Titles) Mention(ref core.Ref, path core.Path) string {
	switch shown, _ := t.shownAs(ref); {
	case t.Kind(ref) == KindNode || t.Kind(ref) == KindExpression:
		return t.joined([]string{t.name(ref)}, ref, path)
	case shown == t.doc.Asset() && t.Kind(shown) != KindActor && len(path) > 0:
		return cmp.Or(t.joined(nil, ref, path), t.name(shown))
	}
	return t.Place(ref, path)
}

// shownAs returns the object in whose panel the editor shows this one and, if that is a slot, the slot.
func (t *Titles) shownAs(ref core.Ref) (shown, part core.Ref) {
	o := t.view(ref)
	if stands := o.StandsFor(); t.view(stands).IsExport() {
		return stands, ref
	} else if o.IsImportData() && o.Container().IsExport() {
		return o.Outer, ref
	}
	return ref, core.None
}

func (t *Titles) isRootComponent(ref core.Ref) bool {
	actor := t.view(ref).Container()
	return actor.IsActor() && actor.Actor().Root().Ref == ref
}

func (t *Titles) joined(parts []string, ref core.Ref, path core.Path) string {
	if t.view(ref).IsSlot() && t.view(ref).StandsFor() != core.None {
		parts = append(parts, "Slot")
	}
	return strings.Join(append(slices.Compact(parts), t.labels(t.doc.Object(ref).Fields, path)...), placeSeparator)
}

// counter is what the editor adds to a class's name to name an object.
var counter = regexp.MustCompile(`(_C)?(_UAID_[0-9A-F]+)?(_\d+)*$`)

// name is an object's title, without what only keeps names apart.
func (t *Titles) name(ref core.Ref) string {
	o, title := t.view(ref), t.Object(ref)
	switch kind := t.Kind(ref); {
	case !o.Exists():
		return title
	case kind == KindImport || o.IsGeneratedClass() || o.IsRedirector():
		return strings.TrimPrefix(o.ShortName(), typed.BlueprintNodePrefix)
	case kind == KindPackage && t.doc.Asset() != core.None:
		return t.name(t.doc.Asset())
	case kind == KindDefaults && o.Outer == core.None:
		return "Class Defaults"
	case kind == KindWidget || kind == KindGraph || title != o.Name.String():
		return title
	case o.Alias() != "":
		return o.Alias()
	case o.Outer == core.None && ref == t.doc.Asset():
		return title
	}
	class := strings.TrimSuffix(o.Class().String(), "_C")
	if strings.TrimRight(counter.ReplaceAllString(title, ""), "0123456789") != strings.TrimRight(class, "0123456789") {
		return title
	} else if class != o.Class().String() {
		return class
	}
	return Label(o.Class())
}

// neighbourhood tells a node from others of its title by what it is wired to.
func (t *Titles) neighbourhood(ref core.Ref) string {
	if t.Kind(ref) != KindNode || t.tree().label[ref] == t.Object(ref) {
		return ""
	}
	pins := t.view(ref).Node().Pins()
	for _, way := range [...]struct {
		word         string
		exec, output bool
	}{{"after", true, false}, {"before", true, true}, {"into", false, true}, {"from", false, false}} {
		for _, pin := range pins {
			if pin.IsWired() && pin.IsExec() == way.exec && pin.IsOutput() == way.output {
				if !t.view(ref).Node().IsBlueprintNode() {
					way.word = "next to"
				}
				return " (" + way.word + " " + t.name(pin.Links()[0].Node) + ")"
			}
		}
	}
	return ""
}

// Label is what stands beside a field's value in the editor, or "" if it has no row.
func Label(field core.Name) string {
	if label, differs := typed.FieldLabel(field); differs {
		return label
	}
	return Words(strings.TrimPrefix(Member(field), "$"))
}

// labels names the steps of a path inside a value.
func (t *Titles) labels(v core.Value, path core.Path) (labels []string) {
	for i, step := range path {
		inner := core.Path{step}.Find(v).Value
		item, _ := inner.(*core.Struct)
		switch {
		case i == 1 && path[0].Name == core.FieldPins:
			labels = append(labels, pinName(typed.PinOf(item)))
		case i == 2 && path[0].Name == core.FieldPins && (typed.IsPinDefault(step.Name) || step.Name == typed.FieldPinLinks):
			return labels
		case step.Kind == core.StepField && step.Index != 0:
			labels = append(labels, Label(step.Name)+" "+strconv.Itoa(int(step.Index)))
		case step.Kind == core.StepField && Label(step.Name) != "":
			labels = append(labels, Label(step.Name))
		case step.Kind == core.StepPosition:
			labels = append(labels, "Index "+strconv.Itoa(int(step.Index)))
		case step.Kind != core.StepField:
			labels = append(labels, cmp.Or(memberName(path[0].Name, item), t.keyName(step.Key), "an entry"))
		}
		v = inner
	}
	return labels
}

func (t *Titles) keyName(key core.Value) string {
	switch key := key.(type) {
	case core.GUID:
		return ""
	case core.Name, core.String:
		return t.keyLabel(key)
	case *core.Struct:
		var members []string
		for _, f := range key.Fields() {
			if name := t.keyName(f.Value); f.Value != nil && name != "" {
				members = append(members, name)
			}
		}
		return strings.Join(members, ", ")
	}
	return t.Shown(core.Field{Value: key})
}

// pinName is a pin's label or, where the editor writes none, what the pin is.
func pinName(pin typed.Pin) string {
	switch {
	case pin.Fields == nil:
		return "a pin"
	case !pin.IsUnlabelled() || pin.DisplayName() != "":
		return PinLabel(pin)
	case pin.IsEventHandle():
		return "Event"
	case !pin.IsExec():
		return "Value"
	case pin.IsOutput():
		return "Exec out"
	}
	return "Exec in"
}

func memberName(list core.Name, item *core.Struct) string {
	if typed.MembersOf(list) == typed.StructMembers {
		return typed.Variable{Fields: item}.DisplayName()
	}
	return Element(item)
}
