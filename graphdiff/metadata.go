package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// reviewMetaData replaces the changes to where metadata is stored, an object before
// 5.6 and the header since, by those to what it says of each object.
func (d *Diff) reviewMetaData() {
	before := len(d.Changes)
	d.Changes = slices.DeleteFunc(d.Changes, func(op core.Operation) bool {
		return op.Object == core.Root && len(op.Path) > 0 && op.Path[0].Name == core.HeaderMetaData ||
			isMetaData(d.Old, op.Object) || isMetaData(d.New, op.Object)
	})
	if len(d.Changes) == before {
		return
	}
	old, now := metaData(d.Old, d.OldRoles), metaData(d.New, d.NewRoles)
	for ref := range d.New.Limit() {
		if old[ref] == nil && now[ref] == nil || !d.New.Object(ref).Exists() {
			continue
		}
		for _, op := range d.Values(core.NewMap(old[ref].Entries(), nil), core.NewMap(now[ref].Entries(), nil), schema.Rule{}) {
			// The editor marks the nodes that it puts in a new graph by itself.
			if op.Kind == core.OpMove || !d.Old.Object(ref).Exists() && len(op.Path) > 0 && op.Path[0].Key == core.Name("DefaultGraphNode") {
				continue
			}
			op.Object, op.Path = core.Root, slices.Concat(core.Path{core.FieldStep(core.HeaderMetaData, 0), core.KeyStep(ref)}, op.Path)
			d.Changes = append(d.Changes, op)
		}
	}
}

func isMetaData(doc *core.Document, ref core.Ref) bool {
	return doc.ClassName(ref) == typed.ClassMetaData && doc.Object(ref).Fields.Get(core.FieldTail) == nil
}

// metaData returns the tags of each object that people author.
func metaData(doc *core.Document, roles *schema.Roles) map[core.Ref]*core.Map {
	entries := doc.Header().Map(core.HeaderMetaData).Entries()
	for _, ref := range doc.Children(core.None) {
		if isMetaData(doc, ref) {
			entries = slices.Concat(entries, doc.Object(ref).Fields.Map(typed.FieldMetaData).Entries())
		}
	}
	tags := map[core.Ref]*core.Map{}
	for _, e := range entries {
		ref, _ := e.Key.(core.Ref)
		if path, isPath := e.Key.(core.SoftPath); isPath {
			ref = schema.Resolve(doc, path)
		}
		if doc.Object(ref).Exists() && !roles.Of(ref).Folded() {
			tags[ref], _ = e.Value.(*core.Map)
		}
	}
	return tags
}
