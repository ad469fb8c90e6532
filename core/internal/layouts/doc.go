// Package layouts declares how the bytes of an export are laid out: its tagged
// properties, the structs that have a layout of their own, and what each class
// writes after its tags. Each declaration both reads and writes.
//
// docs/layouts.md tells how to add a struct or a class.
package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// Short names for what every layout mentions.
type (
	stream = archive.Archive
	value  = core.Value
)
