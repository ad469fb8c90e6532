package remerge

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Verdict is what merging a package's versions comes to.
type Verdict string

// The verdicts.
const (
	Clean Verdict = "clean"
	// Conflicting merges but for some conflicts, which a person chooses.
	Conflicting Verdict = "conflicts"
	// Refused leaves only the choice of one file whole.
	Refused    Verdict = "refused"
	Unreadable Verdict = "unreadable"
)

// Kept says what a result is.
type Kept string

// The kinds of result.
const (
	KeptOurs   Kept = "ours"
	KeptTheirs Kept = "theirs"
	// KeptMerge is what the merge gives when nobody chooses.
	KeptMerge   Kept = "merge"
	KeptOther   Kept = "other"
	KeptNothing Kept = "nothing"
)

// Loss is one side's edits that a result lacks. Conflicts are not among them.
type Loss struct {
	Edits   int             `json:"edits"`
	Summary string          `json:"summary,omitempty"`
	Entries []*report.Entry `json:"changes,omitempty"`
	// Final means that no merge can bring them back.
	Final bool `json:"final,omitempty"`
}

// Case is one package of an event, merged again. Close it after use.
type Case struct {
	Path      string              `json:"path"`
	Verdict   Verdict             `json:"verdict"`
	Conflicts []threeway.Conflict `json:"conflicts"`
	Kept      Kept                `json:"kept"`
	Ours      Loss                `json:"oursLost"`
	Theirs    Loss                `json:"theirsLost"`
	Problem   *diag.Error         `json:"problem,omitempty"`
	// MovedTo is where a side moved the package, and so where the result is.
	MovedTo string `json:"movedTo,omitempty"`
	// Applied is set once the lost edits have been applied to today's file.
	Applied *Applied `json:"applied,omitempty"`

	reader *history.Reader
	sides  *threeway.Package
	// kept is the result, and whole is that with the lost edits.
	kept, whole threeway.Version
	unchosen    bool
	// finishes means that the merge needs no person, and missing that one of its inputs is not at hand.
	finishes, missing bool
}

// Open merges a package's versions again, and compares that with what was kept.
func Open(r *history.Reader, h *ancestry.History, v Versions) *Case {
	c := &Case{Path: v.Path, Conflicts: []threeway.Conflict{}, Kept: KeptOther, reader: r}
	switch {
	case v.Kept.Path == "":
		c.Kept = KeptNothing
	case v.Kept.ID == "":
	case v.Kept.ID == v.Ours.ID:
		c.Kept = KeptOurs
	case v.Kept.ID == v.Theirs.ID:
		c.Kept = KeptTheirs
	}
	if v.SeveralBases {
		v.Base = threeway.SeveralBases
	}
	sides, outcome, err := threeway.Judge(h, r.Config, v.Stages, h.FindMove(v.Path))
	c.finishes = err == nil && outcome.Clean()
	c.missing = slices.ContainsFunc([]threeway.Version{sides.Base, sides.Ours, sides.Theirs}, func(v threeway.Version) bool { return v.Exists() && v.File == nil })
	if c.sides, c.MovedTo = sides, sides.MovedTo; c.MovedTo != "" {
		if c.Kept, v.Kept = KeptOther, v.keptAt(h, c.MovedTo); v.Kept.Path == "" {
			c.Kept = KeptNothing
		}
	}
	switch c.Kept {
	case KeptOurs:
		c.kept = c.sides.Ours
	case KeptTheirs:
		c.kept = c.sides.Theirs
	default:
		c.kept = c.read(v.Kept)
	}
	// The same content has another id on disk, or once it has moved into LFS.
	if c.sides.Ours.Is(c.kept) {
		c.Kept = KeptOurs
	} else if c.sides.Theirs.Is(c.kept) {
		c.Kept = KeptTheirs
	}
	if err == nil {
		err = c.examine(outcome)
	}
	if err != nil {
		c.Verdict, c.Problem = Unreadable, diag.From(err)
	}
	return c
}

func (c *Case) read(e git.Entry) threeway.Version {
	if e.Path == "" {
		return threeway.Version{}
	}
	return threeway.Read(c.reader.OpenVersion(e))
}

