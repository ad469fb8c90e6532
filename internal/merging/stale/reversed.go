package stale

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// fate counts what a later version has done with the authored parts of a change.
// A value that it has set to a third one counts as neither.
type fate struct {
	undone, kept int
	// summary sums up a change that is reversed.
	summary string
}

// reversed reports whether nothing is left of the change, and some of it is as it was before.
func (f fate) reversed() bool { return f.undone > 0 && f.kept == 0 }

// fateOf follows the change from one version to another into a later one. It is zero if any cannot be read.
func fateOf(r *history.Reader, from, to, later git.Entry) (f fate) {
	var docs [3]*core.Document
	for i, e := range [...]git.Entry{from, to, later} {
		v := r.Hold(e)
		defer v.Release()
		if docs[i], _ = v.Document(); docs[i] == nil {
			return f
		}
	}
	// All three get the handles of the first version, so that equal changes look equal.
	aligned := graphdiff.UnifyPins(docs[0], graphdiff.Align(docs[0], docs[1], r.Schema), graphdiff.Align(docs[0], docs[2], r.Schema))
	before, after, now := aligned[0], aligned[1], aligned[2]
	change := graphdiff.CompareAligned(before, after, r.Schema)
	survivors := graphdiff.Match(after, now, r.Schema)
	for _, op := range change.Changes {
		switch {
		case op.Role != core.Authored:
		case undone(op, before, now, survivors):
			f.undone++
		case !overwritten(op, now):
			f.kept++
		}
	}
	if f.reversed() {
		f.summary = report.Summary(change)
	}
	return f
}

// overwritten reports whether now has something else where an operation replaced one plain value by another.
func overwritten(op core.Operation, now *core.Document) bool {
	isPosition := func(step core.Step) bool { return step.Kind == core.StepPosition }
	is := now.Object(op.Object)
	if list, _ := op.New.(*core.List); list.IsPacked() {
		// Many changed numbers come as one operation, and most of them may still be there.
		return false
	}
	if op.Old == nil || op.New == nil || len(op.Path) == 0 || !is.Exists() || slices.ContainsFunc(op.Path, isPosition) || refersFrom(op.New, 0) {
		return false
	}
	return !core.Alike(op.New, op.Path.Find(is.Fields).Value)
}

// undone reports whether now is as before where an operation made its change.
// survivors holds the handle of each pulled object that now has.
func undone(op core.Operation, before, now *core.Document, survivors []core.Ref) bool {
	was, is := before.Object(op.Object), now.Object(op.Object)
	switch {
	case !was.Exists():
		return !slices.Contains(survivors, op.Object)
	case !is.Exists():
		return false
	case len(op.Path) == 0:
		return was.Place() == is.Place()
	}
	path := op.Path
	if last := path[len(path)-1]; op.Kind == core.OpMove || last.Kind == core.StepPosition {
		path = path[:len(path)-1]
	} else if op.Old == nil && refersFrom(last.Key, before.Limit()) {
		// Its handle means nothing in now, and the object that it names is judged by itself.
		return true
	}
	return core.Alike(path.Find(was.Fields).Value, path.Find(is.Fields).Value)
}

// refersFrom reports whether a value holds a handle from first on.
func refersFrom(v core.Value, first core.Ref) (found bool) {
	core.Walk(v, func(v core.Value) bool {
		ref, isRef := v.(core.Ref)
		found = found || isRef && ref >= first
		return true
	})
	return found
}
