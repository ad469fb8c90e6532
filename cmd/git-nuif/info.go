package main

import (
	"bufio"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/info"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Usage:     "show a package's class, versions, references, and how much of it is decoded",
		ArgsUsage: "FILE | FOLDER...",
		Description: "FILE may also be - or REV:PATH. For a folder, or several files, it adds up what is decoded\n" +
			"and ranks the classes by their opaque bytes.",
		Flags:  []cli.Flag{jsonFlag()},
		Action: takes(1, -1, runInfo),
	}
}

func runInfo(c *cli.Context) error {
	if c.NArg() == 1 && !snapshot.IsFolder(c.Args().First()) {
		described, err := info.Open(sourceOf(c, snapshot.Download), c.Args().First())
		if err != nil {
			return err
		}
		return printInfo(c, described)
	}
	warnOfUnread(c, c.Args().Slice()...)
	survey, err := info.Add(sourceOf(c, snapshot.Offline), c.Args().Slice())
	if err == nil {
		err = printInfo(c, survey)
	}
	if err != nil || len(survey.Unreadable) == 0 {
		return err
	}
	if !wantsJSON(c) {
		for _, failure := range survey.Unreadable {
			warn(failure)
		}
	}
	return errCouldNotRun
}

func printInfo(c *cli.Context, result interface{ Write(io.Writer) error }) error {
	return page(c, result, func(w *bufio.Writer) error { return result.Write(w) })
}
