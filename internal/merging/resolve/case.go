// Package resolve takes conflicted packages from a listing to a staged result.
// It merges the index's stages again, so it needs nothing from the merge driver.
package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"path"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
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

	set    *unmerged.Set
	stages git.Stages
	move   *ancestry.Move
	// correction is set where the stages come from a rename that Git only guessed.
	correction *ancestry.Correction
	versions   *threeway.Package
	choices    threeway.Choices
	deleted    bool
	// unchosen is the merge before any choice, as the driver left it in the work tree.
	unchosen *threeway.Outcome
	drawn    drawn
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
	settings, err := set.Config()
	if err != nil {
		return nil, err
	}
	c := &Case{set: set, stages: stages, choices: threeway.Choices{}}
	c.OursIs, c.TheirsIs = set.Labels(stages)
	switch c.correction = set.History.Correct(stages); {
	case c.correction != nil && moves.To == stages.Path:
		// Git was right after all.
		c.correction, c.versions = nil, threeway.Open(set.History, settings, stages, nil)
		c.versions.History = nil
		c.unchosen, err = c.versions.Merge(nil)
	case c.correction != nil:
		c.versions, c.unchosen, err = threeway.Judge(set.History, settings, c.correction.Stages, nil)
	default:
		if c.move, err = findMove(set.History, stages.Path, moves); err != nil {
			return nil, err
		}
		c.versions, c.unchosen, err = threeway.Judge(set.History, settings, stages, c.move)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("%s: %w", stages.Path, err)
	}
	if c.MovedTo = c.versions.MovedTo; c.move != nil && c.MovedTo == "" && (c.move.Certain || c.unchosen.Clean()) {
		c.move = nil
	}
	if c.correction != nil && c.correction.Path != stages.Path {
		c.MovedTo = c.correction.Path
	}
	c.take(c.unchosen)
	return c, nil
}

func findMove(h *ancestry.History, file string, moves Moves) (*ancestry.Move, error) {
	switch {
	case moves.To != "":
		return h.MoveTo(file, moves.To)
	case moves.Ignore:
		return nil, nil
	}
	return h.FindMove(file), nil
}

// Close releases the versions and their memory. The outcome's words stay readable.
func (c *Case) Close() {
	if c.versions != nil {
		c.versions.Close()
	}
	if c.Outcome != nil {
		c.Release(!c.set.OnlySummaries)
	}
	c.versions, c.unchosen, c.drawn = nil, nil, drawn{}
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

// ChooseOnly is Choose after all earlier choices are forgotten.
func (c *Case) ChooseOnly(choices threeway.Choices) error {
	if clear(c.choices); len(choices) == 0 {
		c.take(c.unchosen)
		return nil
	}
	return c.Choose(choices)
}

// Choices returns those made so far.
func (c *Case) Choices() threeway.Choices { return maps.Clone(c.choices) }

// Size is how many bytes the versions of an open case have.
func (c *Case) Size() (bytes int64) {
	for _, v := range []threeway.Version{c.versions.Base, c.versions.Ours, c.versions.Theirs} {
		if v.File != nil {
			bytes += v.File.Size()
		}
	}
	return bytes
}

func (c *Case) take(outcome *threeway.Outcome) {
	taken := *outcome
	c.Outcome, c.deleted = &taken, outcome.Result == nil
	c.groupWhole()
	if c.Path = c.stages.Path; c.correction != nil {
		c.Notes = append([]string{c.correction.Why}, c.Notes...)
	}
	if c.move == nil {
		c.noteSurvivor()
		return
	}
	mover, to := sideOf(c.move.By), c.set.Repo.Display(c.move.To.Path)
	note := fmt.Sprintf("%s moved the package to %s, so the result goes there", mover, to)
	if !c.move.Certain {
		note = fmt.Sprintf("%s may have renamed it to %s; if so, `git nuif resolve %s --moved-to %s` keeps both sides' work",
			mover, path.Base(to), plaintext.Path(c.Name()), plaintext.Path(to))
	}
	c.Notes = append([]string{note}, c.Notes...)
}

// noteSurvivor tells where a package lives on that one side deleted and the other moved.
func (c *Case) noteSurvivor() {
	if !c.IsWhole() || !c.set.History.Left(git.Ours, c.Path) || !c.set.History.Left(git.Theirs, c.Path) {
		return
	}
	for _, side := range []git.Stage{git.Ours, git.Theirs} {
		if m := c.set.History.Moved(side, c.Path); m != nil {
			c.Notes = append(c.Notes, fmt.Sprintf("%s moved it to %s, which stays with either choice", sideOf(side), c.set.Repo.Display(m.To.Path)))
		}
	}
}

func sideOf(stage git.Stage) threeway.Side {
	if stage == git.Theirs {
		return threeway.Theirs
	}
	return threeway.Ours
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
