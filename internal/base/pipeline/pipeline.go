// Package pipeline works on a stream with every processor, and keeps its order.
package pipeline

import (
	"iter"
	"runtime"
	"sync"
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
