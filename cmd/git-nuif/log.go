package main

import (
	"bufio"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/search"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type logOptions struct {
	patch, nodes, ignoreCase bool
	text, pattern            string
	maxCount                 int
}

func logCommand() *cli.Command {
	o := &logOptions{}
	return &cli.Command{
		Usage:     "list the commits of a package or a folder, each with what it changed",
		ArgsUsage: "[REVISION|RANGE]... [--] [PATH...]",
		Description: "It follows renames and redirectors, and marks resaves and engine upgrades.\n" +
			"A level's log includes its one-file-per-actor actors.\n" +
			"With folders, several paths or none, it lists each package that a commit changed.\n" +
			"-S and -G look at the text that `git nuif text --code` prints.",
		Flags: append(focusFlags(),
			&cli.BoolFlag{Name: "patch", Destination: &o.patch, Aliases: []string{"p"}, Usage: "list each change, and not only a summary"},
			&cli.IntFlag{Name: "max-count", Destination: &o.maxCount, Aliases: []string{"n"}, Usage: "stop after `N` commits; also -N", DefaultText: "all"},
			&cli.BoolFlag{Name: "follow", Hidden: true}, // Git's word for what this always does
			&cli.StringFlag{Name: "S", Destination: &o.text, Usage: "only changes in how often a package has this `TEXT`"},
			&cli.StringFlag{Name: "G", Destination: &o.pattern, Usage: "only changes to a line that matches this `REGEX`"},
			&cli.BoolFlag{Name: "regexp-ignore-case", Aliases: []string{"i"}, Destination: &o.ignoreCase, Usage: "ignore letter case in -S and -G"},
			nodesFlag(&o.nodes), offlineFlag(), jsonFlag()),
		Action: withHistory(o.run),
	}
}

// logSubject reads the arguments as the history of one package or, failing that, of pathspecs.
func logSubject(c *cli.Context, repo *git.Repo) (q history.Query, err error) {
	before, after, separated := splitArguments(c)
	if !separated {
		before, after = nil, nil
		for _, word := range c.Args().Slice() {
			if _, err := strconv.Atoi(word); !project.IsPackage(word) && (err == nil || repo.IsRevision(word) || !looksLikePath(repo, word)) {
				before = append(before, word)
			} else {
				after = append(after, word)
			}
		}
	}
	if len(after) == 1 && project.IsPackage(after[0]) && !strings.ContainsAny(after[0], "*?") {
		q.Revisions, q.Path, err = revisionsAndPath(c, repo)
		return q, err
	}
	return history.Query{Revisions: before, Pathspecs: after}, nil
}

func (o *logOptions) run(c *cli.Context, r *history.Reader) error {
	q, err := logSubject(c, r.Repo)
	if err != nil {
		return err
	}
	r, display, err := logInSubmodule(c, r, &q)
	if err != nil {
		return err
	}
	revisions := q.Revisions
	for i, word := range slices.Backward(revisions) {
		if n, err := strconv.Atoi(word); err == nil && n < 0 {
			o.maxCount, revisions = -n, slices.Delete(revisions, i, i+1)
		}
	}
	if c.IsSet("max-count") && o.maxCount < 1 {
		return usageError(c, "-n needs a number above 0")
	}
	q.Revisions, q.Limit, q.InFull, q.AsCode, q.Focus = revisions, o.maxCount, o.patch, !o.nodes && !wantsJSON(c), focusOf(c)
	if c.IsSet("S") || c.IsSet("G") {
		if c.IsSet("S") && c.IsSet("G") || o.text+o.pattern == "" {
			return usageError(c, "give one of -S and -G, with a text")
		}
		syntax := search.Extended
		if c.IsSet("S") {
			syntax = search.Fixed
		}
		pattern, err := search.Compile([]string{o.text + o.pattern}, search.Matching{Syntax: syntax, IgnoreCase: o.ignoreCase})
		if err != nil {
			return err
		}
		library := search.Open(r.Source, r.Repo, r.Config, "")
		defer library.Close()
		q.Pickaxe = &search.Pickaxe{Library: library, Pattern: pattern, Count: c.IsSet("S")}
	}
	entries := r.Log(c.Context, q)
	if !wantsJSON(c) {
		return terminal.Page(func(w *bufio.Writer) error {
			return history.WriteLog(w, entries, display, terminal.Colour(), q.Path == "")
		})
	}
	out := bufio.NewWriter(os.Stdout)
	written, err := history.WriteLogJSON(out, entries)
	if out.Flush() != nil || written && err != nil {
		return errCouldNotRun
	}
	return err
}
