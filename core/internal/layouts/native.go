package layouts

import "github.com/git-nuif/git-nuif/core"

// IsNativeStruct reports whether a struct's members follow a layout, and not tags.
func IsNativeStruct(name core.Name) bool {
	return nativeStruct(name) != nil && !nativeHoldsTags(name)
}
