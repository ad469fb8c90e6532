package main

import (
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/git-nuif/git-nuif/internal/testing/assettest"
)

// scriptPackages takes a file of lines as package assettest reads them, or the words of one.
func scriptPackages(ts *testscript.TestScript, negated bool, args []string) {
	lines := strings.Join(args, " ")
	if negated || len(args) == 0 {
		ts.Fatalf("usage: packages LIST | FILE WORD...")
	} else if len(args) == 1 {
		lines = ts.ReadFile(args[0])
	}
	ts.Check(assettest.Write(ts.MkAbs("."), lines))
}
