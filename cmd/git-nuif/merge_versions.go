package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/check/registry"
)

func mergeVersionsCommand() *cli.Command {
	return &cli.Command{
		Usage:       "merge two branches' " + registry.FileName,
		ArgsUsage:   "BASE OURS THEIRS PATH",
		Description: "Replaces OURS. A number that both sides raised becomes the larger; two different engine releases conflict.",
		Action: takes(4, 4, func(c *cli.Context) error {
			args := c.Args().Slice()
			return registry.MergeFiles(args[0], args[1], args[2], args[3])
		}),
	}
}
