//go:build !linux

package memory

import "math"

func capped() uint64 { return math.MaxUint64 }
