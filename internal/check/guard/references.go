package guard

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/unreal/redirect"
)

// bearsOnReferences chooses the files whose change can break a reference.
func bearsOnReferences(file string) bool {
	return project.IsPackage(file) || project.IsDescriptor(file) || project.IsConfig(file)
}

// targets knows which packages a snapshot has.
type targets struct {
	*setting
	// present has their paths in lower case.
	present map[string]bool
}

func newTargets(s *setting) (*targets, error) {
	entries, err := s.Packages()
	t := &targets{s, make(map[string]bool, len(entries))}
	for _, e := range entries {
		t.present[strings.ToLower(e.Path)] = true
	}
	return t, err
}

var targetsOf = check.PerScope(func(s *check.Scope) (*targets, error) {
	around, err := settingOf(s)
	if err != nil {
		return nil, err
	}
	return newTargets(around)
})

// formerTargetsOf is targetsOf for the scope's first parent.
var formerTargetsOf = check.PerScope(func(s *check.Scope) (*targets, error) {
	before, err := s.Before()
	if err != nil {
		return nil, err
	}
	around := &setting{}
	if around.Snapshot = before; !s.Complete() {
		around.Snapshot, around.Folder = before.InProject()
	}
	if around.layout, err = around.Layout(); err != nil {
		return nil, err
	}
	return newTargets(around)
})

func (t *targets) has(owner *project.Project, name string) bool {
	return slices.ContainsFunc(owner.Files(name), func(file string) bool { return t.present[strings.ToLower(file)] })
}

// leadsToPackage reports whether a name is that of one of the project's packages, or is redirected to one.
func (t *targets) leadsToPackage(owner *project.Project, name string) bool {
	exists := func(name string) bool { return t.has(owner, name) }
	if exists(name) {
		return true
	}
	_, found := t.redirectsOf(owner).Package(name, exists)
	return found
}

// broken reports whether nothing answers to a name, and nothing excuses that. Built lighting is each machine's own,
// and a name may be redirected to the engine's content, or lie where Git shows no files.
func (t *targets) broken(s *check.Scope, owner *project.Project, name string) bool {
	if t.leadsToPackage(owner, name) || strings.HasSuffix(name, "_BuiltData") || t.redirectsOf(owner).Retired(name) {
		return false
	}
	repo, _ := t.Repo()
	links, _ := linksOf(s)
	_, excused := t.redirectsOf(owner).Package(name, func(now string) bool {
		files := owner.Files(now)
		return len(files) == 0 && now != name || slices.ContainsFunc(files, func(file string) bool {
			return t.InUnread(file) || repo.Ignores(file) || slices.ContainsFunc(links, func(link string) bool { return strings.HasPrefix(strings.ToLower(file), link) })
		})
	})
	return !excused
}

// linksOf lists the symbolic links, each in lower case with a slash at its end. One to a folder hides its files.
var linksOf = check.PerScope(func(s *check.Scope) (links []string, err error) {
	list := func() ([]git.Entry, error) { return s.Repo.ListIndex() }
	if s.Tip != "" {
		list = func() ([]git.Entry, error) { return s.Repo.ListTree(s.Tip) }
	}
	entries, err := list()
	placed, _ := s.Project()
	for _, e := range entries {
		if e.Mode.Link() {
			links = append(links, strings.ToLower(placed.Folder+e.Path)+"/")
		}
	}
	return links, err
})

// renamedTo returns the plugin that has a package at the place where a name has it below a mount point that the project lacks.
// Such a name is otherwise the engine's, or that of a plugin installed in it.
func (t *targets) renamedTo(owner *project.Project, name string) (plugin string, found bool) {
	mount, rest, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	if mount == "Script" || mount == "Engine" || mount == "Game" {
		return "", false
	}
	for _, plugin := range owner.Plugins {
		if t.has(owner, "/"+plugin.Name+"/"+rest) {
			return plugin.Name, true
		}
	}
	return "", false
}

func addRedirect(name, plugin string) string {
	mount, _, _ := strings.Cut(name[1:], "/")
	return fmt.Sprintf(`add +PackageRedirects=(OldName="/%s/",NewName="/%s/",MatchSubstring=true) under [CoreRedirects] in DefaultEngine.ini`, mount, plugin)
}

