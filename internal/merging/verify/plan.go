package verify

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/status"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/editor"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Unverifiable is the code for a package that the editor is not given.
const Unverifiable diag.Code = "editor.unverifiable"

// plan lists the packages, and makes one job for each project that has any. dir is for the jobs' scripts.
func plan(repo *git.Repo, r Request, dir string) (*Report, []*editor.Job, error) {
	files, err := snapshot.NewSource(repo, snapshot.Offline).WorkTree()
	if err != nil {
		return nil, nil, err
	}
	layout, err := files.Layout()
	if err != nil {
		return nil, nil, err
	}
	unmerged, err := repo.ListUnmerged()
	if err != nil {
		return nil, nil, err
	}
	report := &Report{Packages: []*Package{}, Commands: [][]string{}, dryRun: r.DryRun}
	paths, err := report.choose(repo, files, r.Pathspecs)
	if err != nil {
		return nil, nil, err
	}
	var jobs []*editor.Job
	jobOf := map[*project.Project]*editor.Job{}
	for _, file := range paths {
		p := &Package{Path: file, Verdict: Unverified}
		report.Packages = append(report.Packages, p)
		owner, err := p.aim(repo, layout, unmerged)
		if err != nil {
			p.Problem = diag.From(err).In("")
			continue
		}
		if jobOf[owner] == nil {
			program, err := editorOf(repo, files, owner)
			if err != nil {
				return nil, nil, err
			}
			job := &editor.Job{Program: program, Project: repo.Abs(owner.File), Save: r.Save, Timeout: r.Timeout,
				Script: filepath.Join(dir, fmt.Sprintf("verify%d.py", len(jobs)+1))}
			jobOf[owner], jobs, report.Commands = job, append(jobs, job), append(report.Commands, job.Command())
		}
		jobOf[owner].Targets = append(jobOf[owner].Targets, p.target)
	}
	return report, jobs, nil
}

func (r *Report) choose(repo *git.Repo, files *snapshot.Snapshot, pathspecs []string) (paths []string, err error) {
	if len(pathspecs) == 0 {
		waiting, err := status.NeedingResave(repo, "")
		if err != nil {
			return nil, err
		}
		for _, p := range waiting.Packages {
			paths = append(paths, p.Path)
		}
		r.Unread = waiting.Unread
		return paths, nil
	}
	// One by one, so that a mistyped name is not passed over.
	for _, pathspec := range pathspecs {
		tracked, err := repo.Recursively().ListIndex(pathspec)
		matches, untrackedErr := repo.Recursively().ListUntracked(pathspec)
		if err := errors.Join(err, untrackedErr); err != nil {
			return nil, err
		}
		for _, e := range tracked {
			matches = append(matches, e.Path)
		}
		matches = slices.DeleteFunc(matches, func(file string) bool {
			_, err := files.Stat(file)
			return err != nil || !project.IsPackage(file)
		})
		if len(matches) == 0 {
			return nil, diag.New(diag.FileNotFound, "matches no package").In(pathspec)
		}
		paths = append(paths, matches...)
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

// aim works out what the editor calls a package, and returns its project.
func (p *Package) aim(repo *git.Repo, layout *project.Layout, unmerged []git.Entry) (*project.Project, error) {
	owner, name, mounted := layout.PackageName(p.Path)
	switch {
	case !mounted || owner.File == "":
		return nil, diag.New(Unverifiable, "belongs to no .uproject, so no editor can open it")
	case slices.ContainsFunc(unmerged, func(e git.Entry) bool { return e.Path == p.Path }):
		return nil, diag.New(Unverifiable, "is in conflict").WithRemedy("run `git nuif resolve` first")
	}
	// The editor reads the file itself, so content that is only in the LFS store does not do.
	raw, err := snapshot.OpenInside(repo, p.Path)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	if _, err := raw.AsPointer(); err == nil {
		return nil, diag.New(snapshot.ContentMissing, "is an LFS pointer on disk").WithRemedy("run `git lfs pull`")
	}
	p.Name = name
	p.target = &editor.Target{Name: name, Asset: name + "." + path.Base(name), File: strings.TrimPrefix(p.Path, owner.Dir+"/")}
	if project.IsLevel(p.Path) {
		p.target.Level = name
	} else if level := project.LevelOf(p.Path); level != "" {
		_, p.target.Level, _ = layout.PackageName(level)
	}
	return owner, nil
}

func editorOf(repo *git.Repo, files *snapshot.Snapshot, owner *project.Project) (string, error) {
	if own := repo.TypedSetting("path", editor.Key); own != "" {
		// A relative path would let each repository supply the program.
		if !filepath.IsAbs(own) {
			return "", diag.New(editor.NotFound, "%s is %q, which is not a full path", editor.Key, own).WithRemedy("set it again with `git config`")
		}
		return editor.At(filepath.Clean(own))
	}
	descriptor, err := project.ReadDescriptor(owner.File, files.ReadText)
	if err != nil {
		return "", err
	}
	program, err := editor.For(descriptor.EngineAssociation)
	if err != nil {
		return "", diag.From(err).In(repo.Display(owner.File))
	}
	return program, nil
}
