package textform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// draft is an object while its text is being read.
type draft struct {
	core.Object
	// keyword is the word that declared it, or "" if only a path mentioned it.
	keyword   string
	offset    int
	depth     int
	fields    []core.Field
	variables []core.Value
	pins      []*pinDraft
}

func (o *draft) get(name core.Name) core.Value { return core.NewStruct("", o.fields...).Get(name) }

func (o *draft) set(name core.Name, t *core.Type, v core.Value) {
	o.fields = core.NewStruct("", o.fields...).With(core.Field{Name: name, Type: t, Value: v}).Fields()
}

// supply sets a field that the text left out.
func (o *draft) supply(name core.Name, t *core.Type, v core.Value) {
	if o.get(name) == nil {
		o.set(name, t, v)
	}
}

// extend adds to a list property, which need not be there yet.
func (o *draft) extend(name core.Name, element *core.Type, items ...core.Value) {
	list, _ := o.get(name).(*core.List)
	o.set(name, core.NewType(core.ArrayProperty, element), core.NewList(slices.Concat(list.Items(), items)...))
}

func (o *draft) setImportClass(module, class core.Name) {
	o.fields = nil
	if module != noName {
		o.set(core.FieldClassPackage, nil, module)
	}
	if class != noName {
		o.set(core.FieldClassName, nil, class)
	}
}

// table holds the objects of a text, and finds them by path.
type table struct {
	drafts   []*draft // by handle
	children map[place]core.Ref
	byName   map[core.Name][]core.Ref
}

type place struct {
	outer core.Ref
	literal.Segment
}

func newTable() *table {
	return &table{drafts: []*draft{core.None: {}, core.Root: {}}, children: map[place]core.Ref{}, byName: map[core.Name][]core.Ref{}}
}

func (t *table) at(ref core.Ref) *draft { return t.drafts[ref] }

func (t *table) all() []*draft { return t.drafts[core.Root+1:] }

func (t *table) child(outer core.Ref, segment literal.Segment) core.Ref {
	return t.children[place{outer, segment}]
}

func (t *table) find(outer core.Ref, path literal.ObjectPath) core.Ref {
	for _, segment := range path {
		if outer = t.child(outer, segment); outer == core.None {
			break
		}
	}
	return outer
}

// reach returns the object at a path, and makes each that is missing an import.
func (t *table) reach(outer core.Ref, path literal.ObjectPath, offset int) core.Ref {
	for _, segment := range path {
		ref := t.child(outer, segment)
		if ref == core.None {
			ref = core.Ref(len(t.drafts))
			o := &draft{Object: core.Object{Ref: ref, Outer: outer, Name: segment.Name, Import: true}, offset: offset, depth: t.at(outer).depth + 1}
			o.setImportClass(typed.LikelyClass(t.at(outer).Object, segment.Name))
			t.drafts, t.children[place{outer, segment}] = append(t.drafts, o), ref
		}
		outer = ref
	}
	return outer
}

func (t *table) declare(outer core.Ref, path literal.ObjectPath, keyword string, offset int) (core.Ref, error) {
	if len(path) == 0 {
		return core.None, errors.New("expected an object's name")
	}
	if t.at(outer).depth+len(path) > core.MaxDepth {
		return core.None, fmt.Errorf("objects nest more than %d deep", core.MaxDepth)
	}
	o := t.at(t.reach(outer, path, offset))
	if o.keyword != "" {
		return core.None, fmt.Errorf("%s is declared twice", path)
	}
	if o.keyword, o.offset = keyword, offset; keyword != "import" {
		o.Import, o.fields = false, nil
		t.byName[o.Name] = append(t.byName[o.Name], o.Ref)
	}
	return o.Ref, nil
}

// checkOuters checks that each outer that a declaration only mentions can be an import.
func (t *table) checkOuters() (offset int, err error) {
	for _, o := range t.all() {
		if outer := t.at(o.Outer); o.keyword == "" && !outer.Import && (o.Outer != core.None || !isPackageName(o.Name)) {
			return o.offset, fmt.Errorf("there is no object %s", literal.AppendName(nil, o.Name))
		}
	}
	return 0, nil
}

func isPackageName(name core.Name) bool { return strings.HasPrefix(string(name), "/") }

// resolve finds what a reference in the object scope names: by its whole path,
// by its path from scope or an outer of it, or by a name that only it has. A
// path in another package becomes an import.
func (t *table) resolve(scope core.Ref, path literal.ObjectPath) (core.Ref, error) {
	if ref := t.find(core.None, path); ref != core.None {
		return ref, nil
	}
	if isPackageName(path[0].Name) && len(path) <= core.MaxDepth {
		return t.reach(core.None, path, 0), nil
	}
	for ; scope != core.None; scope = t.at(scope).Outer {
		if ref := t.find(scope, path); ref != core.None {
			return ref, nil
		}
	}
	namesakes := t.byName[path[0].Name]
	if len(namesakes) > 1 {
		return core.None, fmt.Errorf("%d objects are named %s: put the name of its outer first", len(namesakes), path[:1])
	}
	if len(namesakes) == 1 {
		if ref := t.find(namesakes[0], path[1:]); ref != core.None {
			return ref, nil
		}
	}
	return core.None, fmt.Errorf("there is no object %s", path)
}

// engineObject returns the import of one of the engine's classes.
func (t *table) engineObject(name core.Name) core.Ref {
	return t.reach(core.None, literal.ObjectPath{{Name: typed.ModuleOf(name)}, {Name: name}}, 0)
}

// identity derives a GUID from an object's path, so that two texts which both
// declare an object agree on it.
func (t *table) identity(o *draft, detail string) core.GUID {
	for ; o.Ref != core.None; o = t.at(o.Outer) {
		detail += "\x00" + string(o.Name)
	}
	return core.DeriveGUID([]byte(detail))
}

func (t *table) finish() []core.Object {
	objects := make([]core.Object, len(t.all()))
	for i, o := range t.all() {
		objects[i] = o.Object
		objects[i].Fields = core.NewStruct("", o.fields...)
	}
	return objects
}
