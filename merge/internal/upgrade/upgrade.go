// Package upgrade restates a package that an older engine saved in a newer one's format, so
// that a merge compares like with like. All that is particular to a version is here.
//
// It does not do what the editor does on loading. It carries an authored value only where
// that has the same shape and meaning in both formats, and names each edit that it cannot.
package upgrade

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Upgrade is from one package's format to another's. All its Documents share their handles.
type Upgrade struct {
	schema       *schema.Schema
	older, newer *core.Document
	types        types
	// dropped are the properties that the newer engine took from every object of their class.
	dropped map[property]bool
}

type property struct{ class, name core.Name }

// New learns from the base and the newer side what the newer engine changed.
func New(base, older, newer *core.Document, s *schema.Schema) *Upgrade {
	u := &Upgrade{schema: s, older: older, newer: newer, dropped: map[property]bool{}}
	if older.Versions().UE5 < versions.UE5CompleteTypeNames && newer.Versions().UE5 >= versions.UE5CompleteTypeNames {
		u.types = typesOf(newer)
	}
	for o := range base.Exports() {
		for _, f := range o.Fields.Fields() {
			if newer.Object(o.Ref).Exists() {
				u.dropped[property{base.ClassName(o.Ref), f.Name}] = true
			}
		}
	}
	for o := range newer.Exports() {
		for _, f := range o.Fields.Fields() {
			delete(u.dropped, property{newer.ClassName(o.Ref), f.Name})
		}
	}
	return u
}

// Obstacle says why a field of one of the older side's objects cannot be carried, or is "".
func (u *Upgrade) Obstacle(ref core.Ref, f core.Field) (why string) {
	if f.Value == nil {
		return ""
	}
	if u.dropped[property{u.older.ClassName(ref), f.Name}] {
		return "the newer engine seems to keep " + strings.TrimPrefix(f.Name.String(), "$") + " in another way"
	}
	check := func(f core.Field) {
		if _, known := u.types.complete(f); !known {
			why = "the older package does not tell the whole type of " + f.Name.String()
		}
	}
	check(f)
	toRealNumbers := u.older.Versions().UE5 == 0 && u.newer.Versions().UE5 > 0
	core.WalkSymbols(f.Value, func(v core.Value) bool {
		switch v := v.(type) {
		case *core.Opaque:
			why = "it holds undecoded bytes in the older format"
		case *core.Struct:
			for _, member := range v.Fields() {
				check(member)
			}
			if toRealNumbers && v.Label() == typed.LabelPinType && (typed.PinType{Fields: v}).IsSinglePrecision() {
				why = "Unreal Engine 5 replaced the pin type float"
			}
		}
		return why == ""
	})
	return why
}

// Restated returns the older side with the newer one's versions, types and derived data.
func (u *Upgrade) Restated() *core.Document {
	older := u.WithMetaDataMoved(u.older)
	roles, newRoles := u.schema.Roles(older), u.schema.Roles(u.newer)
	var objects []core.Object
	for ref := core.Root + 1; ref < max(older.Limit(), u.newer.Limit()); ref++ {
		o, like := older.Object(ref), u.newer.Object(ref)
		switch {
		case like.Exists() && !like.Import && newRoles.Of(ref).Folded() && u.survives(older, newRoles, like.Outer):
			// A class must go on declaring the variables that the older side added.
			if declared := o.Fields.Get(schema.FieldProperties); declared != nil && like.Fields.Get(schema.FieldProperties) != nil && typed.Of(older, ref).IsGeneratedClass() {
				like.Fields = like.Fields.WithValue(schema.FieldProperties, declared)
			}
			objects = append(objects, like)
		case like.Import && !o.Exists():
			objects = append(objects, like)
		case o.Import:
			objects = append(objects, o)
		case o.Exists() && (!roles.Of(ref).Folded() || u.insideAddition(older, roles, ref)):
			o.Fields = u.fields(older, o, like)
			objects = append(objects, o)
		}
	}
	return core.NewDocument(u.header(older.Header()), objects, u.newer.Storage())
}

