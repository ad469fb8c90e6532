// Package guard holds the checks that keep a commit from harming teammates:
// packages that are too new, damaged or wrongly stored, and references that break.
//
// A fault has one check that names it, so that one setting can free a file from
// it. A package that cannot be read is the business of the Packages checks, and the others pass over it.
package guard

import (
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// Codes of this package's findings.
const (
	NewerFile      diag.Code = "versions.newer-file"
	NewerCustom    diag.Code = "versions.newer-custom"
	Unregistered   diag.Code = "versions.unregistered"
	EmptyEngine    diag.Code = "versions.empty-engine"
	OtherEngine    diag.Code = "versions.project-engine"
	LineEnds       diag.Code = "package.line-ends"
	OnlyResaved    diag.Code = "package.only-resaved"
	NoObject       diag.Code = "lfs.no-object"
	StoredWhole    diag.Code = "lfs.stored-whole"
	StrayPointer   diag.Code = "lfs.stray-pointer"
	RemovedTarget  diag.Code = "references.removed"
	MissingTarget  diag.Code = "references.missing"
	LeftRedirector diag.Code = "references.redirector-unstaged"
	SavedName      diag.Code = "paths.saved-name"
	RenamedMount   diag.Code = "references.plugin-renamed"
	Temporary      diag.Code = "project.temporary-file"
	LetterCase     diag.Code = "paths.letter-case"
)

// Checks returns the checks, the most telling first.
func Checks() []check.Check {
	versionInputs := func(path string) bool { return registry.IsFile(path) || project.IsDescriptor(path) }
	versions := func(name, about string, judge func(*check.Pass, *verdict)) check.Check {
		return check.Check{Name: name, About: about, Weight: check.Smoke, Inputs: versionInputs, File: judgeVersions(judge)}
	}
	return []check.Check{
		{
			Name: "Versions.Tool", About: "this git-nuif is as new as the team requires", Weight: check.Smoke, Inputs: check.Nothing,
			Selects: func(path string) bool { return project.IsPackage(path) || path == config.FileName }, Whole: judgeTool,
		},
		{
			Name: "Versions.Registry", About: "each project has a registry of versions that can be read", Weight: check.Smoke, Inputs: versionInputs,
			Selects: func(path string) bool { return project.IsPackage(path) || registry.IsFile(path) }, File: judgeRegistry,
		},
		versions("Versions.Engine", "no package needs a newer engine than the team's", judgeEngine),
		versions("Versions.File", "no package has a newer file or licensee version than the team's", judgeFile),
		versions("Versions.Custom", "no custom version is above its registered number", judgeCustom),
		versions("Versions.Unregistered", "each custom version is registered", judgeUnregistered),
		versions("Versions.EmptyEngine", "each package names the engine that saved it", judgeEmptyEngine),
		{Name: "Versions.Decrease", About: "a registered number goes down only with every package above it", Selects: registry.IsFile, Merges: true, Whole: judgeDecrease},
		{Name: "Versions.Project", About: "the .uproject names the registry's engine", Weight: check.Smoke, Inputs: versionInputs, Selects: project.IsProjectFile, File: judgeProject},
		{Name: "Packages.Intact", About: "no package is empty, damaged, cooked or a broken pointer", Inputs: isAttributes, File: forNewBlobs(judgeIntact)},
		{Name: "Packages.Storage", About: "packages are stored as their attributes say, and new pointers have their objects", File: forNewBlobs(judgeStorage)},
		{Name: resaveCheck, About: "no package changes only by being saved again", Whole: judgeResaves},
		{Name: "References.Broken", About: "no reference leads to a package that is not there", Selects: bearsOnReferences, File: judgeNewReferences, Whole: judgeRemovals},
		{Name: "References.Redirectors", About: "a renamed package is staged with its redirector", Whole: judgeRedirectors},
		{Name: "Paths.Case", About: "no two paths of packages differ only in letter case", Weight: check.Smoke, Whole: judgeCase},
		{Name: "Paths.SavedName", About: "each package lies at the path that it was saved under", Moves: true, File: judgeSavedName},
		{Name: "Project.Descriptors", About: "each .uproject and .uplugin can be read", Weight: check.Smoke, Inputs: check.Nothing, Selects: project.IsDescriptor, File: judgeDescriptor},
		{Name: "Project.Submodules", About: "each submodule can be read", Weight: check.Smoke, Selects: check.Everything, Stamp: unreadStamp, Whole: judgeSubmodules},
		{Name: "Project.Interrupted", About: "no half of a killed command's work is committed", Weight: check.Smoke, Selects: check.Everything, Whole: judgeInterrupted},
	}
}

func judgeTool(p *check.Pass) error {
	_, err := p.Config()
	return err
}

// forNewBlobs drops the findings about a copy of a package that a parent already has. It looks only when there is one.
func forNewBlobs(judge func(*check.Pass, *check.File) (*check.Finding, error)) func(*check.Pass, *check.File) error {
	return func(p *check.Pass, f *check.File) error {
		finding, err := judge(p, f)
		if finding != nil && !inherited(f) {
			p.Report(*finding)
		}
		return err
	}
}

func inherited(f *check.File) bool {
	blobs, _ := parentsPackages(f.Scope)
	return blobs[f.ID]
}

var parentsPackages = check.PerScope(func(s *check.Scope) (map[string]bool, error) {
	blobs := map[string]bool{}
	for _, parent := range s.Parents {
		// HEAD may not be born yet.
		if files, err := s.Source.Revision(parent); err == nil {
			entries, _ := files.Packages()
			for _, e := range entries {
				blobs[e.ID] = true
			}
		}
	}
	return blobs, nil
})

// A setting is the project around a scope. Its methods take paths from the root of the scope's repository.
type setting struct {
	check.Placed
	layout    *project.Layout
	redirects sync.Map
}

var settingOf = check.PerScope(func(s *check.Scope) (*setting, error) {
	placed, err := s.Project()
	if err != nil {
		return nil, err
	}
	layout, err := placed.Layout()
	return &setting{Placed: placed, layout: layout}, err
})

func (s *setting) owner(file string) *project.Project { return s.layout.Owner(s.Folder + file) }

func (s *setting) packageName(file string) (owner *project.Project, name string, ok bool) {
	return s.layout.PackageName(s.Folder + file)
}

func (s *setting) redirectsOf(p *project.Project) *redirect.Table {
	once, _ := s.redirects.LoadOrStore(p, sync.OnceValue(func() *redirect.Table { return s.Redirects(p) }))
	return once.(func() *redirect.Table)()
}
