package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
	"github.com/git-nuif/git-nuif/textform"
)

func textCommand() *cli.Command {
	return &cli.Command{
		Usage:     "print a package as text",
		ArgsUsage: "FILE",
		Description: "Prints what people authored. With --code, graphs read as code, as `git diff` shows them.\n" +
			"With --full it prints everything, and `git nuif build` turns that text back into the same bytes.\nFILE may also be - or REV:PATH.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "code", Usage: "write Blueprints, materials, behaviour trees and state machines as code"},
			&cli.BoolFlag{Name: "full", Usage: "print types, derived data and storage too"},
		},
		Action: runText,
	}
}

func runText(c *cli.Context) error {
	if err := wantArguments(c, 1, 1); err != nil {
		return err
	}
	if c.Bool("code") && c.Bool("full") {
		return usageError(c, "give only one of --code and --full")
	}
	source := sourceOf(c, snapshot.Download)
	var rules *schema.Schema
	configured := ahead.Start(func() (err error) {
		rules, err = config.SchemaAt(workspaceOf(c).dir)
		return err
	})
	pkg, err := source.OpenPackage(c.Args().First())
	if err != nil {
		return err
	}
	defer pkg.Close()
	if c.Bool("full") {
		return terminal.Page(func(w *bufio.Writer) error { return textform.Full(w, pkg.Document) })
	}
	if err := configured(); err != nil {
		return err
	}
	names := enums.Near(source, c.Args().First())
	return terminal.Page(func(w *bufio.Writer) error { return pkg.WriteText(names.Writer(w), rules, c.Bool("code")) })
}
