package merge

import (
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// learnRerolled finds the properties in which a game's own code puts a new random
// GUID each time that the editor loads the object. No schema can know them, but
// they show: both sides changed one on several objects, each time to a value that
// stands nowhere else. Any such value is as good as another, so for this merge the
// property is cosmetic: a one-sided change is kept, and a clash needs no person.
func (m *merger) learnRerolled() {
	const fewestObjects = 2
	rolled := map[core.Name][]core.Value{}
	for _, op := range m.diffs[0].Changes {
		_, was := op.Old.(core.GUID)
		first, is := op.New.(core.GUID)
		if len(op.Path) != 1 || op.NewType == nil || !was || !is {
			continue
		}
		if second, ok := op.Path.Find(m.sides[1].Object(op.Object).Fields).Value.(core.GUID); ok && second != op.Old && second != first {
			rolled[op.Path[0].Name] = append(rolled[op.Path[0].Name], first, second)
		}
	}
	maps.DeleteFunc(rolled, func(_ core.Name, values []core.Value) bool { return len(values) < 2*fewestObjects })
	if len(rolled) == 0 {
		return
	}
	occurrences := countGUIDs(m.base, m.sides[0], m.sides[1])
	maps.DeleteFunc(rolled, func(_ core.Name, values []core.Value) bool {
		return slices.ContainsFunc(values, func(id core.Value) bool { return occurrences[id] > 1 })
	})
	m.schema = m.schema.With(m.cosmeticEntries(rolled)...)
	both(func(side int) { m.diffs[side] = graphdiff.CompareAligned(m.base, m.diffs[side].New, m.schema) })
}

// cosmeticEntries names the properties for each class that has them as GUIDs.
func (m *merger) cosmeticEntries(properties map[core.Name][]core.Value) (entries []schema.Entry) {
	seen := map[[2]core.Name]bool{}
	for o := range m.base.Exports() {
		for property := range properties {
			class := m.base.ClassName(o.Ref)
			if !o.Fields.GUID(property).IsZero() && !seen[[2]core.Name{class, property}] {
				seen[[2]core.Name{class, property}] = true
				entries = append(entries, schema.Entry{Owner: string(class), Field: string(property), Rule: schema.Rule{Role: core.Cosmetic}})
			}
		}
	}
	return entries
}

func countGUIDs(docs ...*core.Document) map[core.Value]int {
	occurrences := map[core.Value]int{}
	for _, doc := range docs {
		for o := range doc.Exports() {
			core.Walk(o.Fields, func(v core.Value) bool {
				if _, isGUID := v.(core.GUID); isGUID {
					occurrences[v]++
				}
				return true
			})
		}
	}
	return occurrences
}
