package config

import (
	"errors"
	"slices"
	"strings"
)

// Merge is the [merge] section.
type Merge struct {
	// Never selects packages that always conflict when both sides changed them.
	Never Selection `toml:"never"`
	// Review selects packages that are merged and still stop Git, for a person to look at.
	Review Selection `toml:"review"`
}

func (m Merge) validate() error {
	return errors.Join(m.Never.Paths.validate("merge.never.paths"), m.Review.Paths.validate("merge.review.paths"))
}

// Selection chooses packages by path or by their asset's class.
type Selection struct {
	Paths   Patterns `toml:"paths"`
	Classes []string `toml:"classes"`
}

// Match reports whether a package is chosen. A class matches by its name, with
// or without its module: "World" or "/Script/Engine.World".
func (s Selection) Match(path string, classes ...string) bool {
	short := func(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }
	return s.Paths.Match(path) || slices.ContainsFunc(s.Classes, func(wanted string) bool {
		return slices.ContainsFunc(classes, func(class string) bool { return strings.EqualFold(short(wanted), short(class)) })
	})
}
