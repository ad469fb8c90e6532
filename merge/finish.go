package merge

import (
	"errors"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/refresh"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// followChoices brings along what a resolved conflict needs and no reference shows. It comes
// before validation, which would otherwise ask about each.
func (m *merger) followChoices(doc *core.Document) {
	m.keepBindings(doc)
	m.adoptComponents(doc)
}

// refresh makes the derived data describe the merged content.
func (m *merger) refresh(doc *core.Document) error {
	m.rebuild = m.takeBuilds(doc)
	m.takeCompiled(doc)
	m.declareVariables(doc)
	m.dropStaleUses(doc)
	m.refreshScripts(doc)
	refreshEvents(doc)
	m.refreshHeader(doc)
	return refresh.Derived(doc, m.origin(m.takeKeys(doc)), m.schema)
}

// finish returns a trial's result.
func (m *merger) finish() (*Result, error) {
	if m.encoded == nil {
		m.encoded = m.startEncoding(m.merged)
	}
	var excused []Excuse
	for _, e := range m.excused {
		excused = append(excused, Excuse{Rule: e.rule, Path: m.path(e.site)})
	}
	result, err := m.encoded()
	if err == nil {
		result.Renames, result.Excused = m.renames, excused
	}
	return result, err
}

// startEncoding encodes on another core, and returns a function that waits for that.
func (m *merger) startEncoding(doc *core.Document) func() (*Result, error) {
	beside := *m
	beside.sides, beside.titleCache = [2]*core.Document{m.sides[0].Clone(), m.sides[1].Clone()}, new([3]*title.Titles)
	var result *Result
	wait := ahead.Start(func() (err error) {
		result, err = beside.encode(doc)
		return err
	})
	return func() (*Result, error) { err := wait(); return result, err }
}

// discardEncoding waits for one that is under way, since it reads inputs that the caller may close.
func (m *merger) discardEncoding() {
	if m.encoded != nil {
		_, _ = m.encoded()
	}
	m.encoded = nil
}

// encode writes a result, and reads it back.
func (m *merger) encode(doc *core.Document) (*Result, error) {
	var refusal error
	for _, side := range m.tableOrder() {
		final, err := m.onTablesOf(side, doc)
		if err != nil {
			return nil, err
		}
		image, err := codec.Build(final)
		if failure, ok := errors.AsType[*codec.EncodeError](err); ok && failure.Pinned {
			refusal = &blocker{Undecoded, failure.Place + ": " + failure.Reason}
			continue
		} else if ok {
			return nil, &blocker{Unverified, "the merged package " + err.Error()}
		} else if err != nil {
			return nil, err
		}
		return m.verified(final, image, m.rebuild)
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

func (m *merger) verified(doc *core.Document, image *codec.Image, rebuild []string) (*Result, error) {
	back, err := codec.Decode(image, image.Size())
	if err != nil {
		return nil, &blocker{Unverified, "the merged package cannot be read back: " + err.Error()}
	}
	aligned := graphdiff.Matching(image.Origins()).ApplyBeside(back, doc)
	if diff := graphdiff.CompareAligned(doc, aligned, m.schema); !diff.OnlyResaved() {
		op := diff.Changes[0]
		return nil, &blocker{Unverified, m.path(graphdiff.Site{Object: op.Object, Path: op.Path}) + " reads back as something else"}
	}
	if len(codec.Fidelity(aligned)) > len(codec.Fidelity(doc)) {
		return nil, &blocker{Unverified, "part of the merged package reads back as undecoded bytes"}
	}
	result := m.result(back, image)
	result.Combined, result.Rebuild = true, rebuild
	for o := range back.Exports() {
		result.NeedsCompile = result.NeedsCompile || o.Fields.Get(typed.FieldGenerated) != nil
	}
	return result, nil
}

// onTablesOf returns the Document with the imports that it needs, and with one
// side's tables if opaque bytes may depend on them. Opaque bytes that mean the same
// on both sides are then taken from that side.
func (m *merger) onTablesOf(side int, merged *core.Document) (*core.Document, error) {
	storage, doc := m.sides[side].Storage(), merged.Clone()
	pinned := false
	var ops []core.Operation
	for ref := core.Root; ref < doc.Limit(); ref++ {
		o := doc.Object(ref)
		if !slices.ContainsFunc(o.Fields.Outward(), isOpaque) {
			continue
		}
		now := o
		now.Fields, _ = core.RewriteSymbols(o.Fields, func(v core.Value) core.Value {
			opaque, _ := v.(*core.Opaque)
			if opaque == nil || opaque.Tables == nil {
				return v
			}
			pinned = true
			return sameIn(m.sides[side].Object(ref).Fields, opaque)
		}).(*core.Struct)
		ops = append(ops, core.Replace(o, now)...)
	}
	apply(doc, ops)
	err := refresh.DropImports(doc, m.origin(nil), func(ref core.Ref) bool { return pinned && m.sides[side].Object(ref).Exists() })
	if !pinned {
		storage.Tables = &core.Tables{Names: storage.Tables.Names, Imports: storage.Tables.Imports, Exports: storage.Tables.Exports}
	}
	storage.KeepNames = true
	return doc.WithStorage(storage), err
}

// sameIn returns the opaque bytes among fields that mean the same as wanted, or wanted.
func sameIn(fields *core.Struct, wanted *core.Opaque) core.Value {
	found := core.Value(wanted)
	for _, v := range fields.Outward() {
		if core.Equal(v, wanted) {
			found = v
		}
	}
	return found
}

// origin says what the result was made from, and which of its objects are new.
func (m *merger) origin(changed []core.Ref) refresh.Origin {
	return refresh.Origin{Base: m.base, Sides: []*core.Document{m.diffs[0].New, m.diffs[1].New}, New: changed}
}

// takeKeys gives content that one side changed that side's cache keys. It returns the objects
// that both changed, which need new ones.
func (m *merger) takeKeys(doc *core.Document) (renewed []core.Ref) {
	var ops []core.Operation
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
	return renewed
}
