package migrate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// rule is one line of a step.
type rule interface {
	apply(doc *core.Document, within step) error
}

// property names a property of the classes and structs that match a pattern.
type property struct {
	owner string
	name  core.Name
}

func (p property) owns(name core.Name) bool {
	matched, _ := path.Match(strings.ToLower(p.owner), string(name.Fold()))
	return matched && (name != "" || p.owner == "*")
}

func (p property) is(f core.Field) bool { return f.Type != nil && f.Name.Fold() == p.name.Fold() }

// keep declares that a property has nothing to do with a namesake that the step changes.
type keep struct{ property }

func (keep) apply(*core.Document, step) error { return nil }

// action is what a propertyRule does to the fields of one object or struct.
type action interface {
	on(fields []core.Field, target property) ([]core.Field, error)
}

type propertyRule struct {
	property
	action
}

func (r propertyRule) apply(doc *core.Document, within step) error {
	var failure error
	visit := func(o core.Object, s *core.Struct, owners []core.Name, doubtful bool) *core.Struct {
		if !slices.ContainsFunc(owners, r.owns) {
			if doubtful && failure == nil && slices.ContainsFunc(s.Fields(), r.is) && !within.accountsFor(owners, r.name) {
				failure = r.doubt(doc, o, owners[0])
			}
			return s
		}
		fields, err := r.on(slices.Clone(s.Fields()), r.property)
		if err != nil && failure == nil {
			failure = fmt.Errorf("%s.%s: %w", doc.PathName(o.Ref), r.name, err)
		}
		if err != nil || slices.Equal(fields, s.Fields()) {
			return s
		}
		return core.NewStruct(s.Label(), fields...)
	}
	err := rewrite(doc, func(o core.Object) *core.Struct {
		if o.Import || o.Ref == core.Root {
			return o.Fields
		}
		fields := slices.Clone(o.Fields.Fields())
		for i := range fields {
			fields[i].Value = core.Rewrite(fields[i].Value, func(v core.Value) core.Value {
				if s, ok := v.(*core.Struct); ok {
					return visit(o, s, []core.Name{s.Label()}, s.Label() == "")
				}
				return v
			})
		}
		return visit(o, core.NewStruct("", fields...), classesOf(doc, o), !hasEngineClass(doc, o.Ref))
	})
	if failure != nil {
		return failure
	}
	return err
}

// doubt is the refusal for a namesake of the property in a class that may
// descend from its owner, which a package does not tell.
func (r propertyRule) doubt(doc *core.Document, o core.Object, owner core.Name) error {
	if owner == "" {
		return diag.Refuse(Skipped, "%s has %s in a struct whose type the package does not name", doc.PathName(o.Ref), r.name).
			WithRemedy("resave it in Unreal Editor")
	}
	namesake := string(literal.AppendName(nil, owner)) + "." + string(literal.AppendName(nil, r.name))
	return diag.Refuse(Skipped, "%s has %s, and its class %s may descend from %s", doc.PathName(o.Ref), r.name, owner, r.owner).
		WithRemedy("repeat the line for %s, or add \"keep %s\" to the step", namesake, namesake)
}

// accountsFor reports whether any line of the step is about a property of one of the owners.
func (s step) accountsFor(owners []core.Name, name core.Name) bool {
	return slices.ContainsFunc(s.rules, func(r rule) bool {
		var p property
		switch r := r.(type) {
		case keep:
			p = r.property
		case propertyRule:
			p = r.property
		}
		return p.name.Fold() == name.Fold() && slices.ContainsFunc(owners, p.owns)
	})
}

// classesOf returns an object's class, and those parents of it that the package tells.
func classesOf(doc *core.Document, o core.Object) []core.Name {
	names := []core.Name{doc.ClassName(o.Ref)}
	class := doc.Object(o.Fields.Ref(core.FieldClass))
	for len(names) < core.MaxDepth {
		if class = doc.Object(class.Fields.Ref(core.FieldSuper)); !class.Exists() {
			break
		}
		names = append(names, class.Name)
	}
	return names
}

// hasEngineClass reports whether an object's class is certainly not a game's.
func hasEngineClass(doc *core.Document, ref core.Ref) bool {
	class := doc.Object(doc.Object(ref).Fields.Ref(core.FieldClass))
	switch doc.Object(class.Outer).Name {
	case "/Script/CoreUObject", "/Script/Engine", "/Script/UnrealEd", "/Script/BlueprintGraph", "/Script/AnimGraph", "/Script/UMG",
		"/Script/UMGEditor", "/Script/MovieScene", "/Script/MovieSceneTracks", "/Script/NavigationSystem", "/Script/EnhancedInput":
		return true
	}
	return false
}

