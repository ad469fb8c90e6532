package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Usage:     "make a package from its text",
		ArgsUsage: "--output FILE TEXT",
		Description: "TEXT is what `git nuif text --full` printed, edited or not, or a short text written by hand.\n" +
			"It may also be - or REV:PATH. `git nuif undo` brings back a file that this replaced.\n" +
			"It warns of what the editor would not have saved, such as a wire with one end, and builds it all the same.",
		Flags:  []cli.Flag{&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write the package to `FILE`, or with - to standard output"}},
		Action: takes(1, 1, runBuild),
	}
}

func runBuild(c *cli.Context) error {
	source, output := c.Args().First(), c.String("output")
	if output == "" {
		return usageError(c, "expected --output FILE")
	}
	doc, err := sourceOf(c, snapshot.Download).ParseText(source)
	if err != nil {
		return err
	}
	rules, err := config.SchemaAt(".")
	if err != nil {
		return err
	}
	for _, violation := range edit.Violations(source, doc, rules) {
		warn(violation)
	}
	write := snapshot.Encoded(doc, output)
	if output == "-" {
		return write(os.Stdout)
	}
	return journal.WriteFile(c.Context, output, "build "+source, write)
}
