package guard

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// maxRedirectorSize is far above any redirector, and spares reading the other unstaged packages.
const maxRedirectorSize = 256 << 10

// judgeRedirectors finds on disk the redirectors that lead to a newly staged package, and are not staged themselves.
func judgeRedirectors(p *check.Pass) error {
	if p.Kind != check.InIndex || !slices.ContainsFunc(p.Files, isAdded) {
		return nil
	}
	layout, err := layoutOf(p.Scope)
	if err != nil {
		return err
	}
	unstaged, err := p.Repo.ListUnstaged(":(top,icase)*.uasset", ":(top,icase)*.umap")
	if err != nil {
		return err
	}
	for _, file := range unstaged {
		owner := layout.Owner(file)
		if owner == nil {
			continue
		}
		for _, d := range redirectsOf(p.Scope, file) {
			if slices.ContainsFunc(owner.Files(d.Package), func(target string) bool { return isAdded(p.Find(target)) }) {
				p.Report(check.Finding{Code: LeftRedirector, Severity: check.Warning, File: file, Detail: "to " + d.Package,
					Message: "is the redirector of a renamed package, and is not staged", Remedy: "stage it too, or fix up redirectors in the editor and stage what that changes"})
			}
		}
	}
	return nil
}

func isAdded(f *check.File) bool {
	return f != nil && project.IsPackage(f.Path) && (f.Old.Path == "" || f.Moved)
}

// redirectsOf returns what a file refers to, if it is a redirector.
func redirectsOf(s *check.Scope, path string) []codec.Dependency {
	f, err := snapshot.OpenInside(s.Repo, path)
	if err != nil {
		return nil
	}
	defer f.Close()
	if f.Size() > maxRedirectorSize {
		return nil
	}
	header, err := codec.ReadHeader(f, f.Size())
	if err != nil || !slices.ContainsFunc(header.Exports, func(e codec.Entry) bool { return strings.EqualFold(e.Class, moved.RedirectorClass) }) {
		return nil
	}
	return header.Dependencies
}
