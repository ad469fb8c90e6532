package refresh

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// registry returns the asset registry's entries. A tag with the name of one of the asset's
// properties is a copy of it, such as an animation's skeleton, and follows it. Only the engine
// can work out the other tags.
func (h headers) registry() []core.Value {
	entries := slices.Clone(h.doc.Header().Items(core.HeaderAssets))
	asset := h.doc.Asset()
	for i, item := range entries {
		entry, _ := item.(*core.Struct)
		tags := slices.Clone(entry.Map(core.EntryTags).Entries())
		for j, tag := range tags {
			path := core.Path{core.FieldStep(core.HeaderAssets, 0), core.MatchStep(entry, core.EntryObject), core.FieldStep(core.EntryTags, 0), core.KeyStep(tag.Key)}
			if now := h.tag(asset, core.Name(schema.Word(tag.Key)), path); now != nil {
				tags[j].Value = now
			}
		}
		if !slices.Equal(tags, entry.Map(core.EntryTags).Entries()) {
			entries[i] = entry.WithValue(core.EntryTags, core.NewMap(tags, nil))
		}
	}
	return entries
}

// tag returns the value for the tag at a path in the header, or nil where it can stay.
func (h headers) tag(asset core.Ref, property core.Name, path core.Path) (value core.Value) {
	now := h.doc.Object(asset).Fields.Get(property)
	differs := func(side *core.Document) bool { return !core.Alike(side.Object(asset).Fields.Get(property), now) }
	if !slices.ContainsFunc(h.sides, differs) {
		return nil
	}
	for _, side := range h.sides {
		tag := path.Find(side.Header()).Value
		if !differs(side) {
			return tag
		}
		// A reference is spelled as Class'Path', or as its path alone.
		was, is, text := spell(side, side.Object(asset).Fields.Get(property)), spell(h.doc, now), schema.Word(tag)
		if was != "" && is != "" && (text == was || strings.HasSuffix(text, "'"+was+"'")) {
			at := strings.LastIndex(text, was)
			value = core.String(text[:at] + is + text[at+len(was):])
		}
	}
	return value
}

// spell returns a value as a tag has it, or "" where that is not known.
func spell(doc *core.Document, v core.Value) string {
	switch v := v.(type) {
	case core.Ref:
		if doc.Object(v).Import {
			return doc.PathName(v)
		}
	case core.SoftPath:
		return v.String()
	case core.Name, core.String, core.Int:
		return schema.Word(v)
	}
	return ""
}
