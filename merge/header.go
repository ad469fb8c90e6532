package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// mendHeader corrects the header's lists where a three-way merge is not enough:
// one side's dropping an entry does not mean that the other has no new use for it.
func (m *merger) mendHeader(doc *core.Document) {
	old := doc.Object(core.Root)
	h := headers{merged: old.Fields, base: m.base.Header(), sides: [2]*core.Struct{m.sides[0].Header(), m.sides[1].Header()}}
	h.versions()
	h.searchableNames(doc)
	// A cache of texts that no single save made is better gathered afresh.
	if _, oneSided := h.unchangedSide(core.Path{core.FieldStep(core.HeaderGatherableText, 0)}); !oneSided {
		h.merged = h.merged.Without(core.HeaderGatherableText)
	}
	packages, payloads := named(doc)
	h.keepUsed(core.HeaderSoftPackages, "Package", func(name string) bool { return packages[strings.ToLower(name)] })
	h.keepUsed(core.HeaderPayloads, "Id", func(id string) bool { return payloads[id] || len(m.conflicts) > 0 })
	h.tags(m)
	now := old
	now.Fields = h.merged
	apply(doc, core.Replace(old, now))
}

type headers struct {
	merged, base *core.Struct
	sides        [2]*core.Struct
}

func (h *headers) unchangedSide(path core.Path) (take int, found bool) {
	return unchangedSide(path.Find(h.base).Value, [2]core.Value{path.Find(h.sides[0]).Value, path.Find(h.sides[1]).Value})
}

// versions states every custom version that either side does, and the later engine.
func (h *headers) versions() {
	for _, field := range [...]core.Name{core.HeaderCustomVersions, "CustomVersionNames"} {
		entries := slices.Clone(h.sides[0].Map(field).Entries())
		for _, e := range h.sides[1].Map(field).Entries() {
			if h.sides[0].Map(field).Get(e.Key) == nil {
				entries = append(entries, e)
			}
		}
		if len(entries) > 0 {
			h.merged = h.merged.WithValue(field, core.NewMap(entries, nil))
		}
	}
	a, b := core.VersionsOf(h.sides[0]).SavedBy, core.VersionsOf(h.sides[1]).SavedBy
	later := h.sides[0]
	if cmp.Or(cmp.Compare(a.Major, b.Major), cmp.Compare(a.Minor, b.Minor), cmp.Compare(a.Patch, b.Patch)) < 0 {
		later = h.sides[1]
	}
	for _, field := range [...]core.Name{core.HeaderSavedBy, core.HeaderCompatibleWith} {
		if h.merged = h.merged.Without(field); later.Get(field) != nil {
			h.merged = h.merged.WithValue(field, later.Get(field))
		}
	}
}

// searchableNames keeps each name, such as a gameplay tag, that either side lists.
// One too many only shows a reference that is gone.
func (h *headers) searchableNames(doc *core.Document) {
	var entries []core.Entry
	for _, side := range h.sides {
		for _, e := range side.Map(core.HeaderSearchableNames).Entries() {
			ref, _ := e.Key.(core.Ref)
			names, _ := e.Value.(*core.List)
			at := slices.IndexFunc(entries, func(other core.Entry) bool { return other.Key == e.Key })
			if at < 0 && doc.Object(ref).Exists() {
				entries = append(entries, e)
			} else if at >= 0 {
				have, _ := entries[at].Value.(*core.List)
				more := slices.DeleteFunc(slices.Clone(names.Items()), func(name core.Value) bool { return slices.Contains(have.Items(), name) })
				entries[at].Value = core.NewList(slices.Concat(have.Items(), more)...)
			}
		}
	}
	if len(entries) > 0 {
		h.merged = h.merged.WithValue(core.HeaderSearchableNames, core.NewMap(entries, nil))
	}
}

// named returns the packages, in lower case, and the payloads that exports name.
func named(doc *core.Document) (packages, payloads map[string]bool) {
	const payloadIDDigits = 40
	packages, payloads = map[string]bool{}, map[string]bool{}
	add := func(path string) {
		name, _, _ := strings.Cut(path, ".")
		packages[strings.ToLower(name)] = true
	}
	for o := range doc.Exports() {
		core.Walk(o.Fields, func(v core.Value) bool {
			switch v := v.(type) {
			case core.SoftPath:
				add(v.Package.String())
			case core.String:
				if strings.HasPrefix(string(v), "/") {
					add(string(v))
				} else if len(v) == payloadIDDigits {
					payloads[string(v)] = true
				}
			}
			return true
		})
	}
	return packages, payloads
}

// keepUsed puts back the entries of a list that one side dropped and the result
// still uses. An entry is for the editor only where no side needs it to ship.
func (h *headers) keepUsed(field, key core.Name, used func(string) bool) {
	items := slices.Clone(h.merged.Items(field))
	position := map[string]int{}
	for i, item := range items {
		fields, _ := item.(*core.Struct)
		position[fields.Text(key)] = i
	}
	for _, item := range slices.Concat(h.sides[0].Items(field), h.sides[1].Items(field)) {
		fields, _ := item.(*core.Struct)
		id := fields.Text(key)
		name, _, _ := strings.Cut(id, ".")
		if at, listed := position[id]; !listed && used(name) {
			position[id], items = len(items), append(items, item)
		} else if listed && !fields.Bool("EditorOnly") {
			kept, _ := items[at].(*core.Struct)
			items[at] = kept.Without("EditorOnly")
		}
	}
	if len(items) > 0 {
		h.merged = h.merged.WithValue(field, core.NewList(items...))
	}
}

// tags marks the package as merged, and finds the tags that only the engine could merge.
func (h *headers) tags(m *merger) {
	assets := slices.Clone(h.merged.Items(core.HeaderAssets))
	for i, item := range assets {
		asset, _ := item.(*core.Struct)
		tags := slices.DeleteFunc(slices.Clone(asset.Map("Tags").Entries()), func(e core.Entry) bool { return e.Key == mergedTag })
		for j, tag := range tags {
			if key, _ := tag.Key.(core.String); schema.NeedsEngine(string(key)) {
				path := core.Path{core.FieldStep(core.HeaderAssets, 0), core.MatchStep(asset, "Object"), core.FieldStep("Tags", 0), core.KeyStep(key)}
				tags[j].Value = cmp.Or(h.engineTag(m, key, path), tag.Value)
			}
		}
		if i == 0 {
			tags = append(tags, core.Entry{Key: mergedTag, Value: core.String("True")})
		}
		assets[i] = asset.WithValue("Tags", core.NewMap(tags, nil))
	}
	if len(assets) > 0 {
		h.merged = h.merged.WithValue(core.HeaderAssets, core.NewList(assets...))
	}
}

func (h *headers) engineTag(m *merger, tag core.String, path core.Path) core.Value {
	side, found := h.unchangedSide(path)
	if !found {
		const says = "its own bounds and references"
		side = m.conflict(clash{
			code: BothChanged, site: graphdiff.Site{Object: core.Root, Path: path}, says: [2]string{says, says},
			path: m.path(graphdiff.Site{Object: m.base.Asset()}) + "/" + string(tag), base: "the old bounds and references",
			message: "both sides changed how World Partition describes the actor, which only the editor can work out; take either, and resave the actor",
		})
	}
	return path.Find(h.sides[side]).Value
}
