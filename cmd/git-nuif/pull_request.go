package main

import (
	"cmp"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/merging/pullrequest"
)

type pullRequestOptions struct {
	base, head, remote       string
	github, workflow, dryRun bool
}

func pullRequestCommand() *cli.Command {
	o := &pullRequestOptions{}
	return &cli.Command{
		Usage: "merge its base into a pull request's conflicted branch, and push",
		Description: "A host's merge button runs no driver, so it refuses a package that both branches changed.\n" +
			"This fetches both, merges them without a checkout, and pushes the result with its LFS objects.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "base", Destination: &o.base, Usage: "the `BRANCH` that the pull request goes into"},
			&cli.StringFlag{Name: "head", Destination: &o.head, Usage: "the pull request's `BRANCH`"},
			&cli.StringFlag{Name: "remote", Destination: &o.remote, Value: "origin", Usage: "the `REMOTE` that has both"},
			&cli.BoolFlag{Name: "github", Destination: &o.github, Usage: "in a GitHub workflow: take the pull requests from its event, and comment on them"},
			&cli.BoolFlag{Name: "workflow", Destination: &o.workflow, Usage: "only print that workflow"},
			&cli.BoolFlag{Name: "dry-run", Destination: &o.dryRun, Aliases: []string{"n"}, Usage: "push and post nothing"},
			jsonFlag(),
		},
		Action: takes(0, 0, o.run),
	}
}

func (o *pullRequestOptions) run(c *cli.Context) error {
	if o.workflow {
		return pullrequest.WriteWorkflow(os.Stdout)
	}
	if o.github == (o.base != "" && o.head != "") {
		return usageError(c, "expected --base and --head, or --github")
	}
	repo, err := repoOf(c)
	if err != nil {
		return err
	}
	updater := pullrequest.Updater{Repo: repo, Remote: o.remote, DryRun: o.dryRun}
	if o.github {
		// A conflict is the pull request's news, and must not fail a push to its base.
		return updater.OnGitHub(os.Stdout)
	}
	result, err := updater.Update(pullrequest.Request{Base: o.base, Head: o.head})
	if err != nil {
		return err
	}
	return cmp.Or(emit(c, result, result.Write), refuseUnless(result.State != pullrequest.Conflicted))
}
