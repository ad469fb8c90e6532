package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
)

type conflictsOptions struct {
	with, format string
	expand       bool
}

func conflictsCommand() *cli.Command {
	o := &conflictsOptions{}
	return &cli.Command{
		Usage:     "list the conflicts in packages, or those that a merge would have",
		ArgsUsage: "[PATH...]",
		Description: "Changes neither the work tree nor the index.\n\n" +
			"Exit status:\n  0  nothing is, or would be, in conflict\n  1  something is\n  2  could not run",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "with", Destination: &o.with, Usage: "foretell the merge of `BRANCH` into HEAD"},
			&cli.StringFlag{Name: "format", Destination: &o.format, Value: "text", Usage: "print `FORMAT`: text, json or html"},
			&cli.BoolFlag{Name: "expand", Destination: &o.expand, Usage: "list each conflict of a group"},
			jsonFlag(),
			reportFileFlag(),
		},
		Action: o.run,
	}
}

func (o *conflictsOptions) run(c *cli.Context) error {
	format := o.format
	if wantsJSON(c) {
		format = "json"
	}
	if format != "text" && format != "json" && format != "html" {
		return usageError(c, "there is no format %q", format)
	}
	repo, err := repoOf(c)
	if err != nil {
		return err
	}
	var set *unmerged.Set
	forecast := c.IsSet("with")
	if forecast {
		set, err = unmerged.Between(repo, "HEAD", o.with, c.Args().Slice()...)
	} else {
		set, err = unmerged.InIndex(repo, c.Args().Slice()...)
	}
	if err != nil {
		return err
	}
	set.OnlySummaries = format != "json"
	var listing *resolve.Listing
	err = show(c, format == "html", func(w *bufio.Writer) (err error) {
		if format == "html" {
			listing, err = resolve.Draw(set, w)
			return err
		}
		if listing, err = resolve.List(set); err != nil {
			return err
		}
		if format == "json" {
			return writeJSON(w, listing)
		}
		listing.Expand = o.expand
		return listing.Write(w, forecast)
	})
	if err != nil {
		return err
	}
	return refuseUnless(!listing.StopsGit() && (forecast || len(listing.Packages) == 0))
}
