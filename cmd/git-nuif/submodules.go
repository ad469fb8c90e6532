package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/setup"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// submoduleConflict is the code for a submodule in which a merge has stopped.
const submoduleConflict diag.Code = "git.submodule-conflict"

// prepareFor does what a command needs first where there are submodules.
func prepareFor(name string, c *cli.Context) {
	switch name {
	case "assets":
		// The answers of these depend on all of a project.
		enterProject(c)
	case "versions", "migrate":
		enterProject(c)
		warnOfUnread(c)
	case "conflicts", "resolve":
		// A merge belongs to one repository.
		_ = eachSubmodule(c, func(sub *git.Repo, folder string) error {
			if unmerged, _ := sub.ListUnmerged(); len(unmerged) > 0 {
				warn(diag.New(submoduleConflict, "is a submodule with conflicts of its own").In(folder).WithRemedy("run `git -C %s nuif %s`", plaintext.Path(folder), name))
			}
			return nil
		})
	}
}

// warnOfUnread names each submodule that is not checked out and that pathspecs may lead into.
func warnOfUnread(c *cli.Context, pathspecs ...string) {
	repo, err := workTreeOf(c)
	if err != nil {
		return
	}
	lister := repo.Recursively()
	_, _ = lister.Checkouts()
	for _, unread := range lister.Unread() {
		if repo.MayMatchBelow(unread.File, pathspecs) {
			warn(unread.In(repo.Display(unread.File)))
		}
	}
}

// eachSubmodule visits the checked-out submodules that hold packages or a plugin, each with its folder as the user would type it.
func eachSubmodule(c *cli.Context, visit func(sub *git.Repo, folder string) error) error {
	repo, err := workTreeOf(c)
	if err != nil {
		return nil
	}
	folders, err := repo.Recursively().Checkouts()
	for _, folder := range folders {
		sub, _ := repo.Holding(folder + "/")
		files, _ := sub.ListIndex()
		if project.HoldsContent(folder) || slices.ContainsFunc(files, func(e git.Entry) bool { return project.IsPackage(e.Path) || project.IsDescriptor(e.Path) }) {
			err = cmp.Or(err, visit(sub, repo.Display(folder)))
		}
	}
	return err
}

// withSubmodules runs a step of the set-up for a target, and then for each submodule, whose configuration and hooks are its own.
func withSubmodules(c *cli.Context, target setup.Target, step func(setup.Target) ([]string, error)) ([]string, error) {
	done, err := step(target)
	if err != nil {
		return done, err
	}
	err = eachSubmodule(c, func(sub *git.Repo, folder string) error {
		lines, err := step(setup.Target{Repo: sub, Scope: target.Scope})
		for _, line := range lines {
			done = append(done, "In the submodule "+folder+": "+line)
		}
		if err != nil {
			return diag.From(err).In(cmp.Or(diag.From(err).File, folder))
		}
		return nil
	})
	return done, err
}

// diagnoseSubmodules is doctor's examination of each submodule.
func diagnoseSubmodules(c *cli.Context, diagnose func(*git.Repo) []setup.Finding) (findings []setup.Finding) {
	err := eachSubmodule(c, func(sub *git.Repo, folder string) error {
		found := slices.DeleteFunc(diagnose(sub), func(f setup.Finding) bool { return f.Health == setup.Fine })
		if len(found) == 0 {
			findings = append(findings, setup.Finding{Health: setup.Fine, Code: git.SubmoduleUnread, Message: "the submodule " + folder + " is set up too"})
		}
		for _, f := range found {
			f.Message = "in the submodule " + folder + ": " + f.Message
			f.Remedy = strings.ReplaceAll(f.Remedy, "`git ", "`git -C "+plaintext.Path(folder)+" ")
			findings = append(findings, f)
		}
		return nil
	})
	if err != nil {
		findings = append(findings, setup.Failure(err))
	}
	return findings
}

// historyAt returns the reader of the repository that holds a path from the root, the path there, and how to show that one's paths.
func historyAt(r *history.Reader, path string) (_ *history.Reader, inside string, display func(string) string, err error) {
	outer := r.Repo
	holder, inside := outer.Holding(path)
	if holder == outer {
		return r, path, outer.Display, nil
	}
	r, err = history.NewReader(r.Of(holder), config.InForce)
	return r, inside, func(p string) string { return outer.Display(strings.TrimSuffix(path, inside) + p) }, err
}

// logInSubmodule turns a query about one package or folder of a submodule into one for that submodule's reader.
// Of any other query it warns for each submodule that it leaves out.
func logInSubmodule(c *cli.Context, r *history.Reader, q *history.Query) (_ *history.Reader, display func(string) string, err error) {
	if q.Path != "" {
		r, q.Path, display, err = historyAt(r, q.Path)
		return r, display, err
	}
	if len(q.Pathspecs) == 1 {
		folder, _ := r.Repo.Rel(q.Pathspecs[0])
		if inner, inside, display, err := historyAt(r, folder+"/"); inner != r {
			q.Pathspecs = []string{cmp.Or(strings.TrimSuffix(inside, "/"), ".")}
			return inner, display, err
		}
	}
	return r, r.Repo.Display, eachSubmodule(c, func(sub *git.Repo, folder string) error {
		if path, _ := r.Repo.Rel(sub.Root); r.Repo.MayMatchBelow(path, q.Pathspecs) {
			warn(diag.New(git.SubmoduleUnread, "is a submodule, whose commits are not among these").In(folder).WithRemedy("run `git nuif log %s`", plaintext.Path(folder)))
		}
		return nil
	})
}

// adviseInitOfSubmodules writes nothing to a submodule, which may be someone else's.
func adviseInitOfSubmodules(c *cli.Context) {
	warnOfUnread(c)
	_ = eachSubmodule(c, func(sub *git.Repo, folder string) error {
		if lacking, _ := setup.WithoutTeamAttributes(sub); len(lacking) > 0 {
			warn(diag.New(setup.TeamAttributes, "is a submodule, with a .gitattributes of its own").In(folder).
				WithRemedy("if it is yours, run `git -C %s nuif init` and commit there", plaintext.Path(folder)))
		}
		return nil
	})
}
