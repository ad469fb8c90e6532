// Package damage has no code but tests. They hand packages that are damaged, and
// still decode, to all that takes a Document: the text forms, the differ, the
// reports, patches and the merge.
package damage
