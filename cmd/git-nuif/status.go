package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/status"
	"github.com/git-nuif/git-nuif/internal/merging/team"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type statusOptions struct {
	locks, restoreResaved bool
	team, fetch           bool
	days                  int
}

func statusCommand() *cli.Command {
	o := &statusOptions{}
	return &cli.Command{
		Usage:     "show what has changed in each package since the last commit",
		ArgsUsage: "[PATHSPEC...]",
		Description: "Each package has the two letters of `git status --short`, its class and a summary.\n" +
			"One-file-per-actor actors are listed by level and label.\n\n" +
			"With --team it says who else has changed your packages on a remote's branch, and whether the two would merge.\n" +
			"With a PATHSPEC that covers packages that you have not changed yet. It downloads nothing without --fetch.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "locks", Destination: &o.locks, Usage: "ask the LFS server who holds which file"},
			&cli.BoolFlag{Name: "restore-resaved", Destination: &o.restoreResaved, Usage: "give packages that were only resaved their committed bytes; undo takes that back"},
			&cli.BoolFlag{Name: "team", Destination: &o.team, Usage: "set your changes against the remotes' active branches"},
			&cli.BoolFlag{Name: "fetch", Destination: &o.fetch, Usage: "with --team: first fetch the branches, and download the LFS content to compare"},
			&cli.IntFlag{Name: "days", Destination: &o.days, Value: 30, Usage: "with --team: a branch is active if it has a commit from the last `N` days"},
			offlineFlag(), jsonFlag(),
		},
		Action: func(c *cli.Context) error {
			switch {
			case o.team:
				return o.runTeam(c)
			case o.fetch || c.IsSet("days"):
				return usageError(c, "--fetch and --days go with --team")
			}
			return withHistory(o.run)(c)
		},
	}
}

func (o *statusOptions) runTeam(c *cli.Context) error {
	switch {
	case o.locks || o.restoreResaved:
		return usageError(c, "--team goes with neither --locks nor --restore-resaved")
	case o.fetch && c.Bool("offline"):
		return usageError(c, "expected --fetch or --offline, not both")
	case o.days < 1:
		return usageError(c, "--days must be 1 or more")
	}
	repo, err := workTreeOf(c)
	if err == nil && o.fetch {
		err = repo.FetchAll()
	}
	if err != nil {
		return err
	}
	r, err := history.NewReader(sourceOf(c, snapshot.Network(o.fetch)), config.InForce)
	if err != nil {
		return err
	}
	defer r.Close()
	report, err := team.Ask(r, team.Question{Pathspecs: c.Args().Slice(), Days: o.days})
	if err != nil {
		return err
	}
	return page(c, report, func(w *bufio.Writer) error {
		report.Write(w, repo.Display)
		return nil
	})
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
