// Package merge combines two Documents that were changed from one base.
//
// Each authored change of either side is in the result, or is named in a
// [Conflict]. A conflict still leaves a package that loads, with the clean
// changes applied and the chosen side, by default ours, where they clash. Ties
// are settled by content, so swapping the sides of a clean merge gives the same
// Document. The result is encoded, read back and validated before it is returned.
//
// A merge goes through these steps:
//
//  1. The same objects get the same handles in all three Documents.
//  2. A side that was only resaved gives way to the other, whole.
//  3. Clashes that no single property shows, such as a new use of something
//     that the other side removed, are settled by making the losing side agree.
//  4. Objects are combined by property, as the schema says.
//  5. Each flaw of the result that no input has is a conflict, and leads back to 3.
//  6. Derived data is made to describe the result.
package merge
