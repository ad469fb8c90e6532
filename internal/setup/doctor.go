package setup

import (
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/lfs"
)

const runInstall = "run `git nuif install`"

// Diagnose examines Git's configuration and, in a work tree, its attributes,
// LFS and settings. It also recovers a transaction that was interrupted.
func Diagnose(repo *git.Repo) []Finding {
	settings, err := repo.Config()
	if err != nil {
		return []Finding{Failure(err)}
	}
	findings := append([]Finding{diagnoseDrivers(settings)}, diagnoseSettings(settings)...)
	if repo.Root == "" {
		return findings
	}
	if err := journal.Recover(repo); err != nil {
		findings = append(findings, Failure(err))
	}
	for _, examine := range []func(*git.Repo) ([]Finding, error){DiagnoseAttributes, diagnoseLFS, diagnoseConfig} {
		more, err := examine(repo)
		if err != nil {
			more = append(more, Failure(err))
		}
		findings = append(findings, more...)
	}
	return findings
}

func diagnoseDrivers(current git.Config) Finding {
	var program string
	for _, s := range settings() {
		value, set := current[s.key]
		if !set {
			return Finding{Problem, DriversMissing, "Git does not know the drivers: " + s.key + " is not set", runInstall}
		}
		if s.arguments == "" {
			continue
		}
		var ours bool
		if program, ours = s.programIn(value); !ours {
			return Finding{Problem, DriversMissing, s.key + " runs something else: " + value, "run `git nuif install --force`"}
		}
		if _, err := exec.LookPath(program); err != nil {
			return Finding{Problem, ProgramMissing, "Git starts " + program + ", which is gone, so every package conflicts", runInstall}
		}
	}
	if running, err := Program(); err == nil && !sameFile(running, program) {
		return Finding{Advice, ProgramMissing, "Git starts another copy of git-nuif, " + program, runInstall + " to use this one"}
	}
	return Finding{Fine, DriversMissing, "Git has the diff and merge drivers", ""}
}

func diagnoseSettings(current git.Config) (findings []Finding) {
	for _, harmful := range []struct{ key, effect string }{
		{"diff.nuif.binary", "`git lfs prune` then deletes the content of unpushed commits"},
		{"diff.nuif.cachetextconv", "Git then keeps showing stale text"},
	} {
		if current.Bool(harmful.key) {
			findings = append(findings, Finding{Problem, HarmfulSetting, harmful.key + " is on: " + harmful.effect, "run `git config " + harmful.key + " false`"})
		}
	}
	if tool := current[mergetoolKey]; tool != "" && tool != ToolName {
		findings = append(findings, Finding{Advice, Mergetool, "`git mergetool` starts " + tool, "for packages, run `git mergetool --tool=nuif`"})
	}
	return findings
}

// DiagnoseAttributes says whether packages reach the drivers, here and for teammates.
func DiagnoseAttributes(repo *git.Repo) ([]Finding, error) {
	if _, err := readCommittedRules(repo, attributesName); err != nil {
		return nil, err
	}
	here, err := withoutAttributes(repo, repo)
	if err != nil {
		return nil, err
	}
	if len(here) > 0 {
		return []Finding{{Problem, AttributesMissing, "packages such as " + here[0] + " lack the attributes diff=nuif merge=binary",
			"run `git nuif init` for the team, or `git nuif install` for this clone"}}, nil
	}
	team, err := WithoutTeamAttributes(repo)
	if len(team) > 0 {
		return []Finding{{Advice, TeamAttributes, "packages use the drivers here, but .gitattributes does not say so for teammates",
			"run `git nuif init` and commit the result"}}, err
	}
	return []Finding{{Fine, AttributesMissing, ".gitattributes sends packages to the drivers", ""}}, err
}

func diagnoseLFS(repo *git.Repo) ([]Finding, error) {
	paths, err := trackedPackages(repo)
	if err != nil {
		return nil, err
	}
	attributes, err := repo.Attributes(paths, "filter")
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return !attributes[path].LFS() })
	if len(paths) == 0 {
		return nil, nil
	}
	if repo.LacksLFS() {
		return []Finding{{Problem, LFSMissing, "packages are stored with Git LFS, which is not installed", "install it, then run `git lfs install` and `git lfs pull`"}}, nil
	}
	settings, err := repo.Config()
	if settings["filter.lfs.process"] == "" && settings["filter.lfs.smudge"] == "" {
		return []Finding{{Problem, LFSMissing, "packages are stored with Git LFS, whose filter is not set up", "run `git lfs install` and `git lfs pull`"}}, err
	}
	var findings []Finding
	if !settings.Bool("lfs.skipdownloaderrors") {
		// Git gives up before it starts the diff driver. Set for good, this would let a checkout leave pointers unnoticed.
		findings = []Finding{{Fine, snapshot.ContentMissing, "Git stops at an LFS object that cannot be downloaded",
			"to read a history that has lost one, run `git -c lfs.skipdownloaderrors=true log -p`"}}
	}
	if paths = slices.DeleteFunc(paths, func(path string) bool { return !isPointer(repo.Abs(path)) }); len(paths) > 0 {
		message := fmt.Sprintf("the work tree has LFS pointers in place of packages (%d, such as %s)", len(paths), paths[0])
		return append(findings, Finding{Advice, snapshot.ContentMissing, message, "run `git lfs pull`"}), nil
	}
	return append(findings, Finding{Fine, LFSMissing, "Git LFS is set up, and every package has its content", ""}), nil
}

func isPointer(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() >= lfs.MaxPointerSize {
		return false
	}
	data, _ := os.ReadFile(path)
	_, err := lfs.ParsePointer(data)
	return err == nil
}

func diagnoseConfig(repo *git.Repo) ([]Finding, error) {
	files, err := snapshot.NewSource(repo, snapshot.Offline).WorkTree()
	if err == nil {
		_, err = config.Load(files)
	}
	return nil, err
}
