package guard

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

var registriesOf = check.PerScope(func(s *check.Scope) (*registry.Set, error) {
	after, err := s.Project()
	if err != nil {
		return nil, err
	}
	// A package's registry can be in any folder above it, and one list is cheaper than asking Git for each.
	if _, err := after.List(); err != nil {
		return nil, err
	}
	return registry.NewSet(after.ReadText), nil
})

// registryFor returns the nearest registry above a file, or nil. Its Path is from the project's repository.
func registryFor(s *check.Scope, file string) (*registry.File, error) {
	set, err := registriesOf(s)
	if err != nil {
		return nil, err
	}
	placed, _ := s.Project()
	return set.For(placed.Folder + file)
}

// registriesFor returns the registries that a package must satisfy. A submodule's own cannot allow more than its project's.
func registriesFor(s *check.Scope, file string) ([]*registry.File, error) {
	nearest, err := registryFor(s, file)
	if nearest == nil || nearest.Dir() == "" {
		return slices.DeleteFunc([]*registry.File{nearest}, func(f *registry.File) bool { return f == nil }), err
	}
	around, err := settingOf(s)
	if err != nil {
		return nil, err
	}
	repo, _ := around.Repo()
	owner := around.owner(file)
	if owner == nil || owner.File == "" || sameHolder(repo, owner.File, nearest.Path) {
		return []*registry.File{nearest}, nil
	}
	set, _ := registriesOf(s)
	outer, err := set.For(owner.File)
	if outer == nil || outer == nearest {
		return []*registry.File{nearest}, err
	}
	return []*registry.File{outer, nearest}, nil
}

func sameHolder(repo *git.Repo, a, b string) bool {
	first, _ := repo.Holding(a)
	second, _ := repo.Holding(b)
	return first == second
}

func judgeRegistry(p *check.Pass, f *check.File) error {
	if found, err := registryFor(p.Scope, f.Path); found != nil || err != nil {
		return err
	}
	around, err := settingOf(p.Scope)
	if err != nil {
		return err
	}
	// No editor loads a package that lies in no project.
	if owner := around.owner(f.Path); owner != nil {
		p.Report(check.Finding{Code: registry.Missing, Severity: check.Warning, File: around.Local(path.Join(owner.Dir, registry.FileName)),
			Message: "is not in Git, so custom versions are not checked", Remedy: "run `git nuif init` and commit the file"})
	}
	return nil
}

// judgeProject notices the first sign of a newer editor, which rewrites the .uproject before it saves any package.
func judgeProject(p *check.Pass, f *check.File) error {
	team, _ := registryFor(p.Scope, f.Path)
	if team == nil || team.Engine.IsZero() {
		return nil
	}
	after, err := p.After()
	if err != nil {
		return err
	}
	// A descriptor that cannot be read has a check of its own.
	if stated, _ := registry.StatedRelease(f.Path, after.ReadText); !stated.IsZero() && stated != team.Engine {
		remedy := fmt.Sprintf("set its EngineAssociation to %s", team.Engine)
		if stated.Compare(team.Engine) > 0 {
			remedy += ", or if the whole team is moving run " + (&verdict{registry: team}).command("upgrade %s", stated)
		}
		p.Report(check.Finding{Code: OtherEngine, Severity: check.Warning, Message: fmt.Sprintf("names Unreal %s, and the team uses %s", stated, team.Engine), Remedy: remedy})
	}
	return nil
}

// judgeDecrease compares with every parent, since a merge can bring one side's packages under the other side's reverted upgrade.
func judgeDecrease(p *check.Pass) error {
	for _, parent := range p.Parents {
		comparison := git.Comparison{Revisions: []string{parent, p.Tip}, Pathspecs: []string{":(top,glob)**/" + registry.FileName}}
		if p.Kind == check.InIndex {
			if _, err := p.Repo.Commit(parent); diag.Is(err, git.UnknownRevision) {
				continue
			}
			comparison.Revisions, comparison.Staged = []string{parent}, true
		}
		changes, err := p.Repo.Changes(comparison)
		if err != nil {
			return err
		}
		for _, c := range changes {
			if before := storedRegistry(p.Source, c.Old); before != nil {
				if err := judgeLowered(p, before); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// storedRegistry gives nil for one that cannot be read, so that a commit can fix it.
func storedRegistry(source *snapshot.Source, e git.Entry) *registry.File {
	if !e.Mode.Regular() {
		return nil
	}
	text, readErr := snapshot.Once((*snapshot.File).Text)(source.OpenBlob(e.ID, e.Path))
	r, err := registry.Parse(e.Path, text)
	if readErr != nil || err != nil {
		return nil
	}
	return &registry.File{Path: e.Path, Registry: r}
}

func judgeLowered(p *check.Pass, before *registry.File) error {
	now, err := registryFor(p.Scope, before.Path)
	if err != nil {
		return err
	}
	if now != nil && !slices.ContainsFunc(registry.Changes(before.Registry, now.Registry), func(c registry.Change) bool { return c.Lowered }) {
		return nil
	}
	after, err := p.After()
	if err != nil {
		return err
	}
	entries, err := after.Packages()
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e snapshot.Entry) bool {
		governor, _ := registryFor(p.Scope, e.Path)
		return governor != now || !strings.HasPrefix(e.Path, strings.TrimSuffix(before.Path, registry.FileName))
	})
	if now == nil {
		if len(entries) > 0 {
			p.Report(check.Finding{Code: registry.Decrease, File: before.Path, Message: "is removed, and its packages stay",
				Remedy: "bring it back, or to stop judging versions set \"Versions\" = \"off\" under [check.severity]"})
		}
		return nil
	}
	packages, unread := registry.Survey(after, entries)
	for _, pkg := range packages {
		old := before.Excesses(pkg.Versions)
		for _, e := range now.Excesses(pkg.Versions) {
			if !slices.ContainsFunc(old, func(o registry.Excess) bool { return o.Key == e.Key }) {
				p.Report(check.Finding{Code: registry.Decrease, File: pkg.Path,
					Message: fmt.Sprintf("still has %s, now that %s is lowered", before.Describe(e), before.Path),
					Remedy:  "take the package back too, or keep the higher number"})
				break
			}
		}
	}
	for _, u := range unread {
		if diag.Is(u.Err, snapshot.ContentMissing) {
			p.Report(check.Finding{Code: snapshot.ContentMissing, Severity: check.Warning, File: u.Path,
				Message: "not checked against the lowered registry, because the LFS content is not in this clone", Remedy: "run `git lfs fetch` to have it checked"})
		}
	}
	return nil
}
