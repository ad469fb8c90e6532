package title

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
)

// Target is as far as a readable path leads.
type Target struct {
	Object core.Ref
	Path   core.Path
	// Rest is the end of the readable path that names nothing, such as a property
	// that is absent. It is empty when all was found.
	Rest []string
}

// ErrAmbiguous is wrapped by the error for a path that fits several things.
var ErrAmbiguous = errors.New("the path fits more than one thing")

// Find is the inverse of [Titles.Path]. It ignores letter case where that makes
// no difference, and also takes an object's name for its title. Where s, which
// may be nil, gives a list's elements an identity, the path uses it.
func (t *Titles) Find(readable string, s *schema.Schema) (Target, error) {
	segments, err := split(readable)
	if err != nil {
		return Target{}, err
	}
	var f finder
	for _, equal := range [...]func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		f = finder{Titles: t, schema: s, equal: equal}
		if f.inside(core.None, segments); len(f.best[0].Rest) == 0 {
			break
		}
	}
	if len(f.best) == 1 {
		return f.best[0], nil
	}
	paths := make([]string, len(f.best))
	for i, target := range f.best {
		paths[i] = t.Path(target.Object, target.Path)
	}
	return Target{}, fmt.Errorf("%w: %s", ErrAmbiguous, strings.Join(paths[:min(len(paths), mostListed)], ", "))
}

const mostListed = 8

func split(readable string) (segments []string, err error) {
	for rest, more := readable, true; more; {
		var segment string
		if rest = strings.TrimSpace(rest); strings.HasPrefix(rest, `"`) {
			s := literal.NewScanner(rest)
			segment, more = s.Quoted(), s.Accept("/")
			if rest = rest[s.Offset():]; s.Err() != nil || !more && rest != "" {
				return nil, errors.New(`a part of a path that starts with " must end with one`)
			}
		} else {
			segment, rest, more = strings.Cut(rest, "/")
			segment = strings.TrimSpace(segment)
		}
		segments = append(segments, segment)
	}
	return segments, nil
}

// finder tries each reading of a path, and keeps those that get furthest.
type finder struct {
	*Titles
	schema *schema.Schema
	equal  func(a, b string) bool
	best   []Target
}

func (f *finder) reach(target Target) {
	switch {
	case len(f.best) == 0 || len(target.Rest) < len(f.best[0].Rest):
		f.best = []Target{target}
	case len(target.Rest) > len(f.best[0].Rest):
	case len(target.Path) > 0 && len(f.best[0].Path) == 0 && len(target.Rest) == 0:
		// A property and the object that it refers to often share a name. Only
		// the property is a value.
		f.best = []Target{target}
	case len(target.Path) > 0 || len(f.best[0].Path) == 0 || len(target.Rest) > 0:
		f.best = append(f.best, target)
	}
}

func (f *finder) inside(ref core.Ref, segments []string) {
	o := f.doc.Object(ref)
	f.value(Target{ref, nil, segments}, o.Fields, f.schema.Object(f.doc, ref), schema.Rule{})
	if len(segments) == 0 {
		return
	}
	tree := f.tree()
	for _, matches := range [...]func(core.Ref) bool{
		func(child core.Ref) bool { return f.equal(tree.label[child], segments[0]) },
		func(child core.Ref) bool {
			return f.equal(f.Object(child), segments[0]) || f.equal(f.Object(child)+"#"+f.mark(child), segments[0]) ||
				f.equal(f.doc.Object(child).Name.String(), segments[0])
		},
		func(child core.Ref) bool {
			// The words of a title were once parted in other places, too.
			former, wanted := Squeeze(f.Former(child)), Squeeze(segments[0])
			return f.equal(former, wanted) || f.equal(former+"#"+f.mark(child), wanted)
		},
	} {
		found := slices.DeleteFunc(slices.Clone(tree.children[ref]), func(child core.Ref) bool { return !matches(child) })
		for _, child := range found {
			f.inside(child, segments[1:])
		}
		if len(found) > 0 {
			return
		}
	}
}

