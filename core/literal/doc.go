// Package literal writes and reads one value, type or path as text. The text
// form, patches, diffs and conflict messages all spell values this way:
//
//	true  5  5u8  1.5  1.5f        bools, integers and floats, with their width
//	"a string"  AName  'a name'
//	text"Play"{Key = "3F"}         a text, with its other parts
//	@BP_Door.EventGraph  null      references
//	soft"/Game/Hub.Hub"            a soft path
//	Vector{X = 1.0}                a struct with a native field
//	{Speed: FloatProperty = 1.0}   a struct with a tagged property
//	[1, 2]  set[A, !B]  map[A => 1]
//	(default)                      absent
//
// A container can also stand as a block: "..." takes the place of its members,
// which follow on indented lines. docs/text-form.md has the whole grammar.
//
// A [Printer] writes what a [Scanner] reads back exactly. With Brief set it
// writes for people, and leaves out whatever they would not miss.
package literal
