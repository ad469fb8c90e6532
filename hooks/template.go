package hooks

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/setup"
)

// Before Git 2.54, only the template folder gives a new repository hooks. It serves repositories
// of every kind, and a pre-push in it would keep Git LFS from adding its own hooks. So it holds
// just two, which add the rest once a repository has packages: post-index-change for a clone, and
// pre-commit for a repository that gets its first package later.

const (
	templateKey = "init.templateDir"
	// ownTemplate is the folder that is made for a user who has none.
	ownTemplate = "nuif-template"
	olderClones = "run `git nuif install` once in each clone that you already have, unless all your Git clients have Git 2.54 or later"
)

func inTemplate() []Name { return []Name{PreCommit, PostIndexChange} }

func templateBlock(hook Name, program string) string {
	ending := " --from-template || exit\n"
	if !hook.guards() {
		ending = " || true\n"
	}
	return blockStart + ifPresent(program, "hook "+string(hook)) + ending + blockEnd
}

// addToTemplate reports whether it changed anything.
func addToTemplate(repo *git.Repo, program string) (changed bool, err error) {
	own, err := repo.UserFile(ownTemplate)
	if err != nil {
		return false, err
	}
	configured := repo.GlobalPath(templateKey)
	if configured == "" && repo.TypedSetting("path", templateKey) != "" {
		// A template of the user's own would hide the machine's.
		return false, nil
	}
	dir := cmp.Or(configured, own)
	for _, hook := range inTemplate() {
		file := filepath.Join(dir, "hooks", string(hook))
		script, err := readScript(file)
		if err != nil {
			return changed, err
		}
		// Git copies a link as a link, and what it leads to is not ours to change.
		if _, notLink := os.Readlink(file); notLink == nil || !isShell(script) {
			continue
		}
		if wanted := insert(withoutBlock(script), templateBlock(hook, program)); wanted != script {
			if changed, err = true, writeScript(file, wanted); err != nil {
				return changed, err
			}
		}
	}
	if configured != "" {
		return changed, nil
	}
	// Git's own template, which this one replaces, has this file, and tools append to it.
	exclude := filepath.Join(own, "info", "exclude")
	if err := errors.Join(os.MkdirAll(filepath.Dir(exclude), 0o777), atomicfile.WriteFile(exclude, nil)); err != nil {
		return changed, err
	}
	return true, repo.SetConfig(git.Global, templateKey, filepath.ToSlash(own))
}

func removeFromTemplate(repo *git.Repo) error {
	dir := repo.GlobalPath(templateKey)
	if dir == "" {
		return nil
	}
	template := &site{repo: git.Anywhere(), dir: filepath.Join(dir, "hooks")}
	if err := errors.Join(template.remove(PreCommit), template.remove(PostIndexChange)); err != nil || filepath.Base(dir) != ownTemplate {
		return err
	}
	if exclude, _ := readScript(filepath.Join(dir, "info", "exclude")); exclude == "" {
		_ = os.Remove(filepath.Join(dir, "info", "exclude"))
	}
	// Whatever the user has added keeps the folder, and the setting.
	for _, folder := range []string{"hooks", "info", ""} {
		_ = os.Remove(filepath.Join(dir, folder))
	}
	if exists(dir) {
		return nil
	}
	return repo.UnsetConfig(git.Global, templateKey)
}

// completeClone replaces the template's hooks by all of them, and reports whether the repository
// has packages. A failure must not stop the clone or the commit, so it only warns.
func completeClone(repo *git.Repo, hook Name, w io.Writer) bool {
	s, err := openSite(repo)
	packages := holdsPackages(repo)
	if err == nil && hook == PostIndexChange {
		// Whatever the repository holds, this hook is too frequent to keep.
		err = s.remove(PostIndexChange)
	}
	if err == nil && packages {
		var program string
		if program, err = setup.Program(); err == nil {
			_, err = installScripts(repo, program)
		}
	}
	if err != nil {
		fmt.Fprintln(w, "git nuif:", diag.From(err).WithRemedy("add the hooks with `git nuif install`").Summary())
	}
	return packages
}

// diagnoseTemplate says which clones a global install serves.
func diagnoseTemplate(repo *git.Repo) []setup.Finding {
	if global, _ := repo.ConfigIn(git.Global); global[section(PreCommit)+".command"] == "" {
		return nil
	}
	dir := cmp.Or(os.Getenv("GIT_TEMPLATE_DIR"), repo.GlobalPath(templateKey))
	if script, _ := readScript(filepath.Join(dir, "hooks", string(PreCommit))); dir == "" || !strings.Contains(script, blockMark) || repo.GlobalPath("core.hooksPath") != "" {
		return []setup.Finding{{Health: setup.Advice, Code: notRun, Message: "with a Git before 2.54, new clones get no hooks",
			Remedy: "run `git nuif install --global` again; if this stays, run `git nuif install` in each clone"}}
	}
	return []setup.Finding{{Health: setup.Fine, Code: notRun, Message: "new clones get the hooks", Remedy: olderClones}}
}