// value goes on from v, which stands at target. The rule is v's own.
func (f *finder) value(at Target, v core.Value, owner schema.Owner, rule schema.Rule) {
	if f.reach(at); len(at.Rest) == 0 {
		return
	}
	s, _ := v.(*core.Struct)
	if text, ok := v.(core.Text); ok {
		s = text.Parts
	}
	if s == nil {
		f.elements(at, v, rule)
		return
	}
	for _, field := range s.Fields() {
		inner := Target{at.Object, at.Path.Then(core.FieldStep(field.Name, field.Index)), at.Rest}
		rule := owner.Rule(field)
		if f.equal(fieldLabel(field.Name, field.Index), at.Rest[0]) || f.equal(field.Name.String(), at.Rest[0]) && field.Index == 0 {
			inner.Rest = at.Rest[1:]
			f.value(inner, field.Value, f.schema.Type(labelOf(field.Value)), rule)
		} else if isTransparent(field.Name) {
			f.elements(inner, field.Value, rule)
		}
	}
}

func labelOf(v core.Value) core.Name { s, _ := v.(*core.Struct); return s.Label() }

func (f *finder) elements(at Target, container core.Value, rule schema.Rule) {
	found := false
	enter := func(step core.Step, v core.Value) {
		found = true
		f.value(Target{at.Object, at.Path.Then(step), at.Rest[1:]}, v, f.schema.Type(labelOf(v)), f.schema.Value(v))
	}
	var items []core.Value
	switch c := container.(type) {
	case *core.Map:
		for _, e := range c.Entries() {
			if f.equal(f.keyLabel(e.Key), at.Rest[0]) {
				enter(core.KeyStep(e.Key), e.Value)
			}
		}
	case *core.Set:
		items, rule = c.Items(), schema.Rule{Combine: schema.Set}
	case *core.List:
		items = c.Items()
	}
	_, identified := rule.Keys(items)
	identified = identified && rule.Identifies()
	stepTo := func(i int) core.Step {
		if identified {
			return rule.Step(items[i])
		}
		return core.PositionStep(i)
	}
	for i, item := range items {
		s, _ := item.(*core.Struct)
		if name := Element(s); identified && f.equal(f.element(container, stepTo(i), item), at.Rest[0]) || name != "" && f.equal(name, at.Rest[0]) {
			enter(stepTo(i), item)
		}
	}
	if i, err := strconv.Atoi(at.Rest[0]); !found && err == nil && i >= 0 && i < len(items) {
		enter(stepTo(i), items[i])
	}
}

// Choices returns what may follow a target in a readable path.
func (t *Titles) Choices(target Target) []string {
	var choices []string
	v := target.Path.Find(t.doc.Object(target.Object).Fields).Value
	if len(target.Path) == 0 {
		for _, child := range t.tree().children[target.Object] {
			choices = append(choices, t.tree().label[child])
		}
	}
	s, _ := v.(*core.Struct)
	for _, f := range s.Fields() {
		if isTransparent(f.Name) {
			choices = append(choices, t.elementLabels(f.Value)...)
		} else if !strings.HasPrefix(string(f.Name), "$") {
			choices = append(choices, fieldLabel(f.Name, f.Index))
		}
	}
	return append(choices, t.elementLabels(v)...)
}

func (t *Titles) elementLabels(container core.Value) (labels []string) {
	m, _ := container.(*core.Map)
	for _, e := range m.Entries() {
		labels = append(labels, t.keyLabel(e.Key))
	}
	list, _ := container.(*core.List)
	for i, item := range list.Items() {
		s, _ := item.(*core.Struct)
		if name := Element(s); name != "" {
			labels = append(labels, name)
		} else {
			labels = append(labels, strconv.Itoa(i))
		}
	}
	return labels
}
