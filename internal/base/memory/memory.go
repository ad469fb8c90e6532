// Package memory lets the program refuse work that would not fit. Go's runtime
// would otherwise crash, or the system kill it, with no word of which file it was.
package memory

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Exhausted is the code of work that needs more memory than the program may use.
const Exhausted diag.Code = "memory.exhausted"

// limit is the least of the machine's memory, a container's and what the process's own caps leave.
var limit = sync.OnceValue(func() uint64 {
	least := capped()
	for _, provider := range [...]memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if size, err := provider(); err == nil {
			least = min(least, size)
		}
	}
	return min(least, math.MaxInt64)
})

var largest struct {
	sync.Mutex
	file string
	size uint64
	// tell, if set, is told of each.
	tell func(file string)
}

// startWatch does nothing in a program that has not called Manage.
var startWatch = func() {}

// Note says that a file of some size is being read. An error names the largest.
func Note(file string, size uint64) {
	largest.Lock()
	defer largest.Unlock()
	if size > largest.size {
		if largest.file, largest.size = file, size; largest.tell != nil {
			largest.tell(file)
		}
	}
	const mayFill = 1 << 20
	if size > mayFill {
		startWatch()
	}
}

// Admit refuses a file whose work is known to need more than there is.
func Admit(file string, need uint64) error {
	if need <= limit() {
		return nil
	}
	return exhausted(file, fmt.Sprintf("about %d MB", need>>20))
}

func exhausted(file, need string) *diag.Error {
	return diag.New(Exhausted, "the work needs %s, and the program may use %d MB of memory", need, limit()>>20).In(file).WithRemedy("run this where there is more memory")
}

// Manage lets the heap reach 128 MB before each collection, which most runs never see. From
// the first one on, or the first large file, it watches the heap, and calls end before memory runs out.
func Manage(end func(*diag.Error)) {
	const usualFirstHeap, leastHeap, usualPercent = 4 << 20, 128 << 20, 100
	supervise(end)
	startWatch = sync.OnceFunc(func() { go func() { end(watch()) }() })
	var pace func(live uint64)
	pace = func(live uint64) {
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(max(usualPercent, int(100*leastHeap/max(live, usualFirstHeap))-100))
		}
		runtime.AddCleanup(new([32]byte), func(metric string) { startWatch(); pace(read(metric)) }, liveHeap)
	}
	pace(0)
}

const liveHeap = "/gc/heap/live:bytes"

// watch makes the collector keep within the limit, and returns when it no longer can. The
// rest of the limit is room for the largest single allocation, and for ending the program.
func watch() *diag.Error {
	collectAt, mostLive, mostInAll := limit()/10*7, limit()/10*6, limit()/10*8
	debug.SetMemoryLimit(min(int64(collectAt), debug.SetMemoryLimit(-1)))
	for {
		live, all := read(liveHeap), read("/memory/classes/heap/objects:bytes")
		if live >= mostLive || all >= mostInAll {
			break
		}
		// No program allocates faster than this, so it cannot reach the limit unseen.
		const bytesPerNanosecond = 4
		time.Sleep(time.Millisecond + time.Duration((mostLive-min(all, mostLive))/bytesPerNanosecond))
	}
	largest.Lock()
	defer largest.Unlock()
	return exhausted(largest.file, "more")
}

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
