package merge

import (
	"maps"
	"slices"
	"sort"

	"github.com/git-nuif/git-nuif/core"
)

// pairing says which elements of a side's list are which of the base's, in lists that have
// no key, and how sure that is.
type pairing struct {
	// origin gives each of the side's elements its position in the base, or added.
	origin []int
	// guessed marks the base's elements whose fate another pairing would tell differently.
	guessed []bool
}

const added = -1

// tokens gives equal numbers to the equal elements of some lists.
func tokens(lists ...[]core.Value) [][]int {
	numbers, all := map[string]int{}, make([][]int, len(lists))
	var key []byte
	for i, items := range lists {
		all[i] = make([]int, len(items))
		for j, item := range items {
			key = core.AppendKey(key[:0], core.RewriteSymbols(item, withoutTextKeys), nil)
			number, known := numbers[string(key)]
			if !known {
				number, numbers[string(key)] = len(numbers), len(numbers)
			}
			all[i][j] = number
		}
	}
	return all
}

// withoutTextKeys leaves of a text what a save cannot change.
func withoutTextKeys(v core.Value) core.Value {
	if text, isText := v.(core.Text); isText {
		return core.String(text.Source())
	}
	return v
}

// byPosition is the pairing of two lists of one length in which nothing moves.
func byPosition(length int) pairing {
	p := pairing{make([]int, length), make([]bool, length)}
	for i := range p.origin {
		p.origin[i] = i
	}
	return p
}

// pair matches two lists of tokens. An element that each has just once is the same wherever
// it stands. Between those that kept their order, the fewest edits explain the rest.
func pair(base, side []int) pairing {
	if slices.Equal(base, side) {
		return byPosition(len(base))
	}
	p := pairing{slices.Repeat([]int{added}, len(side)), make([]bool, len(base))}
	counts, where := map[int][2]int{}, map[int]int{}
	for list, items := range [...][]int{base, side} {
		for i, token := range items {
			count := counts[token]
			count[list]++
			if counts[token] = count; list == 0 {
				where[token] = i
			}
		}
	}
	single := func(token int) bool { return counts[token] == [2]int{1, 1} }
	for j, token := range side {
		if single(token) {
			p.origin[j] = where[token]
		}
	}
	stays := inOrder(p.origin)
	var old, now []int
	for i, j := 0, 0; j <= len(side); j++ {
		if j < len(side) && !stays[j] {
			if !single(side[j]) {
				now = append(now, j)
			}
			continue
		}
		for ; i < len(base) && (j == len(side) || i < p.origin[j]); i++ {
			if !single(base[i]) {
				old = append(old, i)
			}
		}
		p.align(base, side, old, now)
		old, now = old[:0], now[:0]
	}
	p.doubtMoves(base, side, single)
	return p
}

// inOrder marks the longest run of origins that rise. The others moved, or were added.
func inOrder(origin []int) []bool {
	var tails []int
	previous := make([]int, len(origin))
	for j, from := range origin {
		if from == added {
			continue
		}
		length := sort.Search(len(tails), func(k int) bool { return origin[tails[k]] >= from })
		if previous[j] = -1; length > 0 {
			previous[j] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, j)
		}
		tails[length] = j
	}
	stays := make([]bool, len(origin))
	if len(tails) > 0 {
		for j := tails[len(tails)-1]; j >= 0; j = previous[j] {
			stays[j] = true
		}
	}
	return stays
}

// mostCells bounds the table of edit distances. Beyond it every pairing is a guess.
const mostCells = 1 << 22

// align pairs the elements at some positions of both lists by the fewest insertions, removals
// and replacements. Where several ways take as few, what they disagree on is a guess.
func (p pairing) align(base, side, old, now []int) {
	differences := 0
	for k := range min(len(old), len(now)) {
		if p.origin[now[k]] = old[k]; base[old[k]] != side[now[k]] {
			differences++
		}
	}
	if len(old) == 0 || len(now) == 0 || len(old) == len(now) && differences < 2 {
		return
	}
	if len(old)*len(now) > mostCells {
		for _, i := range old {
			p.guessed[i] = true
		}
		return
	}
	cost := func(i, j int) int32 {
		if base[old[i]] == side[now[j]] {
			return 0
		}
		return 1
	}
	before := distances(len(old), len(now), cost)
	reversed := distances(len(old), len(now), func(i, j int) int32 { return cost(len(old)-1-i, len(now)-1-j) })
	after := func(i, j int) int32 { return reversed[len(old)-i][len(now)-j] }
	for _, j := range now {
		p.origin[j] = added
	}
	next := 0
	for i := range old {
		partners, removable := 0, false
		for j := range len(now) + 1 {
			removable = removable || before[i][j]+1+after(i+1, j) == after(0, 0)
			if j < len(now) && before[i][j]+cost(i, j)+after(i+1, j+1) == after(0, 0) {
				partners++
			}
		}
		p.guessed[old[i]] = partners > 1 || partners == 1 && removable
		// One of the shortest ways gives the pairing itself.
		for ; next < len(now) && after(i, next) != 1+after(i+1, next) || next < len(now) && after(i, next) == cost(i, next)+after(i+1, next+1); next++ {
			if after(i, next) == cost(i, next)+after(i+1, next+1) {
				p.origin[now[next]] = old[i]
				next++
				break
			}
		}
	}
}

// distances returns the edit distance between each start of one list and each of another.
func distances(n, m int, cost func(i, j int) int32) [][]int32 {
	table := make([][]int32, n+1)
	for i := range table {
		table[i] = make([]int32, m+1)
		for j := range table[i] {
			if table[i][j] = int32(i + j); i > 0 && j > 0 {
				table[i][j] = min(table[i-1][j-1]+cost(i-1, j-1), table[i-1][j]+1, table[i][j-1]+1)
			}
		}
	}
	return table
}

// doubtMoves marks what repeated elements hide. One that went from here and came there may
// have moved. And in lists of one length, a shift among them may as well be edits in place,
// unless two elements that stand nowhere else were shifted alike.
func (p pairing) doubtMoves(base, side []int, single func(token int) bool) {
	kept, came := make([]bool, len(base)), map[int]bool{}
	repeatShifted, singlesShifted := false, map[int]int{}
	for j, i := range p.origin {
		if i == added {
			came[side[j]] = true
		} else {
			kept[i] = true
		}
		if i != j && i != added && single(side[j]) {
			singlesShifted[j-i]++
		} else if i != j && i != added && base[i] == side[j] {
			repeatShifted = true
		}
	}
	unproven := repeatShifted && len(base) == len(side) && !slices.ContainsFunc(slices.Collect(maps.Values(singlesShifted)), func(n int) bool { return n > 1 })
	for i, token := range base {
		shifted := unproven && p.origin[i] != i
		p.guessed[i] = p.guessed[i] || shifted || !kept[i] && came[token]
	}
}
