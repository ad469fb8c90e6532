package textform

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Object flags that the short form supplies.
const (
	flagPublic        = 0x01
	flagStandalone    = 0x02
	flagTransactional = 0x08
	flagDefaultObject = 0x10
	flagArchetype     = 0x20
)

// readShortLine reads a variable or a pin, if one is next.
func (p *parser) readShortLine(o *draft, indent int) bool {
	at := p.Offset()
	word := p.Word()
	switch {
	case word != "variable" && word != "in" && word != "out" || p.startsValue():
		p.Seek(at)
		return false
	case p.engine == nil:
		p.FailAt(at, `%q belongs to the short form, which needs a line such as "engine 5.4"`, word)
	case word == "variable":
		p.readVariable(o, indent)
	default:
		p.readPin(o, word == "out", indent)
	}
	return true
}

func (p *parser) readVariable(o *draft, indent int) {
	name := p.Name()
	p.Expect(":")
	variable := core.NewStruct(typed.LabelVariable,
		core.Field{Name: typed.FieldVariableName, Type: core.NewType(core.NameProperty), Value: name},
		core.Field{Name: typed.FieldVariableID, Type: structType(typed.LabelGUID), Value: p.objects.identity(o, "variable "+string(name))},
		core.Field{Name: typed.FieldVariableType, Type: structType(typed.LabelPinType), Value: p.pinType().Fields})
	if p.Accept("=") {
		variable = variable.With(core.Field{Name: typed.FieldPinDefault, Type: core.NewType(core.StrProperty), Value: p.defaultValue()})
	}
	p.Lines(indent, func(indent int) {
		f := p.property(indent)
		if s, ok := f.Value.(core.String); ok && f.Name == typed.FieldVariableCategory {
			f.Type = core.NewType(core.TextProperty)
			f.Value = fromString(s, f.Type)
		}
		if f.Value != nil {
			variable = variable.With(f)
		}
	})
	o.variables = append(o.variables, variable)
}

// defaultValue reads the default of a pin or a variable. The editor stores a
// number or a bool there as a string.
func (p *parser) defaultValue() core.Value {
	at := p.Offset()
	switch v := p.Value(nil, literal.Inline).(type) {
	case core.String, core.Ref, core.Text:
		return v
	case core.Name:
		return core.String(v)
	case core.Bool, core.Int, core.Float:
		return core.String((&literal.Printer{Brief: true}).Append(nil, v, nil))
	}
	p.FailAt(at, "expected a number, a bool, a string, a text or a reference")
	return core.String("")
}

// complete supplies what a short text may leave out.
func (p *parser) complete() {
	p.completeHeader()
	var asset *draft
	for _, o := range p.objects.all() {
		if o.Import {
			continue
		}
		if asset == nil && (o.Outer == core.None || p.objects.at(o.Outer).Import) {
			asset = o
			o.supply(core.FieldFlags, nil, core.Uint32(flagPublic|flagStandalone|flagTransactional))
			if p.engine.UE4 >= versions.UE4ExportIsAsset {
				o.supply(core.FieldAsset, nil, core.Bool(true))
			}
		}
		p.completeExport(o)
	}
	if asset != nil {
		p.describe(asset)
	}
}

// describe lists the asset for the Content Browser, and the packages that soft paths lead to.
func (p *parser) describe(asset *draft) {
	header, class := &draft{fields: p.header}, p.className(asset)
	if ref, _ := asset.get(core.FieldClass).(core.Ref); p.engine.UE5 >= versions.UE5TopLevelAssetPath && p.objects.at(ref).Import {
		class = p.objects.at(p.objects.at(ref).Outer).Name + "." + class
	}
	header.supply(core.HeaderAssets, nil, core.NewList(core.NewStruct("Asset",
		core.Field{Name: core.EntryObject, Value: core.String(asset.Name)}, core.Field{Name: core.EntryClass, Value: core.String(class)})))
	var packages []core.Value
	listed := map[core.Name]bool{"": true}
	for _, o := range p.objects.all() {
		core.WalkSymbols(core.NewStruct("", o.fields...), func(v core.Value) bool {
			if path, ok := v.(core.SoftPath); ok && !listed[path.Package] && !typed.IsScript(path.Package) {
				listed[path.Package] = true
				packages = append(packages, core.NewStruct("SoftPackage", core.Field{Name: core.EntryPackage, Value: path.Package}))
			}
			return true
		})
	}
	if packages != nil {
		header.supply(core.HeaderSoftPackages, nil, core.NewList(packages...))
	}
	p.header = header.fields
}

