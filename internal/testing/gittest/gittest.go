// Package gittest gives tests real repositories, with real Git and Git LFS and
// none of the developer's own configuration.
package gittest

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/git"
)

const globalConfig = `[user]
	name = Designer
	email = designer@example.com
[init]
	defaultBranch = main
[advice]
	detachedHead = false
[gc]
	auto = 0
[maintenance]
	auto = false
[filter "lfs"]
	clean = git-lfs clean -- %f
	smudge = git-lfs smudge -- %f
	process = git-lfs filter-process
	required = true
`

// Environment makes home a home folder whose Git has an author and the LFS
// filter, and returns the variables that select it.
func Environment(home string) (map[string]string, error) {
	if err := os.MkdirAll(home, 0o777); err != nil {
		return nil, err
	}
	return map[string]string{
		"HOME":                home,
		"USERPROFILE":         home,
		"XDG_CONFIG_HOME":     filepath.Join(home, ".config"),
		"XDG_CACHE_HOME":      filepath.Join(home, ".cache"),
		"APPDATA":             filepath.Join(home, "Roaming"),
		"LOCALAPPDATA":        filepath.Join(home, "Local"),
		"GIT_CONFIG_NOSYSTEM": "1",
		"GIT_TERMINAL_PROMPT": "0",
		"GIT_EDITOR":          "true",
		"LC_ALL":              "C",
		// Under the race detector each run of the program would wait a second before it exits.
		"GORACE": "atexit_sleep_ms=0",
	}, os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(globalConfig), 0o666)
}

// Repo is a scratch repository whose methods fail the test on any error.
type Repo struct {
	*git.Repo
	t testing.TB
}

// New runs `git init` with the given flags in a temporary folder. It sets the
// process's environment, so the test cannot be parallel.
func New(t testing.TB, flags ...string) *Repo {
	t.Helper()
	if err := ProvideLFS(); err != nil {
		t.Fatal(err)
	}
	env, err := Environment(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range env {
		t.Setenv(name, value)
	}
	return create(t, append([]string{"init"}, flags...))
}

// Clone runs `git clone` with the given flags.
func (r *Repo) Clone(flags ...string) *Repo {
	r.t.Helper()
	return create(r.t, append(append([]string{"clone"}, flags...), URL(r.GitDir)))
}

// URL is the address of a folder, in the form that Git and Git LFS take on every system.
func URL(dir string) string { return "file:///" + strings.TrimPrefix(filepath.ToSlash(dir), "/") }

func create(t testing.TB, args []string) *Repo {
	t.Helper()
	dir := t.TempDir()
	if _, err := git.Transcript(t.Context(), dir, append(args, dir)...); err != nil {
		t.Fatal(err)
	}
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return &Repo{Repo: repo, t: t}
}

// Git runs git and returns its output without the last line end.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	out, err := r.Output(args...)
	if err != nil {
		r.t.Fatal(err)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Command prepares any git command in the repository.
func (r *Repo) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = cmp.Or(r.Root, r.GitDir)
	return cmd
}

// Output is Git for a command that may fail.
func (r *Repo) Output(args ...string) ([]byte, error) { return r.Feed(nil, args...) }

// Feed is Output with standard input.
func (r *Repo) Feed(stdin io.Reader, args ...string) ([]byte, error) {
	var stderr strings.Builder
	cmd := r.Command(args...)
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w: %s", args[0], err, &stderr)
	}
	return out, err
}

// Write puts a file in the work tree.
func (r *Repo) Write(path, content string) {
	r.t.Helper()
	if err := os.MkdirAll(filepath.Dir(r.Abs(path)), 0o777); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(r.Abs(path), []byte(content), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

// Read returns a file of the work tree.
func (r *Repo) Read(path string) string {
	r.t.Helper()
	content, err := os.ReadFile(r.Abs(path))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(content)
}

// CommitAll commits the work tree as it is and returns the commit's id.
func (r *Repo) CommitAll(message string) string {
	r.t.Helper()
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message", message)
	return r.Git("rev-parse", "HEAD")
}

// TrackWithLFS writes the attributes that `git lfs track` would for packages.
func (r *Repo) TrackWithLFS() {
	r.t.Helper()
	r.Write(".gitattributes", "*.uasset filter=lfs diff=lfs merge=lfs -text\n*.umap filter=lfs diff=lfs merge=lfs -text\n")
}
