package main

import (
	"bufio"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func blameCommand() *cli.Command {
	return &cli.Command{
		Usage:     "show the last commit that changed each node, variable, actor, row and property",
		ArgsUsage: "[REVISION] [--] PATH",
		Description: "Resaving a package, renaming it or moving a node takes no blame.\n" +
			"^ before a commit means that one or an earlier one, since the version before it is not here.",
		Flags:  append(focusFlags(), offlineFlag(), jsonFlag()),
		Action: withHistory(runBlame),
	}
}

func runBlame(c *cli.Context, r *history.Reader) error {
	revisions, path, err := revisionsAndPath(c, r.Repo)
	if err != nil {
		return err
	}
	if len(revisions) > 1 {
		return usageError(c, "unexpected argument %q", revisions[1])
	}
	if r, path, _, err = historyAt(r, path); err != nil {
		return err
	}
	blame, err := r.Blame(c.Context, strings.Join(revisions, ""), path, focusOf(c))
	if err != nil {
		return err
	}
	return page(c, blame, func(w *bufio.Writer) error { return blame.Write(w, terminal.Colour()) })
}
