package merge

import (
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// refersTo reports whether an object's fields, or its row of the depends map, refer to one that passes a test.
func refersTo(fields *core.Struct, test func(core.Ref) bool) bool {
	return slices.ContainsFunc(fields.References(), test) || slices.ContainsFunc(fields.Items(core.FieldDepends), func(entry core.Value) bool {
		ref, _ := entry.(core.Ref)
		return ref != core.None && test(ref)
	})
}

// references returns the objects that a value names, by handle or by a soft path into its own
// package. An object's row of the depends map does not count.
func references(doc *core.Document, v core.Value) []core.Ref {
	fields, isStruct := v.(*core.Struct)
	if !isStruct {
		fields = core.NewStruct("", core.Field{Value: v})
	}
	refs := slices.Clone(fields.References())
	for _, v := range fields.Outward() {
		if soft, _ := v.(core.SoftPath); soft.Sub != "" && strings.HasPrefix(soft.Asset.String(), path.Base(soft.Package.String())) {
			refs = append(refs, schema.Resolve(doc, soft))
		}
	}
	return refs
}

func isOpaque(v core.Value) bool { _, is := v.(*core.Opaque); return is }
