package config

import (
	"errors"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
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

	// folder leads from where the patterns start to the repository's root.
	folder string
}

// Match reports whether a package is chosen. A class matches by its name, with
// or without its module: "World" or "/Script/Engine.World".
func (s Selection) Match(path string, classes ...string) bool {
	short := func(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }
	return s.Paths.Match(s.folder+path) || slices.ContainsFunc(s.Classes, func(wanted string) bool {
		return slices.ContainsFunc(classes, func(class string) bool { return strings.EqualFold(short(wanted), short(class)) })
	})
}

// InForce is the configuration that a merge goes by: the work tree's, or in a bare repository HEAD's.
func InForce(source *snapshot.Source) (*Config, error) {
	files, err := source.WorkTree()
	if diag.Is(err, git.NoWorkTree) {
		files, err = source.Revision("HEAD")
	}
	if diag.Is(err, git.NotARepository) || diag.Is(err, git.NotInstalled) || diag.Is(err, git.UnknownRevision) {
		return &Config{Version: Version}, nil
	} else if err != nil {
		return nil, err
	}
	return Load(files)
}
