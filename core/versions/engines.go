package versions

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// enginesTable has a row for each release: its name, its compatible changelist
// and its two file versions.
//
//go:embed engines.tsv
var enginesTable string

// Engine is one of Epic's releases, and what it writes.
type Engine struct {
	Major, Minor uint16
	// Changelist is the compatible changelist, which all of a release's patches share.
	Changelist uint32
	UE4, UE5   int32
}

var engines = sync.OnceValue(func() []Engine {
	var all []Engine
	for _, row := range rows(enginesTable)[1:] {
		major, minor, _ := ParseRelease(row[0])
		all = append(all, Engine{major, minor, uint32(number(row[1])), number(row[2]), number(row[3])})
	}
	return all
})

// Engines returns the known releases, oldest first.
func Engines() []Engine { return slices.Clone(engines()) }

// EngineNamed returns the release that a name such as "5.4" or "5.4.2" belongs to.
func EngineNamed(name string) (Engine, bool) {
	if major, minor, ok := ParseRelease(name); ok {
		for _, e := range engines() {
			if e.Major == major && e.Minor == minor {
				return e, true
			}
		}
	}
	return Engine{}, false
}

// ParseRelease reads a name such as "5.4" or "5.4.2", whether or not the release is known.
func ParseRelease(name string) (major, minor uint16, ok bool) {
	parts := strings.Split(name, ".")
	if len(parts) < 2 || len(parts) > 3 {
		return 0, 0, false
	}
	var numbers [3]uint16
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			return 0, 0, false
		}
		numbers[i] = uint16(n)
	}
	return numbers[0], numbers[1], numbers[0] > 0
}

// String returns the release's name, such as "5.4".
func (e Engine) String() string { return strconv.Itoa(int(e.Major)) + "." + strconv.Itoa(int(e.Minor)) }

// Versions returns the versions of a package that the release's first build saved,
// with each of [Engine.Custom] that public packages of the release have shown.
func (e Engine) Versions() core.Versions {
	build := core.EngineVersion{Major: e.Major, Minor: e.Minor, Changelist: e.Changelist, Branch: "++UE" + strconv.Itoa(int(e.Major)) + "+Release-" + e.String()}
	v := core.Versions{Legacy: LegacyNoTextureAllocation, UE4: e.UE4, UE5: e.UE5, SavedBy: build, CompatibleWith: build, Custom: e.column(seenRows())}
	switch {
	case e.UE5 >= UE5SavedHash:
		v.Legacy = LegacyNewest
	case e.UE5 > 0:
		v.Legacy = LegacyUE5Version
	}
	return v
}

func rows(table string) [][]string {
	var all [][]string
	for line := range strings.Lines(table) {
		all = append(all, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return all
}

// number reads a cell of a table. A blank one gives -1, which is below every version.
func number(cell string) int32 {
	n, err := strconv.ParseInt(cell, 10, 32)
	if err != nil {
		return -1
	}
	return int32(n)
}
