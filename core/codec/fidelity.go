package codec

import "github.com/git-nuif/git-nuif/core"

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
}

// Fidelity lists a Document's opaque regions.
func Fidelity(doc *core.Document) []Record {
	var records []Record
	for ref := core.Root; ref < doc.Limit(); ref++ {
		for _, field := range doc.Object(ref).Fields.Fields() {
			core.Walk(field.Value, func(v core.Value) bool {
				if opaque, ok := v.(*core.Opaque); ok {
					records = append(records, Record{ref, field.Name, len(opaque.Bytes), opaque.Reason, opaque.Tables != nil})
				}
				return true
			})
		}
	}
	return records
}
