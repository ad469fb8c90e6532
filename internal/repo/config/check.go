package config

import (
	"errors"
	"slices"
	"strings"
)

// Check is the [check] section.
type Check struct {
	// Groups are filters by name, for `git nuif check Group:Name`.
	Groups map[string]string `toml:"groups"`
	// Severity is keyed by a check's name, a dotted prefix of it, or a finding's code.
	Severity map[string]Level `toml:"severity"`
	Except   []Exception      `toml:"except"`
}

// Level is how hard a team is on a finding.
type Level string

// The levels.
const (
	LevelError   Level = "error"
	LevelWarning Level = "warning"
	LevelCI      Level = "ci" // a warning on a workstation, an error in CI and on the server
	LevelOff     Level = "off"
)

// Exception frees some files from some checks.
type Exception struct {
	// Checks are spelled as the keys of Check.Severity.
	Checks []string `toml:"checks"`
	Paths  Patterns `toml:"paths"`
	// Reason is for whoever reads the file.
	Reason string `toml:"reason"`

	// folder leads from where the patterns start to the repository's root.
	folder string
}

// Covers reports whether the exception is for a file.
func (e Exception) Covers(file string) bool { return e.Paths.Match(e.folder + file) }

func (c Check) validate() error {
	var errs []error
	for name, filter := range c.Groups {
		if strings.TrimSpace(filter) == "" {
			errs = append(errs, badValue("check.groups", name, "is empty"))
		}
	}
	for _, level := range c.Severity {
		if !slices.Contains([]Level{LevelError, LevelWarning, LevelCI, LevelOff}, level) {
			errs = append(errs, badValue("check.severity", string(level), "is not error, warning, ci or off"))
		}
	}
	for _, e := range c.Except {
		if len(e.Checks) == 0 || len(e.Paths) == 0 {
			errs = append(errs, badValue("check.except", "[[check.except]]", "needs both checks and paths"))
		}
		errs = append(errs, e.Paths.validate("check.except.paths"))
	}
	return errors.Join(errs...)
}
