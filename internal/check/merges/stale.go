package merges

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// judgeStale finds the work of an editor that stayed open during a pull, and then saved the copy that it had loaded.
func judgeStale(p *check.Pass) error {
	isModified := func(f *check.File) bool { return f.Old.Path == f.Path }
	if p.Kind != check.InIndex || len(p.Parents) > 1 || p.Repo.Stopped() || !slices.ContainsFunc(p.Files, isModified) {
		return nil
	}
	pulls, _ := pullsOf(p.Scope)
	if len(pulls) == 0 {
		return nil
	}
	changes, err := p.Repo.Changes(git.Comparison{Revisions: []string{pulls[0].Before, pulls[0].After}})
	if err != nil {
		return err
	}
	r, err := readerOf(p.Scope)
	if err != nil {
		return err
	}
	for _, c := range changes {
		f := p.Find(c.Path())
		if f == nil || c.Status != 'M' || f.Old.ID != c.New.ID || !project.IsPackage(f.Path) {
			continue
		}
		if brought := reversed(r, c, git.Entry{Path: f.Path, ID: f.ID}); brought != "" {
			name := plaintext.Path(p.Repo.Suggest(f.Path))
			p.Report(check.Finding{Code: Reversed, Severity: check.Warning, File: f.Path, Detail: "the pull's change: " + brought,
				Message: "takes back what the last pull brought in, as when an editor that stayed open saves its old copy",
				Remedy: "close the editor, and keep both with `git nuif merge-file --base " + plaintext.Arg(pulls[0].Before[:12]+":"+f.Path) +
					" --theirs " + plaintext.Arg(pulls[0].After[:12]+":"+f.Path) + " --ours " + name + " --output " + name + "`"})
		}
	}
	return nil
}

// reversed sums up a pull's change if the staged version undoes each authored part
// of it, whatever else it does. Otherwise it returns "".
func reversed(r *history.Reader, pulled git.Change, staged git.Entry) string {
	var docs [3]*core.Document
	for i, e := range [...]git.Entry{pulled.Old, pulled.New, staged} {
		v := r.Hold(e)
		defer v.Release()
		if docs[i], _ = v.Document(); docs[i] == nil {
			return ""
		}
	}
	before, after, now := docs[0], docs[1], docs[2]
	// All three get the handles of the version before, so that equal changes look equal.
	aligned := graphdiff.UnifyPins(before, graphdiff.Align(before, after, r.Schema), graphdiff.Align(before, now, r.Schema))
	pull := graphdiff.CompareAligned(aligned[0], aligned[1], r.Schema)
	if !pull.Authored() {
		return ""
	}
	survivors := graphdiff.Match(aligned[1], aligned[2], r.Schema)
	for _, op := range pull.Changes {
		if op.Role == core.Authored && !undone(op, aligned[0], aligned[2], survivors) {
			return ""
		}
	}
	return report.Summary(pull)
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
	} else if op.Old == nil && refersToNew(last.Key, before) {
		// Its handle means nothing in now, and the object that it names is judged by itself.
		return true
	}
	return core.Alike(path.Find(was.Fields).Value, path.Find(is.Fields).Value)
}

func refersToNew(v core.Value, before *core.Document) (found bool) {
	core.Walk(v, func(v core.Value) bool {
		ref, isRef := v.(core.Ref)
		found = found || isRef && ref >= before.Limit()
		return true
	})
	return found
}
