package main

import (
	"encoding/hex"
	"os"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func wantScriptArguments(ts *testscript.TestScript, negated bool, args []string, usage string) {
	if negated || len(args) != strings.Count(usage, " ") {
		ts.Fatalf("usage: %s", usage)
	}
}

func unescape(s string) string {
	if unquoted, err := strconv.Unquote(`"` + strings.ReplaceAll(s, `"`, `\"`) + `"`); err == nil {
		return unquoted
	}
	return s
}

func scriptReplace(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, negated, args, "replace FILE OLD NEW")
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not contain %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}

func scriptTruncate(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, negated, args, "truncate FILE N")
	size, err := strconv.Atoi(args[1])
	ts.Check(err)
	if size < 0 {
		size += len(ts.ReadFile(args[0]))
	}
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(size)))
}

func scriptPoke(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, negated, args, "poke FILE OFFSET HEX")
	offset, err := strconv.Atoi(args[1])
	ts.Check(err)
	patch, err := hex.DecodeString(args[2])
	ts.Check(err)
	data := []byte(ts.ReadFile(args[0]))
	copy(data[offset:offset+len(patch)], patch)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}

func scriptReadOnly(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, false, args, "readonly FILE")
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	if writable := info.Mode()&0o200 != 0; writable != negated {
		ts.Fatalf("%s has mode %v", args[0], info.Mode())
	}
}

func scriptHold(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, negated, args, "hold FILE")
	file, err := os.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	ts.Defer(func() { _ = file.Close() })
}

func scriptCapture(ts *testscript.TestScript, negated bool, args []string) {
	wantScriptArguments(ts, negated, args, "capture NAME")
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}
