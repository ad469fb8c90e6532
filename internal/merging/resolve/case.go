// Package resolve takes conflicted packages from a listing to a staged result.
// It merges the index's stages again, so it needs nothing from the merge driver.
package resolve

import (
	"cmp"
	"fmt"
	"path"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/merge"
)

// Codes of this package's errors.
const (
	NotConflicted  diag.Code = "resolve.not-conflicted"
	Undecided      diag.Code = "resolve.undecided"
	NoSuchConflict diag.Code = "resolve.unknown-conflict"
	EditedSince    diag.Code = "resolve.edited-since"
)

// Case is one conflicted package, with the choices made so far. Close it after use.
type Case struct {
	*threeway.Outcome
	OursIs   unmerged.Label `json:"oursIs"`
	TheirsIs unmerged.Label `json:"theirsIs"`
	// MovedTo is where the result goes, if a side moved the package.
	MovedTo string `json:"movedTo,omitempty"`

	set      *unmerged.Set
	stages   git.Stages
	move     *ancestry.Move
	versions *threeway.Package
	choices  threeway.Choices
	deleted  bool
	// unchosen is the merge before any choice, as the driver left it in the work tree.
	unchosen *threeway.Outcome
}

// Moves says how to treat a package that one side removed.
type Moves struct {
	// To is where it went, from the root, in place of looking for it.
	To string
	// Ignore takes a removal for a removal.
	Ignore bool
}

// Open merges one package's stages.
func Open(set *unmerged.Set, stages git.Stages, moves Moves) (*Case, error) {
	settings, err := config.InForce(set.Source)
	if err != nil {
		return nil, err
	}
	c := &Case{set: set, stages: stages, choices: threeway.Choices{}}
	switch {
	case moves.To != "":
		if c.move, err = set.History.MoveTo(stages.Path, moves.To); err != nil {
			return nil, err
		}
	case !moves.Ignore:
		c.move = set.History.FindMove(stages.Path)
	}
	c.OursIs, c.TheirsIs = set.Labels(stages)
	if c.versions, c.unchosen, err = threeway.Judge(set.History, settings, stages, c.move); err != nil {
		c.Close()
		return nil, fmt.Errorf("%s: %w", stages.Path, err)
	}
	if c.MovedTo = c.versions.MovedTo; c.move != nil && c.MovedTo == "" && (c.move.Certain || c.unchosen.Clean()) {
		c.move = nil
	}
	c.take(c.unchosen)
	return c, nil
}

// Each opens the cases of a set one after another, and closes each after visit.
func Each(set *unmerged.Set, moves Moves, visit func(*Case) error) error {
	for _, stages := range set.Packages {
		c, err := Open(set, stages, moves)
		if err != nil {
			return err
		}
		err = visit(c)
		c.Close()
		if err != nil {
			return err
		}
	}
	return nil
}

// Close releases the versions and their memory. The outcome's words stay readable.
func (c *Case) Close() {
	if c.versions != nil {
		c.versions.Close()
	}
	if c.Outcome != nil {
		c.Merge, c.Result = nil, nil
	}
	c.versions, c.unchosen = nil, nil
}

// Name is the path as the user would type it.
func (c *Case) Name() string { return c.set.Repo.Display(c.Path) }

// Choose adds choices, by conflict ID, and merges again. That can bring new
// conflicts to light, where two choices do not fit together.
func (c *Case) Choose(choices threeway.Choices) error {
	for id, side := range choices {
		c.choices[id] = side
	}
	outcome, err := c.versions.Merge(c.choices)
	if err != nil {
		return fmt.Errorf("%s: %w", c.stages.Path, err)
	}
	c.take(outcome)
	return nil
}

func (c *Case) take(outcome *threeway.Outcome) {
	c.Outcome, c.deleted = outcome, outcome.Result == nil
	c.groupWhole()
	if c.move == nil {
		return
	}
	mover, to := threeway.Ours, c.set.Repo.Display(c.move.To.Path)
	if c.move.By == git.Theirs {
		mover = threeway.Theirs
	}
	note := fmt.Sprintf("%s moved the package to %s, so the result goes there", mover, to)
	if !c.move.Certain {
		note = fmt.Sprintf("%s may have renamed it to %s; if so, `git nuif resolve %s --moved-to %s` keeps both sides' work",
			mover, path.Base(to), plaintext.Path(c.Name()), plaintext.Path(to))
	}
	c.Notes = append([]string{note}, c.Notes...)
}

// groupWhole joins the packages of a level or a folder that one side deleted, or that both added.
func (c *Case) groupWhole() {
	for i := range c.Conflicts {
		stage, did := git.Base, "both sides added "
		switch conflict := c.Conflicts[i]; {
		case conflict.Code == threeway.ModifyDelete && c.versions.Ours.Exists():
			stage, did = git.Theirs, "theirs deleted "
		case conflict.Code == threeway.ModifyDelete:
			stage, did = git.Ours, "ours deleted "
		case conflict.Code != diag.Code(merge.NoBase):
			continue
		}
		whole := c.set.Lacking(stage, c.Path)
		if stage == git.Base && whole != "" {
			// Two people can fill a new folder with unrelated work. A level's actors only make sense together.
			whole = cmp.Or(project.LevelOf(c.Path), c.Path)
		}
		if whole != "" {
			c.Conflicts[i].Join(did + whole)
		}
	}
}

// Summary is the case in plain text.
func (c *Case) Summary() threeway.Summary {
	return threeway.Summary{Outcome: c.Outcome, Name: c.Name(), OursIs: c.OursIs.String(), TheirsIs: c.TheirsIs.String()}
}
