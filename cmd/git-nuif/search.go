package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/search"
)

// This file holds what the commands that search share.

const searchStatuses = "Exit status:\n  0  something was found\n  1  nothing was found\n" +
	"  2  could not run, or nothing was found and a package could not be read"

func stagedFlag(into *bool) cli.Flag {
	return &cli.BoolFlag{Name: "cached", Aliases: []string{"staged"}, Destination: into, Usage: "search what is staged"}
}

// looksLikePath reports whether a word that is no revision can be taken for a pathspec without "--".
func looksLikePath(repo *git.Repo, word string) bool {
	_, err := os.Lstat(word)
	return err == nil || strings.ContainsAny(word, "*?[") || strings.HasPrefix(word, ":") || repo.Root == "" && strings.Contains(word, "/") && !strings.Contains(word, "..")
}

// openLibrary reads "[REV] [--] [PATH...]", which follow skip other arguments.
func openLibrary(c *cli.Context, r *history.Reader, skip int, staged bool) (*search.Library, search.Scope, error) {
	before, after, separated := splitArguments(c)
	// With nothing before it, "--" only marks a pattern that starts with a dash.
	if len(before) < skip {
		before, after, separated = after, nil, false
	}
	scope := search.Scope{Staged: staged}
	if before = before[skip:]; len(before) > 0 && (separated || r.Repo.IsRevision(before[0]) || !looksLikePath(r.Repo, before[0])) {
		scope.Revision, before = before[0], before[1:]
	}
	switch {
	case separated && len(before) > 0 || slices.ContainsFunc(before, func(word string) bool { return !looksLikePath(r.Repo, word) }):
		return nil, scope, usageError(c, "expected at most one revision, and then paths that exist; put -- before others")
	case staged && scope.Revision != "":
		return nil, scope, usageError(c, "give only one of --cached and a revision")
	}
	scope.Pathspecs = slices.Concat(before, after)
	return search.Open(r.Source, r.Repo, r.Config, scope.Revision), scope, nil
}

// endSearch tells what was not read, unless JSON has, and gives the exit status.
func endSearch(c *cli.Context, found bool, unread []*diag.Error) error {
	const mostListed = 10
	if !wantsJSON(c) {
		for _, problem := range unread[:min(len(unread), mostListed)] {
			warn(problem)
		}
		if more := len(unread) - mostListed; more > 0 {
			fmt.Fprintf(os.Stderr, "and %d more were not searched, which --json lists\n", more)
		}
	}
	if !found && len(unread) > 0 {
		return errCouldNotRun
	}
	return refuseUnless(found)
}
