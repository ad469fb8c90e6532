package merge

import (
	"errors"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// followChoices brings along what a resolved conflict needs and no reference shows. It comes
// before validation, which would otherwise ask about each.
func (m *merger) followChoices(doc *core.Document) {
	m.keepBindings(doc)
	m.adoptComponents(doc)
}

// finish makes the derived data describe the merged content, encodes it, and reads
// it back.
func (m *merger) finish(doc *core.Document) (*Result, error) {
	m.declareVariables(doc)
	m.mendScripts(doc)
	m.mendHeader(doc)
	m.mendDepends(doc)
	m.renewKeys(doc)
	var refusal error
	for _, side := range m.tableOrder() {
		final := m.onTablesOf(side, doc)
		image, err := codec.Build(final)
		if failure, ok := errors.AsType[*codec.EncodeError](err); ok && failure.Pinned {
			refusal = &blocker{Undecoded, failure.Place + ": " + failure.Reason}
			continue
		} else if ok {
			return nil, &blocker{Unverified, "the merged package " + err.Error()}
		} else if err != nil {
			return nil, err
		}
		return m.verified(final, image)
	}
	return nil, refusal
}

// tableOrder returns the sides in the order in which to try their tables: first the
// one whose names depart sooner from the base's, since its indices are the changed ones.
func (m *merger) tableOrder() [2]int {
	shared := func(side int) (n int) {
		base, names := m.base.Storage().Tables.Names, m.sides[side].Storage().Tables.Names
		for n < min(len(base), len(names)) && base[n] == names[n] {
			n++
		}
		return n
	}
	if shared(1) < shared(0) {
		return [2]int{1, 0}
	}
	return [2]int{0, 1}
}

func (m *merger) verified(doc *core.Document, image *codec.Image) (*Result, error) {
	back, err := codec.Decode(image, image.Size())
	if err != nil {
		return nil, &blocker{Unverified, "the merged package cannot be read back: " + err.Error()}
	}
	lessDecoded := ahead.Start(func() bool { return len(codec.Fidelity(back)) > len(codec.Fidelity(doc)) })
	if diff := graphdiff.Compare(doc, back, m.schema); !diff.OnlyResaved() {
		op := diff.Changes[0]
		return nil, &blocker{Unverified, m.path(graphdiff.Site{Object: op.Object, Path: op.Path}) + " reads back as something else"}
	}
	if lessDecoded() {
		return nil, &blocker{Unverified, "part of the merged package reads back as undecoded bytes"}
	}
	result := m.result(back, image)
	result.Combined = true
	for o := range back.Exports() {
		result.NeedsCompile = result.NeedsCompile || o.Fields.Get("GeneratedClass") != nil
	}
	return result, nil
}

// onTablesOf returns the Document with the imports that it needs, and with one
// side's tables if opaque bytes may depend on them. Opaque bytes that mean the same
// on both sides are then taken from that side.
func (m *merger) onTablesOf(side int, merged *core.Document) *core.Document {
	storage, doc := m.sides[side].Storage(), merged.Clone()
	pinned := false
	var ops []core.Operation
	for ref := core.Root; ref < doc.Limit(); ref++ {
		o := doc.Object(ref)
		now := o
		now.Fields, _ = core.Rewrite(o.Fields, func(v core.Value) core.Value {
			opaque, isOpaque := v.(*core.Opaque)
			if !isOpaque || opaque.Tables == nil {
				return v
			}
			pinned = true
			return sameIn(m.sides[side].Object(ref).Fields, opaque)
		}).(*core.Struct)
		ops = append(ops, core.Replace(o, now)...)
	}
	apply(doc, ops)
	m.dropImports(doc, func(ref core.Ref) bool { return pinned && m.sides[side].Object(ref).Exists() })
	if !pinned {
		storage.Tables = &core.Tables{Names: storage.Tables.Names, Imports: storage.Tables.Imports, Exports: storage.Tables.Exports}
	}
	storage.KeepNames = true
	return doc.WithStorage(storage)
}

// sameIn returns the opaque bytes among fields that mean the same as wanted, or wanted.
func sameIn(fields *core.Struct, wanted *core.Opaque) core.Value {
	found := core.Value(wanted)
	core.Walk(fields, func(v core.Value) bool {
		if _, isOpaque := v.(*core.Opaque); isOpaque && core.Equal(v, wanted) {
			found = v
		}
		return true
	})
	return found
}

// dropImports removes the imports that a side dropped and nothing uses. The editor
// also lists some that no decoded value names, so being unused is not enough.
func (m *merger) dropImports(doc *core.Document, keep func(core.Ref) bool) {
	needed := make([]bool, doc.Limit())
	need := func(ref core.Ref) {
		for ; ref > 0 && !needed[ref]; ref = doc.Object(ref).Outer {
			needed[ref] = true
		}
	}
	visit := func(v core.Value) bool {
		if ref, ok := v.(core.Ref); ok {
			need(ref)
		}
		return true
	}
	core.Walk(doc.Header(), visit)
	for o := range doc.Objects() {
		dropped := m.base.Object(o.Ref).Exists() && (!m.sides[0].Object(o.Ref).Exists() || !m.sides[1].Object(o.Ref).Exists())
		if !o.Import || !dropped || keep(o.Ref) {
			need(o.Ref)
			core.Walk(o.Fields, visit)
		}
	}
	var ops []core.Operation
	for o := range doc.Objects() {
		if !needed[o.Ref] {
			ops = append(ops, core.Replace(o, core.Object{})...)
		}
	}
	apply(doc, ops)
}

// mendDepends puts back into an export's row of the depends map what one side
// dropped from it and the export still names.
func (m *merger) mendDepends(doc *core.Document) {
	for o := range doc.Exports() {
		if o.Fields == m.sides[0].Object(o.Ref).Fields || o.Fields == m.sides[1].Object(o.Ref).Fields {
			continue
		}
		missing := map[core.Value]bool{}
		for _, ref := range references(doc, o.Fields.Without(core.FieldDepends)) {
			missing[ref] = doc.Object(ref).Exists()
		}
		depends := slices.Clone(o.Fields.Items(core.FieldDepends))
		for _, ref := range depends {
			delete(missing, ref)
		}
		for _, ref := range slices.Concat(m.sides[0].Object(o.Ref).Fields.Items(core.FieldDepends), m.sides[1].Object(o.Ref).Fields.Items(core.FieldDepends)) {
			if missing[ref] {
				depends, missing[ref] = append(depends, ref), false
			}
		}
		if len(depends) > len(o.Fields.Items(core.FieldDepends)) {
			setField(doc, o.Ref, core.FieldDepends, core.NewList(depends...))
		}
	}
}

// renewKeys gives new cache keys to content that both sides changed. Content that
// one side changed has that side's key.
func (m *merger) renewKeys(doc *core.Document) {
	var ops []core.Operation
	var renewed []core.Ref
	for o := range doc.Exports() {
		if m.edited[0][o.Ref] && m.edited[1][o.Ref] {
			renewed = append(renewed, o.Ref)
			continue
		}
		for side, edited := range m.edited {
			if from := m.sides[side].Object(o.Ref); edited[o.Ref] && from.Exists() {
				now := o
				for _, key := range m.schema.CacheKeys(m.sides[side], from) {
					now.Fields = now.Fields.With(key)
				}
				ops = append(ops, core.Replace(o, now)...)
			}
		}
	}
	apply(doc, ops)
	apply(doc, m.schema.RenewKeys(doc, renewed))
}
