package merge

import (
	"maps"
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// byContent gives identities to the elements of lists that have no key, and
// reports whether that is certain enough. An element is the base's where it is
// unchanged, or stands in the place of one between unchanged neighbours.
func byContent(base []core.Value, sides [2][]core.Value) (all elements, ok bool) {
	for i, item := range base {
		all.base = append(all.base, element{"=" + strconv.Itoa(i), core.PositionStep(i), item})
	}
	for side, items := range sides {
		// A list of numbers is a table, whose positions mean something.
		positional := slices.ContainsFunc(items, isNumber)
		if positional && len(items) != len(base) {
			return all, false
		}
		keys, _ := schema.Rule{}.Keys(items)
		origins := origins(base, items, keys, positional)
		for i := range keys {
			if origins[i] >= 0 {
				keys[i] = all.base[origins[i]].key
			}
		}
		numberRepeats(keys)
		for i, item := range items {
			e := element{keys[i], core.PositionStep(i), item}
			if origins[i] >= 0 {
				e.step = all.base[origins[i]].step
			}
			all.sides[side] = append(all.sides[side], e)
		}
	}
	return all, true
}

func isNumber(v core.Value) bool {
	switch v.(type) {
	case core.Int, core.Float, core.Bool:
		return true
	}
	return false
}

// origins returns, for each element, its position in the base, or -1.
func origins(base, items []core.Value, keys []string, positional bool) []int {
	from, taken := make([]int, len(items)), make([]bool, len(base))
	for i := range from {
		if from[i] = -1; positional {
			from[i] = i
		}
	}
	if positional {
		return from
	}
	take := func(i, at int) { from[i], taken[at] = at, true }
	start := 0
	for ; start < min(len(base), len(items)) && core.Alike(base[start], items[start]); start++ {
		take(start, start)
	}
	for i, at := len(items)-1, len(base)-1; min(i, at) >= start && core.Alike(base[at], items[i]); i, at = i-1, at-1 {
		take(i, at)
	}
	baseKeys, _ := schema.Rule{}.Keys(base)
	free := map[string][]int{}
	for at, key := range baseKeys {
		if !taken[at] {
			free[key] = append(free[key], at)
		}
	}
	for i, key := range keys {
		if places := free[key]; from[i] < 0 && len(places) > 0 {
			free[key] = places[1:]
			take(i, places[0])
		}
	}
	fillGaps(from, taken, func(i, at int) bool { return similar(base[at], items[i]) })
	return from
}

// fillGaps takes a run of unknown elements for edits of the base's that are missing
// between the same two neighbours: all of them where they are as many, and otherwise
// the first ones for as long as they resemble each other.
func fillGaps(from []int, taken []bool, resembles func(i, at int) bool) {
	for start := 0; start < len(from); start++ {
		end := start
		for end < len(from) && from[end] < 0 {
			end++
		}
		first, last := 0, len(taken)
		if start > 0 {
			first = from[start-1] + 1
		}
		if end < len(from) {
			last = from[end]
		}
		if first <= last && !slices.Contains(taken[first:last], true) {
			for i, at := start, first; i < end && at < last && (last-first == end-start || resembles(i, at)); i, at = i+1, at+1 {
				from[i], taken[at] = at, true
			}
		}
		start = end
	}
}

// similar reports whether two structs share their first member, and most others.
func similar(a, b core.Value) bool {
	x, _ := a.(*core.Struct)
	y, _ := b.(*core.Struct)
	shared := 0
	for i, f := range x.Fields() {
		if f.Alike(y.Field(f.Name, f.Index)) {
			shared++
		} else if i == 0 {
			return false
		}
	}
	return 3*shared > 2*max(len(x.Fields()), len(y.Fields()))
}

// settleRivals finds where the sides added different structs that start alike. A first
// member is often a key, so they may be one entry made twice.
func (c combiner) settleRivals(at place, all elements) elements {
	base, sides := index(all.base), [2]byKey{index(all.sides[0]), index(all.sides[1])}
	var added [2]map[string][]element
	for side, list := range all.sides {
		added[side] = map[string][]element{}
		for _, e := range list {
			if fields, _ := e.value.(*core.Struct); len(fields.Fields()) > 0 && !base.has(e.key) && !sides[1-side].has(e.key) {
				lead := string(core.AppendKey(nil, fields.Fields()[0].Value, nil))
				added[side][lead] = append(added[side][lead], e)
			}
		}
	}
	for _, lead := range slices.Sorted(maps.Keys(added[0])) {
		rivals := [2][]element{added[0][lead], added[1][lead]}
		if rivals[1] == nil {
			continue
		}
		winner := 0
		if !c.quiet {
			conflict := clash{
				code: BothAdded, site: graphdiff.Site{Object: at.object, Path: at.path.Then(rivals[0][0].step)}, base: "(not there)",
				path: c.path(graphdiff.Site{Object: at.object, Path: at.path}), message: "both sides added an element that starts the same, and may be one entry made twice",
			}
			for side, list := range rivals {
				conflict.says[side] = "added " + c.titles(side).Value(core.NewList(values(list)...))
			}
			winner = c.conflict(conflict)
		}
		lost := index(rivals[1-winner])
		all.sides[1-winner] = slices.DeleteFunc(all.sides[1-winner], func(e element) bool { return lost.has(e.key) })
	}
	return all
}
