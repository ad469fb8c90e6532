package guard

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/index"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// targets knows which of the files that references lead to are there, all by their paths in lower case.
type targets struct {
	present, removed map[string]bool
	// excused reports whether a file is meant to be absent.
	excused func(file string) bool
}

var targetsOf = check.PerScope(func(s *check.Scope) (*targets, error) {
	after, err := s.After()
	if err != nil {
		return nil, err
	}
	entries, err := after.Packages()
	return &targets{present: folded(entries), removed: folded(s.Removed), excused: excuses(s)}, err
})

func folded(entries []snapshot.Entry) map[string]bool {
	paths := make(map[string]bool, len(entries))
	for _, e := range entries {
		paths[strings.ToLower(e.Path)] = true
	}
	return paths
}

func anyIn(folded map[string]bool, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool { return folded[strings.ToLower(file)] })
}

// excuses passes built lighting, which each machine makes for itself, and what Git ignores or a submodule holds.
func excuses(s *check.Scope) func(file string) bool {
	submodules := sync.OnceValue(func() []git.Entry {
		list := func() ([]git.Entry, error) { return s.Repo.ListIndex() }
		if s.Tip != "" {
			list = func() ([]git.Entry, error) { return s.Repo.ListTree(s.Tip) }
		}
		entries, _ := list()
		// A symbolic link to a folder hides its files in the same way.
		return slices.DeleteFunc(entries, func(e git.Entry) bool { return e.Mode.Regular() })
	})
	return func(file string) bool {
		return strings.HasSuffix(file, "_BuiltData.uasset") ||
			slices.ContainsFunc(submodules(), func(e git.Entry) bool { return strings.HasPrefix(strings.ToLower(file), strings.ToLower(e.Path)+"/") }) ||
			s.Repo.Ignores(file)
	}
}

// judgeNewReferences reports the references that a package gained to what is not there.
func judgeNewReferences(p *check.Pass, f *check.File) error {
	header, err := f.Header()
	if err != nil {
		return nil
	}
	layout, err := layoutOf(p.Scope)
	if err != nil {
		return err
	}
	t, err := targetsOf(p.Scope)
	if err != nil {
		return err
	}
	owner, own, mounted := layout.PackageName(f.Path)
	if !mounted {
		return nil
	}
	had := sync.OnceValue(func() []codec.Dependency { return oldDependencies(f) })
	seen := map[string]bool{}
	for _, d := range header.Dependencies {
		files := owner.Files(d.Package)
		// A package that was copied or moved outside the editor still names itself by its old name.
		if len(files) == 0 || anyIn(t.present, files) || anyIn(t.removed, files) || seen[d.Package] || d.Package == header.Name || d.Package == own {
			continue
		}
		seen[d.Package] = true
		if slices.ContainsFunc(had(), func(old codec.Dependency) bool { return strings.EqualFold(old.Package, d.Package) }) || slices.ContainsFunc(files, t.excused) {
			continue
		}
		kind := index.Hard
		if d.Soft {
			kind = index.Soft
		}
		p.Report(check.Finding{Code: MissingTarget, Severity: check.Warning, Detail: kind.String() + " reference to " + d.Package,
			Message: "refers to a package that is not in Git", Remedy: "add that package, or clear the reference in the editor"})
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

// judgeRemovals lists the referrers of the packages that a change moves or deletes.
func judgeRemovals(p *check.Pass) error {
	if !slices.ContainsFunc(p.Removed, func(e snapshot.Entry) bool { return project.IsPackage(e.Path) }) {
		return nil
	}
	t, err := targetsOf(p.Scope)
	if err != nil {
		return err
	}
	after, err := p.After()
	if err != nil {
		return err
	}
	x, err := index.Build(after)
	if err != nil {
		return err
	}
	for _, owner := range x.Layout.Projects {
		graph := x.Graph(owner)
		for id := graph.Files; id < len(graph.Nodes); id++ {
			name := graph.Nodes[id].Name
			if files := owner.Files(name); !anyIn(t.removed, files) || slices.ContainsFunc(files, t.excused) {
				continue
			}
			for _, edge := range graph.Referrers(index.NodeID(id)) {
				p.Report(check.Finding{Code: RemovedTarget, Severity: check.Warning, File: graph.Nodes[edge.Node].Package.Path, Detail: edge.Kind.String() + " reference to " + name,
					Message: "still refers to a package that is moved or deleted", Remedy: "stage its redirector or the resaved referrer too, or bring the package back"})
			}
		}
	}
	return nil
}
