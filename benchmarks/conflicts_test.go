package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// BenchmarkManyConflicts takes a merge of thousands of conflicted packages to its commit.
func BenchmarkManyConflicts(b *testing.B) {
	const packages, most = 2000, 5 * time.Second
	programs := newScaleBench(b)
	few, many := conflictTimes(b, programs, packages/10), conflictTimes(b, programs, packages)
	b.ReportMetric(0, "ns/op")
	for i, step := range [...]string{"merge", "resolve", "commit"} {
		b.ReportMetric(many[i].processor.Seconds(), step+"-cpu-s")
		b.ReportMetric(many[i].clock.Seconds(), step+"-s")
		b.ReportMetric(quotient(many[i].processor, few[i].processor), step+"-x-time")
		if step != "merge" && many[i].clock > most {
			b.Errorf("%s took %v", step, many[i].clock)
		}
	}
}

func conflictTimes(b *testing.B, programs *bench, packages int) (times [3]timing) {
	repo, err := programs.newRepository()
	must(b, err)
	do := func(args ...string) { must(b, programs.do(line(args...).in(repo))) }
	save := func(health, speed int) {
		for n := range packages {
			text := fmt.Sprintf("nuif 1\nengine 5.4\npackage /Game/T%d\nobject T%[1]d: /Script/Game.Thing\n  Health = %d\n  Speed = %d\n", n, health, speed)
			data, err := fixture.Text(text).Build()
			must(b, err)
			must(b, os.WriteFile(filepath.Join(repo, fmt.Sprintf("T%d.uasset", n)), data, 0o666))
		}
		do("git", "add", "-A")
		do("git", "commit", "-qm", "Save", "--no-verify")
	}
	do(programs.program, "init")
	save(1, 1)
	do("git", "checkout", "-qb", "other")
	save(3, 3)
	do("git", "checkout", "-q", "-")
	save(2, 1)
	do(programs.program, "install")
	for i, c := range [...]command{
		{args: []string{"git", "merge", "other"}, mayRefuse: true}, line(programs.program, "resolve", "--theirs"), line("git", "commit", "-qm", "Merge"),
	} {
		_, times[i], err = programs.start(c.in(repo))
		must(b, err)
	}
	return times
}
