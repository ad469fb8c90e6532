// Package textform writes a package as text, and reads it back.
//
// The full form is complete, typed and deterministic. [Full] writes it and
// [Parse] reads it, and the Document that comes back encodes to the same bytes.
// Parse also takes a short form, for writing a package by hand:
//
//	nuif 1
//	engine 5.4
//	package /Game/BP_Door
//	object BP_Door: Blueprint
//	  ParentClass = @/Script/Engine.Actor
//	  variable Health: float
//
// The review form, which [Review] writes, is for reading and for diffs. It
// folds away types, storage and derived data, and cannot be read back.
//
// docs/text-form.md specifies the grammar.
package textform

// Version is the number on the first line of the full form.
const Version = 1
