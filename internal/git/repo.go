// Package git is the one package that runs the git program.
//
// Going through the program makes every kind of repository work: bare, SHA-256,
// reftable, sparse, shallow and partial, another index named by GIT_INDEX_FILE,
// and a push's quarantine. Paths are relative to the root, with forward
// slashes; pathspecs are relative to the user's folder, as in Git.
package git

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Repo is a repository. It is safe for parallel use.
type Repo struct {
	Root      string // the work tree's top, or "" when there is none
	GitDir    string // this work tree's Git directory
	CommonDir string // the Git directory that all work trees share
	Prefix    string // the user's folder below Root: "" or "Content/Maps/"

	ctx context.Context
	dir string
	env []string
	// foreign marks a repository that the program was not started for, which Git's variables do not describe.
	foreign bool
	family  family

	configMu sync.Mutex
	config   Config

	fetching, local readerPool
	ignores         ignoreReader
}

// Open finds the repository that git itself would find in dir. Each of its
// commands is killed when ctx ends.
func Open(ctx context.Context, dir string) (*Repo, error) { return open(&Repo{ctx: ctx}, dir) }

// WorkTreeAround finds the work tree that holds a folder which only a file's name
// led to. Committed files there may look like a bare repository, with settings
// that run commands; from 2.38 on Git can be told to pass over it.
func WorkTreeAround(ctx context.Context, dir string) (*Repo, error) {
	return workTreeAround(&Repo{ctx: ctx}, dir)
}

func workTreeAround(r *Repo, dir string) (*Repo, error) {
	r, err := open(r, dir, "-c", "safe.bareRepository=explicit")
	if err == nil && r.Root == "" {
		return nil, r.NeedWorkTree()
	}
	return r, err
}

// Absent reports whether an error of Open or WorkTreeAround only says that there is no work
// tree. Any other leaves open whether there is one.
func Absent(err error) bool {
	return diag.Is(err, NotARepository) || diag.Is(err, NoWorkTree) || diag.Is(err, NotInstalled)
}

// whyNotOpened tells a folder in no repository from a repository that Git refuses.
func whyNotOpened(err error) error {
	switch said := err.Error(); {
	case strings.Contains(said, "not a git repository (or any"), strings.Contains(said, "cannot use bare repository"):
		return diag.New(NotARepository, "%w", err).WithRemedy("run this inside a Git repository")
	case strings.Contains(said, "safe.directory"):
		return diag.New(DubiousOwner, "%w", err)
	}
	return err
}

func open(r *Repo, dir string, options ...string) (_ *Repo, err error) {
	if r.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	// Without a work tree Git prints the first two answers and fails at the third.
	cmd := r.command(append(options, "rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--show-toplevel", "--show-prefix")...)
	// Only its words tell why it failed, so they must not be translated.
	cmd.Env = append(cmd.Env, "LC_ALL=C")
	out, err := line(capture(cmd))
	lines := strings.Split(out, "\n")
	switch {
	case diag.Is(err, NotInstalled):
		return nil, err
	case err == nil && len(lines) == 4:
		r.Root, r.Prefix = filepath.Clean(lines[2]), lines[3]
	case err == nil:
		return nil, diag.New(CommandFailed, "git rev-parse gave an unexpected answer").WithRemedy("use Git 2.31 or later")
	case len(lines) != 2:
		return nil, whyNotOpened(err)
	}
	r.GitDir, r.CommonDir = filepath.Clean(lines[0]), filepath.Clean(lines[1])
	if os.Getenv("GIT_DIR") != "" || os.Getenv("GIT_WORK_TREE") != "" {
		// They may be relative to dir, and commands run at the root.
		r.env = []string{"GIT_DIR=" + r.GitDir}
		if r.Root != "" {
			r.env = append(r.env, "GIT_WORK_TREE="+r.Root)
		}
	}
	return r, nil
}

// NeedWorkTree is an error in a repository that has none.
func (r *Repo) NeedWorkTree() error {
	if r.Root == "" {
		return diag.New(NoWorkTree, "this repository has no work tree").WithRemedy("run this in a checkout")
	}
	return nil
}

// Anywhere runs git in the current folder without looking for a repository. That
// is enough for configuration, and saves a process. Its path fields are empty.
func Anywhere() *Repo { return &Repo{ctx: context.Background()} }

// Close ends the repository's long-lived readers. They also end with the program.
func (r *Repo) Close() {
	r.family.close()
	r.fetching.close()
	r.local.close()
	r.ignores.mu.Lock()
	defer r.ignores.mu.Unlock()
	r.ignores.close()
}

// Abs turns a path from the root into one of the file system.
func (r *Repo) Abs(path string) string { return filepath.Join(r.Root, filepath.FromSlash(path)) }

// Rel turns a file name as the user typed it into a path from the root. The
// file need not exist.
func (r *Repo) Rel(name string) (string, error) {
	rel := filepath.Join(filepath.FromSlash(r.Prefix), name)
	if filepath.IsAbs(name) {
		rel, _ = filepath.Rel(resolveLinks(r.Root), filepath.Join(resolveLinks(filepath.Dir(name)), filepath.Base(name)))
	}
	if !filepath.IsLocal(rel) {
		return "", diag.New(OutsideWorkTree, "is outside the repository").In(name)
	}
	return filepath.ToSlash(rel), nil
}

// resolveLinks follows the symbolic links in the part of path that exists.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolveLinks(parent), filepath.Base(path))
	}
	return path
}

// Display turns a path from the root into the one that the user would type.
func (r *Repo) Display(path string) string { return relativeTo(r.Prefix, path) }

// Suggest is Display for a command that the user is to run next. Git starts a
// hook at the root, and tells it in GIT_PREFIX where the user is.
func (r *Repo) Suggest(path string) string {
	return relativeTo(cmp.Or(r.Prefix, os.Getenv("GIT_PREFIX")), path)
}

func relativeTo(prefix, path string) string {
	if rel, err := filepath.Rel(filepath.FromSlash("./"+prefix), filepath.FromSlash(path)); err == nil {
		return filepath.ToSlash(rel)
	}
	return path
}

// GitPath locates a file of the Git directory, such as "hooks" or
// "info/attributes", honouring core.hooksPath and linked work trees.
func (r *Repo) GitPath(name string) (string, error) {
	path, err := r.line("rev-parse", "--path-format=absolute", "--git-path", name)
	return filepath.Clean(path), err
}

// Context is the one that the repository was opened with.
func (r *Repo) Context() context.Context { return r.ctx }