// Close releases the versions. The case's words stay readable.
func (c *Case) Close() {
	if c.sides == nil {
		return
	}
	if c.sides.Close(); c.kept.File != nil {
		_ = c.kept.File.Close()
	}
	c.sides, c.kept, c.whole = nil, threeway.Version{}, threeway.Version{}
}

func (c *Case) examine(outcome *threeway.Outcome) (err error) {
	if c.sides.Base.IsConflictedAncestors() {
		c.Verdict, c.Conflicts = Refused, outcome.Conflicts
		c.Problem = diag.New(threeway.NoAncestor, "the sides have several common ancestors, which differ")
		return nil
	}
	if err := cmp.Or(c.sides.Unreadable(), c.kept.Err); err != nil {
		return err
	}
	switch c.Conflicts, c.Verdict = outcome.Conflicts, Conflicting; {
	case len(c.Conflicts) == 0:
		c.Verdict = Clean
	case outcome.IsWhole():
		c.Verdict = Refused
	}
	if c.kept.Document == nil || !c.sides.Ours.Exists() || !c.sides.Theirs.Exists() || moved.IsRedirector(c.kept.Document) {
		// Whoever removed or moved a package meant to, and its edits have no file to go to.
		return nil
	}
	merged := threeway.Read(outcome.Result, nil)
	if c.whole = c.kept; merged.Err != nil {
		return merged.Err
	}
	c.unchosen = merged.Is(c.kept)
	if c.Kept == KeptOther && !graphdiff.Compare(merged.Document, c.kept.Document, c.reader.Schema).Authored() {
		c.Kept, c.unchosen = KeptMerge, true
		return nil
	}
	if c.Kept == KeptOurs {
		c.Theirs = c.lossBy(outcome, merged, c.sides.Theirs, c.sides.Ours)
		return nil
	}
	if c.Ours, err = c.mergeIn(c.sides.Ours, c.sides.Theirs); err == nil {
		c.Theirs, err = c.mergeIn(c.sides.Theirs, c.sides.Ours)
	}
	return err
}

// mergeIn merges a side into the result once more, and returns what that adds.
func (c *Case) mergeIn(side, other threeway.Version) (Loss, error) {
	if side.Is(c.kept) {
		return Loss{}, nil
	}
	outcome, err := c.sides.With(c.whole, side).Merge(nil)
	if err != nil {
		return Loss{}, err
	}
	merged := threeway.Read(outcome.Result, nil)
	if merged.Err != nil {
		return Loss{}, merged.Err
	}
	return c.lossBy(outcome, merged, side, other), nil
}

func (c *Case) lossBy(outcome *threeway.Outcome, merged, side, other threeway.Version) Loss {
	if !outcome.IsWhole() {
		loss := lossIn(graphdiff.Compare(c.whole.Document, merged.Document, c.reader.Schema))
		if loss.Edits > 0 {
			c.whole = merged
		}
		return loss
	}
	if c.sides.Base.Document == nil || graphdiff.Compare(other.Document, c.kept.Document, c.reader.Schema).Authored() {
		// Someone may have made the edits again by hand.
		return Loss{}
	}
	loss := lossIn(graphdiff.Compare(c.sides.Base.Document, side.Document, c.reader.Schema))
	loss.Final = loss.Edits > 0
	return loss
}

// lossIn words a diff's authored changes. A node's position is nobody's loss.
func lossIn(d *graphdiff.Diff) Loss {
	d.Changes = slices.DeleteFunc(d.Changes, func(op core.Operation) bool { return op.Role != core.Authored })
	if d.OnlyResaved() {
		return Loss{}
	}
	f := report.Of("", d)
	counts := report.Count(f.Entries)
	return Loss{Edits: max(1, counts.Added+counts.Removed+counts.Changed), Summary: f.Summary, Entries: f.Entries}
}

// Recoverable reports whether edits were lost that can be brought back.
func (c *Case) Recoverable() bool {
	return c.Ours.Edits > 0 && !c.Ours.Final || c.Theirs.Edits > 0 && !c.Theirs.Final
}

// Unchosen reports whether the result is what the driver leaves when there are conflicts.
func (c *Case) Unchosen() bool { return c.unchosen && len(c.Conflicts) > 0 }
