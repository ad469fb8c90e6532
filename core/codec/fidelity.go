package codec

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Record tells of bytes that were kept without being understood.
type Record struct {
	// Object holds them; it is core.Root for the header.
	Object core.Ref
	// Field is the object's field that is opaque, or has opaque bytes inside.
	Field  core.Name
	Size   int
	Reason string
	// HoldsIndices means that they may depend on the order of the tables.
	HoldsIndices bool
	// Under are the package's custom versions that no known engine has. The bytes
	// may have been written under one of them; a package does not tell which.
	Under []core.CustomVersion
}

// Fidelity lists a Document's opaque regions.
func Fidelity(doc *core.Document) []Record {
	var records []Record
	unknown := versions.Unknown(doc.Versions().Custom)
	for ref := core.Root; ref < doc.Limit(); ref++ {
		if !slices.ContainsFunc(doc.Object(ref).Fields.Outward(), isOpaque) {
			continue
		}
		for _, field := range doc.Object(ref).Fields.Fields() {
			core.WalkSymbols(field.Value, func(v core.Value) bool {
				if opaque, ok := v.(*core.Opaque); ok {
					records = append(records, Record{ref, field.Name, len(opaque.Bytes), opaque.Reason, opaque.Tables != nil, unknown})
				}
				return true
			})
		}
	}
	return records
}

func isOpaque(v core.Value) bool { _, is := v.(*core.Opaque); return is }
