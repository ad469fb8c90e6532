package edit

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// Mend makes the derived data of after, an edited copy of before, describe its
// new content, as a save in the editor would: cache keys, the depends map, soft
// packages and imports. What the edit did not touch stays as it is.
func (b *Batch) Mend(before, after *core.Document) error {
	var changed []core.Ref
	for _, op := range graphdiff.CompareAligned(before, after, b.Schema).Changes {
		if op.Role == core.Authored {
			changed = append(changed, op.Object)
		}
	}
	_, err := after.Transact(func(*core.Transaction) error {
		if err := after.Apply(b.Schema.RenewKeys(after, changed)...); err != nil {
			return err
		}
		for _, mend := range [...]func(before, after *core.Document) []core.Operation{mendDepends, mendHeader, dropImports} {
			if err := after.Apply(mend(before, after)...); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

// usage is what some values name.
type usage struct {
	refs []core.Ref
	// packages are those of the soft paths, and texts the strings of the texts.
	packages, texts []string
}

func (u *usage) add(fields *core.Struct) *usage {
	core.Walk(fields.Without(core.FieldDepends), func(v core.Value) bool {
		switch v := v.(type) {
		case core.Ref:
			u.refs = append(u.refs, v)
		case core.SoftPath:
			u.packages = append(u.packages, v.Package.String())
		case core.Text:
			u.texts = append(u.texts, v.Source())
		case core.String:
			// A pin keeps a soft path as a string.
			if name, asset, _ := strings.Cut(string(v), "."); strings.HasPrefix(name, "/") && asset != "" && !strings.ContainsAny(string(v), " \n") {
				u.packages = append(u.packages, name)
			}
		}
		return true
	})
	return u
}

func usageOf(doc *core.Document) *usage {
	u := &usage{}
	for o := range doc.Exports() {
		u.add(o.Fields)
	}
	return u
}

// difference returns, once each, the elements of a that b lacks.
func difference[T comparable](a, b []T) (only []T) {
	seen := make(map[T]bool, len(b))
	for _, element := range b {
		seen[element] = true
	}
	for _, element := range a {
		if !seen[element] {
			only, seen[element] = append(only, element), true
		}
	}
	return only
}

func withField(o core.Object, name core.Name, items []core.Value) []core.Operation {
	now := o
	switch {
	case slices.Equal(items, o.Fields.Items(name)):
		return nil
	case len(items) == 0:
		now.Fields = o.Fields.Without(name)
	default:
		now.Fields = o.Fields.WithValue(name, core.NewList(items...))
	}
	return core.Replace(o, now)
}

func mendDepends(before, after *core.Document) (ops []core.Operation) {
	for o := range after.Exports() {
		old := before.Object(o.Ref)
		if old.Fields == o.Fields || !old.Exists() {
			continue
		}
		was, is := new(usage).add(old.Fields).refs, new(usage).add(o.Fields).refs
		dropped := difference(was, is)
		depends := slices.DeleteFunc(slices.Clone(o.Fields.Items(core.FieldDepends)), func(v core.Value) bool {
			ref, _ := v.(core.Ref)
			return slices.Contains(dropped, ref)
		})
		for _, ref := range difference(is, was) {
			if ref != core.None && ref != o.Ref && !slices.Contains(depends, core.Value(ref)) {
				depends = append(depends, ref)
			}
		}
		ops = append(ops, withField(o, core.FieldDepends, depends)...)
	}
	return ops
}

func hidesIndices(doc *core.Document) bool {
	return slices.ContainsFunc(codec.Fidelity(doc), func(r codec.Record) bool { return r.HoldsIndices })
}

func mendHeader(before, after *core.Document) []core.Operation {
	was, is, header := usageOf(before), usageOf(after), after.Object(core.Root)
	packageOf := func(v core.Value) string {
		entry, _ := v.(*core.Struct)
		name, _, _ := strings.Cut(entry.Text("Package"), ".")
		return name
	}
	entries := slices.Clone(header.Fields.Items(core.HeaderSoftPackages))
	if dropped := difference(was.packages, is.packages); !hidesIndices(after) {
		entries = slices.DeleteFunc(entries, func(v core.Value) bool { return slices.Contains(dropped, packageOf(v)) })
	}
	for _, name := range difference(is.packages, was.packages) {
		if name != "" && !strings.HasPrefix(name, "/Script/") &&
			!slices.ContainsFunc(entries, func(v core.Value) bool { return strings.EqualFold(packageOf(v), name) }) {
			entries = append(entries, core.NewStruct("SoftPackage", core.Field{Name: "Package", Value: core.Name(name)}))
		}
	}
	ops := withField(header, core.HeaderSoftPackages, entries)
	if !slices.Equal(was.texts, is.texts) {
		// Without this cache the localization tools read the package itself.
		ops = append(ops, withField(header, core.HeaderGatherableText, nil)...)
	}
	return ops
}

// dropImports removes the imports whose last use the edit took away, so that
// their packages no longer ship with this one.
func dropImports(before, after *core.Document) (ops []core.Operation) {
	if hidesIndices(after) {
		return nil
	}
	named := func(doc *core.Document) (refs []core.Ref) {
		for _, ref := range difference(usageOf(doc).add(doc.Header()).refs, nil) {
			refs = append(refs, doc.Lineage(ref)...)
		}
		return refs
	}
	unused := map[core.Ref]bool{}
	for _, ref := range difference(named(before), named(after)) {
		unused[ref] = after.Object(ref).Import
	}
	// One stays while it holds another object, or the depends map lists it.
	for o := range after.Objects() {
		kept := o.Fields.Items(core.FieldDepends)
		if !unused[o.Ref] {
			kept = append(slices.Clip(kept), o.Ref)
		}
		for _, v := range kept {
			ref, _ := v.(core.Ref)
			for _, outer := range after.Lineage(ref) {
				delete(unused, outer)
			}
		}
	}
	for o := range after.Objects() {
		if unused[o.Ref] {
			ops = append(ops, core.Replace(o, core.Object{})...)
		}
	}
	return ops
}
