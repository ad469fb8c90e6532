package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/layouts"
)

// IsNativeStruct reports whether the members of the named struct, such as
// Vector, are native fields. Those of any other are tagged properties.
func IsNativeStruct(name core.Name) bool { return layouts.IsNativeStruct(name) }
