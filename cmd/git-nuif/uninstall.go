package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/hooks"
	"github.com/git-nuif/git-nuif/internal/setup"
)

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Usage:       "remove what install wrote, and put back what it replaced",
		Description: "Committed files stay. With their attributes, Git treats packages as ordinary binary files.",
		Flags:       []cli.Flag{globalFlag()},
		Action:      runUninstall,
	}
}

func runUninstall(c *cli.Context) error {
	target, err := targetOf(c)
	if err != nil {
		return err
	}
	done, err := withSubmodules(c, target, func(t setup.Target) ([]string, error) {
		done, err := t.Uninstall()
		if err != nil {
			return done, err
		}
		more, err := hooks.TearDown(t)
		return append(done, more...), err
	})
	return printSteps(done, err, "Nothing was installed here")
}
