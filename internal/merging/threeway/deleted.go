package threeway

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/merge"
)

// mergeDeletion returns the outcome for a package that one side deleted, if that takes
// nobody's work away. Otherwise it returns nil.
func (p *Package) mergeDeletion() *Outcome {
	deleter, keeper := Ours, Theirs
	if p.Ours.Exists() {
		deleter, keeper = Theirs, Ours
	}
	if p.Unreadable() != nil || p.selectedBy(p.Config.Merge.Never) {
		return nil
	}
	o := p.taking(nil)
	switch {
	case p.changedNothing(keeper, p.isEdit):
		o.Reason = string(deleter) + " deleted it, and " + string(keeper) + " only resaved it"
	case p.changedNothing(keeper, p.isWork):
		o.Reason = string(deleter) + " deleted it, and the changes of " + string(keeper) + " are only cosmetic, or the editor's own"
		o.Excused = []merge.Excuse{{Rule: merge.RemovedAnyway}}
	case moved.IsRedirector(p.Base.Document):
		o.Result, o.Reason = p.Of(keeper).File, string(deleter)+" only deleted a redirector, so what "+string(keeper)+" has there stays"
	case p.History != nil && p.movedAlike():
		o.Result, o.Reason = p.Of(keeper).File, "both sides moved it to the same place, and the redirector of "+string(keeper)+" stays"
	default:
		return nil
	}
	o.Review = p.selectedBy(p.Config.Merge.Review)
	return o
}

// changedNothing reports whether none of a side's changes counts.
func (p *Package) changedNothing(side Side, counts func(*graphdiff.Diff, core.Operation) bool) bool {
	resaved := func(in inputs) bool {
		now := in.ours
		if side == Theirs {
			now = in.theirs
		}
		return !slices.ContainsFunc([]*core.Document{in.base, in.otherBase}, func(base *core.Document) bool {
			if base == nil {
				return false
			}
			d := graphdiff.Compare(base, now, in.schema)
			return slices.ContainsFunc(d.Changes, func(op core.Operation) bool { return counts(d, op) })
		})
	}
	given := p.given()
	if same := resaved(given); same || p.History == nil {
		return same
	}
	followed, changed := p.followingMoves(given)
	return changed && resaved(followed)
}

func (p *Package) movedAlike() bool {
	ours, theirs := p.History.Moved(git.Ours, p.Path), p.History.Moved(git.Theirs, p.Path)
	return ours != nil && theirs != nil && ours.To.Path == theirs.To.Path
}

// isEdit is false for the header's name in a package that stayed at its path. A save corrects
// that after a copy outside the editor.
func (p *Package) isEdit(_ *graphdiff.Diff, op core.Operation) bool {
	return op.Object != core.Root || len(op.Path) != 1 || op.Path[0].Name != core.HeaderName ||
		p.History == nil || p.History.At(p.History.Commit(git.Base), p.Path).Path == ""
}

// isWork is isEdit without what gives way to a removal inside a package too: a cosmetic change, and
// the editor's upkeep, such as a component that an actor got from its Blueprint.
func (p *Package) isWork(d *graphdiff.Diff, op core.Operation) bool {
	change := schema.Change{Old: d.Old, New: d.New, Object: op.Object, Path: op.Path, Was: op.Old, Is: op.New}
	return p.isEdit(d, op) && op.Role != core.Cosmetic && !p.Config.Schema().IsUpkeep(change)
}
