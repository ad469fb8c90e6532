package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/hooks"
)

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Usage:       "remove what install wrote",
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
	done, err := target.Uninstall()
	if err == nil {
		var more []string
		more, err = hooks.TearDown(target)
		done = append(done, more...)
	}
	return printSteps(done, err, "Nothing was installed here")
}
