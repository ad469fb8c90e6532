//go:build !windows

package atomicfile

import "os"

func rename(from, to string) error { return os.Rename(from, to) }

// Only Windows refuses to replace a file that is open.
func heldOpen(string, error) bool { return false }
