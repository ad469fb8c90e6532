package main

import (
	"bufio"
	"cmp"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/settle"
	"github.com/git-nuif/git-nuif/internal/terminal"
	"github.com/git-nuif/git-nuif/internal/unmerged"
)

func conflictsCommand() *cli.Command {
	return &cli.Command{
		Usage:     "list what clashes in conflicted packages, or what would in a merge",
		ArgsUsage: "[PATH...]",
		Description: "Changes neither the work tree nor the index.\n\n" +
			"Exit status:\n  0  nothing is, or would be, in conflict\n  1  something is\n  2  could not run",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "with", Usage: "foretell the merge of `BRANCH` into HEAD"},
			jsonFlag(),
		},
		Action: runConflicts,
	}
}

func runConflicts(c *cli.Context) error {
	repo, err := git.Open(".")
	if err != nil {
		return err
	}
	defer repo.Close()
	var set *unmerged.Set
	forecast := c.IsSet("with")
	if forecast {
		set, err = unmerged.Between(repo, "HEAD", c.String("with"), c.Args().Slice()...)
	} else {
		set, err = unmerged.InIndex(repo, c.Args().Slice()...)
	}
	if err != nil {
		return err
	}
	listing, err := settle.List(set)
	if err != nil {
		return err
	}
	if c.Bool("json") {
		err = writeJSON(os.Stdout, listing)
	} else {
		err = terminal.Page(func(w *bufio.Writer) error { return listing.Write(w, forecast) })
	}
	return cmp.Or(err, refuseUnless(listing.Clean() && (forecast || len(listing.Packages) == 0)))
}
