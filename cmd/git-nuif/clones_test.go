package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func TestKindsOfClone(t *testing.T) {
	if err := gittest.ProvideLFS(); err != nil {
		t.Fatal(err)
	}
	for name, kind := range map[string]struct{ format, clone, prepare string }{
		"sha256":   {format: "--object-format=sha256"},
		"reftable": {format: "--ref-format=reftable", clone: "--ref-format=reftable"},
		"sparse":   {clone: "--sparse", prepare: "git sparse-checkout set --sparse-index Content/Data"},
		"shallow":  {clone: "--depth=2 --no-single-branch"},
		"partial":  {clone: "--filter=blob:none"},
	} {
		t.Run(name, func(t *testing.T) {
			if kind.format == "" {
				kind.format = "--quiet"
			}
			if err := exec.Command("git", "init", kind.format, t.TempDir()).Run(); err != nil {
				t.Skipf("this Git has no %s", kind.format)
			}
			runScripts(t, filepath.Join("testdata", "clone"), "FORMAT="+kind.format, "CLONE="+kind.clone, "PREPARE="+kind.prepare)
		})
	}
}
