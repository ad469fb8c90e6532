package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/setup/demo"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func demoCommand() *cli.Command {
	return &cli.Command{
		Usage:       "show a real diff and a real merge of a Blueprint, in a scratch repository",
		ArgsUsage:   "[FOLDER]",
		Description: "Needs only Git, and changes none of your settings. With FOLDER the repository is kept there.",
		Action: takes(0, 1, func(c *cli.Context) error {
			return demo.Run(c.Context, os.Stdout, c.Args().First(), terminal.Colour())
		}),
	}
}