func (p *parser) completeExport(o *draft) {
	outer, reference := p.objects.at(o.Outer), core.NewType(core.ObjectProperty)
	switch {
	case o.keyword == "graph":
		o.supply(core.FieldClass, nil, p.objects.engineObject(typed.ClassGraph))
		o.supply(typed.FieldSchema, reference, p.objects.engineObject(typed.ClassBlueprintSchema))
		o.supply(typed.FieldGraphID, structType(typed.LabelGUID), p.objects.identity(o, "graph"))
		if list := typed.GraphList(p.className(outer), o.Name); list != "" && !mentions(outer, o.Ref) {
			outer.extend(list, reference, o.Ref)
		}
	case o.keyword == "node":
		o.supply(typed.FieldNodeID, structType(typed.LabelGUID), p.objects.identity(o, "node"))
		o.supply(core.FieldPins, nil, core.NewList())
		if outer.keyword == "graph" && !mentions(outer, o.Ref) {
			outer.extend(typed.FieldNodes, reference, o.Ref)
		}
	case p.className(o) == typed.ClassLevel:
		o.supply(typed.FieldActors, nil, core.NewList(p.actorsIn(o)...))
	case strings.HasPrefix(string(o.Name), typed.DefaultsPrefix):
		o.supply(core.FieldFlags, nil, core.Uint32(flagPublic|flagDefaultObject|flagArchetype))
	}
	o.supply(core.FieldFlags, nil, core.Uint32(flagTransactional))
	if list := typed.FieldVariables; len(o.variables) > 0 {
		if o.keyword == "node" {
			list = typed.FieldLocals
		}
		o.extend(list, structType(typed.LabelVariable), o.variables...)
	}
}

func (p *parser) actorsIn(level *draft) (actors []core.Value) {
	for _, o := range p.objects.all() {
		if o.Outer == level.Ref && (o.get(typed.FieldActorLabel) != nil || o.get(typed.FieldActorID) != nil) {
			actors = append(actors, o.Ref)
		}
	}
	return actors
}

func (p *parser) className(o *draft) core.Name {
	class, _ := o.get(core.FieldClass).(core.Ref)
	return p.objects.at(class).Name
}

// mentions reports whether the text already lists ref somewhere in o.
func mentions(o *draft, ref core.Ref) (found bool) {
	core.WalkSymbols(core.NewStruct("", o.fields...), func(v core.Value) bool {
		found = found || v == core.Value(ref)
		return !found
	})
	return found
}

// completeHeader gives the header the engine's versions. What the text states
// itself wins, and its custom versions are added to the engine's.
func (p *parser) completeHeader() {
	v, header := p.engine.Versions(), &draft{fields: p.header}
	header.supply(core.HeaderLegacyVersion, nil, core.Int32(v.Legacy))
	header.supply(core.HeaderUE4Version, nil, core.Int32(v.UE4))
	if v.UE5 != 0 {
		header.supply(core.HeaderUE5Version, nil, core.Int32(v.UE5))
	}
	header.supply(core.HeaderSavedBy, nil, engineVersion(v.SavedBy))
	header.supply(core.HeaderCompatibleWith, nil, engineVersion(v.CompatibleWith))
	stated, _ := header.get(core.HeaderCustomVersions).(*core.Map)
	entries := slices.Clone(stated.Entries())
	for _, custom := range v.Custom {
		if stated.Get(custom.ID) == nil {
			entries = append(entries, core.Entry{Key: custom.ID, Value: core.Int32(custom.Number)})
		}
	}
	header.set(core.HeaderCustomVersions, nil, core.NewMap(entries, nil))
	p.header = header.fields
}

func engineVersion(v core.EngineVersion) *core.Struct {
	part := func(name core.Name, n uint16) core.Field {
		return core.Field{Name: name, Value: core.Int{N: int64(n), Width: 16, Unsigned: true}}
	}
	return core.NewStruct("EngineVersion", part("Major", v.Major), part("Minor", v.Minor), part("Patch", v.Patch),
		core.Field{Name: "Changelist", Value: core.Uint32(v.Changelist)}, core.Field{Name: "Branch", Value: core.String(v.Branch)})
}
