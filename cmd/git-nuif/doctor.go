package main

import (
	"cmp"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/hooks"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/pullrequest"
	"github.com/git-nuif/git-nuif/internal/setup"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Usage:  "say what is missing from the set-up, and the command that fixes it",
		Flags:  []cli.Flag{jsonFlag()},
		Action: takes(0, 0, runDoctor),
	}
}

func runDoctor(c *cli.Context) error {
	target, err := setup.TargetAt(c.Context, workspaceOf(c).dir, true)
	if err != nil {
		return err
	}
	diagnose := func(repo *git.Repo) []setup.Finding { return append(setup.Diagnose(repo), hooks.Diagnose(repo)...) }
	findings := slices.Concat(diagnose(target.Repo), setup.DiagnoseProject(target.Repo), pullrequest.Diagnose(target.Repo), diagnoseSubmodules(c, diagnose))
	err = emit(c, map[string][]setup.Finding{"findings": findings}, func(w io.Writer) error { return setup.WriteFindings(w, findings) })
	return cmp.Or(err, refuseUnless(setup.Healthy(findings)))
}
