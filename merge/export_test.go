package merge

import "github.com/git-nuif/git-nuif/core"

// WithFault is Merge with a combiner that spoils each of its results.
func WithFault(docs [3]*core.Document, fault func(*core.Document)) (*Result, error) {
	m := newMerger(Options{})
	m.fault = fault
	return m.merge(docs[0], docs[1], docs[2])
}
