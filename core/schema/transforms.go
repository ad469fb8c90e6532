package schema

import (
	"math"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// InTransform reports whether a path leads into a component's location, rotation or scale.
// The editor passes those through matrices, so their last digits jitter from save to save.
func InTransform(path core.Path) bool {
	return slices.ContainsFunc(path, func(step core.Step) bool {
		return step.Name == "RelativeLocation" || step.Name == "RelativeRotation" || step.Name == "RelativeScale3D"
	})
}

// WithinJitter reports whether two numbers of a transform differ only by that jitter. It
// grows with their size, and stays far below what anyone could see.
func WithinJitter(a, b float64) bool {
	const least, share, most = 1e-4, 1e-6, 0.05
	return math.Abs(a-b) <= min(max(least, share*max(math.Abs(a), math.Abs(b))), most)
}
