package pullrequest

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/pullrequest/github"
)

// OnGitHub updates the pull requests that the job's event concerns, and comments
// on them. One that fails does not stop the others.
func (u Updater) OnGitHub(log io.Writer) error {
	client, err := github.FromEnvironment()
	if err != nil {
		return err
	}
	event, err := github.ReadEvent()
	if err != nil {
		return err
	}
	open, err := client.OpenPullRequests()
	if err != nil {
		return err
	}
	var failures []error
	for _, p := range open {
		if !event.Concerns(p, client.FromFork(p)) {
			continue
		}
		fmt.Fprintf(log, "Pull request %d\n", p.Number)
		if err := u.answer(client, p, event.Comment != nil, log); err != nil {
			fmt.Fprint(log, quoted(plaintext.Line(diag.From(err).Summary())+"\n"))
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func (u Updater) answer(client *github.Client, p github.PullRequest, asked bool, log io.Writer) error {
	request := Request{Base: p.Base.Ref, Head: p.Head.Ref}
	if client.FromFork(p) {
		request.ForkRef = fmt.Sprintf("refs/pull/%d/head", p.Number)
	}
	result, failure := u.Update(request)
	if failure != nil && result != nil && result.State == Refused && u.overtaken(result) {
		// Opening a pull request and pushing to it can start two jobs at once.
		result, failure = u.Update(request)
	}
	var text strings.Builder
	headline := "**git-nuif** could not look at this pull request's packages."
	if failure == nil || result != nil && result.State == Refused {
		headline = headlineOf(result)
		if err := result.Write(&text); err != nil {
			return err
		}
	}
	if _, err := io.WriteString(log, quoted(text.String())); err != nil || u.DryRun {
		return errors.Join(failure, err)
	}
	if failure != nil {
		text.WriteString(plaintext.Line(diag.From(failure).Summary()) + "\n")
	}
	noNews := failure == nil && result.State == Untouched && !asked
	return errors.Join(failure, client.Comment(p.Number, comment(headline, text.String()), noNews))
}

// overtaken reports whether the branch has moved since Update fetched it.
func (u Updater) overtaken(r *Result) bool {
	tracking := "refs/remotes/" + u.Remote + "/" + r.Head
	before, _ := u.Repo.Commit(tracking)
	now, err := u.Repo.Fetch(u.Remote, "refs/heads/"+r.Head, tracking)
	return err == nil && now != before
}

// quoted keeps text from packages from being a command to the job's runner,
// which looks for "::" at the start of a line and for "##[" anywhere.
func quoted(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString("| " + strings.ReplaceAll(line, "##[", "## ["))
	}
	return b.String()
}

// maxComment stays below GitHub's limit of 65,536 characters.
const maxComment = 60_000

func headlineOf(r *Result) string {
	const locally = "check out this branch, run `git nuif install`, and merge the base branch"
	if r.State == Untouched && len(r.NeedsResave) > 0 {
		return "**git-nuif** has nothing more to merge here. Pull, then open, compile and save these packages in the editor."
	}
	return map[State]string{
		Untouched:  "**git-nuif** has nothing to merge here.",
		Pushed:     "**git-nuif** merged the base branch into this one. Pull, then open, compile and save these packages in the editor.",
		Mergeable:  "**git-nuif** can merge these packages, but does not push to a fork: " + locally + ".",
		Conflicted: "**git-nuif** found conflicts that need a person: " + locally + ". Then run `git nuif resolve --web`.",
		Refused:    "**git-nuif** can merge these packages, but its push was refused. Remove the cause and comment `" + github.Request + "`, or " + locally + ".",
	}[r.State]
}

// comment indents all text from the repository, which makes it a code block that nothing in it can end.
func comment(headline, text string) string {
	var b strings.Builder
	b.WriteString(headline + "\n\n")
	for line := range strings.Lines(text) {
		if b.Len()+len(line) > maxComment {
			b.WriteString("\nThe rest is in the workflow's log.\n")
			break
		}
		b.WriteString("    " + line)
	}
	return b.String()
}
