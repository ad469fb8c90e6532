package merge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge/internal/upgrade"
)

// formatNumber is a version that both sides state.
type formatNumber struct {
	name    string
	numbers [2]int32
}

// differingNumbers lists the versions in which two packages differ. A custom
// version that only one has is no difference: the other has no data under it.
func differingNumbers(a, b core.Versions) []formatNumber {
	numbers := []formatNumber{
		{"file version", [2]int32{a.UE5, b.UE5}},
		{"UE4 file version", [2]int32{a.UE4, b.UE4}},
		{"licensee version", [2]int32{a.Licensee, b.Licensee}},
		{"summary version", [2]int32{-a.Legacy, -b.Legacy}},
	}
	for _, custom := range a.Custom {
		// A damaged package may state one twice, or below zero.
		for _, other := range b.Custom {
			if other.ID == custom.ID && other.Number != custom.Number {
				numbers = append(numbers, formatNumber{"custom version " + customName(custom.ID), [2]int32{custom.Number, other.Number}})
				break
			}
		}
	}
	return slices.DeleteFunc(numbers, func(n formatNumber) bool { return n.numbers[0] == n.numbers[1] })
}

func customName(id core.GUID) string {
	if name := versions.CustomName(id); name != "" {
		return name
	}
	return id.String()
}

// newerSide returns the side that is newer in every version that differs, or -1.
func newerSide(a, b core.Versions) (newer int, sameFormat bool) {
	var ahead [2]bool
	for _, n := range differingNumbers(a, b) {
		ahead[0], ahead[1] = ahead[0] || n.numbers[0] > n.numbers[1], ahead[1] || n.numbers[1] > n.numbers[0]
	}
	switch ahead {
	case [2]bool{true, false}:
		return 0, false
	case [2]bool{false, true}:
		return 1, false
	}
	return -1, !ahead[0]
}

func (m *merger) enginesCause() string {
	ours, theirs := m.inputs[m.ours].Versions(), m.inputs[1-m.ours].Versions()
	n := differingNumbers(ours, theirs)[0]
	return fmt.Sprintf("ours was saved by engine %s and theirs by %s (%s %d and %d)", ours.SavedBy, theirs.SavedBy, n.name, n.numbers[0], n.numbers[1])
}

// enginesConflict is for sides whose formats differ, where the older one's edits cannot be carried at all.
func (m *merger) enginesConflict(newer int) int {
	if newer < 0 {
		return m.wholeConflict(EnginesDiffer, m.enginesCause()+"; resave both sides' package with one engine and one set of plugins, commit, and merge again")
	}
	return m.wholeConflict(EnginesDiffer, fmt.Sprintf("%s; abort the merge, open %s in the editor that saved %s, resave and commit it on its branch, and merge again",
		m.enginesCause(), m.sideOf(1-newer), m.sideOf(newer)))
}

// acrossEngines carries the older side's edits onto the newer side. Each that cannot be carried
// is a conflict. Only the older package can hold such an edit, so choosing it takes that whole.
func (m *merger) acrossEngines(newer int) (*Result, error) {
	older := 1 - newer
	u := upgrade.New(m.base, m.stated[older], m.stated[newer], m.schema)
	stuck := m.stuckEdits(u, older)
	var conflicts []Conflict
	ids, keepOlder := map[string]bool{}, false
	for _, d := range stuck {
		c := m.inWords([]*dispute{d})
		if c.ID = newID(ids, d.key()); m.choose != nil {
			c.Taken = m.choose(c)
		}
		conflicts, keepOlder = append(conflicts, c), keepOlder || m.sideNumber(c.Taken) == older
	}
	m.base, m.stated[older] = u.WithMetaDataMoved(m.base), m.withoutEdits(u, u.Restated(), stuck)
	m.compare()
	m.prepare()
	result, err := m.combineAndAsk()
	if _, blocked := errors.AsType[*blocker](err); blocked {
		return m.untouched(m.enginesConflict(newer))
	} else if err != nil {
		return nil, err
	}
	if result.Conflicts = append(conflicts, result.Conflicts...); keepOlder {
		return m.olderWhole(older, result.Conflicts)
	}
	return result, nil
}

