package account

import (
	"hash/maphash"
	"math"
	"slices"
	"sort"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/merge/internal/rows"
)

// unkeyed checks lists whose elements have no identity. It does not ask how the merge
// paired them. Either each position is right, or the result has the right number of
// each element, in an order that keeps both sides'.
func (a *accountant) unkeyed(at place, lists [versions][]core.Value) {
	var byPosition []Finding
	sameLength := !slices.ContainsFunc(lists[:], func(items []core.Value) bool { return len(items) != len(lists[base]) })
	if sameLength {
		byPosition = a.aside(func(a *accountant) { a.slots(at, lists) })
		if !slices.ContainsFunc(byPosition, isFault) {
			a.findings = append(a.findings, byPosition...)
			return
		}
	}
	numbered, elements := a.number(at, lists)
	excused, complete := a.counts(at, numbered, elements)
	switch {
	case complete && (at.rule.OrderRole().Folded() || keepsOrder(numbered)):
		a.findings = append(a.findings, excused...)
	case sameLength && !complete && !reordered(numbered):
		a.findings = append(a.findings, byPosition...)
	default:
		f := Finding{Object: at.object, Path: at.path, role: at.role, whole: true, inList: true}
		f.Holds = [2]bool{slices.Equal(numbered[result], numbered[0]), slices.Equal(numbered[result], numbered[1])}
		f.Values = each(lists, func(items []core.Value) core.Value { return core.NewList(items...) })
		if complete {
			f.Kind = Misplaced
		}
		a.findings = append(a.findings, f)
	}
}

// table checks lists that are in step row by row, and returns the fields without those rows.
func (a *accountant) table(at place, inv schema.Invariant, structs [versions]*core.Struct) [versions]*core.Struct {
	sameColumns := func(x, y *core.Struct) bool {
		return !slices.ContainsFunc(inv.Of, func(route schema.Route) bool { return !core.Equal(x.Get(route.Field()), y.Get(route.Field())) })
	}
	if evident(structs, sameColumns) {
		return structs
	}
	first := each(structs, func(s *core.Struct) core.Value { return s.Get(inv.Of[0].Field()) })
	if isBlock(a.owners(at, structs)[0].Rule(structs[0].Field(inv.Of[0].Field(), 0)), first[:]...) && (sameColumns(structs[result], structs[0]) || sameColumns(structs[result], structs[1])) {
		// The rows are one side's, so it is enough to check each column.
		return structs
	}
	tables := each(structs, func(s *core.Struct) rows.Table { return rows.Read(inv, s) })
	if slices.ContainsFunc(tables[:], func(t rows.Table) bool { return !t.Fits(tables[base]) }) {
		return structs
	}
	columns := slices.DeleteFunc(slices.Clone(tables[base].Columns), func(column core.Path) bool {
		return a.owners(at, structs)[0].Rule(core.Field{Name: column[0].Name}).Role.Folded()
	})
	if len(columns) < 2 {
		return structs
	}
	at.path, at.rule = slices.Concat(at.path, columns[0]), schema.Rule{}
	for _, f := range a.aside(func(a *accountant) { a.unkeyed(at, each(tables, func(t rows.Table) []core.Value { return t.Rows })) }) {
		f.Path, f.whole, f.inList = at.path, true, true
		a.findings = append(a.findings, f)
	}
	return each(tables, func(t rows.Table) *core.Struct { return t.With(nil) })
}

func isFault(f Finding) bool { return f.Rule == "" }

// reordered reports whether a side has an element of the base at another position.
func reordered(numbered [versions][]int) bool {
	for side := range 2 {
		inPlace := 0
		for i, n := range numbered[side] {
			if n == numbered[base][i] {
				inPlace++
			}
		}
		if common(numbered[side], numbered[base]) > inPlace {
			return true
		}
	}
	return false
}

// number gives the same number to elements that are the same, and returns one of each.
func (a *accountant) number(at place, lists [versions][]core.Value) (numbered [versions][]int, elements []core.Value) {
	seed, byHash := maphash.MakeSeed(), map[uint64][]int{}
	for v, items := range lists {
		for _, item := range items {
			inside, hash := at.into(core.PositionStep(0), a.schema.Value(item)), a.hash(seed, item)
			i := slices.IndexFunc(byHash[hash], func(n int) bool { return a.same(inside, elements[n], item) })
			if i < 0 {
				i, byHash[hash], elements = len(byHash[hash]), append(byHash[hash], len(elements)), append(elements, item)
			}
			numbered[v] = append(numbered[v], byHash[hash][i])
		}
	}
	return numbered, elements
}

