package merges

import (
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/stale"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

func judgeStale(p *check.Pass) error {
	saves, err := staleSaves(p)
	if err != nil || len(saves) == 0 {
		return err
	}
	stops := openStops(p.Scope)
	for _, s := range saves {
		f := staleFinding(p.Repo, s)
		switch {
		case p.Kind == check.InCommits && (p.CI || !p.Hook):
			f.Remedy += `; if it was meant, add a commit whose subject has "revert" and the package's name`
		case stops.passedStale(s):
			f.Severity = check.Warning
		case p.Kind == check.InCommits:
			f.Remedy += ", or push again to keep it as it is"
		default:
			f.Remedy += ", or commit again to keep it as it is"
		}
		p.Report(f)
	}
	return stops.save()
}

func staleSaves(p *check.Pass) ([]stale.Save, error) {
	var changes []git.Change
	var modified []string
	for _, f := range p.Files {
		if f.Moved || !project.IsPackage(f.Path) {
			continue
		}
		changes = append(changes, git.Change{Old: git.Entry{Path: f.Old.Path, ID: f.Old.ID}, New: git.Entry{Path: f.Path, ID: f.ID}})
		if f.Old.Path != "" {
			modified = append(modified, f.Path)
		}
	}
	var pulls []git.Pull
	if p.Kind == check.InIndex && len(p.Parents) == 1 && len(changes) > 0 && !p.Repo.Stopped() {
		pulls, _ = pullsOf(p.Scope)
	}
	if len(pulls) == 0 && (p.Kind != check.InCommits || len(modified) == 0) {
		return nil, nil
	}
	r, err := readerOf(p.Scope)
	switch {
	case err != nil:
		return nil, err
	case p.Kind == check.InCommits:
		return stale.Committed(r, p.Tip, p.Commits, modified)
	}
	return stale.Uncommitted(r, pulls, changes)
}

func staleFinding(repo *git.Repo, s stale.Save) check.Finding {
	const cause = ", as when an editor that stayed open saves its old copy"
	f := check.Finding{Code: Reversed, File: s.Path, Message: "takes back what a recent pull brought in" + cause,
		Detail: "the pull's change: " + s.Lost, Remedy: "keep both with `git nuif keep-both`"}
	switch {
	case s.Commit.ID != "":
		f.Message = "commit " + s.Commit.Short() + " takes back a teammate's recent change" + cause
		f.Detail = s.Victim.Short() + ", " + s.Victim.Author + ", " + s.Victim.Day() + ": " + s.Lost
		f.Remedy = "keep both with `git nuif keep-both --commit " + s.Commit.Short() + "` and commit"
	case s.Replaced.Path == "":
		f.Remedy = "delete it again with `git rm -f " + plaintext.Path(repo.Suggest(s.Path)) + "`"
	}
	return f
}
