package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/status"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type statusOptions struct {
	locks, restoreResaved bool
}

func statusCommand() *cli.Command {
	o := &statusOptions{}
	return &cli.Command{
		Usage:     "show what has changed in each package since the last commit",
		ArgsUsage: "[PATHSPEC...]",
		Description: "Each package has the two letters of `git status --short`, its class and a summary.\n" +
			"One-file-per-actor actors are listed by level and label.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "locks", Destination: &o.locks, Usage: "ask the LFS server who holds which file"},
			&cli.BoolFlag{Name: "restore-resaved", Destination: &o.restoreResaved, Usage: "give packages that were only resaved their committed bytes; undo takes that back"},
			offlineFlag(), jsonFlag(),
		},
		Action: withHistory(o.run),
	}
}

func (o *statusOptions) run(c *cli.Context, r *history.Reader) error {
	if err := r.Repo.NeedWorkTree(); err != nil {
		return err
	}
	read := status.Read
	if o.restoreResaved {
		read = status.RestoreResaved
	}
	s, err := read(r, c.Args().Slice()...)
	if err != nil {
		return err
	}
	if o.locks {
		s.AskLocks(r.Repo)
	}
	err = page(c, s, func(w *bufio.Writer) error {
		s.Write(w, r.Repo.Display, terminal.Colour())
		return nil
	})
	if err != nil || s.LocksProblem == nil {
		return err
	}
	if !wantsJSON(c) {
		warn(s.LocksProblem)
	}
	return errCouldNotRun
}
