package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

func redoCommand() *cli.Command {
	return &cli.Command{
		Usage:       "do again what undo took back",
		ArgsUsage:   "[NUMBER]",
		Description: "NUMBER chooses another undone command from `git nuif undo --list`.",
		Flags:       []cli.Flag{jsonFlag()},
		Action: withJournal(func(c *cli.Context, j *journal.Journal, number int) error {
			return turnRecord(c, j.Redo, number)
		}),
	}
}
