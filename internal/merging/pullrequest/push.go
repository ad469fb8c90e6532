package pullrequest

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
)

// push sends the LFS objects first, so that the branch never names content that
// the server lacks. It is not forced: whoever pushed meanwhile wins.
func (u Updater) push(commit, branch string) error {
	usesLFS, err := u.changesPointers(commit)
	if err == nil && usesLFS {
		err = u.Repo.LFSPush(u.Remote, commit)
	}
	if err == nil {
		err = u.Repo.Push(u.Remote, commit, branch)
	}
	if err != nil {
		return withAdvice(diag.From(err))
	}
	return nil
}

// withAdvice goes by the words of Git, Git LFS and the host, since no status tells the causes apart.
func withAdvice(refusal *diag.Error) *diag.Error {
	const locally = "merge the base branch in a clone and push that"
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(strings.ToLower(refusal.Message), phrase) })
	}
	switch {
	case says("locked files"):
		return refusal.WithRemedy("this job does not hold those LFS locks, so have their owner run `git lfs unlock`, or %s", locally)
	case says("protected branch", "repository rule violations"):
		return refusal.WithRemedy("the branch is protected, so let this job push to it, or %s", locally)
	case says("fetch first", "non-fast-forward", "cannot lock ref"):
		return refusal.WithRemedy("someone pushed to the branch meanwhile, so try again")
	case says("workflows` permission", "workflow` scope"):
		return refusal.WithRemedy("the merge changes a workflow, which this job's token may not do, so %s", locally)
	case says("error: 403", "permission to"):
		return refusal.WithRemedy("give the job the permission `contents: write`")
	}
	return refusal.WithRemedy("if that cannot be changed, %s", locally)
}

func (u Updater) changesPointers(commit string) (bool, error) {
	changes, err := u.Repo.Changes(git.Comparison{Revisions: []string{commit + "^", commit}})
	if err != nil {
		return false, err
	}
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path()
	}
	attributes, err := u.Repo.Attributes(paths, "filter")
	return slices.ContainsFunc(paths, func(path string) bool { return attributes[path].LFS() }), err
}
