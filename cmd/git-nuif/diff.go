package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/compare"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func diffCommand() *cli.Command {
	tool, colour := &optionalValue{}, &optionalValue{}
	return &cli.Command{
		Usage:     "show what changed in packages: nodes, wires, actors, rows and properties",
		ArgsUsage: "[REVISION [REVISION]] [--] [PATH...] | --no-index OLD NEW",
		Description: "Chooses the two sides as `git diff` does: the index and the work tree, --cached, A, A B or A...B.\n" +
			"Signs: + added, - removed, ~ changed, > only moved.\n\n" +
			"Exit status:\n  0  fine\n  1  a package differs, with --exit-code, --quiet or --no-index\n  2  could not run",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "cached", Aliases: []string{"staged"}, Usage: "compare what is staged"},
			&cli.BoolFlag{Name: "no-index", Usage: "compare two files or folders; a file may be - or REV:PATH"},
			&cli.StringFlag{Name: "format", Value: string(compare.Text), Usage: "print `FORMAT`: text, json, markdown, html or patch"},
			jsonFlag(),
			&cli.BoolFlag{Name: "stat", Usage: "print one line for each package"},
			&cli.BoolFlag{Name: "name-only", Usage: "print only the paths"},
			reportFileFlag(),
			optionalValueFlag{&cli.GenericFlag{Name: "tool", Value: tool, Usage: "open both text forms in your difftool, or in the one named"}, "NAME"},
			&cli.BoolFlag{Name: "ignore-resaves", Usage: "leave out packages that were only resaved"},
			&cli.BoolFlag{Name: "no-renames", Usage: "show a moved package as removed and added"},
			&cli.BoolFlag{Name: "no-download", Usage: "show missing LFS content by its hash, and fetch nothing"},
			optionalValueFlag{&cli.GenericFlag{Name: "color", Value: colour, Usage: "use colour: always, as with no WHEN, never or auto"}, "WHEN"},
			&cli.BoolFlag{Name: "no-color", Usage: "use no colour"},
			&cli.BoolFlag{Name: "exit-code", Usage: "exit with 1 if a package differs"},
			&cli.BoolFlag{Name: "quiet", Usage: "print nothing; implies --exit-code"},
		},
		Action: func(c *cli.Context) error { return runDiff(c, tool, colour) },
	}
}

func diffFormat(c *cli.Context) (compare.Format, error) {
	format, choices := compare.Format(c.String("format")), 0
	if !format.Chosen() {
		return "", usageError(c, "there is no format %q; choose text, json, markdown, html or patch", format)
	}
	for _, flag := range [...]string{"format", "tool", "json", "stat", "name-only"} {
		if c.IsSet(flag) {
			choices++
		}
	}
	switch {
	case choices > 1:
		return "", usageError(c, "give only one of --format, --json, --stat, --name-only and --tool")
	case c.Bool("quiet"):
		return compare.Quiet, nil
	case c.Bool("json"):
		return compare.JSON, nil
	case c.Bool("stat"):
		return compare.Stat, nil
	case c.Bool("name-only"):
		return compare.Names, nil
	}
	return format, nil
}

func wantsColour(c *cli.Context, when *optionalValue) (bool, error) {
	switch {
	case c.Bool("no-color") || when.text == "never":
		return false, nil
	case !when.given || when.text == "auto":
		return !c.IsSet("output") && terminal.Colour(), nil
	case when.text == "" || when.text == "always":
		return true, nil
	}
	return false, usageError(c, "--color takes always, never or auto")
}

func runDiff(c *cli.Context, tool, colour *optionalValue) error {
	format, err := diffFormat(c)
	if err != nil {
		return err
	}
	request := compare.Request{
		Staged: c.Bool("cached"), NoIndex: c.Bool("no-index"), NoRenames: c.Bool("no-renames") || format == compare.Patch,
	}
	request.Arguments, request.Pathspecs, request.Separated = splitArguments(c)
	set, err := compare.Find(sourceOf(c, snapshot.Network(!c.Bool("no-download"))), request)
	if err != nil {
		return err
	}
	if set.Warning != nil {
		warn(set.Warning)
	}
	output := compare.Output{Format: format, IgnoreResaves: c.Bool("ignore-resaves")}
	if output.Colour, err = wantsColour(c, colour); err != nil {
		return err
	}
	differs := false
	if tool.given {
		differs, err = set.OpenInTool(tool.text, output)
	} else {
		err = show(c, format == compare.HTML, func(w *bufio.Writer) (err error) {
			differs, err = set.Write(w, output)
			return err
		})
	}
	if err == nil && differs && (c.Bool("exit-code") || c.Bool("quiet") || set.NoIndex) {
		return errRefused
	}
	return err
}
