package main

import (
	"bufio"
	"os"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type logOptions struct {
	patch    bool
	maxCount int
}

func logCommand() *cli.Command {
	o := &logOptions{}
	return &cli.Command{
		Usage:     "list a package's commits, each with what it changed",
		ArgsUsage: "[REVISION|RANGE]... [--] PATH",
		Description: "It follows renames and redirectors, and marks resaves and engine upgrades.\n" +
			"A level's log includes its one-file-per-actor actors.",
		Flags: append(focusFlags(),
			&cli.BoolFlag{Name: "patch", Destination: &o.patch, Aliases: []string{"p"}, Usage: "list each change, and not only a summary"},
			&cli.IntFlag{Name: "max-count", Destination: &o.maxCount, Aliases: []string{"n"}, Usage: "stop after `N` commits; also -N", DefaultText: "all"},
			&cli.BoolFlag{Name: "follow", Hidden: true}, // Git's word for what this always does
			offlineFlag(), jsonFlag()),
		Action: withHistory(o.run),
	}
}

func (o *logOptions) run(c *cli.Context, r *history.Reader) error {
	revisions, path, err := revisionsAndPath(c, r.Repo)
	if err != nil {
		return err
	}
	for i, word := range slices.Backward(revisions) {
		if n, err := strconv.Atoi(word); err == nil && n < 0 {
			o.maxCount, revisions = -n, slices.Delete(revisions, i, i+1)
		}
	}
	if c.IsSet("max-count") && o.maxCount < 1 {
		return usageError(c, "-n needs a number above 0")
	}
	entries := r.Log(c.Context, history.Query{Path: path, Revisions: revisions, Limit: o.maxCount, InFull: o.patch, Focus: focusOf(c)})
	if !wantsJSON(c) {
		return terminal.Page(func(w *bufio.Writer) error { return history.WriteLog(w, entries, r.Repo.Display, terminal.Colour()) })
	}
	out := bufio.NewWriter(os.Stdout)
	written, err := history.WriteLogJSON(out, entries)
	if out.Flush() != nil || written && err != nil {
		return errCouldNotRun
	}
	return err
}
