package migrate

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
)

// redirect makes whatever refers to one top-level object refer to another.
type redirect struct{ from, to core.SoftPath }

func (r redirect) isNative() bool { return strings.HasPrefix(string(r.from.Package), "/Script/") }

func (r redirect) matches(path core.SoftPath) bool {
	return strings.EqualFold(path.Package.String(), r.from.Package.String()) && strings.EqualFold(path.Asset.String(), r.from.Asset.String())
}

func (r redirect) apply(doc *core.Document, _ step) error {
	if err := r.checkOpaque(doc); err != nil {
		return err
	}
	// Before 5.4 a type is only a name, which stands for this object if the package imports it.
	ownsName := r.isNative() || doc.Child(doc.Child(core.None, r.from.Package), r.from.Asset) != core.None
	defaults := redirect{r.from, r.to}
	defaults.from.Asset, defaults.to.Asset = typed.DefaultsPrefix+r.from.Asset, typed.DefaultsPrefix+r.to.Asset
	for _, each := range [...]redirect{r, defaults} {
		if err := each.moveImport(doc); err != nil {
			return err
		}
	}
	if err := rewriteValues(doc, func(v core.Value) core.Value { return r.value(v, ownsName) }); err != nil {
		return err
	}
	return r.header(doc)
}

// checkOpaque refuses when undecoded bytes may name the object. Those that
// refer to its import are safe, since that keeps its index.
func (r redirect) checkOpaque(doc *core.Document) (err error) {
	for o := range doc.Exports() {
		core.WalkSymbols(o.Fields, func(v core.Value) bool {
			if opaque, ok := v.(*core.Opaque); ok && err == nil && r.mayBeNamedIn(opaque, doc) {
				err = diag.Refuse(Skipped, "undecoded bytes of %s may name %s (%s)", doc.PathName(o.Ref), r.from, opaque.Reason).
					WithRemedy("resave it in Unreal Editor")
			}
			return err == nil
		})
	}
	return err
}

func (r redirect) mayBeNamedIn(o *core.Opaque, doc *core.Document) bool {
	if strings.Contains(strings.ToLower(string(o.Bytes)), strings.ToLower(r.from.String())) {
		return true
	}
	if o.Tables == nil {
		return false
	}
	for i, path := range o.Tables.SoftPaths {
		if r.matches(path) && o.MayHold(int32(i)) {
			return true
		}
	}
	soft := slices.ContainsFunc(doc.Header().Items(core.HeaderSoftPackages), r.isSoftEntry)
	for i, name := range o.Tables.Names {
		named := strings.EqualFold(name, r.from.String()) || soft && o.Tables.SoftPaths == nil && strings.EqualFold(name, r.from.Package.String()) ||
			r.isNative() && r.from.Asset != r.to.Asset && name == r.from.Asset.String()
		if named && o.MayHold(int32(i)) {
			return true
		}
	}
	return false
}

func (r redirect) moveImport(doc *core.Document) error {
	source := doc.Child(core.None, r.from.Package)
	old := doc.Child(source, r.from.Asset)
	if source == core.None || !doc.Object(old).Import {
		return nil
	}
	target := doc.Child(core.None, r.to.Package)
	switch {
	case target == core.None && len(doc.Children(source)) == 1:
		target = source
		if err := place(doc, source, core.None, r.to.Package); err != nil {
			return err
		}
	case target == core.None:
		added := doc.Object(source)
		added.Ref, added.Name = doc.Limit(), r.to.Package
		if err := doc.Apply(core.Replace(core.Object{}, added)...); err != nil {
			return err
		}
		target = added.Ref
	}
	if err := place(doc, old, target, r.to.Asset); err != nil || source == target || len(doc.Children(source)) > 0 {
		return err
	}
	return fold(doc, source, target)
}

// place moves an import. If another is there already, the two become one.
func place(doc *core.Document, ref, outer core.Ref, name core.Name) error {
	twin := doc.Child(outer, name)
	if twin == core.None || twin == ref {
		now := doc.Object(ref)
		now.Outer, now.Name = outer, name
		return doc.Apply(core.Replace(doc.Object(ref), now)...)
	}
	for _, child := range slices.Clone(doc.Children(ref)) {
		if err := place(doc, child, twin, doc.Object(child).Name); err != nil {
			return err
		}
	}
	return fold(doc, ref, twin)
}

