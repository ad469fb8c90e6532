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

// readersTable has the same columns, for what the open-source reader CUE4Parse says
// of a release where no public package has shown it.
//
//go:embed readers.tsv
var readersTable string

type customRow struct {
	id   core.GUID
	name string
	// least is, for each release, the highest number known in it or before it.
	least []int32
}

var (
	seenRows   = sync.OnceValue(func() []customRow { return readCustom(customTable) })
	customRows = sync.OnceValue(func() []customRow { return readCustom(customTable, readersTable) })
)

// readCustom joins tables, and sorts their rows by GUID.
func readCustom(tables ...string) (all []customRow) {
	for _, table := range tables {
		for _, cells := range rows(table)[1:] {
			id, _ := core.ParseGUID(cells[0])
			at, listed := slices.BinarySearchFunc(all, id, func(row customRow, id core.GUID) int { return slices.Compare(row.id[:], id[:]) })
			if !listed {
				all = slices.Insert(all, at, customRow{id, cells[1], slices.Repeat([]int32{-1}, len(cells[2:]))})
			}
			highest := int32(-1)
			for i, cell := range cells[2:] {
				highest = max(highest, number(cell), all[at].least[i])
				all[at].least[i] = highest
			}
		}
	}
	return all
}

// Custom returns the custom versions that the release is known to have, in the
// order of their GUIDs. It is a lower bound: the release may have others, and
// higher numbers.
func (e Engine) Custom() []core.CustomVersion { return e.column(customRows()) }

func (e Engine) column(rows []customRow) []core.CustomVersion {
	column := slices.Index(engines(), e)
	if column < 0 {
		return nil
	}
	var known []core.CustomVersion
	for _, row := range rows {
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
