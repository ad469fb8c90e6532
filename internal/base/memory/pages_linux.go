package memory

import (
	"runtime"
	"sync"
	"syscall"
)

var hugePages sync.Once

// Expect says that about this many bytes are about to be allocated. Most Linux systems give huge
// pages only on request, and without them page faults are a fifth of a large merge's time.
func Expect(need uint64) {
	const worthIt, most = 16 << 20, 96 << 20
	if need < worthIt || limit() < 10*most {
		return
	}
	hugePages.Do(func() {
		// The block is never touched. Once it is collected, the heap grows into it.
		_ = syscall.Madvise(make([]byte, min(need, most)), syscall.MADV_HUGEPAGE)
		runtime.GC()
	})
}