// fold removes an import, and makes all that referred to it refer to another.
func fold(doc *core.Document, ref, into core.Ref) error {
	if !doc.Object(ref).Fields.Bool(core.FieldEditorOnly) {
		needed := doc.Object(into)
		needed.Fields = needed.Fields.Without(core.FieldEditorOnly)
		if err := doc.Apply(core.Replace(doc.Object(into), needed)...); err != nil {
			return err
		}
	}
	err := rewriteValues(doc, func(v core.Value) core.Value {
		if v == core.Value(ref) {
			return into
		}
		return v
	})
	if err != nil {
		return err
	}
	return doc.Apply(core.Replace(doc.Object(ref), core.Object{})...)
}

func (r redirect) value(v core.Value, ownsName bool) core.Value {
	switch v := v.(type) {
	case core.Name:
		if value, scoped := strings.CutPrefix(string(v), string(r.from.Asset)+"::"); scoped && ownsName {
			return r.to.Asset + "::" + core.Name(value)
		}
	case *core.Struct:
		return r.structure(v, ownsName)
	}
	return refs.Respell(v, func(path core.SoftPath) core.SoftPath {
		if r.matches(path) {
			path.Package, path.Asset = r.to.Package, r.to.Asset
		}
		return path
	})
}

func (r redirect) structure(s *core.Struct, ownsName bool) *core.Struct {
	if r.matches(core.SoftPath{Package: core.Name(s.Text(core.FieldClassPackage)), Asset: core.Name(s.Text(core.FieldClassName))}) {
		return s.WithValue(core.FieldClassPackage, r.to.Package).WithValue(core.FieldClassName, r.to.Asset)
	}
	for _, f := range s.Fields() {
		if t := r.retype(f.Type, ownsName); t != f.Type {
			f.Type = t
			s = s.With(f)
		}
	}
	if ownsName && s.Label() == r.from.Asset && r.from.Asset != r.to.Asset {
		return core.NewStruct(r.to.Asset, s.Fields()...)
	}
	return s
}

// retype renames a struct or an enum in a property's type.
func (r redirect) retype(t *core.Type, ownsName bool) *core.Type {
	if t == nil {
		return nil
	}
	changed := *t
	changed.Params = slices.Clone(t.Params)
	switch {
	case r.matches(core.SoftPath{Package: t.Param(0).Head(), Asset: t.Name}):
		changed.Name, changed.Params[0] = r.to.Asset, core.NewType(r.to.Package)
	case ownsName && t.Name == r.from.Asset && len(t.Params) == 0:
		changed.Name = r.to.Asset
	default:
		for i, param := range t.Params {
			changed.Params[i] = r.retype(param, ownsName)
		}
	}
	if changed.Equal(t) {
		return t
	}
	return &changed
}

func (r redirect) isSoftEntry(v core.Value) bool {
	entry, _ := v.(*core.Struct)
	return strings.EqualFold(literal.ParseSoftPath(entry.Text(core.EntryPackage)).Package.String(), r.from.Package.String())
}

// header renames the package in the list of soft packages, so that it stays as needed for
// shipping as it was. The refresh then takes out the old name, once nothing leads there.
func (r redirect) header(doc *core.Document) error {
	old := doc.Object(core.Root)
	entries := old.Fields.Items(core.HeaderSoftPackages)
	at := slices.IndexFunc(entries, r.isSoftEntry)
	if at < 0 || slices.ContainsFunc(entries, redirect{from: r.to}.isSoftEntry) {
		return nil
	}
	entry, _ := entries[at].(*core.Struct)
	now := old
	now.Fields = old.Fields.WithValue(core.HeaderSoftPackages, core.NewList(append(slices.Clip(entries), entry.WithValue(core.EntryPackage, r.to.Package))...))
	return doc.Apply(core.Replace(old, now)...)
}
