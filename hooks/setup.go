package hooks

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/setup"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// notRun is the code of a hook that Git does not run.
const notRun diag.Code = "hooks.not-run"

// SetUp is the hooks' part of `git nuif install`. It returns a line for each
// thing that it changed, and what is left for a person to do.
//
// Deprecated: for git-nuif's own use, as it needs an internal type. Use [Install].
func SetUp(t setup.Target) (done []string, left []setup.Finding, err error) {
	program, err := setup.Program()
	if err != nil {
		return nil, nil, err
	}
	if t.Scope == git.Global || t.Repo.Root != "" {
		changed, err := configure(t.Repo, t.Scope, program)
		if err != nil {
			return nil, nil, err
		}
		if t.Scope == git.Global {
			added, err := addToTemplate(t.Repo, program)
			if err != nil {
				return nil, nil, err
			}
			left = slices.DeleteFunc(diagnoseTemplate(t.Repo), func(f setup.Finding) bool { return f.Health == setup.Fine })
			if len(left) == 0 && (changed || added) {
				done = append(done, "New clones get the hooks; "+olderClones)
			}
		}
	}
	if t.Scope == git.Global && !holdsPackages(t.Repo) {
		return done, left, nil
	}
	before := scriptsOf(t.Repo)
	statuses, err := installScripts(t.Repo, program)
	if changed := changedSince(t.Repo, before); changed != "" {
		done = append(done, "Added the hooks "+changed)
	}
	for _, status := range statuses {
		if status.state != active {
			left = append(left, findingFor(t.Repo, status, setup.Problem))
		}
	}
	return done, append(left, diagnoseLefthook(t.Repo)...), err
}

// TearDown is the hooks' part of `git nuif uninstall`.
//
// Deprecated: for git-nuif's own use, as it needs an internal type. Use [Uninstall].
func TearDown(t setup.Target) (done []string, err error) {
	changed, err := unconfigure(t.Repo, t.Scope)
	if err == nil && t.Scope == git.Global {
		err = removeFromTemplate(t.Repo)
	}
	if changed && t.Scope == git.Global {
		done = append(done, "Removed the hooks from your global Git configuration")
	}
	if err != nil || t.Scope == git.Global && (!holdsPackages(t.Repo) || installedLocally(t.Repo)) {
		return done, err
	}
	before := scriptsOf(t.Repo)
	left, err := uninstallScripts(t.Repo)
	if changed := changedSince(t.Repo, before); changed != "" {
		done = append(done, "Removed the hooks "+changed)
	}
	for _, status := range left {
		done = append(done, fmt.Sprintf("Left the team's own %s hook, which still runs git-nuif", status.Hook))
	}
	return done, err
}

// scriptsOf returns the block in each hook's script.
func scriptsOf(repo *git.Repo) map[Name]string {
	blocks := map[Name]string{}
	statuses, _ := inspect(repo)
	for _, status := range statuses {
		if script, _ := readScript(status.File); strings.Contains(script, blockMark) && status.state == active {
			blocks[status.Hook] = script
		}
	}
	return blocks
}

func changedSince(repo *git.Repo, before map[Name]string) string {
	after := scriptsOf(repo)
	var names []string
	for _, hook := range append(inClone(), PreReceive) {
		if before[hook] != after[hook] {
			names = append(names, string(hook))
		}
	}
	return strings.Join(names, ", ")
}

func holdsPackages(repo *git.Repo) bool {
	if repo.Root == "" {
		return false
	}
	entries, _ := repo.ListIndex()
	return slices.ContainsFunc(entries, func(e git.Entry) bool { return project.IsPackage(e.Path) || registry.IsFile(e.Path) })
}

func installedLocally(repo *git.Repo) bool {
	local, _ := repo.ConfigIn(git.Local)
	return local[section(PreCommit)+".command"] != ""
}

// Diagnose is the part of `git nuif doctor` about hooks and the registries that they judge by.
//
// Deprecated: for git-nuif's own use, as it needs an internal type. Use [Inspect].
func Diagnose(repo *git.Repo) []setup.Finding {
	if repo.GitDir == "" {
		return diagnoseTemplate(repo)
	}
	statuses, err := inspect(repo)
	if err != nil {
		return []setup.Finding{setup.Failure(err)}
	}
	findings, guarded := diagnoseRegistries(repo)
	health := setup.Advice
	if guarded || installedLocally(repo) {
		health = setup.Problem
	}
	var faults []setup.Finding
	for _, status := range statuses {
		if status.state != active && !configured(repo, status.Hook) {
			faults = append(faults, findingFor(repo, status, health))
		}
	}
	if len(faults) == 0 {
		faults = []setup.Finding{{Health: setup.Fine, Code: notRun, Message: "Git runs the hooks"}}
	}
	return slices.Concat(faults, diagnoseLefthook(repo), diagnoseTemplate(repo), findings)
}

func findingFor(repo *git.Repo, status Status, health setup.Health) setup.Finding {
	f := setup.Finding{Health: health, Code: notRun, Message: fmt.Sprintf("the %s hook does not run git-nuif", status.Hook), Remedy: "run `git nuif install`"}
	if !status.Hook.guards() {
		f.Health, f.Message = setup.Advice, f.Message+", so a pull does not name the packages to reload"
	}
	if status.state == needsLine {
		file := status.File
		if path, err := repo.Rel(file); err == nil {
			file = repo.Display(path)
		}
		f.Message += ", and its script is the team's"
		f.Remedy = fmt.Sprintf("add this line to %s: %s", file, status.Line)
		if script, _ := os.ReadFile(status.File); status.Hook == PrePush && runsLFS(string(script)) {
			f.Remedy = fmt.Sprintf("in %s, replace the line that runs git lfs pre-push with: %s", file, status.Line)
		}
	}
	return f
}

func diagnoseRegistries(repo *git.Repo) (findings []setup.Finding, found bool) {
	if repo.Root == "" {
		return nil, false
	}
	// A submodule is judged by its project's registry.
	repo = snapshot.ProjectRepo(repo)
	var files []*registry.File
	w, err := registry.Open(repo, "")
	if err == nil {
		files, err = w.All("")
	}
	switch {
	case diag.Is(err, registry.Missing) && !holdsPackages(repo):
		return nil, false
	case diag.Is(err, registry.Missing):
		return []setup.Finding{{Health: setup.Advice, Code: registry.Missing,
			Message: "there is no " + registry.FileName + ", so the hooks cannot judge custom versions", Remedy: "run `git nuif init` and commit the result"}}, false
	case err != nil:
		return []setup.Finding{setup.Failure(err)}, true
	}
	for _, f := range files {
		finding := setup.Finding{Health: setup.Fine, Code: registry.Missing, Message: fmt.Sprintf("%s allows engine %s", f.Path, f.Engine)}
		if attributes, err := repo.Attributes([]string{f.Path}, "merge"); err == nil && attributes[f.Path]["merge"] != "nuif-versions" {
			finding = setup.Finding{Health: setup.Advice, Code: setup.AttributesMissing, Message: f.Path + " merges as plain text",
				Remedy: "add this line to .gitattributes: " + registry.FileName + " merge=nuif-versions"}
		}
		findings = append(findings, finding)
	}
	return findings, true
}
