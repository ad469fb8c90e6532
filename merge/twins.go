package merge

import (
	"crypto/sha256"
	"maps"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// piece is graphs and nodes that one side added, and that hold or are wired to each other.
type piece struct {
	// members are in the order of their colours, which stand for their content and surroundings.
	members []core.Ref
	// key is the same for pieces with the same content, joined to the same things.
	key string
}

// pairTwins pairs the pieces that both sides added with the same content under other GUIDs:
// the same work, done twice.
func (a *additions) pairTwins() {
	handles, paired := a.handles(), [2]map[core.Ref]bool{{}, {}}
	for second, first := range a.partner {
		paired[0][first], paired[1][second] = true, true
	}
	var colourings [2]colouring
	var groups [2]map[string][][]core.Ref
	for side, doc := range a.docs {
		c := colouring{additions: a, doc: doc, handles: handles[side], colours: map[core.Ref]string{}}
		for o := range doc.Exports() {
			if a.added(side, o.Ref) && !paired[side][o.Ref] && !a.roles[side].Of(o.Ref).Folded() &&
				slices.ContainsFunc(doc.Lineage(o.Ref), func(ref core.Ref) bool { return typed.Of(doc, ref).IsGraph() }) {
				c.colours[o.Ref] = ""
			}
		}
		colourings[side], groups[side] = c, c.groups()
	}
	pieces := [2]map[string][]piece{{}, {}}
	for side, c := range colourings {
		for classes, alike := range groups[side] {
			for i := 0; i < len(alike) && groups[1-side][classes] != nil; i++ {
				p := c.piece(alike[i])
				pieces[side][p.key] = append(pieces[side][p.key], p)
			}
		}
	}
	for key, first := range pieces[0] {
		if second := pieces[1][key]; len(first) == 1 && len(second) == 1 {
			for i, ref := range second[0].members {
				a.partner[ref] = first[0].members[i]
			}
		}
	}
}

// colouring describes one side's unpaired additions without their names, GUIDs and handles.
type colouring struct {
	*additions
	doc     *core.Document
	handles graphdiff.Matching
	colours map[core.Ref]string
}

// groups returns the members of each piece, by their classes. Most pieces differ in those,
// and need no colours.
func (c colouring) groups() map[string][][]core.Ref {
	neighbours, all := map[core.Ref][]core.Ref{}, slices.Sorted(maps.Keys(c.colours))
	for _, ref := range all {
		o := c.doc.Object(ref)
		for _, other := range append(references(c.doc, o.Fields), o.Outer) {
			if _, own := c.colours[other]; own {
				neighbours[ref], neighbours[other] = append(neighbours[ref], other), append(neighbours[other], ref)
			}
		}
	}
	groups, seen := map[string][][]core.Ref{}, map[core.Ref]bool{}
	for _, start := range all {
		var members []core.Ref
		var classes []string
		for queue := []core.Ref{start}; len(queue) > 0; queue = queue[1:] {
			if ref := queue[0]; !seen[ref] {
				seen[ref], queue = true, append(queue, neighbours[ref]...)
				members, classes = append(members, ref), append(classes, string(c.doc.ClassName(ref).Fold()))
			}
		}
		if slices.Sort(classes); len(members) > 0 {
			key := strings.Join(classes, " ")
			groups[key] = append(groups[key], members)
		}
	}
	return groups
}

// piece colours the members of one.
func (c colouring) piece(members []core.Ref) piece {
	// Each round takes in what is one wire further away.
	const rounds = 4
	next := make([]string, len(members))
	for range rounds {
		for i, ref := range members {
			next[i] = c.colour(c.doc.Object(ref))
		}
		for i, ref := range members {
			c.colours[ref] = next[i]
		}
	}
	slices.SortStableFunc(members, func(x, y core.Ref) int { return strings.Compare(c.colours[x], c.colours[y]) })
	// What is joined to nothing and declares nothing is the same only in the same place.
	loose := !slices.ContainsFunc(members, c.anchored)
	var key []byte
	for _, ref := range members {
		if key = append(key, c.colours[ref]...); loose {
			box := typed.Of(c.doc, ref).Node().Box()
			key = core.AppendKey(key, core.NewList(core.Int32(int32(box.X)), core.Int32(int32(box.Y))), nil)
		}
	}
	return piece{members, string(key)}
}

// anchored reports whether an object declares a member, or is wired to something outside its piece.
func (c colouring) anchored(ref core.Ref) bool {
	outside := func(end typed.End) bool { _, own := c.colours[end.Node]; return !own }
	return len(c.schema.Members(c.doc, c.doc.Object(ref))) > 0 ||
		slices.ContainsFunc(typed.Of(c.doc, ref).Node().Pins(), func(pin typed.Pin) bool { return slices.ContainsFunc(pin.Links(), outside) })
}

func (c colouring) colour(o core.Object) string {
	key := c.appendRef(nil, o.Outer)
	if !c.schema.Object(c.doc, o.Ref).HasAutomaticName() {
		key = append(key, o.Name...)
	}
	sum := sha256.Sum256(c.appendFields(key, c.schema.Object(c.doc, o.Ref), o.Fields))
	return string(sum[:])
}

func (c colouring) appendRef(key []byte, ref core.Ref) []byte {
	if colour, own := c.colours[ref]; own {
		return append(key, colour...)
	}
	return core.AppendKey(key, c.handles[max(ref, 0)], nil)
}

func (c colouring) appendFields(key []byte, owner schema.Owner, fields *core.Struct) []byte {
	for _, f := range fields.Fields() {
		_, isGUID := f.Value.(core.GUID)
		isID := isGUID && (typed.IsIDField(f.Name) || f.Name == typed.FieldPinID || f.Name == typed.FieldVariableID)
		if rule := owner.Rule(f); rule.Role == core.Authored && !isID {
			key = c.appendValue(append(key, f.Name...), f.Value, rule)
		}
	}
	return key
}

func (c colouring) appendValue(key []byte, value core.Value, rule schema.Rule) []byte {
	switch v := value.(type) {
	case *core.Struct:
		if end := typed.EndOf(v); v.Label() == typed.LabelLink {
			return append(c.appendRef(key, end.Node), typed.Of(c.doc, end.Node).Node().Pin(end.Pin).Name()...)
		}
		return c.appendFields(key, c.schema.Type(v.Label()), v)
	case *core.List:
		if _, data := v.Packed(); data != nil {
			return core.DeriveGUID(data).Append(key)
		}
		items := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = string(c.appendValue(nil, item, schema.Rule{}))
		}
		if rule.OrderRole().Folded() {
			slices.Sort(items)
		}
		return append(key, strings.Join(items, ",")...)
	}
	return core.AppendKey(key, core.RewriteSymbols(value, withoutTextKeys), c.appendRef)
}

