package upgrade

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// types are the whole types that a package from 5.4 or later spells out. An older tag names
// a struct or an enum without its module, and a map's or a set's not at all. With none, nothing
// needs completing.
type types struct {
	byField map[core.Name][]*core.Type
	// byName has the types of structs and enums.
	byName map[[2]core.Name]*core.Type
}

func typesOf(doc *core.Document) types {
	t := types{map[core.Name][]*core.Type{}, map[[2]core.Name]*core.Type{}}
	var note func(kind *core.Type)
	note = func(kind *core.Type) {
		if typed.NamesType(kind) && kind.Param(0) != nil {
			t.byName[[2]core.Name{kind.Name, kind.Param(0).Name}] = kind
		}
		for _, param := range kind.Params {
			note(param)
		}
	}
	for o := range doc.Exports() {
		core.WalkSymbols(o.Fields, func(v core.Value) bool {
			fields, _ := v.(*core.Struct)
			for _, f := range fields.Fields() {
				if f.Type != nil && len(f.Type.Params) > 0 && !slices.Contains(t.byField[f.Name], f.Type) {
					t.byField[f.Name] = append(t.byField[f.Name], f.Type)
					note(f.Type)
				}
			}
			return true
		})
	}
	return t
}

// complete returns a field's whole type, and whether that is known.
func (t types) complete(f core.Field) (*core.Type, bool) {
	if t.byName == nil || f.Type == nil {
		return f.Type, true
	}
	whole := t.whole(f.Type)
	if at := slices.IndexFunc(t.byField[f.Name], func(known *core.Type) bool { return known.Name == f.Type.Name && known.Compatible(f.Type) }); at >= 0 {
		whole = t.byField[f.Name][at]
	}
	if whole == nil {
		return f.Type, false
	}
	return &core.Type{Name: whole.Name, Params: whole.Params, Native: whole.Native, PropertyID: f.Type.PropertyID}, true
}

func (t types) whole(kind *core.Type) *core.Type {
	name := kind.Param(0).Head()
	switch {
	case typed.IsPlainByte(kind):
		return core.NewType(kind.Name)
	case !typed.NamesType(kind):
	case t.byName[[2]core.Name{kind.Name, name}] != nil:
		return t.byName[[2]core.Name{kind.Name, name}]
	case typed.IsCoreStruct(name):
		return core.NewType(kind.Name, core.NewType(name, core.NewType(typed.CoreModule)))
	default:
		return nil
	}
	whole := core.NewType(kind.Name)
	for _, param := range kind.Params {
		if param = t.whole(param); param == nil {
			return nil
		}
		whole.Params = append(whole.Params, param)
	}
	return whole
}

// completed returns a field with each type in it whole, as far as those are known.
func (t types) completed(f core.Field) core.Field {
	if t.byName == nil {
		return f
	}
	f.Type, _ = t.complete(f)
	f.Value = core.RewriteSymbols(f.Value, func(v core.Value) core.Value {
		s, _ := v.(*core.Struct)
		if len(s.Fields()) == 0 || s.Fields()[0].Type == nil {
			return v
		}
		members := slices.Clone(s.Fields())
		for i := range members {
			members[i].Type, _ = t.complete(members[i])
		}
		return core.NewStruct(s.Label(), members...)
	})
	return f
}
