package main

import (
	"bufio"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/inspect/compare"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func nodesFlag(into *bool) cli.Flag {
	return &cli.BoolFlag{Name: "nodes", Destination: into, Usage: "list a graph's changed nodes and wires, in place of hunks of its code"}
}

type diffOptions struct {
	nodes                                                                                           bool
	cached, noIndex, stat, nameOnly, ignoreResaves, noRenames, noDownload, noColor, exitCode, quiet bool
	format                                                                                          string
	tool, colour                                                                                    optionalValue
}

func diffCommand() *cli.Command {
	o := &diffOptions{}
	return &cli.Command{
		Usage:     "show what changed in packages: nodes, wires, actors, rows and properties",
		ArgsUsage: "[REVISION [REVISION]] [--] [PATH...] | --no-index OLD NEW",
		Description: "Chooses the two sides as `git diff` does: the index and the work tree, --cached, A, A B or A...B.\n" +
			"Signs: + added, - removed, ~ changed, > only moved.\n\n" +
			"Exit status:\n  0  fine\n  1  a package differs, with --exit-code, --quiet or --no-index\n  2  could not run",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "cached", Destination: &o.cached, Aliases: []string{"staged"}, Usage: "compare what is staged"},
			&cli.BoolFlag{Name: "no-index", Destination: &o.noIndex, Usage: "compare two files or folders; a file may be - or REV:PATH"},
			&cli.StringFlag{Name: "format", Destination: &o.format, Value: string(compare.Text), Usage: "print `FORMAT`: text, json, markdown, html or patch"},
			jsonFlag(), nodesFlag(&o.nodes),
			&cli.BoolFlag{Name: "stat", Destination: &o.stat, Usage: "print one line for each package"},
			&cli.BoolFlag{Name: "name-only", Destination: &o.nameOnly, Usage: "print only the paths"},
			reportFileFlag(),
			optionalValueFlag{&cli.GenericFlag{Name: "tool", Value: &o.tool, Usage: "open both text forms in your difftool, or in the one named"}, "NAME"},
			&cli.BoolFlag{Name: "ignore-resaves", Destination: &o.ignoreResaves, Usage: "leave out packages that were only resaved"},
			&cli.BoolFlag{Name: "no-renames", Destination: &o.noRenames, Usage: "show a moved package as removed and added"},
			&cli.BoolFlag{Name: "no-download", Destination: &o.noDownload, Usage: "show missing LFS content by its hash, and fetch nothing"},
			optionalValueFlag{&cli.GenericFlag{Name: "color", Value: &o.colour, Usage: "use colour: always, as with no WHEN, never or auto"}, "WHEN"},
			&cli.BoolFlag{Name: "no-color", Destination: &o.noColor, Usage: "use no colour"},
			&cli.BoolFlag{Name: "exit-code", Destination: &o.exitCode, Usage: "exit with 1 if a package differs"},
			&cli.BoolFlag{Name: "quiet", Destination: &o.quiet, Usage: "print nothing; implies --exit-code"},
		},
		Action: o.run,
	}
}

func (o *diffOptions) chosenFormat(c *cli.Context) (compare.Format, error) {
	format, choices := compare.Format(o.format), 0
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
	case o.quiet:
		return compare.Quiet, nil
	case wantsJSON(c):
		return compare.JSON, nil
	case o.stat:
		return compare.Stat, nil
	case o.nameOnly:
		return compare.Names, nil
	}
	return format, nil
}

func (o *diffOptions) wantsColour(c *cli.Context) (bool, error) {
	switch {
	case o.noColor || o.colour.text == "never":
		return false, nil
	case !o.colour.given || o.colour.text == "auto":
		return !c.IsSet("output") && terminal.Colour(), nil
	case o.colour.text == "" || o.colour.text == "always":
		return true, nil
	}
	return false, usageError(c, "--color takes always, never or auto")
}

func (o *diffOptions) run(c *cli.Context) error {
	format, err := o.chosenFormat(c)
	if err != nil {
		return err
	}
	request := compare.Request{
		Staged: o.cached, NoIndex: o.noIndex, NoRenames: o.noRenames || format == compare.Patch,
	}
	request.Arguments, request.Pathspecs, request.Separated = splitArguments(c)
	set, err := compare.Find(sourceOf(c, snapshot.Network(!o.noDownload)), request)
	if err != nil {
		return err
	}
	if set.Warning != nil {
		warn(set.Warning)
	}
	for _, unread := range set.Unread {
		warn(unread)
	}
	output := compare.Output{Format: format, IgnoreResaves: o.ignoreResaves, Nodes: o.nodes}
	if output.Colour, err = o.wantsColour(c); err != nil {
		return err
	}
	differs := false
	if o.tool.given {
		differs, err = set.OpenInTool(o.tool.text, output)
	} else {
		err = show(c, format == compare.HTML, func(w *bufio.Writer) (err error) {
			differs, err = set.Write(w, output)
			return err
		})
	}
	if err == nil && differs && (o.exitCode || o.quiet || set.NoIndex) {
		return errRefused
	}
	if err == nil && (o.exitCode || o.quiet) && slices.ContainsFunc(set.Unread, func(e *diag.Error) bool { return project.HoldsContent(e.File) }) {
		return errCouldNotRun
	}
	return err
}
