package git

import (
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// Fetch brings one ref from a remote into another, or for "" into none, and returns its commit.
func (r *Repo) Fetch(remote, from, to string) (string, error) {
	if r.run("check-ref-format", from) != nil {
		return "", diag.New(diag.Usage, "%q is not the name of a branch", strings.TrimPrefix(from, "refs/heads/"))
	}
	args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules"}
	if r.Shallow() {
		// A cut history hides the common ancestor.
		args = append(args, "--unshallow")
	}
	if err := r.run(append(args, "--", remote, "+"+from+":"+to)...); err != nil {
		return "", err
	}
	return r.Commit("FETCH_HEAD")
}

// HasFetched reports whether this clone has any branch of a remote.
func (r *Repo) HasFetched(remote string) bool {
	ref, _ := r.line("for-each-ref", "--count=1", "--format=%(refname)", "refs/remotes/"+remote+"/")
	return ref != ""
}

// CommitMerge makes a merge commit on no branch, and returns its id.
func (r *Repo) CommitMerge(tree, ours, theirs, message string) (string, error) {
	return line(r.feed(strings.NewReader(message), "commit-tree", "-p", ours, "-p", theirs, tree))
}

// Push moves a remote's branch forward to a commit.
func (r *Repo) Push(remote, commit, branch string) error {
	return r.run("push", "--quiet", "--", remote, commit+":refs/heads/"+branch)
}
