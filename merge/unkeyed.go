package merge

import (
	"maps"
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// track is what one side did to a list that has no key.
type track struct {
	pairing
	items  []core.Value
	tokens []int
	// fate gives each element of the base its position in the side's list, or removed.
	fate []int
	// stays marks the side's elements that are the base's, and did not move.
	stays []bool
	// changed marks the base's elements that the side edited, moved or removed, and
	// inserted the gaps, each before one of them, into which it put something.
	changed, inserted []bool
}

const removed = -1

func newTrack(p pairing, base, tokens []int, items []core.Value) *track {
	t := &track{pairing: p, items: items, tokens: tokens, stays: inOrder(p.origin), inserted: make([]bool, len(base)+1)}
	t.fate, t.changed = slices.Repeat([]int{removed}, len(base)), slices.Repeat([]bool{true}, len(base))
	gap := 0
	for j, i := range p.origin {
		if i != added {
			t.fate[i], t.changed[i] = j, !t.stays[j] || base[i] != tokens[j]
		}
		if t.stays[j] {
			gap = i + 1
		} else {
			t.inserted[gap] = true
		}
	}
	return t
}

// inPlace reports whether the side only edited elements where they stand.
func (t *track) inPlace() bool {
	return len(t.origin) == len(t.fate) && !slices.Contains(t.stays, false)
}

// byContent gives identities to the elements of lists that have no key. It reports false
// where one side's change would ride on a guess about what the other did.
func byContent(base []core.Value, sides [2][]core.Value) (all elements, sure bool) {
	numbered := tokens(base, sides[0], sides[1])
	var tracks [2]*track
	for side, items := range sides {
		// A list of numbers is a table, whose positions mean something.
		if numbers := slices.ContainsFunc(items, isNumber); numbers && len(items) != len(base) {
			return all, false
		} else if numbers {
			tracks[side] = newTrack(byPosition(len(base)), numbered[0], numbered[1+side], items)
		} else {
			tracks[side] = newTrack(pair(numbered[0], numbered[1+side]), numbered[0], numbered[1+side], items)
		}
	}
	for i, item := range base {
		all.base = append(all.base, element{key: "=" + strconv.Itoa(i), step: core.PositionStep(i), value: item})
	}
	for side, t := range tracks {
		if t.guessMatters(base, numbered[0], tracks[1-side]) || t.swapMatters(numbered[0], tracks[1-side]) {
			return all, false
		}
		all.sides[side] = t.elements(all.base, tracks[1-side])
	}
	return all, true
}

// guessMatters reports whether the other side changed the list where this side's pairing is a guess.
func (t *track) guessMatters(base []core.Value, baseTokens []int, other *track) bool {
	for i, guessed := range t.guessed {
		if guessed && (other.changed[i] || other.guessed[i] || i > 0 && t.guessed[i-1] && other.inserted[i]) {
			return true
		}
		if !t.changed[i] || !other.changed[i] {
			continue
		}
		j, k := t.fate[i], other.fate[i]
		if j == removed && t.mayHaveMoved(base[i]) {
			return true
		}
		edited := j != removed && t.tokens[j] != baseTokens[i]
		if edited && (k == removed || other.tokens[k] != t.tokens[j]) && !t.surelyEdited(base, i) {
			return true
		}
	}
	return false
}

// swapMatters reports whether the other side put something between or beside two neighbours
// that this side swapped. Either of the two may be the one that moved, and the place depends on which.
func (t *track) swapMatters(baseTokens []int, other *track) bool {
	for i := 0; i+1 < len(baseTokens); i++ {
		if !t.swaps(baseTokens, i) || other.swaps(baseTokens, i) {
			continue
		}
		shared := func(gap int) bool { return t.inserted[gap] && other.inserted[gap] }
		if other.inserted[i+1] || shared(i) || shared(i+2) || other.swaps(baseTokens, i-1) || other.swaps(baseTokens, i+1) {
			return true
		}
	}
	return false
}

// swaps reports whether the side has the base's elements i and i+1 the other way round.
func (t *track) swaps(baseTokens []int, i int) bool {
	if i < 0 || i+1 >= len(baseTokens) || t.changed[i] == t.changed[i+1] || baseTokens[i] == baseTokens[i+1] {
		return false
	}
	j := t.fate[i] - 1
	if t.changed[i] {
		j = t.fate[i+1]
	}
	return j >= 0 && j+1 < len(t.tokens) && t.tokens[j] == baseTokens[i+1] && t.tokens[j+1] == baseTokens[i] && t.stays[j] != t.stays[j+1]
}

// mayHaveMoved reports whether something that the side added resembles what it removed.
func (t *track) mayHaveMoved(old core.Value) bool {
	for j, i := range t.origin {
		if i == added && similar(old, t.items[j]) {
			return true
		}
	}
	return false
}

// surelyEdited reports whether what stands in an element's place is that element. It is not
// sure where it has more in common with another, or where the list shifted and it has little.
func (t *track) surelyEdited(base []core.Value, i int) bool {
	now := t.items[t.fate[i]]
	for other, changed := range t.changed {
		if changed && shared(base[other], now) > shared(base[i], now) {
			return false
		}
	}
	for j, item := range t.items {
		if (t.origin[j] == added || t.changed[t.origin[j]]) && shared(base[i], item) > shared(base[i], now) {
			return false
		}
	}
	_, hasMembers := now.(*core.Struct)
	return t.inPlace() || !hasMembers || similar(base[i], now)
}

// shared counts the members that two structs have in common.
func shared(a, b core.Value) (count int) {
	x, _ := a.(*core.Struct)
	y, _ := b.(*core.Struct)
	for _, f := range x.Fields() {
		if f.Alike(y.Field(f.Name, f.Index)) {
			count++
		}
	}
	return count
}

// similar reports whether two structs have at least half of their members in common.
func similar(a, b core.Value) bool {
	x, _ := a.(*core.Struct)
	y, _ := b.(*core.Struct)
	return shared(a, b) > 0 && 2*shared(a, b) >= max(len(x.Fields()), len(y.Fields()))
}

// elements returns the side's list. An addition is known by its content and its place among
// what both sides left standing, so equal additions are one only at the same place.
func (t *track) elements(base []element, other *track) []element {
	list := make([]element, len(t.items))
	gap, nth := 0, 0
	for j, i := range t.origin {
		if i != added {
			list[j] = element{key: base[i].key, step: base[i].step, value: t.items[j]}
			if k := other.fate[i]; t.stays[j] && k != removed && other.stays[k] {
				gap, nth = i+1, 0
			}
			continue
		}
		key := "+" + strconv.Itoa(gap) + "." + strconv.Itoa(nth) + "." + strconv.Itoa(t.tokens[j])
		list[j] = element{key: key, step: core.PositionStep(j), value: t.items[j]}
		// An addition to a run of equal elements must stay with the run.
		list[j].clings = j > 0 && (list[j-1].clings || t.origin[j-1] != added && t.guessed[t.origin[j-1]])
		nth++
	}
	return list
}

// dropRivals finds where the sides added different structs that start alike. A first
// member is often a key, so they may be one entry made twice.
func (c combiner) dropRivals(at place, all elements) elements {
	base, sides := index(all.base), [2]byKey{index(all.sides[0]), index(all.sides[1])}
	var additions [2]map[string][]element
	for side, list := range all.sides {
		additions[side] = map[string][]element{}
		for _, e := range list {
			if fields, _ := e.value.(*core.Struct); len(fields.Fields()) > 1 && !base.has(e.key) && !sides[1-side].has(e.key) {
				lead := string(core.AppendKey(nil, fields.Fields()[0].Value, nil))
				additions[side][lead] = append(additions[side][lead], e)
			}
		}
	}
	for _, lead := range slices.Sorted(maps.Keys(additions[0])) {
		rivals := [2][]element{additions[0][lead], additions[1][lead]}
		if rivals[1] == nil || slices.EqualFunc(values(rivals[0]), values(rivals[1]), core.Alike) {
			continue
		}
		winner := 0
		if !c.quiet {
			d := dispute{
				code: BothAdded, site: graphdiff.Site{Object: at.object, Path: at.path.Then(rivals[0][0].step)}, base: notThere,
				path: c.path(at.site()), place: c.place(at.site()), message: "both sides added an element that starts the same, and may be one entry made twice",
			}
			for side, list := range rivals {
				d.says[side] = "added " + c.titles(side).Shown(core.Field{Value: core.NewList(values(list)...)})
				d.values[side] = core.NewList(values(list)...)
			}
			d.also = append(slices.Clip(at.columns), at.site())
			winner = c.conflict(d)
		}
		lost := index(rivals[1-winner])
		all.sides[1-winner] = slices.DeleteFunc(all.sides[1-winner], func(e element) bool { return lost.has(e.key) })
	}
	return all
}
