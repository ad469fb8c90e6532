//go:build !linux

package memory

// Expect says that about this many bytes are about to be allocated. Only Linux can make use of that.
func Expect(uint64) {}
