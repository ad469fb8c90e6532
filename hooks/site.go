package hooks

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
)

// state says whether Git runs a hook of this program.
type state string

// The states of a hook.
const (
	active state = "active"
	// absent is fixed by installScripts.
	absent state = "absent"
	// needsLine is a hook whose file belongs to the team, so a person adds the line.
	needsLine state = "needs-line"
)

// Status is the state of one hook.
type Status struct {
	Hook  Name
	state state
	// File is the script that runs the hook, or should.
	File string
	// Line is what a person must add to File, where that belongs to the team.
	Line string
}

// Active reports whether Git runs git-nuif in this hook.
func (s Status) Active() bool { return s.state == active }

// A site is the folder in which Git looks for a repository's hooks.
type site struct {
	repo *git.Repo
	dir  string
	// husky is the folder of the team's husky scripts, if husky owns dir.
	husky string
}

func openSite(repo *git.Repo) (*site, error) {
	dir, err := repo.GitPath("hooks")
	if err != nil {
		return nil, err
	}
	s := &site{repo: repo, dir: dir}
	// From version 9 husky regenerates the folder "_", whose scripts run those above it. Earlier ones keep husky.sh there.
	switch parent := filepath.Dir(dir); {
	case filepath.Base(dir) == "_" && (filepath.Base(parent) == ".husky" || exists(filepath.Join(dir, "h"))):
		s.husky = parent
	case filepath.Base(dir) == ".husky" || exists(filepath.Join(dir, "_", "husky.sh")):
		s.husky = dir
	}
	return s, nil
}

func (s *site) hooks() []Name {
	if s.repo.Root == "" {
		return []Name{PreReceive}
	}
	return inClone()
}

// script is the file that Git starts.
func (s *site) script(hook Name) string { return filepath.Join(s.dir, string(hook)) }

// status finds the script that runs a hook, or should.
func (s *site) status(hook Name) (Status, error) {
	status := Status{Hook: hook, state: absent, File: s.script(hook)}
	if s.husky != "" {
		status.File = filepath.Join(s.husky, string(hook))
	}
	script, err := readScript(status.File)
	if err == nil && isFrameworks(script) {
		if s.frameworkRuns(hook) {
			status.state = active
			return status, nil
		}
		status.File += ".legacy"
		script, err = readScript(status.File)
	}
	switch {
	case err != nil:
		return status, err
	case isLefthooks(script) && s.lefthookRuns(hook), runsHook(script, hook) && (s.husky != "" || isExecutable(status.File)):
		status.state = active
	case s.husky != "" || s.tracks(status.File):
		status.state, status.Line = needsLine, lineFor(hook)
	}
	return status, nil
}

// lineFor returns the portable line that runs a hook. That of pre-push also
// uploads LFS objects, since only one line of a script can read the input.
func lineFor(hook Name) string {
	if hook == PrePush {
		return `git nuif hook pre-push --lfs "$@" || exit`
	}
	if !hook.guards() {
		return "git nuif hook " + string(hook) + ` "$@"`
	}
	return "git nuif hook " + string(hook) + " || exit"
}

// frameworkRuns reports whether the framework's configuration lists this program for a hook.
func (s *site) frameworkRuns(hook Name) bool {
	file, err := s.repo.Inside(".pre-commit-config.yaml")
	if err != nil {
		return false
	}
	settings, _ := readScript(file)
	return hook != PrePush && hook.guards() && mentions(settings, "id: git-nuif")
}

func (s *site) tracks(file string) bool {
	path, err := s.repo.Rel(file)
	if err != nil || s.repo.Root == "" || strings.HasPrefix(path, ".git/") {
		return false
	}
	entries, _ := s.repo.ListIndex(git.Literal(path))
	return len(entries) > 0
}

// inspect returns the state of each of a repository's hooks.
func inspect(repo *git.Repo) ([]Status, error) {
	s, err := openSite(repo)
	if err != nil {
		return nil, err
	}
	return s.inspect()
}

func (s *site) inspect() ([]Status, error) {
	var all []Status
	for _, hook := range s.hooks() {
		status, err := s.status(hook)
		if err != nil {
			return nil, err
		}
		all = append(all, status)
	}
	return all, nil
}

// readScript gives an absent file as an empty one.
func readScript(file string) (string, error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func isExecutable(file string) bool {
	info, err := os.Stat(file)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o100 != 0)
}
