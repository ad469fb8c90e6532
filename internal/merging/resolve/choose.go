package resolve

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
)

// Picks are choices from a command line.
type Picks struct {
	// Named holds a side for conflicts named by their number in the listing, by ID, or by
	// their group's ID. A conflict's own name outranks its group's.
	Named map[string]threeway.Side
	// Rest is the side for all others, or "".
	Rest threeway.Side
}

// TakeRest sets the side for all conflicts that are not named.
func (p *Picks) TakeRest(side threeway.Side) error {
	if p.Rest != "" && p.Rest != side {
		return errors.New("only one side can have all the rest")
	}
	p.Rest = side
	return nil
}

// Take sets the side for the conflicts in a list with commas.
func (p *Picks) Take(side threeway.Side, list string) error {
	if p.Named == nil {
		p.Named = map[string]threeway.Side{}
	}
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if earlier := p.Named[name]; earlier != "" && earlier != side {
			return fmt.Errorf("conflict %s is given to both sides", name)
		}
		p.Named[name] = side
	}
	return nil
}

// NamesConflicts reports whether any pick is a number or an ID, which only mean something in one package.
func (p *Picks) NamesConflicts() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.Named)), func(name string) bool { return !threeway.IsGroupID(name) })
}

// checkGroups refuses a pick of a group that is not there.
func (p *Picks) checkGroups(groups threeway.Groups) error {
	for _, name := range slices.Sorted(maps.Keys(p.Named)) {
		if threeway.IsGroupID(name) && groups[name] == nil {
			return diag.New(NoSuchConflict, "there is no group %q", name).WithRemedy("see `git nuif conflicts`")
		}
	}
	return nil
}

// Pick applies picks to the case.
func (c *Case) Pick(picks Picks) error {
	choices := threeway.Choices{}
	for _, conflict := range c.Conflicts {
		if side := picks.Named[conflict.Group]; side != "" {
			choices[conflict.ID] = side
		}
	}
	for name, side := range picks.Named {
		if threeway.IsGroupID(name) {
			continue
		}
		at := slices.IndexFunc(c.Conflicts, func(conflict threeway.Conflict) bool { return conflict.ID == name })
		if number, err := strconv.Atoi(name); at < 0 && err == nil {
			at = number - 1
		}
		if at < 0 || at >= len(c.Conflicts) {
			return diag.New(NoSuchConflict, "has no conflict %q", name).In(c.Name()).
				WithRemedy("see `git nuif conflicts %s`", plaintext.Path(c.Name()))
		}
		choices[c.Conflicts[at].ID] = side
	}
	if len(choices) > 0 {
		if err := c.Choose(choices); err != nil {
			return err
		}
	}
	if picks.Rest == "" {
		return nil
	}
	return c.chooseEach(func(_ int, conflict threeway.Conflict) (threeway.Side, error) {
		if conflict.Whole && !c.unchosen.IsWhole() {
			// The user asked to keep the other side's clean edits, and this would drop them.
			return "", diag.Refuse(Undecided, "cannot be written with these choices: %s", conflict.Message).In(c.Name()).
				WithRemedy("choose differently, or take one side's whole file with `git checkout --%s` and `git add`", picks.Rest)
		}
		return picks.Rest, nil
	})
}

// chooseEach asks for a side until no conflict is open. None is asked twice.
func (c *Case) chooseEach(ask func(number int, conflict threeway.Conflict) (threeway.Side, error)) error {
	for {
		choices := threeway.Choices{}
		for i, conflict := range c.Conflicts {
			if conflict.Chosen != "" || c.choices[conflict.ID] != "" {
				continue
			}
			side, err := ask(i+1, conflict)
			if err != nil {
				return err
			}
			choices[conflict.ID] = side
		}
		if len(choices) == 0 {
			return nil
		}
		if err := c.Choose(choices); err != nil {
			return err
		}
	}
}
