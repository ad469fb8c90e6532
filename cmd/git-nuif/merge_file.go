package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func mergeFileCommand() *cli.Command {
	var files threeway.Files
	return &cli.Command{
		Usage: "merge three versions of a package, with or without a repository",
		Description: "Each version may be a file, - or REV:PATH. On a conflict the output is still a package that loads:\n" +
			"it has both sides' clean edits, and ours where they conflict.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "base", Destination: &files.Base, Usage: "the `FILE` that both sides started from; leave it out if both added the package"},
			&cli.StringFlag{Name: "ours", Destination: &files.Ours, Usage: "our `FILE`"},
			&cli.StringFlag{Name: "theirs", Destination: &files.Theirs, Usage: "their `FILE`"},
			&cli.StringFlag{Name: "output", Destination: &files.Output, Aliases: []string{"o"}, Usage: "write the result to `FILE`, which may be one of the three"},
			&cli.BoolFlag{Name: "dry-run", Destination: &files.DryRun, Aliases: []string{"n"}, Usage: "only say what would conflict"},
			jsonFlag(),
		},
		Action: takes(0, 0, func(c *cli.Context) error { return runMergeFile(c, files) }),
	}
}

func runMergeFile(c *cli.Context, files threeway.Files) error {
	if files.Ours == "" || files.Theirs == "" || files.Output == "" && !files.DryRun {
		return usageError(c, "expected --base, --ours, --theirs, and --output or --dry-run")
	}
	outcome, err := files.Merge(sourceOf(c, snapshot.Download))
	if err != nil {
		return err
	}
	summary := threeway.Summary{Outcome: outcome, Name: cmp.Or(files.Output, files.Ours)}
	if files.DryRun && outcome.Clean() {
		summary.Heading = "would merge"
	}
	return cmp.Or(emit(c, outcome, summary.Write), refuseUnless(outcome.Clean()))
}
