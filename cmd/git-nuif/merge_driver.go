package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func mergeDriverCommand() *cli.Command {
	return &cli.Command{
		Usage:       "merge one package, for git merge",
		ArgsUsage:   "BASE OURS THEIRS PATH",
		Description: "Takes Git's %O %A %B %P, each a package or an LFS pointer, and leaves the result in OURS.",
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "ancestors", Usage: "merge the common ancestors of a criss-cross merge"}},
		Action:      takes(4, 4, runMergeDriver),
	}
}

func runMergeDriver(c *cli.Context) error {
	files := threeway.DriverFiles{Base: c.Args().Get(0), Ours: c.Args().Get(1), Theirs: c.Args().Get(2), Path: c.Args().Get(3)}
	if c.Bool("ancestors") {
		return threeway.MergeAncestors(sourceOf(c, snapshot.Download), files)
	}
	// Standard output belongs to `git merge-tree` and `git show --remerge-diff`.
	clean, err := threeway.Merge(sourceOf(c, snapshot.Download), files, os.Stderr)
	if err != nil {
		return diag.Refuse(diag.From(err).Code, "not merged: %w", diag.From(err)).In(files.Path).
			WithRemedy("fix that, then run `git nuif resolve`")
	}
	return refuseUnless(clean)
}
