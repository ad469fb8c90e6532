package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// oneScriptRun gives both sides of a component one side's list of what a construction script
// set, with those values. A value that lost its entry would pass for a person's edit.
func (c combiner) oneScriptRun(at place, class core.Name, base *core.Struct, sides [2]*core.Struct) [2]*core.Struct {
	lists := [2]core.Field{schema.ScriptList(sides[0]), schema.ScriptList(sides[1])}
	if core.Alike(lists[0].Value, lists[1].Value) {
		return sides
	}
	winner, found := unchangedSide(schema.ScriptList(base).Value, [2]core.Value{lists[0].Value, lists[1].Value})
	if !found {
		winner = c.favourite(at.object)
	}
	taken := []core.Field{lists[0], lists[1]}
	for _, f := range slices.Concat(sides[0].Fields(), sides[1].Fields()) {
		listed := [2]bool{schema.ListedByScript(sides[0], f.Name), schema.ListedByScript(sides[1], f.Name)}
		switch {
		case listed == [2]bool{}:
		case c.rule(at, class, f).Role != core.Authored:
			taken = append(taken, f)
		case !found && listed[0] != listed[1]:
			// A person set it, and only their side's list leaves it to them.
			winner = slices.Index(listed[:], false)
		}
	}
	for _, f := range taken {
		if won := sides[winner].Field(f.Name, f.Index); won.Value != nil {
			sides[1-winner] = sides[1-winner].With(won)
		} else if f.Index == 0 {
			sides[1-winner] = sides[1-winner].Without(f.Name)
		}
	}
	return sides
}
