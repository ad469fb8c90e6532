package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Path names a file or folder from the repository's root.
type Path string

func (p Path) validate(key string) error {
	s := string(p)
	switch {
	case strings.Contains(s, `\`):
		return badValue(key, s, "must use forward slashes")
	case path.IsAbs(s) || strings.Contains(s, ":") || slices.ContainsFunc(strings.Split(s, "/"), leavesWorkTree):
		return badValue(key, s, "must be a path inside the work tree, from its root")
	}
	return nil
}

func leavesWorkTree(part string) bool { return part == ".." || git.IsGitDirName(part) }

// Pattern matches paths from the repository's root, whatever their letter case.
// A "*" stays within one folder and "**" crosses any number. A pattern that
// matches a folder matches all in it, and one without a slash matches at any depth.
type Pattern string

// Match reports whether the pattern covers a file.
func (p Pattern) Match(file string) bool {
	pattern := strings.ToLower(strings.TrimSuffix(string(p), "/"))
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern, file = strings.TrimPrefix(pattern, "./"), strings.ToLower(file)
	return doublestar.MatchUnvalidated(pattern, file) || doublestar.MatchUnvalidated(pattern+"/**", file)
}

// Patterns matches what any of its members does.
type Patterns []Pattern

// Match reports whether any pattern covers a file.
func (ps Patterns) Match(file string) bool {
	return slices.ContainsFunc(ps, func(p Pattern) bool { return p.Match(file) })
}

// The time that a match takes multiplies with each "{" and each "**".
const (
	mostChoices    = 4
	longestPattern = 512
)

func (ps Patterns) validate(key string) error {
	for _, p := range ps {
		if err := Path(p).validate(key); err != nil {
			return err
		}
		if p == "" || !doublestar.ValidatePattern(string(p)) {
			return badValue(key, string(p), "is not a valid pattern")
		}
		if strings.Count(string(p), "{") > mostChoices || strings.Count(string(p), "**") > mostChoices || len(p) > longestPattern {
			return badValue(key, string(p), fmt.Sprintf("is past the limit of %d bytes, %d {…} or %[2]d **", longestPattern, mostChoices))
		}
	}
	return nil
}
