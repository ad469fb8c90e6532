package title

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// outline is the tree of exports as paths show it. It leaves out the outers
// that tell a user nothing: the asset around its graphs, a level around its
// actors, and a generated class around its component templates.
type outline struct {
	parent   []core.Ref
	label    []string
	children map[core.Ref][]core.Ref
}

func (t *Titles) tree() *outline {
	if t.outline == nil {
		t.outline = core.Remember(t.doc, outlineKey{}, t.makeOutline)
	}
	return t.outline
}

type outlineKey struct{}

func (t *Titles) makeOutline() *outline {
	type namesake struct {
		parent core.Ref
		label  string
	}
	o := &outline{make([]core.Ref, t.doc.Limit()), make([]string, t.doc.Limit()), map[core.Ref][]core.Ref{}}
	t.outline = o
	asset := t.doc.Asset()
	for export := range t.doc.Exports() {
		parent := t.shownParent(export, asset)
		o.parent[export.Ref], o.label[export.Ref] = parent, t.Object(export.Ref)
		o.children[parent] = append(o.children[parent], export.Ref)
	}
	o.label[core.Root] = t.Object(core.Root)
	o.children[core.None] = append(o.children[core.None], core.Root)
	// Each pass tells apart the siblings that the one before could not.
	for _, mark := range [...]func(core.Ref) string{t.mark, t.doc.PathName} {
		counts := make(map[namesake]int, t.doc.Limit())
		for ref, label := range o.label {
			counts[namesake{o.parent[ref], label}]++
		}
		for export := range t.doc.Exports() {
			if ref := export.Ref; counts[namesake{o.parent[ref], o.label[ref]}] > 1 {
				o.label[ref] = t.Object(ref) + "#" + mark(ref)
			}
		}
	}
	return o
}

// mark is what follows "#" when an object shares its title.
func (t *Titles) mark(ref core.Ref) string {
	if id := t.ID(ref); id != "" {
		return id
	}
	return t.doc.Object(ref).Name.String()
}

func (t *Titles) shownParent(o core.Object, asset core.Ref) core.Ref {
	outer := t.view(o.Outer)
	switch {
	case !outer.Exists() || outer.Import || outer.Ref == asset:
		return core.None
	case outer.Outer == asset && (outer.IsLevel() || outer.IsWidgetTree()):
		return core.None
	case outer.Outer == core.None && strings.HasSuffix(string(o.Name), typed.TemplateSuffix):
		return core.None
	}
	return outer.Ref
}

// Path returns the readable path of an object, or of a value inside it:
//
//	EventGraph/Set Health/Health/DefaultValue
//	Cube/StaticMeshComponent0/RelativeLocation/X
//	DT_Weapons/Sword/Damage
//	BP_Door/NewVariables/Health/Category
//
// An object that shares its title with a sibling has "#" and its ID or name
// after it. An import is named by its whole path in Unreal. The text is safe to
// print, and [Titles.Find] reads it back.
func (t *Titles) Path(ref core.Ref, path core.Path) string {
	var b []byte
	for i, segment := range t.Segments(ref, path) {
		if i > 0 {
			b = append(b, '/')
		}
		start := len(b)
		b = literal.AppendString(b, segment)
		isImport := i == 0 && t.doc.Object(ref).Import
		if len(b)-start == len(segment)+2 && segment != "" && segment == strings.TrimSpace(segment) && (isImport || !strings.Contains(segment, "/")) {
			b = append(b[:start], segment...)
		}
	}
	return string(b)
}

// Segments returns the parts of [Titles.Path], with no quoting.
func (t *Titles) Segments(ref core.Ref, path core.Path) []string {
	var segments []string
	switch o := t.doc.Object(ref); {
	case !o.Exists():
		segments = []string{t.Object(ref)}
	case o.Import:
		segments = []string{t.doc.PathName(ref)}
	default:
		tree := t.tree()
		for at := ref; at != core.None && len(segments) < core.MaxDepth; at = tree.parent[at] {
			segments = append([]string{tree.label[at]}, segments...)
		}
	}
	return append(segments, t.Steps(t.doc.Object(ref).Fields, path)...)
}

// Steps returns the readable parts of a path inside a value. The path may lead
// to something that the value does not hold.
func (t *Titles) Steps(v core.Value, path core.Path) []string {
	var segments []string
	for i, step := range path {
		// Finding a row takes a search, and only a matched element is named by what it holds.
		var inner core.Value
		if slices.ContainsFunc(path[i:], func(s core.Step) bool { return s.Kind == core.StepMatch }) {
			inner = core.Path{step}.Find(v).Value
		}
		if step.Kind != core.StepField {
			segments = append(segments, t.element(v, step, inner))
		} else if i == len(path)-1 || !isTransparent(step.Name) {
			segments = append(segments, fieldLabel(step.Name, step.Index))
		}
		v = inner
	}
	return segments
}

// isTransparent reports whether a field's elements stand directly under their
// object in a path.
func isTransparent(field core.Name) bool { return field == core.FieldPins || field == core.FieldRows }

func fieldLabel(name core.Name, index int32) string {
	if index != 0 {
		return Member(name) + "(" + strconv.Itoa(int(index)) + ")"
	}
	return Member(name)
}

// element returns the label of what step finds in a list, set or map.
func (t *Titles) element(container core.Value, step core.Step, found core.Value) string {
	switch step.Kind {
	case core.StepPosition:
		return strconv.Itoa(int(step.Index))
	case core.StepMatch:
		item, _ := found.(*core.Struct)
		if name := Element(item); name != "" {
			return distinct(container, item, name)
		}
		pattern, _ := step.Key.(*core.Struct)
		return t.keyLabel(pattern)
	case core.StepKey, core.StepField:
	}
	return t.keyLabel(step.Key)
}

// distinct adds an element's position to its name when a sibling shares it.
func distinct(container core.Value, item *core.Struct, name string) string {
	list, _ := container.(*core.List)
	position, shared := 0, false
	for i, sibling := range list.Items() {
		if s, _ := sibling.(*core.Struct); s == item {
			position = i
		} else if Element(s) == name {
			shared = true
		}
	}
	if shared {
		return name + "#" + strconv.Itoa(position)
	}
	return name
}

func (t *Titles) keyLabel(key core.Value) string {
	switch key := key.(type) {
	case core.Name:
		return key.String()
	case core.String:
		return string(key)
	case core.SoftPath:
		return key.String()
	case core.Ref:
		return t.Object(key)
	case *core.Struct:
		if key.Label() == typed.LabelLink {
			return t.pinLabel(key)
		}
		var members []string
		for _, f := range key.Fields() {
			if f.Value != nil {
				members = append(members, t.keyLabel(f.Value))
			}
		}
		return strings.Join(members, ", ")
	}
	return t.Value(key)
}

// pinLabel names the far end of a wire within its graph, as Node.Pin.
func (t *Titles) pinLabel(link *core.Struct) string {
	node := t.doc.Object(typed.EndOf(link).Node)
	if !node.Exists() || node.Import {
		return t.Value(link)
	}
	return t.tree().label[node.Ref] + "." + t.Steps(node.Fields, typed.EndOf(link).Path())[0]
}

// Element returns the name by which the editor lists a struct, such as a
// variable, a pin or a parameter, or "" when it has none.
func Element(item *core.Struct) string { return Member(core.Name(typed.ElementName(item))) }
