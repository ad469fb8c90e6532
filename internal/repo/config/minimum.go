package config

import (
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/release"
)

// ToolTooOld is the code of a configuration that asks for a later git-nuif.
const ToolTooOld diag.Code = "config.tool-too-old"

// requireRelease judges the setting minimum-version. It goes before every other
// fault, since a later release's settings are unknown to this one.
func requireRelease(minimum, text string) error {
	switch reached, valid := release.AtLeast(minimum); {
	case minimum == "" || reached:
		return nil
	case !valid:
		return diag.New(Invalid, "minimum-version: %q is not a release such as %q", minimum, release.Number).In(FileName).At(lineOf(text, minimum), 0)
	}
	return diag.New(ToolTooOld, "the team requires git-nuif %s or later, and this is %s", minimum, release.Number).
		In(FileName).WithRemedy("update git-nuif")
}
