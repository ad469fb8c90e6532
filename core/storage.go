package core

// Tables are a package's tables in stored order, unused entries included.
type Tables struct {
	// Names are the name table's entries, which carry no number.
	Names     []string
	SoftPaths []SoftPath
	// Imports and Exports may name objects that the Document no longer has.
	Imports, Exports []Ref
}

// Storage is what the encoder needs, beyond content, to give the same bytes
// again. It is only a hint: a Document with the zero Storage still encodes.
type Storage struct {
	// Tables is shared with each [Opaque] that was read with them.
	Tables *Tables
	// Stamps are native fields: the save's stamps, and each way in which the
	// file departs from what the encoder would write by itself.
	Stamps *Struct
	// KeepNames asks for new names to go after the stored ones, where the encoder
	// would otherwise sort the table afresh. The file then differs less.
	KeepNames bool
	// BodiesSize is about what the exports take, so that the encoder allocates once.
	BodiesSize int
}
