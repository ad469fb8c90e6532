// Package codec turns the bytes of an editor-saved Unreal package into a
// [core.Document], and back.
//
// A package is, in this order:
//
//	summary            versions, and where each later part lies
//	names              strings that everything else names by index
//	soft paths         from 5.1
//	gatherable text    a cache for localization
//	metadata           from 5.6; before that it is an export
//	imports, exports   the objects that it names, and those that it holds
//	depends map, soft package references, searchable names
//	thumbnails
//	asset registry     tags for the Content Browser, and which references ship
//	export bodies      tagged properties, then what the object's class writes
//	bulk data, the end tag and, from 5.1, a trailer of payloads
//
// [ReadSummary] stops after the first part and [ReadHeader] before the bodies.
// [Decode] reads everything but the payloads, which stay ranges of the source.
// Bytes with no known layout are kept as [core.Opaque]; [Fidelity] lists them.
//
// [Encode] computes every size, offset, table and hash from the Document. With
// the storage that Decode gave, it writes the same bytes again.
package codec
