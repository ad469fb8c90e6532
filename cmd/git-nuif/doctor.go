package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/hooks"
	"github.com/git-nuif/git-nuif/internal/setup"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Usage:  "say what is missing from the set-up, and the command that fixes it",
		Flags:  []cli.Flag{jsonFlag()},
		Action: runDoctor,
	}
}

func runDoctor(c *cli.Context) error {
	if err := wantArguments(c, 0, 0); err != nil {
		return err
	}
	target, err := setup.TargetAt(c.Context, workspaceOf(c).dir, true)
	if err != nil {
		return err
	}
	findings := append(setup.Diagnose(target.Repo), hooks.Diagnose(target.Repo)...)
	if wantsJSON(c) {
		err = writeJSON(os.Stdout, map[string][]setup.Finding{"findings": findings})
	} else {
		err = setup.WriteFindings(os.Stdout, findings)
	}
	if err == nil && !setup.Healthy(findings) {
		return errRefused
	}
	return err
}
