package guard

import (
	"slices"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// judgeRedirectors finds on disk the redirectors that lead to a newly staged package, and are not staged themselves.
func judgeRedirectors(p *check.Pass) error {
	if p.Kind != check.InIndex || !slices.ContainsFunc(p.Files, isAdded) {
		return nil
	}
	s, err := settingOf(p.Scope)
	if err != nil {
		return err
	}
	unstaged, err := p.Repo.ListUnstaged(":(top,icase)*.uasset", ":(top,icase)*.umap")
	if err != nil {
		return err
	}
	moves := moved.NewDetector(snapshot.NewSource(p.Repo, snapshot.Offline), schema.Default())
	for _, file := range unstaged {
		owner := s.owner(file)
		if owner == nil {
			continue
		}
		left, _ := moves.Departure(git.Change{New: git.Entry{Path: file}})
		for _, name := range left.Targets {
			if slices.ContainsFunc(owner.Files(name), func(target string) bool { return isAdded(p.Find(s.Local(target))) }) {
				p.Report(check.Finding{Code: LeftRedirector, Severity: check.Warning, File: file, Detail: "to " + name,
					Message: "is the redirector of a renamed package, and is not staged", Remedy: "stage it too, or fix up redirectors in the editor and stage what that changes"})
			}
		}
	}
	return nil
}

func isAdded(f *check.File) bool {
	return f != nil && project.IsPackage(f.Path) && (f.Old.Path == "" || f.Moved)
}
