package main

import (
	"bufio"
	"io"
	"os"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

type undoOptions struct {
	list, patch bool
}

func undoCommand() *cli.Command {
	o := &undoOptions{}
	return &cli.Command{
		Usage:     "take back the last git nuif command that wrote files",
		ArgsUsage: "[NUMBER]",
		Description: "Gives each file its earlier bytes, and refuses if one has changed since.\n" +
			"NUMBER chooses another command from --list.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "list", Destination: &o.list, Aliases: []string{"l"}, Usage: "list what can be undone and redone"},
			&cli.BoolFlag{Name: "patch", Destination: &o.patch, Usage: "print the patch that takes the command back, and change nothing"},
			jsonFlag(),
		},
		Action: withJournal(func(c *cli.Context, j *journal.Journal, number int) error {
			switch {
			case o.list:
				return listJournal(c, j)
			case o.patch:
				return j.Export(os.Stdout, number)
			}
			return turnRecord(c, j.Undo, number)
		}),
	}
}

func withJournal(action func(c *cli.Context, j *journal.Journal, number int) error) cli.ActionFunc {
	return func(c *cli.Context) (err error) {
		if err := wantArguments(c, 0, 1); err != nil {
			return err
		}
		number := journal.Latest
		if c.Args().Present() {
			if number, err = strconv.Atoi(c.Args().First()); err != nil || number < 1 {
				return usageError(c, "%q is not a number from `git nuif undo --list`", c.Args().First())
			}
		}
		repo, err := workTreeOf(c)
		if err != nil {
			return err
		}
		j, err := journal.Open(repo)
		if err != nil {
			return err
		}
		defer j.Close()
		return action(c, j, number)
	}
}

func turnRecord(c *cli.Context, turn func(int) (*journal.Record, error), number int) error {
	record, err := turn(number)
	if err != nil {
		return err
	}
	return emit(c, record, func(w io.Writer) error { return journal.WriteTurned(w, record) })
}

func listJournal(c *cli.Context, j *journal.Journal) error {
	records, err := j.Records()
	// A pager can stay open for hours, and other commands wait for the lock.
	j.Close()
	if err != nil {
		return err
	}
	return page(c, map[string][]journal.Record{"records": records}, func(w *bufio.Writer) error { return journal.WriteList(w, records) })
}
