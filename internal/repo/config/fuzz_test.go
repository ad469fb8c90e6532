package config

import (
	"path/filepath"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

func FuzzParse(f *testing.F) {
	f.Add("version = 1\nminimum-version = '0.1.0'\n[merge.never]\npaths = ['Content/**/{A,B}*']\nclasses = ['World']")
	f.Add("version = 1\n[[schema]]\nowner = 'Door'\nfield = 'Keys'\ncombine = 'keyed'\nkey = ['Id']\nrole = 'cosmetic'")
	f.Add("version = 1\n[screenshots]\napproved = 'Test/Shots'\n[check.severity]\nVersions = 'ci'\n[[check.except]]\nchecks = ['A']\npaths = ['B/']")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		if err != nil {
			if e := diag.From(err); e.Code == diag.Internal || e.File != FileName {
				t.Fatalf("an error that does not name the file: %v", err)
			}
			return
		}
		c.Schema()
		c.Merge.Never.Match("Content/Maps/Arena.umap", "World")
		for _, folder := range []Path{c.Screenshots.Approved, c.Screenshots.Incoming} {
			if folder != "" && !filepath.IsLocal(string(folder)) {
				t.Fatalf("%q passed for a folder of the work tree", folder)
			}
		}
	})
}
