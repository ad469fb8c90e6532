package main

import (
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// scriptFixture writes a fixture: as its text to a FILE that ends in .txt, and
// otherwise as a package.
func scriptFixture(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 || len(args)%2 != 0 {
		ts.Fatalf("usage: fixture NAME FILE [OLD NEW]...")
	}
	text, edits := fixture.Named(args[0]), args[2:]
	if text == "" {
		ts.Fatalf("there is no fixture %q", args[0])
	}
	for i := range edits {
		edits[i] = unescape(edits[i])
	}
	text, err := text.Edit(edits...)
	ts.Check(err)
	file, data := ts.MkAbs(args[1]), []byte(text)
	if filepath.Ext(file) != ".txt" {
		data, err = text.Build()
		ts.Check(err)
	}
	ts.Check(os.MkdirAll(filepath.Dir(file), 0o777))
	ts.Check(os.WriteFile(file, data, 0o666))
}
