package git

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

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

// FetchAll updates the branches of every remote, and forgets those that are gone.
func (r *Repo) FetchAll() error {
	return r.run("fetch", "--quiet", "--all", "--prune", "--no-recurse-submodules")
}

// Branch is a remote's branch as this clone last fetched it.
type Branch struct {
	// Name starts with the remote's, as in "origin/main".
	Name, Commit string
	// Date is when its newest commit was committed.
	Date time.Time
}

// UnmergedBranches lists the remotes' branches that have commits which HEAD lacks, the newest first.
func (r *Repo) UnmergedBranches() ([]Branch, error) {
	out, err := r.output("for-each-ref", "--no-merged=HEAD", "--sort=refname", "--sort=-committerdate",
		"--format=%(objectname) %(committerdate:unix) %(refname:lstrip=2) %(symref)", "refs/remotes")
	var branches []Branch
	for line := range strings.Lines(string(out)) {
		if fields := strings.Fields(line); len(fields) == 3 {
			seconds, _ := strconv.ParseInt(fields[1], 10, 64)
			branches = append(branches, Branch{Name: fields[2], Commit: fields[0], Date: time.Unix(seconds, 0)})
		}
	}
	return branches, err
}

// FetchedAt is when this work tree last fetched, or the zero time if it never has.
func (r *Repo) FetchedAt() time.Time {
	if info, err := os.Stat(filepath.Join(r.GitDir, "FETCH_HEAD")); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// CommitMerge makes a merge commit on no branch, and returns its id.
func (r *Repo) CommitMerge(tree, ours, theirs, message string) (string, error) {
	return line(r.feed(strings.NewReader(message), "commit-tree", "-p", ours, "-p", theirs, tree))
}

// Push moves a remote's branch forward to a commit.
func (r *Repo) Push(remote, commit, branch string) error {
	return r.run("push", "--quiet", "--", remote, commit+":refs/heads/"+branch)
}