// unifyTwins gives side 1's twins the GUIDs of side 0's: the paired graphs and nodes, and the
// variables that both sides declared alike.
func (m *merger) unifyTwins() {
	to := map[core.Value]core.Value{}
	twin := func(first, second core.GUID, site graphdiff.Site) {
		if first != second {
			to[second], m.excused = first, append(m.excused, excuse{MadeTwice, site})
		}
	}
	for _, op := range m.diffs[1].Changes {
		if first := typed.Of(m.stated[0], op.Object); op.Kind == core.OpInsert && len(op.Path) == 0 && (first.IsNode() || first.IsGraph()) {
			twin(first.ID(), typed.Of(m.stated[1], op.Object).ID(), graphdiff.Site{Object: op.Object})
		}
	}
	base, members := m.members(baseSide), [2]map[string]schema.Member{m.members(0), m.members(1)}
	older := byDeclaration(base)
	for _, key := range slices.Sorted(maps.Keys(members[0])) {
		var declared [2]*core.Struct
		for side, doc := range m.stated {
			if member := members[side][key]; len(member.Path) > 0 && older[declaration(member)].Name == "" {
				declared[side], _ = member.Path.Find(doc.Object(member.Object).Fields).Value.(*core.Struct)
			}
		}
		const id = typed.FieldVariableID
		if first := members[0][key]; declared[0] != nil && declared[1] != nil && first.Object == members[1][key].Object &&
			len(m.authored(declared[0].Without(id), declared[1].Without(id), place{})) == 0 {
			twin(declared[0].GUID(id), declared[1].GUID(id), graphdiff.Site{Object: first.Object, Path: first.Path})
		}
	}
	if len(to) == 0 {
		return
	}
	doc := m.stated[1].Clone()
	for o := range m.stated[1].Exports() {
		now := o
		now.Fields, _ = core.RewriteSymbols(o.Fields, func(v core.Value) core.Value {
			if id, isGUID := v.(core.GUID); isGUID && to[id] != nil {
				return to[id]
			}
			return v
		}).(*core.Struct)
		apply(doc, core.Replace(o, now))
	}
	m.stated[1] = doc
	m.compare()
}
