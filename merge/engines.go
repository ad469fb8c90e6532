package merge

import (
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/versions"
)

// formatNumber is a version that both sides state.
type formatNumber struct {
	name    string
	numbers [2]int32
}

// differingNumbers lists the versions in which two packages differ. A custom
// version that only one has is no difference: the other has no data under it.
func differingNumbers(a, b core.Versions) []formatNumber {
	numbers := []formatNumber{
		{"file version", [2]int32{a.UE5, b.UE5}},
		{"UE4 file version", [2]int32{a.UE4, b.UE4}},
		{"licensee version", [2]int32{a.Licensee, b.Licensee}},
		{"summary version", [2]int32{-a.Legacy, -b.Legacy}},
	}
	for _, custom := range a.Custom {
		// A damaged package may state one twice, or below zero.
		for _, other := range b.Custom {
			if other.ID == custom.ID && other.Number != custom.Number {
				numbers = append(numbers, formatNumber{"custom version " + customName(custom.ID), [2]int32{custom.Number, other.Number}})
				break
			}
		}
	}
	return slices.DeleteFunc(numbers, func(n formatNumber) bool { return n.numbers[0] == n.numbers[1] })
}

func customName(id core.GUID) string {
	if name := versions.CustomName(id); name != "" {
		return name
	}
	return id.String()
}

// newerSide returns the side that is newer in every version that differs, or -1.
func newerSide(a, b core.Versions) (newer int, sameFormat bool) {
	var ahead [2]bool
	for _, n := range differingNumbers(a, b) {
		ahead[0], ahead[1] = ahead[0] || n.numbers[0] > n.numbers[1], ahead[1] || n.numbers[1] > n.numbers[0]
	}
	switch ahead {
	case [2]bool{true, false}:
		return 0, false
	case [2]bool{false, true}:
		return 1, false
	}
	return -1, !ahead[0]
}

func (m *merger) enginesMessage(newer int) string {
	ours, theirs := m.inputs[m.ours].Versions(), m.inputs[1-m.ours].Versions()
	n := differingNumbers(ours, theirs)[0]
	cause := fmt.Sprintf("ours was saved by engine %s and theirs by %s (%s %d and %d)", ours.SavedBy, theirs.SavedBy, n.name, n.numbers[0], n.numbers[1])
	if newer < 0 {
		return cause + "; resave both sides' package with one engine and one set of plugins, commit, and merge again"
	}
	return fmt.Sprintf("%s; abort the merge, open %s in the editor that saved %s, resave and commit it on its branch, and merge again",
		cause, m.sideOf(1-newer), m.sideOf(newer))
}
