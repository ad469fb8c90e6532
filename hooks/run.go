package hooks

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/check/catalog"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// everyHook is the filter of the checks that each hook runs.
const everyHook = "Versions+Packages.Intact+Packages.Storage+Packages.Resave+References.Broken+Paths+Project+Merges"

// Checks returns the checks that a hook runs.
//
// Deprecated: for git-nuif's own use, as it needs an internal type. Use [CheckNames].
func Checks(hook Name) ([]check.Check, error) {
	if !hook.guards() {
		return nil, nil
	}
	filter := everyHook
	if hook == PreCommit {
		filter += "+References.Redirectors"
	}
	return check.Select(catalog.All(), filter, nil)
}

// A Call is one run of a hook.
type Call struct {
	Hook Name
	// Args are Git's arguments, or for Range the range.
	Args []string
	// Input is what Git wrote to standard input.
	Input []byte
	// FromConfig marks a call by Git's configuration, which gives way to a script that runs the same hook.
	FromConfig bool
	// FromTemplate marks a call by the script that a new clone starts with. In
	// a repository that has packages, it first replaces that by all the hooks.
	FromTemplate bool
	// LFS makes a pre-push that passes go on to upload LFS objects.
	LFS bool
}

// Run judges what is being committed or pushed, and writes what it finds. It downloads nothing.
//
// Deprecated: for git-nuif's own use, as it needs an internal type. Use [RunIn].
func Run(ctx context.Context, repo *git.Repo, call Call, w io.Writer) (refused bool, err error) {
	if call.FromConfig && scripted(repo, call.Hook) {
		return false, nil
	}
	if (call.FromTemplate || call.Hook == PostIndexChange) && !completeClone(repo, call.Hook, w) {
		return false, nil
	}
	if !call.Hook.guards() {
		return false, announcePull(repo, call, w)
	}
	checks, err := Checks(call.Hook)
	if err == nil && call.Hook == PreCommit {
		err = includeRegistries(ctx, repo, w)
	}
	if err != nil {
		return false, err
	}
	scopes, err := scopesOf(repo, call)
	if err != nil {
		return false, err
	}
	var all check.Result
	var failed []string
	for _, scope := range scopes {
		scope.Hook = true
		scope.CI = scope.CI || call.Hook == PreReceive || call.Hook == Range
		result, err := check.Run(ctx, scope, checks, check.Options{})
		if err != nil {
			return false, err
		}
		all.Checks = append(all.Checks, result.Checks...)
		if result.Failed() {
			failed = append(failed, plaintext.Line(scope.Name))
		}
	}
	check.WriteFindings(w, &all, check.Style{})
	switch {
	case len(failed) == 0 && call.LFS && usesLFS(repo):
		return false, repo.LFSPrePush(call.Args, bytes.NewReader(call.Input), w)
	case len(failed) == 0 && call.Hook == PreCommit && len(scopes[0].Parents) > 1:
		// Git runs no post-merge for a merge that stopped.
		return false, announce(repo, git.Comparison{Staged: true}, w)
	case len(failed) == 0:
	case call.Hook.ReadsInput():
		fmt.Fprintf(w, "git nuif refused the push of %s. Commit the remedy on top, and push again.\n", strings.Join(failed, ", "))
	case call.Hook != Range:
		fmt.Fprintln(w, "git nuif refused the commit. Your files are as they were; `git nuif check --staged` checks them again.")
	}
	return len(failed) > 0, nil
}

func scopesOf(repo *git.Repo, call Call) ([]*check.Scope, error) {
	var scope *check.Scope
	var err error
	switch call.Hook {
	case PrePush, PreReceive:
		return pushedScopes(repo, call)
	case Range:
		scope, err = check.Range(repo, snapshot.Offline, strings.Join(call.Args, ".."))
	default:
		scope, err = check.Staged(repo, snapshot.Offline)
	}
	return []*check.Scope{scope}, err
}

// An update is one line of a push's input.
type update struct{ ref, old, new string }

// parseUpdates reads "LOCAL-REF NEW REMOTE-REF OLD" for pre-push, and "OLD NEW REF" for pre-receive.
func parseUpdates(hook Name, input []byte) ([]update, error) {
	var updates []update
	for line := range bytes.Lines(input) {
		fields := strings.Fields(string(line))
		var u update
		// The local side of a push is whatever the user typed, as in "HEAD@{1 hour ago}".
		switch n := len(fields); {
		case n == 0:
			continue
		case hook == PrePush && n >= 4:
			u = update{ref: fields[n-2], old: fields[n-1], new: fields[n-3]}
		case hook == PreReceive && n == 3:
			u = update{ref: fields[2], old: fields[0], new: fields[1]}
		}
		if u.ref == "" || strings.Trim(u.old+u.new, "0123456789abcdef") != "" {
			return nil, diag.New(diag.Usage, "%q is not a line that Git gives to %s", bytes.TrimSpace(line), hook)
		}
		updates = append(updates, u)
	}
	return updates, nil
}

func pushedScopes(repo *git.Repo, call Call) ([]*check.Scope, error) {
	updates, err := parseUpdates(call.Hook, call.Input)
	if err != nil {
		return nil, err
	}
	known := []string{"--all"}
	if call.Hook == PrePush {
		known = knownToRemote(repo, call.Args, updates)
	}
	var scopes []*check.Scope
	for _, u := range updates {
		if git.IsZero(u.new) {
			continue
		}
		// A tag may lead to something other than a commit.
		tip, err := repo.Commit(u.new)
		if diag.Is(err, git.UnknownRevision) || slices.ContainsFunc(scopes, func(s *check.Scope) bool { return s.Tip == tip }) {
			continue
		} else if err != nil {
			return nil, err
		}
		scope, err := check.Pushed(repo, snapshot.Offline, strings.TrimPrefix(u.ref, "refs/heads/"), tip, known...)
		if err != nil {
			return nil, err
		}
		scopes = append(scopes, scope)
	}
	return scopes, nil
}

// knownToRemote returns the commits that a push does not answer for. For a remote that was never
// fetched those are what any other has, so that moving a repository does not put its whole past on trial.
func knownToRemote(repo *git.Repo, args []string, updates []update) []string {
	known := []string{"--remotes"}
	if len(args) > 0 && repo.HasFetched(args[0]) {
		known[0] += "=" + args[0]
	}
	for _, u := range updates {
		if git.IsZero(u.old) {
			continue
		}
		// This clone lacks the remote's commit when someone else has pushed since.
		if id, err := repo.Commit(u.old); err == nil {
			known = append(known, id)
		}
	}
	return known
}