type removal struct{}

func (removal) on(fields []core.Field, target property) ([]core.Field, error) {
	return slices.DeleteFunc(fields, target.is), nil
}

type renaming struct{ to core.Name }

func (r renaming) on(fields []core.Field, target property) ([]core.Field, error) {
	taken := r.to.Fold() != target.name.Fold() && slices.ContainsFunc(fields, property{name: r.to}.is)
	for i := range fields {
		if target.is(fields[i]) {
			if fields[i].Name = r.to; taken {
				return nil, fmt.Errorf("it cannot be renamed, since %s is set too", r.to)
			}
		}
	}
	return fields, nil
}

type assignment struct {
	field        core.Field
	onlyIfAbsent bool
}

func (a assignment) on(fields []core.Field, target property) ([]core.Field, error) {
	switch at := slices.IndexFunc(fields, target.is); {
	case at < 0:
		return append(fields, a.field), nil
	case a.onlyIfAbsent:
	case fields[at].Type.Compatible(a.field.Type):
		if !core.Equal(fields[at].Value, a.field.Value) {
			fields[at].Value = a.field.Value
		}
	default:
		fields[at] = a.field
	}
	return fields, nil
}

type mapping struct {
	// retype is the property's new type, or nil if it keeps its own.
	retype *core.Type
	pairs  []core.Entry
}

func (m mapping) on(fields []core.Field, target property) ([]core.Field, error) {
	for i, f := range fields {
		if !target.is(f) {
			continue
		}
		at := slices.IndexFunc(m.pairs, func(pair core.Entry) bool { return means(f.Value, pair.Key) })
		if at >= 0 {
			fields[i].Value = m.pairs[at].Value
		}
		if m.retype != nil && !f.Type.Compatible(m.retype) {
			if fields[i].Type = m.retype; at < 0 {
				return nil, fmt.Errorf("it gets another type, and no line maps its value %s", (&literal.Printer{Brief: true}).Append(nil, f.Value, nil))
			}
		}
	}
	return slices.DeleteFunc(fields, func(f core.Field) bool { return f.Value == nil }), nil
}

// means reports whether a stored value is the one that a person wrote.
func means(stored, written core.Value) bool {
	number, isFloat := stored.(core.Float)
	if !isFloat {
		return core.Alike(stored, written)
	}
	var meant float64
	switch written := written.(type) {
	case core.Int:
		meant = float64(written.N)
	case core.Float:
		meant = written.Number()
	default:
		return false
	}
	return number.Number() == meant || number.Width == 32 && float32(meant) == float32(number.Number())
}

// enumRename gives one value of an enum another name.
type enumRename struct{ enum, old, now string }

func (r enumRename) apply(doc *core.Document, _ step) error {
	return rewriteValues(doc, func(v core.Value) core.Value {
		switch v := v.(type) {
		case core.Name:
			if strings.EqualFold(string(v), r.enum+"::"+r.old) {
				return core.Name(r.enum + "::" + r.now)
			}
		case *core.Struct:
			return r.unscoped(doc, v)
		}
		return v
	})
}

// unscoped renames the value where it stands without the enum's name: in a pin,
// and in a property of a plain C++ enum.
func (r enumRename) unscoped(doc *core.Document, s *core.Struct) *core.Struct {
	if enum := typed.PinOf(s).Type().Object(); doc.Object(enum).Name == core.Name(r.enum) && typed.PinOf(s).Default() == r.old {
		s = s.WithValue(typed.FieldPinDefault, core.String(r.now))
	}
	for _, f := range s.Fields() {
		if mentionsType(f.Type, core.Name(r.enum)) {
			renamed := core.RewriteSymbols(f.Value, func(v core.Value) core.Value {
				if v == core.Name(r.old) {
					return core.Name(r.now)
				}
				return v
			})
			if renamed != f.Value {
				f.Value = renamed
				s = s.With(f)
			}
		}
	}
	return s
}

func mentionsType(t *core.Type, name core.Name) bool {
	return t != nil && (t.Name == name || slices.ContainsFunc(t.Params, func(param *core.Type) bool { return mentionsType(param, name) }))
}
