package config

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

func TestBadFileGivesItsLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                           ":1: has no valid version",
		"version = 2\nnew = 1":       "update git-nuif [config.too-new]",
		"version = 1\n[merge.nevr]":  `:2:2: unknown setting "merge.nevr"`,
		"version = 1\n\nmerge = = 1": ":3:",
		"version = '1'":              ":1:11: this setting takes a whole number, not this string",
		"version = 1\n[merge.never]\npaths = 'Content/Maps'":   `:3:9: this setting takes a list, as in ["A", "B"], not this string`,
		"version = 1\n[merge.never]\npaths = ['../Other']":     ":3: merge.never.paths: \"../Other\" must be a path inside",
		"version = 1\n[merge.review]\npaths = ['Content\\UI']": "must use forward slashes",
		"version = 1\n[merge.review]\npaths = ['[']":           "is not a valid pattern",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(diag.From(err).Summary(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	const file = "Content/Maps/Old/Hub_BuiltData.uasset"
	for pattern, want := range map[Pattern]bool{
		"content/maps": true, "./Content/Maps/": true, "*_BuiltData.uasset": true, "Content/**/Hub*": true,
		"Content/Map": false, "Content/Maps/*.uasset": false, "Maps/Old": false,
	} {
		if pattern.Match(file) != want {
			t.Errorf("%s should give %v", pattern, want)
		}
	}
}

func TestClassMatchesWithOrWithoutItsModule(t *testing.T) {
	s := Selection{Classes: []string{"/Script/Engine.World", "DataTable"}}
	if !s.Match("A", "World") || !s.Match("A", "/Script/Engine.DataTable") || s.Match("A", "WorldSettings") {
		t.Fail()
	}
}
