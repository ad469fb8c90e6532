package catalog

import (
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/content"
)

// For returns All with a scope's screenshots, and the groups that its configuration names.
func For(scope *check.Scope) ([]check.Check, check.Groups, error) {
	settings, err := scope.Config()
	if err != nil {
		return nil, nil, err
	}
	screenshots, err := content.Screenshots(scope)
	return append(All(), screenshots...), settings.Check.Groups, err
}
