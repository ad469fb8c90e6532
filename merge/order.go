package merge

import "slices"

// arrangement is where one side put the elements that a merged list keeps.
type arrangement struct {
	// runs are, for each gap before an element of the base, what the side added or moved there.
	runs [][]element
	// moved marks the base's elements that stand in a run, and crossed those that a move passed.
	moved, crossed []bool
	// order is the side's order of the base's elements.
	order []int
}

func arrange(list []element, position map[string]int, kept byKey) arrangement {
	list = slices.DeleteFunc(slices.Clone(list), func(e element) bool { return !kept.has(e.key) })
	origin := make([]int, len(list))
	for j, e := range list {
		var known bool
		if origin[j], known = position[e.key]; !known {
			origin[j] = added
		}
	}
	a := arrangement{runs: make([][]element, len(position)+1), moved: make([]bool, len(position)), crossed: make([]bool, len(position))}
	depth, gap := make([]int, len(position)+1), 0
	for j, stays := range inOrder(origin) {
		i := origin[j]
		if i != added {
			a.order = append(a.order, i)
		}
		if stays {
			gap = i + 1
			continue
		}
		if a.runs[gap] = append(a.runs[gap], list[j]); i != added {
			a.moved[i] = true
			depth[min(i, gap)]++
			depth[max(i+1, gap)]--
		}
	}
	for i := range a.crossed {
		a.crossed[i], depth[i+1] = depth[i] > 0, depth[i+1]+depth[i]
	}
	return a
}

// ordered puts the kept elements in an order that has both sides' insertions and moves.
// An insertion stays among the neighbours that did not move.
func (c combiner) ordered(at place, all elements, kept byKey) []element {
	position := make(map[string]int, len(all.base))
	for i, e := range all.base {
		position[e.key] = i
	}
	sides := [2]arrangement{arrange(all.sides[0], position, kept), arrange(all.sides[1], position, kept)}
	tie := func() int {
		at.role = max(at.role, at.rule.OrderRole())
		at.orderOnly = true
		return c.contest(at, BothOrdered, "the sides put it in different orders")
	}
	for i := range all.base {
		if sides[0].crossed[i] && sides[1].crossed[i] {
			loser := 1
			if !slices.Equal(sides[0].order, sides[1].order) {
				loser = 1 - tie()
			}
			sides[loser].drop(func(e element) bool { _, old := position[e.key]; return old })
			clear(sides[loser].moved)
			break
		}
	}
	// One key cannot stand in two places.
	if displaced := placedTwice(all.base, sides, kept); len(displaced) > 0 {
		sides[1-tie()].drop(func(e element) bool { return displaced[e.key] })
	}
	merged := make([]element, 0, len(kept))
	eachGap(all.base, sides, kept, func(runs [2][]element, next []element) {
		for _, e := range append(weave(runs), next...) {
			merged = append(merged, kept[e.key])
		}
	})
	return merged
}

func (a arrangement) drop(unwanted func(element) bool) {
	for gap := range a.runs {
		a.runs[gap] = slices.DeleteFunc(a.runs[gap], unwanted)
	}
}

// eachGap visits what each side put before each element that stays where it was, and at the end.
func eachGap(base []element, sides [2]arrangement, kept byKey, visit func(runs [2][]element, next []element)) {
	var runs [2][]element
	for i := range len(base) + 1 {
		runs = [2][]element{append(runs[0], sides[0].runs[i]...), append(runs[1], sides[1].runs[i]...)}
		if i == len(base) || kept.has(base[i].key) && !sides[0].moved[i] && !sides[1].moved[i] {
			visit(runs, base[i:min(i+1, len(base))])
			runs = [2][]element{}
		}
	}
}

// placedTwice returns the keys that both sides added, in different gaps or in different orders.
func placedTwice(base []element, sides [2]arrangement, kept byKey) map[string]bool {
	twice, seen := map[string]bool{}, map[string]bool{}
	eachGap(base, sides, kept, func(runs [2][]element, _ []element) {
		for _, e := range weave(runs) {
			if seen[e.key] {
				twice[e.key] = true
			}
			seen[e.key] = true
		}
	})
	return twice
}

// weave joins two runs that go into one gap. What they share in one order stands once.
func weave(runs [2][]element) (woven []element) {
	if len(runs[0]) == 0 || len(runs[1]) == 0 {
		return slices.Concat(runs[0], runs[1])
	}
	if runs[1][0].clings && !runs[0][0].clings {
		runs[0], runs[1] = runs[1], runs[0]
	}
	position, next := make(map[string]int, len(runs[1])), 0
	for j, e := range runs[1] {
		position[e.key] = j
	}
	for _, e := range runs[0] {
		if j, both := position[e.key]; both && j >= next {
			woven, next = append(woven, runs[1][next:j]...), j+1
		}
		woven = append(woven, e)
	}
	return append(woven, runs[1][next:]...)
}
