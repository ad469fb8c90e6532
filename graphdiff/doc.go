// Package graphdiff matches the objects of two Documents and lists what changed.
//
// [Compare] gives the changes that a person would want to review, and
// [Operations] the exact ones that turn one Document into the other. Both are
// lists of [core.Operation], which name their targets by identity: a node by its
// GUID, a pin by its id, a row by its name. [Validate] finds what no package
// saved by the editor would hold, such as a wire with one end.
//
// All that is particular to a class comes from a [schema.Schema], for which nil
// means the built-in one.
package graphdiff
