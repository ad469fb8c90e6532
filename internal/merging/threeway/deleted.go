package threeway

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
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
	case p.onlyResavedBy(keeper):
		o.Reason = string(deleter) + " deleted it, and " + string(keeper) + " only resaved it"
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

func (p *Package) onlyResavedBy(side Side) bool {
	resaved := func(in inputs) bool {
		now := in.ours
		if side == Theirs {
			now = in.theirs
		}
		return !slices.ContainsFunc([]*core.Document{in.base, in.otherBase}, func(base *core.Document) bool {
			return base != nil && slices.ContainsFunc(graphdiff.Compare(base, now, in.schema).Changes, p.isEdit)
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
func (p *Package) isEdit(op core.Operation) bool {
	return op.Object != core.Root || len(op.Path) != 1 || op.Path[0].Name != core.HeaderName ||
		p.History == nil || p.History.At(p.History.Commit(git.Base), p.Path).Path == ""
}
