package refresh

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// usage is what a package's exports name outside its tables.
type usage struct {
	// packages are those of soft paths, as first spelled and in order.
	packages []string
	// hasPackage is keyed in lower case.
	hasPackage, payloads map[string]bool
	// texts counts each localizable text.
	texts     map[string]int
	undecoded []*core.Opaque
}

const payloadIDDigits = 40

func usageOf(doc *core.Document) usage {
	u := usage{hasPackage: map[string]bool{}, payloads: map[string]bool{}, texts: map[string]int{}}
	add := func(name string) {
		if folded := strings.ToLower(name); name != "" && !u.hasPackage[folded] {
			u.packages, u.hasPackage[folded] = append(u.packages, name), true
		}
	}
	for o := range doc.Exports() {
		for _, v := range o.Fields.Outward() {
			switch v := v.(type) {
			case core.SoftPath:
				add(v.Package.String())
			case *core.Opaque:
				u.undecoded = append(u.undecoded, v)
			case core.Text:
				u.texts[v.Parts.Text("Key")+"\x00"+v.Source()]++
			case core.String:
				// A pin keeps a soft path as a string.
				if name, asset, _ := strings.Cut(string(v), "."); strings.HasPrefix(name, "/") && asset != "" && !strings.ContainsAny(name, " \n") {
					add(name)
				} else if len(v) == payloadIDDigits {
					u.payloads[string(v)] = true
				}
			}
		}
	}
	return u
}

// headers makes one header from those of the sides.
type headers struct {
	doc    *core.Document
	sides  []*core.Document
	now    usage
	before []usage
}

func header(doc *core.Document, from Origin) []core.Operation {
	h := headers{doc: doc, sides: from.Sides, now: usageOf(doc)}
	for _, side := range from.Sides {
		h.before = append(h.before, usageOf(side))
	}
	old := doc.Object(core.Root)
	now := old
	now.Fields = withList(now.Fields, core.HeaderSoftPackages, h.softPackages())
	now.Fields = withList(now.Fields, core.HeaderGatherableText, h.gatheredTexts())
	now.Fields = withList(now.Fields, core.HeaderAssets, h.registry())
	if payloads := h.payloads(); len(payloads) > 0 {
		now.Fields = withList(now.Fields, core.HeaderPayloads, payloads)
	}
	if names := h.searchableNames(); len(names) > 0 && len(from.Sides) > 1 {
		now.Fields = now.Fields.WithValue(core.HeaderSearchableNames, core.NewMap(names, nil))
	}
	return core.Replace(old, now)
}

// packageOf returns, in lower case, the package that an entry of the soft packages names.
func packageOf(entry core.Value) string {
	fields, _ := entry.(*core.Struct)
	name, _, _ := strings.Cut(fields.Text(core.EntryPackage), ".")
	return strings.ToLower(name)
}

func (h headers) softPackages() []core.Value {
	usedBefore := func(name string) bool {
		return slices.ContainsFunc(h.before, func(u usage) bool { return u.hasPackage[name] })
	}
	entries := slices.DeleteFunc(slices.Clone(h.doc.Header().Items(core.HeaderSoftPackages)), func(e core.Value) bool {
		return !h.now.hasPackage[packageOf(e)] && usedBefore(packageOf(e)) && !h.mayHide(packageOf(e))
	})
	position := map[string]int{}
	for i, e := range entries {
		position[packageOf(e)] = i
	}
	for _, side := range h.sides {
		for _, e := range side.Header().Items(core.HeaderSoftPackages) {
			at, listed := position[packageOf(e)]
			if fields, _ := e.(*core.Struct); listed && !fields.Bool(core.EntryEditorOnly) {
				// It is for the editor only where no side needs it to ship.
				kept, _ := entries[at].(*core.Struct)
				entries[at] = kept.Without(core.EntryEditorOnly)
			} else if !listed && h.now.hasPackage[packageOf(e)] {
				position[packageOf(e)], entries = len(entries), append(entries, e)
			}
		}
	}
	for _, name := range h.now.packages {
		folded := strings.ToLower(name)
		if _, listed := position[folded]; !listed && !usedBefore(folded) && !strings.HasPrefix(name, "/Script/") && !h.isOwn(name) {
			entries = append(entries, core.NewStruct("SoftPackage", core.Field{Name: core.EntryPackage, Value: core.Name(name)}))
		}
	}
	return entries
}

// mayHide reports whether undecoded bytes may hold a soft path into a package.
func (h headers) mayHide(name string) bool {
	inPackage := func(path string) bool {
		start, _, _ := strings.Cut(path, ".")
		return strings.EqualFold(start, name)
	}
	for _, o := range h.now.undecoded {
		if strings.Contains(strings.ToLower(string(o.Bytes)), name) {
			return true
		}
		if o.Tables == nil {
			continue
		}
		for i, path := range o.Tables.SoftPaths {
			if inPackage(path.Package.String()) && o.MayHold(int32(i)) {
				return true
			}
		}
		for i, entry := range o.Tables.Names {
			if o.Tables.SoftPaths == nil && inPackage(entry) && o.MayHold(int32(i)) {
				return true
			}
		}
	}
	return false
}

func (h headers) isOwn(name string) bool {
	return strings.EqualFold(name, h.doc.Header().Text(core.HeaderName))
}

// gatheredTexts returns the cache of a side that has the same texts. Without a cache, the
// localization tools read the package itself.
func (h headers) gatheredTexts() []core.Value {
	for i, u := range h.before {
		if maps.Equal(u.texts, h.now.texts) {
			if len(h.sides) == 1 {
				// A patch may have brought a newer one.
				return h.doc.Header().Items(core.HeaderGatherableText)
			}
			return h.sides[i].Header().Items(core.HeaderGatherableText)
		}
	}
	return nil
}

// payloads puts back those that one side dropped, and that the content still needs.
func (h headers) payloads() []core.Value {
	id := func(entry core.Value) string { fields, _ := entry.(*core.Struct); return fields.Text("Id") }
	entries, listed := slices.Clone(h.doc.Header().Items(core.HeaderPayloads)), map[string]bool{}
	for _, e := range entries {
		listed[id(e)] = true
	}
	for i, side := range h.sides {
		for _, e := range side.Header().Items(core.HeaderPayloads) {
			// Where no decoded value named it, its owner is undecoded, and may have come back.
			if !listed[id(e)] && (h.now.payloads[id(e)] || !h.before[i].payloads[id(e)] && len(h.now.undecoded) > 0) {
				entries, listed[id(e)] = append(entries, e), true
			}
		}
	}
	return entries
}

// searchableNames keeps each name, such as a gameplay tag, that any side lists. One too many
// only shows a reference that is gone.
func (h headers) searchableNames() (entries []core.Entry) {
	for _, side := range h.sides {
		for _, e := range side.Header().Map(core.HeaderSearchableNames).Entries() {
			ref, _ := e.Key.(core.Ref)
			names, _ := e.Value.(*core.List)
			at := slices.IndexFunc(entries, func(other core.Entry) bool { return other.Key == e.Key })
			if at < 0 && h.doc.Object(ref).Exists() {
				entries = append(entries, e)
			} else if at >= 0 {
				have, _ := entries[at].Value.(*core.List)
				more := slices.DeleteFunc(slices.Clone(names.Items()), func(name core.Value) bool { return slices.Contains(have.Items(), name) })
				entries[at].Value = core.NewList(slices.Concat(have.Items(), more)...)
			}
		}
	}
	return entries
}
