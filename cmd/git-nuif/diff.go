package main

import (
	"bufio"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/compare"
	"github.com/git-nuif/git-nuif/internal/snapshot"
	"github.com/git-nuif/git-nuif/internal/terminal"
)

func diffCommand() *cli.Command {
	tool := &toolChoice{}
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
			reportFileFlag(),
			optionalValueFlag{&cli.GenericFlag{Name: "tool", Value: tool, Usage: "open both text forms in your difftool, or in the one named"}, "NAME"},
			&cli.BoolFlag{Name: "ignore-resaves", Usage: "leave out packages that were only resaved"},
			&cli.BoolFlag{Name: "no-renames", Usage: "show a moved package as removed and added"},
			&cli.BoolFlag{Name: "no-download", Usage: "show missing LFS content by its hash, and fetch nothing"},
			&cli.BoolFlag{Name: "color", Usage: "use colour, also in a pipe"},
			&cli.BoolFlag{Name: "no-color", Usage: "use no colour"},
			&cli.BoolFlag{Name: "exit-code", Usage: "exit with 1 if a package differs"},
			&cli.BoolFlag{Name: "quiet", Usage: "print nothing; implies --exit-code"},
		},
		Action: func(c *cli.Context) error { return runDiff(c, tool) },
	}
}

type toolChoice struct {
	chosen bool
	name   string
}

func (*toolChoice) IsBoolFlag() bool { return true }

func (t *toolChoice) String() string { return t.name }

func (t *toolChoice) Set(value string) error {
	if t.chosen = true; value != "true" {
		t.name = value
	}
	return nil
}

func diffFormat(c *cli.Context) (compare.Format, error) {
	format, choices := compare.Format(c.String("format")), 0
	if !format.Chosen() {
		return "", usageError(c, "there is no format %q", format)
	}
	for _, flag := range [...]string{"format", "tool", "json", "stat"} {
		if c.IsSet(flag) {
			choices++
		}
	}
	switch {
	case choices > 1:
		return "", usageError(c, "give only one of --format, --json, --stat and --tool")
	case c.Bool("quiet"):
		return compare.Quiet, nil
	case c.Bool("json"):
		return compare.JSON, nil
	case c.Bool("stat"):
		return compare.Stat, nil
	}
	return format, nil
}

func runDiff(c *cli.Context, tool *toolChoice) error {
	format, err := diffFormat(c)
	if err != nil {
		return err
	}
	request := compare.Request{
		Staged: c.Bool("cached"), NoIndex: c.Bool("no-index"), NoRenames: c.Bool("no-renames") || format == compare.Patch,
		Network: snapshot.Network(!c.Bool("no-download")),
	}
	request.Arguments, request.Pathspecs, request.Separated = splitArguments(c)
	set, err := compare.Find(request)
	if err != nil {
		return err
	}
	if set.Warning != nil {
		warn(set.Warning)
	}
	output := compare.Output{Format: format, IgnoreResaves: c.Bool("ignore-resaves")}
	output.Colour = !c.Bool("no-color") && (c.Bool("color") || !c.IsSet("output") && terminal.Colour())
	differs := false
	if tool.chosen {
		differs, err = set.OpenInTool(tool.name, output)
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
