//go:build !linux

package memory

import (
	"math"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Only Linux has caps on a process that this package reads, and huge pages to ask for.

func capped() uint64 { return math.MaxUint64 }

func supervise(func(*diag.Error)) {}

// Expect says that about this many bytes are about to be allocated.
func Expect(uint64) {}
