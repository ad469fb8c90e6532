// Package pipeline is the worker pool: InOrder for a stream, and Each for a list.
package pipeline

import (
	"cmp"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// InOrder yields work's result for each input, each as soon as those before it are
// done. Only a few inputs are taken ahead, and none while a person waits for the
// first result. A panic in work reaches the caller.
//
// When the caller stops early, interrupt must make inputs end soon; it may be nil
// for inputs that never wait. No call of work outlives the loop.
func InOrder[In, Out any](inputs iter.Seq[In], interrupt func(), work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		queue := make(chan func() Out, 2*runtime.GOMAXPROCS(0))
		stopped := make(chan struct{})
		var running sync.WaitGroup
		running.Go(func() {
			defer close(queue)
			first := true
			for input := range inputs {
				result := sync.OnceValue(func() Out { return work(input) })
				select {
				case queue <- result:
				case <-stopped:
					return
				}
				compute := func() {
					// The caller meets the same panic when it asks for this result.
					defer func() { _ = recover() }()
					result()
				}
				if first {
					compute()
				} else {
					running.Go(compute)
				}
				first = false
			}
		})
		defer func() {
			if close(stopped); interrupt != nil {
				interrupt()
			}
			running.Wait()
		}()
		for result := range queue {
			if !yield(result()) {
				return
			}
		}
	}
}

// Each calls do for every number below n, starting them in order, on that many workers
// or for 0 on one for each processor. It stops at the first error.
func Each(n, workers int, do func(int) error) error {
	var next atomic.Int64
	var failure atomic.Pointer[error]
	var running sync.WaitGroup
	for range min(cmp.Or(workers, runtime.GOMAXPROCS(0)), n) {
		running.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && failure.Load() == nil; i = int(next.Add(1)) - 1 {
				if err := do(i); err != nil {
					failure.CompareAndSwap(nil, &err)
				}
			}
		})
	}
	running.Wait()
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}
