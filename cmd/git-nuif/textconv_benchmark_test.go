package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

// blueprintOf returns the fixture with as many more nodes as it takes to reach a size.
func blueprintOf(b *testing.B, size int) fixture.Text {
	text := fixture.Blueprint
	for n := 0; len(text.Bytes(b)) < size; n++ {
		text = text.With(b, "  graph Open\n", fmt.Sprintf(strings.Join([]string{
			"    node Print%d: K2Node_CallFunction",
			"      FunctionReference = MemberReference{MemberParent = @/Script/Engine.KismetSystemLibrary, MemberName = PrintString}",
			"      in execute",
			"      out then",
			"      in InString: string = \"Line %[1]d\"",
			"  graph Open\n",
		}, "\n"), n))
	}
	return text
}

// BenchmarkTextconv starts the built program as Git does, on a 25 KB Blueprint
// and for --version in turns, so that a busy machine slows both alike.
func BenchmarkTextconv(b *testing.B) {
	program := buildProgram(b)
	repo := gittest.New(b)
	blueprintOf(b, 25<<10).Write(b, repo.Abs("BP_Door.uasset"))
	timed := func(want string, args ...string) time.Duration {
		cmd := exec.Command(program, args...)
		cmd.Dir = repo.Root
		start := time.Now()
		out, err := cmd.Output()
		if err != nil || !strings.Contains(string(out), want) {
			b.Fatalf("%v\n%s", err, out)
		}
		return time.Since(start)
	}
	var bare, converting []time.Duration
	for b.Loop() {
		bare = append(bare, timed("version", "--version"))
		converting = append(converting, timed("graph EventGraph", "textconv", "BP_Door.uasset"))
	}
	b.ReportMetric(medianMilliseconds(bare), "start-up-ms")
	b.ReportMetric(medianMilliseconds(converting), "textconv-ms")
}

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func buildProgram(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "git-nuif.exe")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}
