// Package hooks says what each Git hook checks, and installs the hooks beside
// those of Git LFS, husky and the pre-commit framework.
package hooks

// Name is the name of a Git hook.
type Name string

// The hooks that this program runs in.
const (
	PreCommit      Name = "pre-commit"
	PreMergeCommit Name = "pre-merge-commit"
	// PrePush is the last guard, since rebase, cherry-pick and revert run neither of the two above.
	PrePush    Name = "pre-push"
	PreReceive Name = "pre-receive"
	// Range is no hook of Git's: it applies the rules of pre-receive to a range of commits, for CI.
	Range Name = "range"
)

func (n Name) ReadsInput() bool { return n == PrePush || n == PreReceive }

// inClone are the hooks of a repository with a work tree.
func inClone() []Name { return []Name{PreCommit, PreMergeCommit, PrePush} }