// olderWhole takes the older side's package, which answers every conflict for that side.
func (m *merger) olderWhole(older int, conflicts []Conflict) (*Result, error) {
	side := m.sideOf(older)
	kept := conflicts[slices.IndexFunc(conflicts, func(c Conflict) bool { return c.Taken == side })].Path
	warnings := []Warning{{Path: kept, Message: "to keep this edit, the result is the whole package of " + side.String()}}
	for i, c := range conflicts {
		if c.Taken != side {
			warnings = append(warnings, Warning{Site: c.Site, Path: c.Path, Message: fmt.Sprintf("this is as in %s too, because %s was kept", side, kept)})
		}
		conflicts[i].Taken = side
	}
	m.whole = conflicts
	result, err := m.untouched(older)
	if err == nil {
		result.Warnings = warnings
	}
	return result, err
}

// stuckEdits returns a dispute for each added object and each changed property that cannot be carried.
func (m *merger) stuckEdits(u *upgrade.Upgrade, older int) (stuck []*dispute) {
	doc, seen := m.stated[older], map[string]bool{}
	for _, op := range m.diffs[older].Changes {
		site, why := graphdiff.Site{Object: op.Object}, ""
		switch o := doc.Object(op.Object); {
		case op.Role != core.Authored || op.New == nil || typed.Of(doc, op.Object).IsMetaData():
		case len(op.Path) > 0:
			site.Path = op.Path[:1]
			changed := core.Field{Name: op.Path[0].Name, Value: core.NewStruct("", core.Field{Name: op.Path[len(op.Path)-1].Name, Type: op.NewType, Value: op.New})}
			why = u.Obstacle(o.Ref, changed)
		case op.Kind == core.OpInsert && !m.stated[1-older].Object(o.Ref).Exists():
			for _, f := range o.Fields.Fields() {
				if !m.schema.Object(doc, o.Ref).Rule(f).Role.Folded() {
					why = cmp.Or(why, u.Obstacle(o.Ref, f))
				}
			}
			lineage := doc.Lineage(o.Ref)
			site.Object = lineage[slices.IndexFunc(lineage, func(ref core.Ref) bool { return !m.base.Object(ref).Exists() && !doc.Object(ref).Import })]
		}
		d := &dispute{code: EnginesDiffer, site: site, message: m.enginesCause() + ", and this edit cannot be carried over: " + why}
		if why != "" && !seen[d.key()] {
			d.says[older] = m.change(older, op) + " (takes its whole package, without the other side's edits)"
			d.says[1-older] = "leaves this edit out, to be made again in the editor"
			stuck, seen[d.key()] = append(stuck, d), true
		}
	}
	return stuck
}

// withoutEdits takes some edits out of the older side, and each reference to what it then lacks.
func (m *merger) withoutEdits(u *upgrade.Upgrade, doc *core.Document, stuck []*dispute) *core.Document {
	base, left := u.WithMetaDataMoved(m.base), map[core.Ref]bool{}
	for _, d := range stuck {
		if left[d.site.Object] = len(d.site.Path) == 0; len(d.site.Path) > 0 {
			apply(doc, takeValue(doc.Object(d.site.Object), base.Object(d.site.Object), d.site.Path))
		}
	}
	s := scrubber{schema: m.schema, gone: func(ref core.Ref) bool {
		return ref != core.None && (!doc.Object(ref).Exists() || slices.ContainsFunc(doc.Lineage(ref), func(outer core.Ref) bool { return left[outer] }))
	}}
	var ops []core.Operation
	for ref := core.Root; ref < doc.Limit(); ref++ {
		var now core.Object
		if !s.gone(ref) {
			now = doc.Object(ref)
			now.Fields = s.object(m.schema.Object(doc, ref), now.Fields, []core.Value{base.Object(ref).Fields})
		}
		ops = append(ops, core.Replace(doc.Object(ref), now)...)
	}
	apply(doc, ops)
	return doc
}
