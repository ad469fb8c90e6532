package main

import (
	"bufio"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/textconv"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func textconvCommand() *cli.Command {
	return &cli.Command{
		Usage:     "print a package as text, for git diff",
		ArgsUsage: "FILE",
		Description: "Like `git nuif text`, but it never fails: a file that cannot be read gives the reason and its hash.\n" +
			"`git config " + textconv.FullKey + " true` selects the full form, and `git config " + textconv.CodeKey + " false` turns --code off.\n\n" +
			"Exit status:\n  0  always",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "code", Usage: "write graphs as code"}},
		Action: takes(1, 1, runTextconv),
	}
}

func runTextconv(c *cli.Context) error {
	out := bufio.NewWriterSize(os.Stdout, 16<<10)
	// Git has smudged what it could. A pointer that is left was meant not to be downloaded.
	textconv.Write(out, sourceOf(c, snapshot.Offline), c.Args().First(), c.Bool("code"))
	return out.Flush()
}
