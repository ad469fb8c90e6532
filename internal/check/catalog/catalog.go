// Package catalog lists the checks. The hooks and `git nuif check` choose from it.
package catalog

import (
	"slices"

	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/content"
	"github.com/git-nuif/git-nuif/internal/check/guard"
	"github.com/git-nuif/git-nuif/internal/check/merges"
)

// All returns every check that does not depend on a repository's files for its name.
func All() []check.Check {
	return slices.Concat(
		// Versions, damage and references.
		guard.Checks(),

		// Whole packages.
		content.Packages(),
		content.Graphs(),

		// Asset rules.
		content.Assets(),

		// Merges.
		merges.Checks(),
	)
}
