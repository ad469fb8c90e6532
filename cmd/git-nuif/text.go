package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
	"github.com/git-nuif/git-nuif/textform"
)

func textCommand() *cli.Command {
	return &cli.Command{
		Usage:     "print a package as text",
		ArgsUsage: "FILE",
		Description: "Prints what people authored, as `git diff` shows it. With --full it prints everything,\n" +
			"and `git nuif build` turns that text back into the same bytes.\nFILE may also be - or REV:PATH.",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "full", Usage: "print types, derived data and storage too"}},
		Action: runText,
	}
}

func runText(c *cli.Context) error {
	if err := wantArguments(c, 1, 1); err != nil {
		return err
	}
	pkg, err := sourceOf(c, snapshot.Download).OpenPackage(c.Args().First())
	if err != nil {
		return err
	}
	defer pkg.Close()
	if c.Bool("full") {
		return terminal.Page(func(w *bufio.Writer) error { return textform.Full(w, pkg.Document) })
	}
	rules, err := config.SchemaAt(workspaceOf(c).dir)
	if err != nil {
		return err
	}
	return terminal.Page(func(w *bufio.Writer) error { return pkg.WriteReview(w, rules) })
}
