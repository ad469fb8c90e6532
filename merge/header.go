package merge

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// refreshHeader does for the header what only a merge needs: its versions, and its registry tags.
func (m *merger) refreshHeader(doc *core.Document) {
	old := doc.Object(core.Root)
	h := headers{merged: old.Fields, base: m.base.Header(), sides: [2]*core.Struct{m.sides[0].Header(), m.sides[1].Header()}}
	h.versions()
	h.tags(m)
	h.thumbnails(m, doc)
	now := old
	now.Fields = h.merged
	apply(doc, core.Replace(old, now))
}

// thumbnails takes those of the side whose imported content, such as a texture's pixels, the result has.
func (h *headers) thumbnails(m *merger, doc *core.Document) {
	asset := doc.Object(doc.Asset())
	for _, f := range asset.Fields.Fields() {
		has := func(side int) bool { return f.Alike(m.stated[side].Object(asset.Ref).Fields.Field(f.Name, f.Index)) }
		for side, header := range h.sides {
			if own := header.Get(core.HeaderThumbnails); own != nil && typed.IsImported(f.Value) && has(side) && !has(1-side) {
				h.merged = h.merged.WithValue(core.HeaderThumbnails, own)
			}
		}
	}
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

// tags marks the package as merged, and finds the tags that only the engine could merge.
func (h *headers) tags(m *merger) {
	assets := slices.Clone(h.merged.Items(core.HeaderAssets))
	for i, item := range assets {
		asset, _ := item.(*core.Struct)
		tags := slices.DeleteFunc(slices.Clone(asset.Map(core.EntryTags).Entries()), func(e core.Entry) bool { return e.Key == mergedTag })
		for j, tag := range tags {
			if key, _ := tag.Key.(core.String); m.schema.Type(asset.Label()).FieldHas(core.Name(key), schema.TraitNeedsEngine) {
				path := core.Path{core.FieldStep(core.HeaderAssets, 0), core.MatchStep(asset, core.EntryObject), core.FieldStep(core.EntryTags, 0), core.KeyStep(key)}
				tags[j].Value = cmp.Or(h.engineTag(m, key, path), tag.Value)
			}
		}
		if i == 0 {
			tags = append(tags, core.Entry{Key: mergedTag, Value: core.String("True")})
		}
		assets[i] = asset.WithValue(core.EntryTags, core.NewMap(tags, nil))
	}
	if len(assets) > 0 {
		h.merged = h.merged.WithValue(core.HeaderAssets, core.NewList(assets...))
	}
}

func (h *headers) engineTag(m *merger, tag core.String, path core.Path) core.Value {
	side, found := h.unchangedSide(path)
	if !found {
		const says = "the bounds and references of "
		side = m.conflict(dispute{
			code: BothChanged, site: graphdiff.Site{Object: core.Root, Path: path}, says: [2]string{says + m.sideOf(0).String(), says + m.sideOf(1).String()},
			path: m.path(graphdiff.Site{Object: m.base.Asset()}) + "/" + string(tag), place: m.place(graphdiff.Site{Object: m.base.Asset()}), base: "the old bounds and references",
			message: "both sides changed how World Partition describes the actor, which only the editor can work out; take either, and resave the actor",
		})
	}
	return path.Find(h.sides[side]).Value
}
