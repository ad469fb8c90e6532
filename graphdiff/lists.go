package graphdiff

import (
	"slices"
	"sort"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

func (w *walker) list(op core.Operation, rule schema.Rule, old, now []core.Value) {
	if rule.Combine == schema.Set && !w.exact {
		// A deleted object leaves a null in its list until the editor gets round to it.
		old, now = withoutNulls(old), withoutNulls(now)
	}
	if !rule.Identifies() && schema.OwnObjects(w.Old, old) && schema.OwnObjects(w.New, now) {
		rule.Combine = schema.Ordered
	}
	if !rule.Identifies() || !w.keyed(op, rule, old, now) {
		w.byPosition(op, rule, core.NewList(old...), core.NewList(now...))
	}
}

func withoutNulls(items []core.Value) []core.Value {
	return slices.DeleteFunc(slices.Clone(items), func(v core.Value) bool { return v == core.None })
}

// element is a member of a list, set or map that has an identity.
type element struct {
	key   string
	step  core.Step
	value core.Value
	role  core.Role
}

func (w *walker) keyed(op core.Operation, rule schema.Rule, old, now []core.Value) bool {
	elements := func(items []core.Value, roles *schema.Roles) ([]element, bool) {
		keys, unique := rule.Keys(items)
		list := make([]element, len(items))
		for i, item := range items {
			if list[i] = (element{keys[i], rule.Step(item), item, op.Role}); roles.Regenerated(item) {
				list[i].role = max(op.Role, core.Derived)
			}
		}
		return list, unique
	}
	was, wasUnique := elements(old, w.OldRoles)
	is, isUnique := elements(now, w.NewRoles)
	return wasUnique && isUnique && w.elements(op, rule, was, is)
}

func (w *walker) entries(op core.Operation, rule schema.Rule, old, now []core.Entry) bool {
	if !w.exact {
		old, now = rule.Live(old), rule.Live(now)
	}
	elements := func(entries []core.Entry, roles *schema.Roles) ([]element, bool) {
		keys := make([]core.Value, len(entries))
		for i, e := range entries {
			keys[i] = e.Key
		}
		spelled, unique := schema.Rule{}.Keys(keys)
		list := make([]element, len(entries))
		for i, e := range entries {
			if list[i] = (element{spelled[i], core.KeyStep(e.Key), e.Value, op.Role}); rule.RoleOfKey {
				list[i].role = max(op.Role, roles.OfKey(e.Key))
			}
		}
		return list, unique
	}
	was, wasUnique := elements(old, w.OldRoles)
	is, isUnique := elements(now, w.NewRoles)
	return wasUnique && isUnique && w.elements(op, rule, was, is)
}

// elements removes from the last to the first, and then puts each in its place
// from the first to the last, so that every anchor is there when it is needed.
// It reports whether it could: exact operations need keys that are stored alike.
func (w *walker) elements(at core.Operation, rule schema.Rule, old, now []element) bool {
	insert, remove := core.OpInsert, core.OpRemove
	if rule.Combine == schema.Wires {
		insert, remove = core.OpLink, core.OpUnlink
	}
	position, kept := positions(old), positions(now)
	if w.exact && slices.ContainsFunc(old, func(e element) bool {
		i, ok := kept[e.key]
		return ok && !core.Equal(e.step.Key, now[i].step.Key)
	}) {
		return false
	}
	for i, e := range slices.Backward(old) {
		if _, ok := kept[e.key]; !ok {
			w.emit(core.Operation{Kind: remove, Object: at.Object, Path: at.Path.Then(e.step), Old: e.value, WasAfter: before(old, i), Role: e.role})
		}
	}
	staying := inOrder(now, position)
	order := newChain(old, kept, len(staying))
	for i, e := range now {
		from, existed := position[e.key]
		if existed && staying[from] && w.same(old[from].value, e.value) {
			continue
		}
		op := core.Operation{Object: at.Object, Path: at.Path.Then(e.step), Role: e.role}
		if !existed {
			op.Kind, op.New, op.After = insert, e.value, before(now, i)
			order.put(now, i)
			w.emit(op)
			continue
		}
		if !staying[from] {
			move := op
			move.Kind, move.After, move.WasAfter, move.Role = core.OpMove, before(now, i), order.put(now, i), max(e.role, rule.OrderRole())
			w.emit(move)
		}
		if !w.same(old[from].value, e.value) {
			op.Kind, op.Old, op.New = core.OpSet, old[from].value, e.value
			w.value(op, w.schema.Value(e.value))
		}
	}
	return true
}

func positions(elements []element) map[string]int {
	at := make(map[string]int, len(elements))
	for i, e := range elements {
		at[e.key] = i
	}
	return at
}

func before(elements []element, i int) core.Step {
	if i == 0 {
		return core.Step{}
	}
	return elements[i-1].step
}

// inOrder returns the old positions of the longest run of elements that kept
// their order. The others count as moved.
func inOrder(now []element, position map[string]int) map[int]bool {
	var tails []int
	previous := map[int]int{}
	for _, e := range now {
		from, existed := position[e.key]
		if !existed {
			continue
		}
		at := sort.SearchInts(tails, from)
		if previous[from] = -1; at > 0 {
			previous[from] = tails[at-1]
		}
		if at == len(tails) {
			tails = append(tails, from)
		}
		tails[at] = from
	}
	staying := make(map[int]bool, len(tails))
	if len(tails) > 0 {
		for from := tails[len(tails)-1]; from >= 0; from = previous[from] {
			staying[from] = true
		}
	}
	return staying
}

// chain follows a list's order through its moves, to tell where each came from.
// It is nil when nothing moves.
type chain map[string]*link

type link struct {
	step           core.Step
	previous, next *link
}

// front is the key of the link before the first element. No element's key is empty.
const front = ""

func newChain(old []element, kept map[string]int, staying int) chain {
	old = slices.DeleteFunc(slices.Clone(old), func(e element) bool { _, ok := kept[e.key]; return !ok })
	if len(old) == staying {
		return nil
	}
	c := chain{front: {}}
	for i := range old {
		c.put(old, i)
	}
	return c
}

// put places an element after the one before it in elements, and returns the one
// that it followed until now.
func (c chain) put(elements []element, i int) (wasAfter core.Step) {
	if c == nil {
		return wasAfter
	}
	anchor := c[front]
	if i > 0 {
		anchor = c[elements[i-1].key]
	}
	if old := c[elements[i].key]; old != nil {
		if wasAfter, old.previous.next = old.previous.step, old.next; old.next != nil {
			old.next.previous = old.previous
		}
	}
	l := &link{elements[i].step, anchor, anchor.next}
	if anchor.next, c[elements[i].key] = l, l; l.next != nil {
		l.next.previous = l
	}
	return wasAfter
}

// remadeWhole reports whether more of two lists of numbers differs than anyone would read. An operation
// for each number would take a hundred times the memory that the lists do.
func remadeWhole(old, now *core.List) bool {
	const mostElements, mostBytes = 256, 8 << 10
	long, short := old, now
	if long.Len() < short.Len() {
		long, short = short, long
	}
	_, data := long.Packed()
	if len(data) == 0 {
		return false
	}
	most := min(mostElements, mostBytes/(len(data)/long.Len()))
	differing := long.Len() - short.Len()
	if !long.PackedLike(short) {
		return differing > most
	}
	sameEnd := 0
	for sameEnd < short.Len() && long.EqualAt(long.Len()-1-sameEnd, short, short.Len()-1-sameEnd) {
		sameEnd++
	}
	for i := 0; i < short.Len()-sameEnd && differing <= most; i++ {
		if !long.EqualAt(i, short, i) {
			differing++
		}
	}
	return differing > most
}

// byPosition compares what lies between the lists' common start and end. Of packed
// lists it unpacks only the elements that differ.
func (w *walker) byPosition(at core.Operation, rule schema.Rule, old, now *core.List) {
	packed, shorter := old.PackedLike(now), min(old.Len(), now.Len())
	same := func(i, j int) bool {
		if packed {
			return old.EqualAt(i, now, j)
		}
		return w.same(old.Items()[i], now.Items()[j])
	}
	start, end := 0, 0
	for start < shorter && same(start, start) {
		start++
	}
	for rule.Combine != schema.Positional && start+end < shorter && same(old.Len()-1-end, now.Len()-1-end) {
		end++
	}
	if shorter == start+end && !packed && w.anchored(at, old.Items(), now.Items(), start, end) {
		return
	}
	change := func(kind core.OperationKind, i int, was, is core.Value) core.Operation {
		return core.Operation{Kind: kind, Object: at.Object, Path: at.Path.Then(core.PositionStep(i)), Old: was, New: is, Role: at.Role}
	}
	common := shorter - end
	const unpackedAtOnce = 64
	for i := start; i < common; {
		if w.anyWillDo && len(w.ops) > 0 {
			return
		}
		first := i
		for i < min(common, first+unpackedAtOnce) && !same(i, i) {
			i++
		}
		if i == first {
			i++
			continue
		}
		were := old.Slice(first, i)
		for k, is := range now.Slice(first, i) {
			w.value(change(core.OpSet, first+k, were[k], is), w.schema.Value(is))
		}
	}
	for k, was := range slices.Backward(old.Slice(common, old.Len()-end)) {
		w.emit(change(core.OpRemove, common+k, was, nil))
	}
	for k, is := range now.Slice(common, now.Len()-end) {
		w.emit(change(core.OpInsert, common+k, nil, is))
	}
}

// anchored inserts or removes one run of references after an anchor, where they
// and the anchor each stand once in the list. It reports whether it could.
func (w *walker) anchored(at core.Operation, old, now []core.Value, start, end int) bool {
	longer, roles := now, w.NewRoles
	if len(old) > len(now) {
		longer, roles = old, w.OldRoles
	}
	count := map[core.Value]int{}
	for _, item := range longer {
		count[item]++
	}
	for _, item := range longer[max(start-1, 0) : len(longer)-end] {
		if _, isRef := item.(core.Ref); !isRef || count[item] > 1 {
			return false
		}
	}
	var ops []core.Operation
	for i := start; i < len(longer)-end; i++ {
		op := core.Operation{Kind: core.OpInsert, Object: at.Object, Path: at.Path.Then(core.KeyStep(longer[i])), New: longer[i], Role: at.Role}
		if i > 0 {
			op.After = core.KeyStep(longer[i-1])
		}
		if roles.Regenerated(longer[i]) {
			op.Role = max(op.Role, core.Derived)
		}
		ops = append(ops, op)
	}
	if len(old) > len(now) {
		ops = core.Invert(ops)
	}
	for _, op := range ops {
		w.emit(op)
	}
	return true
}