// judgeNewReferences reports the references that a package gained to what is not there.
func judgeNewReferences(p *check.Pass, f *check.File) error {
	if !project.IsPackage(f.Path) {
		return nil
	}
	header, err := f.Header()
	if err != nil {
		return nil
	}
	t, err := targetsOf(p.Scope)
	if err != nil {
		return err
	}
	owner, own, mounted := t.packageName(f.Path)
	if !mounted {
		return nil
	}
	had := sync.OnceValue(func() []codec.Dependency { return oldDependencies(f) })
	// A package that was copied or moved outside the editor still names itself by its old name.
	seen := map[string]bool{header.Name: true, own: true}
	for _, d := range header.Dependencies {
		if seen[d.Package] || t.has(owner, d.Package) {
			continue
		}
		seen[d.Package] = true
		kind := index.Hard
		if d.Soft {
			kind = index.Soft
		}
		finding := check.Finding{Code: MissingTarget, Severity: check.Warning, Detail: kind.String() + " reference to " + d.Package,
			Message: "refers to a package that is not in Git", Remedy: "add that package, or clear the reference in the editor"}
		if _, mounted := owner.Path(d.Package); !mounted {
			plugin, renamed := t.renamedTo(owner, d.Package)
			if !renamed {
				continue
			}
			finding.Code, finding.Message, finding.Remedy = RenamedMount, "refers to the plugin "+plugin+" by what seems to be its old name", addRedirect(d.Package, plugin)
		} else if slices.ContainsFunc(header.Exports, func(e codec.Entry) bool { return e.Class == moved.RedirectorClass }) {
			finding.Message, finding.Remedy = "is a redirector to a package that is missing", "bring that package back, or delete the redirector and the references to it"
		}
		isOld := func(old codec.Dependency) bool { return strings.EqualFold(old.Package, d.Package) }
		if !slices.ContainsFunc(had(), isOld) && t.broken(p.Scope, owner, d.Package) && !wasThere(p.Scope, owner, d.Package) {
			p.Report(finding)
		}
	}
	return nil
}

func oldDependencies(f *check.File) []codec.Dependency {
	header := f.Scope.Source.Header(git.Entry{Path: f.Old.Path, ID: f.Old.ID})
	if header == nil {
		return nil
	}
	return header.Dependencies
}

// mayRemove reports whether a change takes away a package, a mount point or a redirect.
var mayRemove = check.PerScope(func(s *check.Scope) (bool, error) {
	return slices.ContainsFunc(s.Removed, func(e snapshot.Entry) bool { return bearsOnReferences(e.Path) }) ||
		slices.ContainsFunc(s.Files, func(f *check.File) bool {
			if !project.IsConfig(f.Path) || f.Old.Path == "" {
				return false
			}
			var before redirect.Table
			text, _ := snapshot.Once((*snapshot.File).Text)(s.Source.OpenBlob(f.Old.ID, f.Old.Path))
			before.Add(f.Old.Path, text)
			return len(before.All) > 0
		}), nil
})

// wasThere reports whether the change itself takes away what a name led to.
func wasThere(s *check.Scope, owner *project.Project, name string) bool {
	if removes, _ := mayRemove(s); !removes {
		return false
	}
	before, err := formerTargetsOf(s)
	if err != nil {
		return false
	}
	former := before.layout.Owner(path.Join(owner.Dir, "file"))
	if former == nil || !before.leadsToPackage(former, name) {
		return false
	}
	// A merge answers only for what every parent had.
	return len(s.Parents) < 2 || !before.has(former, name) || slices.ContainsFunc(s.Removed, func(e snapshot.Entry) bool {
		return project.IsDescriptor(e.Path) || slices.ContainsFunc(former.Files(name), func(file string) bool { return strings.EqualFold(file, before.Folder+e.Path) })
	})
}

// judgeRemovals lists the referrers of the packages that a change moves or deletes, or leaves without their redirect.
func judgeRemovals(p *check.Pass) error {
	if removes, _ := mayRemove(p.Scope); !removes {
		return nil
	}
	t, err := targetsOf(p.Scope)
	if err != nil {
		return err
	}
	x, err := index.Build(t.Snapshot)
	if err != nil {
		return err
	}
	for _, owner := range t.layout.Projects {
		graph := x.Graph(owner)
		for id := graph.Files; id < len(graph.Nodes); id++ {
			name := graph.Nodes[id].Name
			if !wasThere(p.Scope, owner, name) || !t.broken(p.Scope, owner, name) {
				continue
			}
			remedy := "stage its redirector or the resaved referrer too, or bring the package back"
			if _, mounted := owner.Path(name); !mounted {
				if plugin, renamed := t.renamedTo(owner, name); renamed {
					remedy = addRedirect(name, plugin)
				}
			}
			for _, edge := range graph.Referrers(index.NodeID(id)) {
				p.Report(check.Finding{Code: RemovedTarget, Severity: check.Warning, File: t.Local(graph.Nodes[edge.Node].Package.Path), Detail: edge.Kind.String() + " reference to " + name,
					Message: "still refers to a package that is moved or deleted", Remedy: remedy})
			}
		}
	}
	return nil
}