// survives reports whether the older side has the nearest authored object around a derived one.
func (u *Upgrade) survives(older *core.Document, newRoles *schema.Roles, outer core.Ref) bool {
	return !slices.ContainsFunc(u.newer.Lineage(outer), func(ref core.Ref) bool { return !newRoles.Of(ref).Folded() && !older.Object(ref).Exists() })
}

// insideAddition reports whether a derived object belongs to an authored one that the newer side lacks.
func (u *Upgrade) insideAddition(older *core.Document, roles *schema.Roles, ref core.Ref) bool {
	return slices.ContainsFunc(older.Lineage(ref), func(outer core.Ref) bool { return !roles.Of(outer).Folded() && !u.newer.Object(outer).Exists() })
}

// fields returns an object's authored fields with whole types, and the derived ones of its like in the newer side.
func (u *Upgrade) fields(older *core.Document, o, like core.Object) *core.Struct {
	owner := u.schema.Object(older, o.Ref)
	var fields []core.Field
	for _, f := range o.Fields.Fields() {
		switch derived := owner.Rule(f).Role.Folded(); {
		case !derived || !like.Exists() && u.Obstacle(o.Ref, f) == "":
			fields = append(fields, u.types.completed(f))
		case like.Fields.Find(f.Name, f.Index) >= 0:
			fields = append(fields, like.Fields.Field(f.Name, f.Index))
		}
	}
	for _, f := range like.Fields.Fields() {
		if o.Fields.Find(f.Name, f.Index) < 0 && u.schema.Object(u.newer, o.Ref).Rule(f).Role.Folded() {
			fields = append(fields, f)
		}
	}
	return core.NewStruct(o.Fields.Label(), fields...)
}

// header keeps of the older side's what describes its content. A custom version that only it
// states stays, since its data is still in that form.
func (u *Upgrade) header(older *core.Struct) *core.Struct {
	header := u.newer.Header()
	for _, name := range [...]core.Name{core.HeaderSoftPackages, core.HeaderSearchableNames, core.HeaderMetaData, core.HeaderPayloads} {
		if header = header.Without(name); older.Get(name) != nil {
			header = header.WithValue(name, older.Get(name))
		}
	}
	stated := header.Map(core.HeaderCustomVersions)
	only := slices.DeleteFunc(slices.Clone(older.Map(core.HeaderCustomVersions).Entries()), func(e core.Entry) bool { return stated.Get(e.Key) != nil })
	if len(only) == 0 {
		return header
	}
	return header.WithValue(core.HeaderCustomVersions, core.NewMap(slices.Concat(stated.Entries(), only), nil))
}

// WithMetaDataMoved returns a Document with its metadata where the newer side has it: from
// 5.6 in the header, by path, and no longer in an object.
func (u *Upgrade) WithMetaDataMoved(doc *core.Document) *core.Document {
	if doc.Versions().UE5 >= versions.UE5MetaDataSection || u.newer.Versions().UE5 < versions.UE5MetaDataSection {
		return doc
	}
	var objects []core.Object
	var entries []core.Entry
	for o := range doc.Objects() {
		if !typed.Of(doc, o.Ref).IsMetaData() || o.Import {
			objects = append(objects, o)
			continue
		}
		for _, e := range o.Fields.Map(typed.FieldMetaDataObjects).Entries() {
			if ref, _ := e.Key.(core.Ref); doc.Object(ref).Exists() && !doc.Object(doc.Lineage(ref)[0]).Import {
				asset, sub, _ := strings.Cut(doc.PathName(ref), ".")
				key := core.SoftPath{Package: core.Name(u.newer.Header().Text(core.HeaderName)), Asset: core.Name(asset), Sub: sub}
				entries = append(entries, core.Entry{Key: key, Value: e.Value})
			}
		}
	}
	header := doc.Header()
	if len(entries) > 0 {
		header = header.WithValue(core.HeaderMetaData, core.NewMap(entries, nil))
	}
	return core.NewDocument(header, objects, doc.Storage())
}
