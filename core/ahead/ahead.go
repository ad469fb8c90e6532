// Package ahead starts work on another core before its result is needed.
//
// Deprecated: for git-nuif's own use. It has nothing to do with packages.
package ahead

import "sync"

// Start begins work, and returns a function that waits for its result. That
// function does the work itself if no core has been free, and repeats its panic,
// so that a caller's recover still holds.
func Start[T any](work func() T) func() T {
	result := sync.OnceValue(work)
	go func() {
		defer func() { _ = recover() }()
		result()
	}()
	return result
}

// Each calls work for 0 to n-1 at once, and returns when all have ended.
func Each(n int, work func(i int)) {
	for i := 1; i < n; i++ {
		wait := Start(func() struct{} { work(i); return struct{}{} })
		defer wait()
	}
	if n > 0 {
		work(0)
	}
}
