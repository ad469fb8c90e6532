package main

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptCapped allows 512 MB and 20 s of processor time. That is far above what a
// refusal needs, and far below what the input would take without its limit.
func scriptCapped(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: capped N ARGS...")
	}
	caps := "ulimit -t 20; ulimit -d 524288"
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		// The race detector needs more than that of both.
		caps = "ulimit -t 200"
	}
	scriptStatus(ts, false, append([]string{args[0], "sh", "-c", caps + `; exec git-nuif "$@"`, "sh"}, args[1:]...))
}

func scriptRepeat(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, negated, args, "repeat FILE N TEXT")
	times, err := strconv.Atoi(args[1])
	ts.Check(err)
	file, unit := ts.MkAbs(args[0]), unescape(args[2])
	text, _ := os.ReadFile(file)
	for i := range times {
		text = append(text, strings.ReplaceAll(unit, "?", strconv.Itoa(i))...)
	}
	ts.Check(os.MkdirAll(filepath.Dir(file), 0o777))
	ts.Check(os.WriteFile(file, text, 0o666))
}
