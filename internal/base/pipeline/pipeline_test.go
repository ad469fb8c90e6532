package pipeline

import (
	"slices"
	"sync/atomic"
	"testing"
)

func TestResultsKeepTheOrderOfInputs(t *testing.T) {
	secondDone := make(chan struct{})
	got := slices.Collect(InOrder(slices.Values([]int{0, 1, 2, 3}), nil, func(n int) int {
		switch n {
		case 1:
			<-secondDone
		case 2:
			close(secondDone)
		}
		return n * n
	}))
	if !slices.Equal(got, []int{0, 1, 4, 9}) {
		t.Errorf("got %v", got)
	}
}

func TestStoppingInterruptsWaitingInputs(t *testing.T) {
	interrupted, ended := make(chan struct{}), false
	inputs := func(yield func(int) bool) {
		yield(1)
		<-interrupted
		ended = true
	}
	for range InOrder(inputs, func() { close(interrupted) }, func(n int) int { return n }) {
		break
	}
	if !ended {
		t.Error("the inputs outlived the loop")
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	for range InOrder(slices.Values([]int{1}), nil, func(int) int { panic("broken") }) {
		t.Error("a result came")
	}
}

func TestAMemoWorksOncePerKey(t *testing.T) {
	var memo Memo[int, int]
	var calls atomic.Int32
	var sum func(n int) int
	sum = func(n int) int {
		return memo.Get(n, func() int {
			if calls.Add(1); n == 0 {
				return 0
			}
			return n + sum(n-1)
		})
	}
	got := make([]int, 5)
	_ = Each(len(got), len(got), func(n int) error { got[n] = sum(n); return nil })
	if memo.Set(4, 99); !slices.Equal(got, []int{0, 1, 3, 6, 10}) || calls.Load() != 5 || sum(4) != 99 {
		t.Errorf("got %v in %d calls", got, calls.Load())
	}
}
