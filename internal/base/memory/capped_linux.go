package memory

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// capped returns what `ulimit -v` and `ulimit -d` leave for the heap. The runtime
// reserves much address space that it never uses, and that counts against the first.
func capped() uint64 {
	least := uint64(math.MaxUint64)
	var data, space syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) == nil {
		least = data.Cur
	}
	var pages uint64
	status, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(status), &pages); err == nil && syscall.Getrlimit(syscall.RLIMIT_AS, &space) == nil {
		taken := pages*uint64(os.Getpagesize()) - read("/memory/classes/total:bytes")
		least = min(least, space.Cur-min(taken, space.Cur))
	}
	return least
}

func isCapped() bool {
	for _, resource := range [...]int{syscall.RLIMIT_DATA, syscall.RLIMIT_AS} {
		if bound := new(syscall.Rlimit); syscall.Getrlimit(resource, bound) == nil && bound.Cur != math.MaxUint64 {
			return true
		}
	}
	return false
}
