package hooks

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/lfs"
)

// installScripts makes a repository's hooks run program: those of a clone, or
// pre-receive in a bare repository. Whatever ran before still runs. It changes no
// file that the team commits or that husky regenerates, and says what to add there.
func installScripts(repo *git.Repo, program string) ([]Status, error) {
	s, err := openSite(repo)
	if err != nil {
		return nil, err
	}
	if s.husky == "" && !exists(filepath.Join(s.dir, "post-checkout")) && usesLFS(repo) {
		// Git LFS adds none of its hooks once one of them is not its own.
		if err := errors.Join(s.remove(PrePush), s.remove(PostMerge)); err != nil {
			return nil, err
		}
		s.installLFS()
	}
	if err := errors.Join(s.remove(PostIndexChange), s.joinLefthook(program)); err != nil {
		return nil, err
	}
	for _, hook := range s.hooks() {
		if err := s.add(hook, program); err != nil {
			return nil, err
		}
	}
	return s.inspect()
}

func (s *site) add(hook Name, program string) error {
	status, err := s.status(hook)
	if err != nil {
		return err
	}
	script, err := readScript(status.File)
	if status.state == active && isLefthooks(script) && s.lefthookRuns(hook) {
		// A block as well would run the hook twice.
		return s.remove(hook)
	}
	addedByHand := status.state == active && !strings.Contains(script, blockMark)
	if err != nil || status.state == needsLine || addedByHand || s.tracks(status.File) {
		return err
	}
	// A link may lead to a committed script, and a script that Git ignores must stay ignored.
	if info, err := os.Lstat(status.File); err == nil && !strings.Contains(script, blockMark) &&
		(info.Mode()&fs.ModeSymlink != 0 || !isShell(script) || !isExecutable(status.File)) {
		// The pre-commit framework renames scripts, so the name is that of the hook.
		if err := setAside(status.File, filepath.Join(s.dir, string(hook)+chainedSuffix), info); err != nil {
			return err
		}
		script = chainTo(hook)
	}
	return writeScript(status.File, withBlock(script, hook, program))
}

// setAside gives a hook a second name, so that it runs until the very moment at
// which it is replaced. Only where there are no hard links is it moved.
func setAside(file, chained string, hook fs.FileInfo) error {
	if there, err := os.Lstat(chained); err == nil {
		if os.SameFile(hook, there) {
			return nil
		}
		return &fs.PathError{Op: "move the hook here", Path: chained, Err: fs.ErrExist}
	}
	if err := os.Link(file, chained); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Rename(file, chained)
}

func chainTo(hook Name) string {
	return shebang + fmt.Sprintf(`chained="$(dirname "$0")/%s"`, string(hook)+chainedSuffix) + "\n" +
		`[ ! -x "$chained" ] || exec "$chained" "$@"` + "\n"
}

// uninstallScripts takes this program out of a repository's hooks, and leaves the rest
// of each as it was. It returns the hooks that still run it, through a line that a person added.
func uninstallScripts(repo *git.Repo) ([]Status, error) {
	s, err := openSite(repo)
	if err != nil {
		return nil, err
	}
	pushed := exists(s.script(PrePush))
	// core.hooksPath may have been set since the hooks were installed.
	usual := &site{repo: repo, dir: filepath.Join(repo.CommonDir, "hooks")}
	if err := errors.Join(s.leaveLefthook(), usual.remove(PostIndexChange)); err != nil {
		return nil, err
	}
	var left []Status
	for _, hook := range s.hooks() {
		if err := errors.Join(s.remove(hook), usual.remove(hook)); err != nil {
			return nil, err
		}
		if status, err := s.status(hook); err == nil && status.state == active {
			left = append(left, status)
		}
	}
	if pushed && !exists(s.script(PrePush)) && usesLFS(repo) {
		// The script that is gone was uploading the LFS objects.
		s.installLFS()
	}
	return left, nil
}

func (s *site) remove(hook Name) error {
	// The pre-commit framework and lefthook give the script that they replace these endings.
	for _, name := range []string{string(hook), string(hook) + ".legacy", string(hook) + ".old"} {
		file := filepath.Join(s.dir, name)
		script, err := readScript(file)
		switch rest := withoutBlock(script); {
		case err != nil || rest == script || s.tracks(file):
		case rest == shebang || rest == formerShebang:
			err = atomicfile.Remove(file)
		case isOwn(rest, hook):
			err = os.Rename(filepath.Join(s.dir, string(hook)+chainedSuffix), file)
		default:
			err = writeScript(file, rest)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeScript(file, script string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	temp := atomicfile.TempName(file)
	err := atomicfile.Prepare(temp, file, func(w io.Writer) error {
		_, err := io.WriteString(w, script)
		return err
	})
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if !isExecutable(temp) {
		// Git runs only a hook that is executable.
		if err := os.Chmod(temp, 0o755); err != nil {
			return err
		}
	}
	return atomicfile.Replace(temp, file)
}

// usesLFS reports whether Git LFS has ever stored anything for the repository.
func usesLFS(repo *git.Repo) bool {
	store, err := lfs.OpenStore(repo)
	return err == nil && repo.Root != "" && exists(store.Dir())
}

// installLFS has Git LFS write its hooks. It fails where one of them is
// someone else's, and then the hook of this program uploads the objects.
func (s *site) installLFS() { _, _ = s.repo.LFS("update") }
