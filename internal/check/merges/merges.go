// Package merges holds the checks for work that a merge or a pull loses in silence.
package merges

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/crossfile"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Codes of this package's findings.
const (
	Dropped        diag.Code = "merges.dropped-edits"
	Unchosen       diag.Code = "merges.unchosen"
	Reversed       diag.Code = "merges.reverses-pull"
	RemovedAndUsed diag.Code = "merges.removed-and-used"
	RenamedActor   diag.Code = "merges.renamed-actor"
	Unfollowed     diag.Code = "merges.unfollowed-move"
)

// Checks returns the checks.
func Checks() []check.Check {
	// Their verdicts also depend on the reflog and on Git's memory of conflicts.
	state := func(s *check.Scope) string {
		head, _ := s.Repo.Commit("HEAD")
		return head + s.Repo.StoppedAt().String()
	}
	return []check.Check{
		{
			Name: "Merges.Dropped", About: "a resolved conflict keeps both sides' clean edits, and someone chose in each conflict", Weight: check.Stress,
			Selects: check.Everything, Merges: true, Stamp: state, Whole: judgeDropped,
		},
		{
			Name: "Merges.StaleEditor", About: "no package takes back what a recent pull, or in a range a teammate's recent commit, brought to it",
			Weight: check.Stress, Stamp: state, Whole: judgeStale,
		},
		{
			Name: "Merges.AcrossFiles", About: "neither side of a merge or rebase uses what the other removed, or an actor's old name", Weight: check.Stress,
			Merges: true, Stamp: state, Whole: judgeAcross,
		},
	}
}

// readerOf shares the scope's source, and so what that has downloaded and decoded.
func readerOf(s *check.Scope) (*history.Reader, error) {
	return history.NewReader(s.Source, func(*snapshot.Source) (*config.Config, error) { return s.Config() })
}

var pullsOf = check.PerScope(func(s *check.Scope) ([]git.Pull, error) { return s.Repo.Pulls(), nil })

// rebasesIn returns the rebases of this clone that made the commits of a range or a push.
var rebasesIn = check.PerScope(func(s *check.Scope) ([]remerge.MergeEvent, error) {
	made := map[string]bool{}
	for _, id := range s.Commits {
		made[id] = true
	}
	pulls, _ := pullsOf(s)
	var rebases []remerge.MergeEvent
	for _, p := range pulls {
		if p.Onto == "" || !made[p.After] {
			continue
		}
		rebases = append(rebases, remerge.OfRebase(p))
		// What it replaced may itself have come from a rebase.
		replaced, _, err := s.Repo.NewCommits(p.Before, p.Onto)
		if err != nil {
			return nil, err
		}
		for _, id := range replaced {
			made[id] = true
		}
	}
	return rebases, nil
})

// mostMerges bounds the merges of one push that are looked at, the newest first.
const mostMerges = 50

// eventsIn returns the merges and rebases that a scope answers for.
func eventsIn(p *check.Pass) ([]remerge.MergeEvent, error) {
	switch p.Kind {
	case check.InWorkTree:
		return remerge.Latest(p.Repo), nil
	case check.InRevision:
		events, _ := remerge.At(p.Repo, p.Tip)
		return events, nil
	case check.InIndex:
		if m, found := remerge.UnderWay(p.Repo); found && len(p.Parents) == 1 {
			return []remerge.MergeEvent{m}, nil
		}
		return remerge.OfCommit(git.Commit{Parents: p.Parents}), nil
	case check.InCommits:
	}
	events, err := rebasesIn(p.Scope)
	if err != nil || len(p.Parents) == 0 {
		// A history that is new as a whole is not put on trial.
		return nil, err
	}
	events = slices.Clip(events)
	revisions := []string{p.Tip}
	for _, parent := range p.Parents {
		revisions = append(revisions, "^"+parent)
	}
	for c, err := range p.Repo.Log(p.Context, git.Walk{Options: []string{"--merges"}, Revisions: revisions}) {
		if err != nil {
			return nil, err
		}
		if events = append(events, remerge.OfCommit(c)...); len(events) >= mostMerges {
			break
		}
	}
	return events, nil
}

func judgeAcross(p *check.Pass) error {
	events, err := eventsIn(p)
	if err != nil || len(events) == 0 {
		return err
	}
	r, err := readerOf(p.Scope)
	if err != nil {
		return err
	}
	after, err := p.After()
	if err != nil {
		return err
	}
	for _, m := range events {
		breaks, err := crossfile.Find(r, m, after)
		if err != nil {
			return err
		}
		for _, b := range breaks {
			p.Report(findingOf(b, m))
		}
		behind, err := follow.Moves(m.History(r), r.Schema, after, nil, nil)
		if err != nil {
			return err
		}
		for _, b := range behind {
			f := check.Finding{Code: Unfollowed, File: b.Path, Remedy: "run `" + command("fix-refs", m) + "`",
				Message: "has not followed the other side's move to " + strings.Join(b.Follows, ", ")}
			if b.Problem != nil {
				f.Detail, f.Remedy = b.Problem.In("").Summary(), "set the reference again in the editor"
			}
			p.Report(f)
		}
	}
	return nil
}

func findingOf(b crossfile.Break, m remerge.MergeEvent) check.Finding {
	f := check.Finding{Code: RemovedAndUsed, File: b.File, Detail: "at " + b.Place,
		Message: "began to use " + b.What() + ", which the other side removed or the merge dropped", Remedy: "in the editor, take the use out or put the " + b.Kind + " back"}
	if b.Native {
		f.Severity, f.Remedy = check.Warning, "compile it in the editor, to see whether C++ now has the "+b.Kind
	}
	if b.RenamedTo != "" {
		f.Code, f.Message = RenamedActor, "names "+b.What()+", which the merge renamed to "+b.RenamedTo.String()
		f.Remedy = "run `" + command("fix-refs", m) + "`"
		if !b.Certain {
			f.Severity, f.Remedy = check.Warning, "both sides used that name here, so see in the editor which actor each use means"
		}
	}
	return f
}

// command spells a command about an event.
func command(words string, m remerge.MergeEvent) string {
	return strings.TrimSpace("git nuif " + words + " " + m.Result[:min(len(m.Result), 12)])
}
