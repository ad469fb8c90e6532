package main

import "testing"

func newScaleBench(b *testing.B) *bench {
	programs, err := newBench(b.TempDir(), options{})
	must(b, err)
	return programs
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
