package textform

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/literal"
)

// Typed returns a property that a person wrote with the types that it lacks,
// inferred from its value, and with each string turned into the name, text or
// soft path that its type wants.
func Typed(f core.Field) (core.Field, error) { return inferrer{doubles: true}.field(f) }

type inferrer struct {
	// doubles is whether the engine converts a double to a float when it loads.
	doubles bool
}

func isNativeName(name core.Name) bool { return strings.HasPrefix(string(name), "$") }

func (in inferrer) field(f core.Field) (core.Field, error) {
	var err error
	switch {
	case f.Value == nil:
	case f.Name == core.FieldRows:
		f.Value, err = in.value(f.Value, nil)
	case f.Type != nil || !isNativeName(f.Name):
		if f.Type == nil {
			f.Type, err = in.typeOf(f.Value)
		}
		if err == nil {
			f.Value, err = in.value(f.Value, f.Type)
		}
	}
	if err != nil {
		return f, fmt.Errorf("%s: %w", literal.AppendFieldName(nil, f.Name, f.Index), err)
	}
	return f, nil
}

// value returns v as a value of type t, which may be nil.
func (in inferrer) value(v core.Value, t *core.Type) (core.Value, error) {
	var failures []error
	each := func(values []core.Value, t *core.Type) []core.Value {
		typed := make([]core.Value, len(values))
		for i, v := range values {
			var err error
			if typed[i], err = in.value(v, t); err != nil && failures == nil {
				failures = append(failures, err)
			}
		}
		return typed
	}
	switch x := v.(type) {
	case core.String:
		v = fromString(x, t)
	case *core.Struct:
		return in.structure(x, t)
	case *core.List:
		if items := each(x.Items(), t.Param(0)); t.Head() == core.SetProperty {
			v = core.NewSet(items, nil)
		} else {
			v = core.NewList(items...)
		}
	case *core.Set:
		v = core.NewSet(each(x.Items(), t.Param(0)), each(x.Removed(), t.Param(0)))
	case *core.Map:
		entries := slices.Clone(x.Entries())
		for i, e := range entries {
			entries[i] = core.Entry{Key: each([]core.Value{e.Key}, t.Param(0))[0], Value: each([]core.Value{e.Value}, t.Param(1))[0]}
		}
		v = core.NewMap(entries, each(x.Removed(), t.Param(0)))
	}
	return v, errors.Join(failures...)
}

func fromString(s core.String, t *core.Type) core.Value {
	switch t.Head() {
	case core.NameProperty, core.EnumProperty, core.ByteProperty:
		return core.Name(s)
	case core.TextProperty:
		return core.Text{Parts: core.NewStruct("", core.Field{Name: "Source", Value: s})}
	case core.SoftObjectProperty, core.SoftClassProperty:
		return literal.ParseSoftPath(string(s))
	case core.StructProperty:
		if strings.HasPrefix(string(t.Param(0).Head()), "Soft") {
			return literal.ParseSoftPath(string(s))
		}
	}
	return s
}

func (in inferrer) structure(s *core.Struct, t *core.Type) (core.Value, error) {
	label := s.Label()
	if label == "" && t.Head() == core.StructProperty {
		label = t.Param(0).Head()
	}
	if codec.IsNativeStruct(label) || t != nil && t.Name != core.StructProperty {
		return core.NewStruct(label, s.Fields()...), nil
	}
	fields := slices.Clone(s.Fields())
	for i := range fields {
		var err error
		if fields[i], err = in.field(fields[i]); err != nil {
			return nil, err
		}
	}
	return core.NewStruct(label, fields...), nil
}

func structType(name core.Name) *core.Type {
	return core.NewType(core.StructProperty, core.NewType(name))
}

var errNoType = errors.New(`the value does not tell its type: write one, as in "Tags: array(name) = []"`)

func (in inferrer) typeOf(v core.Value) (*core.Type, error) {
	switch v := v.(type) {
	case *core.Struct:
		if v.Label() != "" {
			return structType(v.Label()), nil
		}
	case *core.List:
		if items := v.Items(); len(items) > 0 {
			return in.container(core.ArrayProperty, items[0])
		}
	case *core.Set:
		if items := v.Items(); len(items) > 0 {
			return in.container(core.SetProperty, items[0])
		}
	case *core.Map:
		if entries := v.Entries(); len(entries) > 0 {
			return in.container(core.MapProperty, entries[0].Key, entries[0].Value)
		}
	case core.GUID:
		return structType("Guid"), nil
	case core.Name:
		if enum, _, isEnum := strings.Cut(string(v), "::"); isEnum {
			return core.NewType(core.EnumProperty, core.NewType(core.Name(enum))), nil
		}
	}
	if name := in.scalarType(v); name != "" {
		return core.NewType(name), nil
	}
	return nil, errNoType
}

func (in inferrer) container(name core.Name, samples ...core.Value) (*core.Type, error) {
	t := core.NewType(name)
	for _, sample := range samples {
		param, err := in.typeOf(sample)
		if err != nil {
			return nil, err
		}
		t.Params = append(t.Params, param)
	}
	return t, nil
}

func (in inferrer) scalarType(v core.Value) core.Name {
	switch v := v.(type) {
	case core.Bool:
		return core.BoolProperty
	case core.Int:
		return intType(v)
	case core.Float:
		if v.Width == 64 && in.doubles {
			return core.DoubleProperty
		}
		return core.FloatProperty
	case core.String:
		return core.StrProperty
	case core.Name:
		return core.NameProperty
	case core.Text:
		return core.TextProperty
	case core.Ref:
		return core.ObjectProperty
	case core.SoftPath:
		return core.SoftObjectProperty
	}
	return ""
}

func intType(i core.Int) core.Name {
	name := core.Name("Int" + strconv.Itoa(int(i.Width)) + "Property")
	switch {
	case i.Unsigned && i.Width == 8:
		return core.ByteProperty
	case i.Unsigned:
		return "U" + name
	case i.Width == 32:
		return core.IntProperty
	}
	return name
}
