package pipeline

import (
	"slices"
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
