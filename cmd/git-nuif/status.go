package main

import (
	"bufio"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/status"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func statusCommand() *cli.Command {
	return &cli.Command{
		Usage:     "show what has changed in each package since the last commit",
		ArgsUsage: "[PATHSPEC...]",
		Description: "Each package has the two letters of `git status --short`, its class and a summary.\n" +
			"One-file-per-actor actors are listed by level and label.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "locks", Usage: "ask the LFS server who holds which file"},
			&cli.BoolFlag{Name: "restore-resaved", Usage: "give packages that were only resaved their committed bytes; undo takes that back"},
			offlineFlag(), jsonFlag(),
		},
		Action: withHistory(runStatus),
	}
}

func runStatus(c *cli.Context, r *history.Reader) error {
	if err := r.Repo.NeedWorkTree(); err != nil {
		return err
	}
	read := status.Read
	if c.Bool("restore-resaved") {
		read = status.RestoreResaved
	}
	s, err := read(r, c.Args().Slice()...)
	if err != nil {
		return err
	}
	if c.Bool("locks") {
		s.AskLocks(r.Repo)
	}
	if c.Bool("json") {
		err = writeJSON(os.Stdout, s)
	} else {
		err = terminal.Page(func(w *bufio.Writer) error {
			s.Write(w, r.Repo.Display, terminal.Colour())
			return nil
		})
	}
	if err != nil || s.LocksProblem == nil {
		return err
	}
	if !c.Bool("json") {
		warn(s.LocksProblem)
	}
	return errCouldNotRun
}
