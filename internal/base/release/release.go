// Package release knows which release of git-nuif this is.
package release

import (
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
)

// Number is this release. It is in the source, so that every way of building the program gives the same one.
const Number = "0.2.0"

// Describe returns the number, with the commit if the build recorded one.
func Describe() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				return Number + " (" + s.Value[:min(len(s.Value), 12)] + ")"
			}
		}
	}
	return Number
}

// AtLeast reports whether this release is the one named, such as "1.2" or "v1.2.3", or a later one.
func AtLeast(name string) (reached, valid bool) {
	wanted, valid := parse(name)
	own, _ := parse(Number)
	return valid && slices.Compare(own[:], wanted[:]) >= 0, valid
}

func parse(name string) (numbers [3]uint64, valid bool) {
	parts := strings.Split(strings.TrimPrefix(strings.TrimSpace(name), "v"), ".")
	if len(parts) > len(numbers) {
		return numbers, false
	}
	for i, part := range parts {
		var err error
		if numbers[i], err = strconv.ParseUint(part, 10, 32); err != nil {
			return numbers, false
		}
	}
	return numbers, true
}
