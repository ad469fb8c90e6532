// Package merge combines two Documents that were changed from one base.
//
// Each authored change of either side is in the result, is named in a [Conflict], or is
// excused by a named [Rule]. A conflict still leaves a package that loads, with the clean
// changes and, where they conflict, the chosen side. Ties are decided by content, so
// swapping the sides of a clean merge gives the same Document.
//
// A merge goes through these steps:
//
//  1. Match. The same objects get the same handles in all three Documents (align.go), renames
//     are followed (follow.go), and work done twice becomes one (twins.go). A side that was
//     only resaved gives way to the other, whole.
//  2. Find the disputes that no single value shows, such as a new use of something that the
//     other side removed (removals.go, members.go, governing.go). A dispute is resolved by
//     making the losing side agree (agree.go).
//  3. Combine, object by object and value by value (objects.go, values.go, containers.go).
//  4. Validate, first the structure and then the schema's invariants. A violation that no input
//     has is a dispute, and leads back to 3 (violations.go).
//  5. Refresh the derived data (finish.go).
//  6. Account. Package account, which shares no logic with these steps, compares the result with
//     the inputs. A finding that no dispute claims is a dispute too (accounting.go).
//  7. Encode the result, and read it back. This runs beside 6, and counts only if that passes.
//
// With disputes, steps 2 to 6 run once for ours and once for theirs. Those that touch a place in
// common are one Conflict (questions.go).
package merge
