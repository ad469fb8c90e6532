// Package hooks says what each Git hook checks, and installs the hooks beside
// those of Git LFS, husky, lefthook and the pre-commit framework.
package hooks

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
)

// Name is the name of a Git hook.
type Name string

// The hooks that this program runs in.
const (
	PreCommit      Name = "pre-commit"
	PreMergeCommit Name = "pre-merge-commit"
	// PrePush is the last guard, since rebase, cherry-pick and revert run neither of the two above.
	PrePush    Name = "pre-push"
	PreReceive Name = "pre-receive"
	// PostMerge and PostRewrite refuse nothing. They name the packages that a running editor must reload.
	PostMerge   Name = "post-merge"
	PostRewrite Name = "post-rewrite"
	// PostIndexChange runs once in a clone made after a global install, and adds the other hooks.
	PostIndexChange Name = "post-index-change"
	// Range is no hook of Git's: it applies the rules of pre-receive to a range of commits, for CI.
	Range Name = "range"
)

// ReadsInput reports whether Git gives the hook a list of refs on standard input.
func (n Name) ReadsInput() bool { return n == PrePush || n == PreReceive }

// guards reports whether the hook can refuse.
func (n Name) guards() bool { return !strings.HasPrefix(string(n), "post-") }

// inClone are the hooks of a repository with a work tree.
func inClone() []Name { return []Name{PreCommit, PreMergeCommit, PrePush, PostMerge, PostRewrite} }

// CheckNames lists the checks that a hook runs, as `git nuif check` names them.
func CheckNames(hook Name) (names []string, err error) {
	checks, err := Checks(hook)
	for _, c := range checks {
		names = append(names, c.Name)
	}
	return names, err
}

// RunIn judges what is being committed or pushed in the repository around dir, and
// writes what it finds to w. It downloads nothing.
func RunIn(ctx context.Context, dir string, call Call, w io.Writer) (refused bool, err error) {
	return in(ctx, dir, func(repo *git.Repo) (bool, error) { return Run(ctx, repo, call, w) })
}

// Install makes the hooks of the repository around dir run program, the path of a git-nuif.
// Whatever ran before still runs. It returns what Inspect would: a hook that it could not change is not Active.
func Install(ctx context.Context, dir, program string) ([]Status, error) {
	return guardsOnly(in(ctx, dir, func(repo *git.Repo) ([]Status, error) { return installScripts(repo, program) }))
}

// Uninstall takes back Install. It returns the hooks that still run git-nuif, through a line that a person added.
func Uninstall(ctx context.Context, dir string) ([]Status, error) {
	return in(ctx, dir, uninstallScripts)
}

// Inspect returns the state of each hook that can refuse, in the repository around dir.
func Inspect(ctx context.Context, dir string) ([]Status, error) {
	return guardsOnly(in(ctx, dir, inspect))
}

func guardsOnly(all []Status, err error) ([]Status, error) {
	return slices.DeleteFunc(all, func(s Status) bool { return !s.Hook.guards() }), err
}

func in[T any](ctx context.Context, dir string, do func(*git.Repo) (T, error)) (result T, err error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return result, err
	}
	defer repo.Close()
	return do(repo)
}