// hash is equal for values that are the same, and seldom for others.
func (a *accountant) hash(seed maphash.Seed, value core.Value) (sum uint64) {
	switch v := value.(type) {
	case core.Int:
		return maphash.Comparable(seed, v.N)
	case core.Float:
		return maphash.Comparable(seed, math.Float64bits(v.Number()))
	case core.Name:
		return maphash.String(seed, v.String())
	case core.String:
		if v != "\x00" {
			return maphash.String(seed, string(v))
		}
		return maphash.String(seed, "")
	case core.Text:
		return maphash.String(seed, v.Source())
	case core.Ref, core.GUID, core.SoftPath, core.Bool:
		if !a.regenerated(v) {
			return maphash.Comparable(seed, value)
		}
	case *core.Struct:
		for _, f := range v.Fields() {
			if rule := a.schema.Type(v.Label()).Rule(f); !rule.Role.Folded() && !rule.Identity {
				sum += a.hash(seed, f.Value) * (maphash.String(seed, string(f.Name)) | 1)
			}
		}
	}
	return sum
}

// counts reports whether the result has as many of each element as the sides' changes
// call for. An element that both edited is in none of the inputs, and must be the right
// merge of three that are otherwise missed.
func (a *accountant) counts(at place, numbered [versions][]int, elements []core.Value) (excused []Finding, complete bool) {
	counts := make([][versions]int, len(elements))
	for v, list := range numbered {
		for _, n := range list {
			counts[n][v]++
		}
	}
	var spare [versions][]int
	var bothRemoved []int
	for n, c := range counts {
		first, second := c[0]-c[base], c[1]-c[base]
		least, most := c[base]+first+second, c[base]+first+second
		// Where both sides added or removed one, that may have been the same change.
		if first > 0 && second > 0 {
			least -= min(first, second)
		} else if first < 0 && second < 0 {
			most -= max(first, second)
			bothRemoved = append(bothRemoved, n)
		}
		for range c[result] - most {
			spare[result] = append(spare[result], n)
		}
		for i := range least - c[result] {
			switch {
			case i < first:
				spare[0] = append(spare[0], n)
			case second > 0:
				spare[1] = append(spare[1], n)
			default:
				return nil, false
			}
		}
	}
	spare[base] = bothRemoved
	for _, n := range spare[result] {
		findings, found := a.explain(at, elements, elements[n], &spare)
		if !found {
			return nil, false
		}
		excused = append(excused, findings...)
	}
	// Two edits can also come to one side's element, when the other's gives way by a rule.
	for side := range 2 {
		for _, n := range spare[side] {
			findings, found := a.absorbed(at, elements, counts, side, n, bothRemoved)
			if !found {
				return nil, false
			}
			excused = append(excused, findings...)
		}
	}
	return excused, true
}

// merges returns the findings of one element as the merge of three, and whether all are excused.
func (a *accountant) merges(at place, values four) ([]Finding, bool) {
	findings := a.aside(func(a *accountant) { a.value(at.into(core.PositionStep(0), a.ruleOf(values)), values) })
	for i := range findings {
		findings[i].Path = at.path
	}
	return findings, !slices.ContainsFunc(findings, isFault)
}

// explain finds the spare elements of which a new one is the merge, and uses up the sides'.
func (a *accountant) explain(at place, elements []core.Value, merged core.Value, spare *[versions][]int) ([]Finding, bool) {
	for i, first := range spare[0] {
		for j, second := range spare[1] {
			for _, old := range spare[base] {
				if findings, right := a.merges(at, four{elements[first], elements[second], elements[old], merged}); right {
					spare[0], spare[1] = slices.Delete(spare[0], i, i+1), slices.Delete(spare[1], j, j+1)
					return findings, true
				}
			}
		}
	}
	return nil, false
}

// absorbed finds the other side's new element that already holds all of a side's edit.
func (a *accountant) absorbed(at place, elements []core.Value, counts [][versions]int, side, n int, bothRemoved []int) ([]Finding, bool) {
	for other, c := range counts {
		if other == n || c[1-side] <= c[base] || c[result] == 0 {
			continue
		}
		for _, old := range bothRemoved {
			if findings, right := a.merges(at, four{elements[n], elements[other], elements[old], elements[other]}); right {
				return findings, true
			}
		}
	}
	return nil, false
}

// keepsOrder reports whether the result is no more insertions and removals away from
// each side than the other side is from the base. A misplaced element costs two more.
func keepsOrder(lists [versions][]int) bool {
	distance := func(v, w int) int { return len(lists[v]) + len(lists[w]) - 2*common(lists[v], lists[w]) }
	return distance(result, 0) <= distance(base, 1) && distance(result, 1) <= distance(base, 0)
}

// common returns the length of the longest subsequence that two lists share.
func common(a, b []int) (length int) {
	for ; len(a) > 0 && len(b) > 0 && a[0] == b[0]; a, b = a[1:], b[1:] {
		length++
	}
	for ; len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1]; a, b = a[:len(a)-1], b[:len(b)-1] {
		length++
	}
	places := map[int][]int{}
	for j, n := range slices.Backward(b) {
		places[n] = append(places[n], j)
	}
	// ends[k] is the first place in b at which a shared subsequence of k+1 elements can end.
	var ends []int
	for _, n := range a {
		for _, j := range places[n] {
			if k := sort.SearchInts(ends, j); k < len(ends) {
				ends[k] = j
			} else {
				ends = append(ends, j)
			}
		}
	}
	return length + len(ends)
}
