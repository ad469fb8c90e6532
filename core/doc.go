// Package core is the model of an Unreal package that every other part of
// git-nuif works on.
//
// A [Document] is a tree of objects. Each [Object] has a name, an outer and a
// [Struct] of fields, and each field holds an immutable [Value]. There is no Go
// type for each class: tagged properties, graph pins, table rows and the
// package's own header are all made of the same values.
//
// A field with a [Type] is a tagged property. A field without one is native:
// a layout in the codec knows how it is stored. On an object, native fields
// start with "$", so that they never collide with a property.
//
// Properties are deltas. An absent property means "as the parent class has
// it", which the file does not tell, so absent (a nil Value) is a value of its
// own and is never filled in.
//
// Names are strings and references are handles, so no table index leaves the
// codec. What is needed to give the same bytes again, such as table order, is
// [Storage]: a hint that takes no part in equality.
//
// A Document changes only through an [Operation] inside a [Transaction].
package core
