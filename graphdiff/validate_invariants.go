package graphdiff

import (
	"fmt"
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// subjects are the values that an invariant is about. It nearly always holds, so
// their paths are worked out only for a report.
type subjects struct {
	values []schema.Found
	doc    *core.Document
	start  schema.Found
	routes []schema.Route
	placed []schema.Found
}

// place returns a value with its path.
func (s *subjects) place(i int) schema.Found { return s.places()[i] }

func (s *subjects) places() []schema.Found {
	if s.placed == nil {
		s.placed = schema.FindAll(s.doc, s.start, s.routes)
	}
	return s.placed
}

// invariants runs the schema's invariants.
func (v *validator) invariants() {
	type held struct {
		tree   string
		object core.Ref
	}
	type holder struct {
		among *subjects
		at    int
	}
	holders, trees := make(map[held]holder, v.doc.Limit()), map[string]edges{}
	for o := range v.doc.Exports() {
		for inv, start := range v.schema.InvariantsIn(v.doc, o.Ref) {
			values := schema.FindValues(v.doc, start, inv.Of)
			if len(values) == 0 {
				continue
			}
			of := &subjects{values: values, doc: v.doc, start: start, routes: inv.Of}
			if inv.Kind != schema.OneOwner && inv.Kind != schema.NoCycle {
				v.invariant(inv, of)
				continue
			}
			for i, at := range values {
				ref, _ := at.Value.(core.Ref)
				switch other, taken := holders[held{inv.What, ref}]; {
				case !v.doc.Object(ref).Exists() || v.doc.Object(ref).Import:
				case inv.Kind == schema.NoCycle:
					trees[inv.What] = trees[inv.What].with(o.Ref, edge{ref, func() Site { return v.sites(of.place(i))[0] }})
				case taken:
					v.report(TwoParents, "it stands in two places of its "+inv.What, v.sites(of.place(i), other.among.place(other.at))...)
				default:
					holders[held{inv.What, ref}] = holder{of, i}
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		v.cycles(trees[name], ParentCycle, "it hangs from itself")
	}
}

// invariant runs one that needs nothing beyond its own routes.
func (v *validator) invariant(inv schema.Invariant, of *subjects) {
	switch inv.Kind {
	case schema.Unique:
		v.unique(inv, of)
	case schema.Names:
		v.named(inv, of)
	case schema.Indexes:
		v.indexes(inv, of)
	case schema.InStepLists:
		if v.outOfStep(inv, of.start, of.values) != nil {
			uneven := v.outOfStep(inv, of.start, of.places())
			v.report(OutOfStep, "the lists that have an element for each "+inv.What+" differ in length", v.sites(uneven...)...)
		}
	case schema.SortedList:
		for i, list := range of.values {
			if !slices.IsSortedFunc(list.Items(), inv.Compare) {
				v.report(Unsorted, fmt.Sprintf("each %s must be in order of %s", inv.What, inv.Key), v.sites(of.place(i))...)
			}
		}
	case schema.NoNull:
		for i, at := range of.values {
			if at.Value == core.None {
				v.report(NullElement, "it has a null in place of a "+inv.What, v.sites(of.place(i))...)
			}
		}
	case schema.OneOwner, schema.NoCycle:
	}
}

// sameness is equal for values that the engine takes for the same name or thing.
func sameness(v core.Value) core.Value {
	if _, isRef := v.(core.Ref); isRef {
		return v
	} else if word := schema.Word(v); word != "" {
		return core.Name(word).Fold()
	}
	return core.String(core.AppendKey(nil, v, nil))
}

func (v *validator) unique(inv schema.Invariant, of *subjects) {
	seen := make(map[core.Value]int, len(of.values))
	for i, at := range of.values {
		if schema.IsZero(at.Value) {
			continue
		}
		key := sameness(at.Value)
		if twin, taken := seen[key]; taken {
			v.report(SameName, fmt.Sprintf("another %s is also %s", inv.What, v.spell(at.Value)), v.sites(of.place(i), of.place(twin))...)
		}
		seen[key] = i
	}
}

func (v *validator) spell(value core.Value) string {
	if ref, isRef := value.(core.Ref); isRef {
		return v.doc.Object(ref).Name.String()
	}
	return schema.Word(value)
}

func (v *validator) named(inv schema.Invariant, of *subjects) {
	listed := schema.FindValues(v.doc, of.start, inv.To)
	targets := make(map[core.Value]bool, len(listed))
	for _, target := range listed {
		if target.Value != nil {
			targets[sameness(target.Value)] = true
		}
	}
	for i, at := range of.values {
		switch {
		case schema.IsZero(at.Value) || targets[sameness(at.Value)] || inv.Inherited && len(targets) == 0:
		case len(of.place(i).Path) == 0 && at.Value == at.Object:
			v.report(NotListed, "it is not in its "+inv.What, Site{Object: at.Object})
		default:
			places := []schema.Found{of.place(i)}
			for _, route := range inv.To {
				places = append(places, route.List().Find(v.doc, of.start)...)
			}
			v.report(NamesNothing, fmt.Sprintf("there is no %s %s", inv.What, v.spell(at.Value)), v.sites(places...)...)
		}
	}
}

func (v *validator) indexes(inv schema.Invariant, of *subjects) {
	for _, list := range schema.FindAll(v.doc, of.start, inv.To) {
		for i, at := range of.values {
			if index, _ := at.Value.(core.Int); index.N >= int64(list.Len()) && (list.Value != nil || !inv.Inherited) {
				v.report(BadIndex, fmt.Sprintf("it refers to %s %d, counting from 0, and there are %d", inv.What, index.N, list.Len()), v.sites(of.place(i), list)...)
				break
			}
		}
	}
}

// outOfStep returns the first list of the wrong length and then all that decide the length, or nil.
func (v *validator) outOfStep(inv schema.Invariant, start schema.Found, lists []schema.Found) []schema.Found {
	present := slices.DeleteFunc(slices.Clone(lists), func(list schema.Found) bool { return list.Value == nil })
	for i, list := range present {
		rows, length := present[0].Len(), list.Len()
		if inv.Width != "" && i > 0 && list.Value == lists[len(lists)-1].Value {
			width := length / max(rows, 1)
			for _, stated := range inv.Width.Find(v.doc, start) {
				if n, isNumber := stated.Value.(core.Int); isNumber {
					width, lists = int(n.N), append(lists, stated)
				}
			}
			rows *= width
		}
		if length != rows {
			return append([]schema.Found{list}, lists...)
		}
	}
	return nil
}

// sites turns places into sites that mean the same in aligned Documents, each once.
func (v *validator) sites(places ...schema.Found) (sites []Site) {
	seen := map[string]bool{}
	for _, at := range places {
		site := Site{at.Object, v.schema.ByIdentity(v.doc, at)}
		if key := (Violation{Sites: []Site{site}}).Key(); !seen[key] {
			sites, seen[key] = append(sites, site), true
		}
	}
	return sites
}

// edges lead from objects to others.
type edges map[core.Ref][]edge

type edge struct {
	to core.Ref
	// site is worked out only for an edge that is reported.
	site func() Site
}

func (g edges) with(from core.Ref, e edge) edges {
	if g == nil {
		g = edges{}
	}
	g[from] = append(g[from], e)
	return g
}

// cycles reports the edges along each way that leads back to its start.
func (v *validator) cycles(g edges, kind ViolationKind, message string) {
	var trail []edge
	visited, onTrail := map[core.Ref]bool{}, map[core.Ref]int{}
	var visit func(ref core.Ref)
	visit = func(ref core.Ref) {
		if start, loops := onTrail[ref]; loops {
			var sites []Site
			for _, e := range trail[start:] {
				sites = append(sites, e.site())
			}
			v.report(kind, message, sites...)
		}
		if visited[ref] {
			return
		}
		visited[ref], onTrail[ref] = true, len(trail)
		for _, e := range g[ref] {
			trail = append(trail, e)
			visit(e.to)
			trail = trail[:len(trail)-1]
		}
		delete(onTrail, ref)
	}
	for _, ref := range slices.Sorted(maps.Keys(g)) {
		visit(ref)
	}
}
