package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/layouts"
)

// ReturnOnlyScript returns a value for a function's $Script field that only
// returns. Every known version stores it alike.
func ReturnOnlyScript() core.Value { return layouts.ReturnOnlyScript() }
