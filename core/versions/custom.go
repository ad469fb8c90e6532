package versions

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// customTable has a row for each of the engine's custom versions: its GUID, its
// name, and for each row of enginesTable the highest number seen in public
// packages of that release. A blank means not seen, or no name known.
//
//go:embed custom.tsv
var customTable string

type customRow struct {
	id   core.GUID
	name string
	// least is, for each release, the highest number seen in it or before it.
	least []int32
}

var customRows = sync.OnceValue(func() []customRow {
	var all []customRow
	for _, cells := range rows(customTable)[1:] {
		id, _ := core.ParseGUID(cells[0])
		row := customRow{id: id, name: cells[1]}
		highest := int32(-1)
		for _, cell := range cells[2:] {
			highest = max(highest, number(cell))
			row.least = append(row.least, highest)
		}
		all = append(all, row)
	}
	slices.SortFunc(all, func(a, b customRow) int { return slices.Compare(a.id[:], b.id[:]) })
	return all
})

// Custom returns the custom versions that the release is known to have, in the
// order of their GUIDs. It is a lower bound: the release may have others, and
// higher numbers.
func (e Engine) Custom() []core.CustomVersion {
	column := slices.Index(engines(), e)
	if column < 0 {
		return nil
	}
	var known []core.CustomVersion
	for _, row := range customRows() {
		if row.least[column] >= 0 {
			known = append(known, core.CustomVersion{ID: row.id, Number: row.least[column]})
		}
	}
	return known
}

// CustomName returns the name of one of the engine's custom versions, such as
// "FReleaseObjectVersion", or "" if it is not known.
func CustomName(id core.GUID) string {
	for _, row := range customRows() {
		if row.id == id {
			return row.name
		}
	}
	return ""
}

// CustomNamed is the inverse of [CustomName], whatever the letter case.
func CustomNamed(name string) (core.GUID, bool) {
	for _, row := range customRows() {
		if name != "" && strings.EqualFold(row.name, name) {
			return row.id, true
		}
	}
	return core.GUID{}, false
}

// Unknown returns those of a package's custom versions that no known release
// has: a game's or a plugin's own, and the engine's with a higher number.
func Unknown(stated []core.CustomVersion) []core.CustomVersion {
	known := customRows()
	return slices.DeleteFunc(slices.Clone(stated), func(c core.CustomVersion) bool {
		return slices.ContainsFunc(known, func(row customRow) bool { return row.id == c.ID && c.Number <= row.least[len(row.least)-1] })
	})
}
