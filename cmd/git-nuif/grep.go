package main

import (
	"bufio"
	"cmp"
	"fmt"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/search"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type grepOptions struct {
	search.Grep
	search.Matching
	patterns                                        repeated
	fixed, extended, numbers, with, without, counts bool
	quiet, fullName                                 bool
	around                                          int
}

// repeated collects each value of a flag as it is, commas included.
type repeated []string

func (r *repeated) String() string { return strings.Join(*r, " ") }

func (r *repeated) Set(value string) error {
	*r = append(*r, value)
	return nil
}

func grepCommand() *cli.Command {
	o := &grepOptions{}
	toggle := func(into *bool, usage, name string, aliases ...string) cli.Flag {
		return &cli.BoolFlag{Name: name, Aliases: aliases, Destination: into, Usage: usage}
	}
	return &cli.Command{
		Usage:     "search the code and the values of all packages",
		ArgsUsage: "PATTERN [REVISION] [--] [PATH...]",
		Description: "Searches the text that `git nuif text --code` prints, and prints the package, the graph and the line.\n" +
			"Outside graphs, the second is the actor, the row or the object. With no revision it searches the\n" +
			"work tree, new files included, and in a bare clone HEAD.\n\n" + searchStatuses,
		Flags: []cli.Flag{
			&cli.GenericFlag{Name: "e", Value: &o.patterns, Usage: "search for `PATTERN`; may be given several times"},
			toggle(&o.IgnoreCase, "ignore letter case", "ignore-case", "i"),
			toggle(&o.WholeWord, "match only whole words", "word-regexp", "w"),
			toggle(&o.Invert, "find the lines that do not match", "invert-match", "v"),
			toggle(&o.fixed, "take patterns as plain text", "fixed-strings", "F"),
			toggle(&o.extended, "take patterns as extended regular expressions, and not as basic ones", "extended-regexp", "E", "P"),
			toggle(&o.numbers, "print line numbers", "line-number", "n"),
			toggle(&o.with, "print only the packages that match", "files-with-matches", "l", "name-only"),
			toggle(&o.without, "print only the packages that do not", "files-without-match", "L"),
			toggle(&o.counts, "print how many lines of each package match", "count", "c"),
			toggle(&o.quiet, "print nothing", "quiet", "q"),
			toggle(&o.fullName, "print paths from the repository's root", "full-name"),
			&cli.IntFlag{Name: "after-context", Aliases: []string{"A"}, Destination: &o.After, Usage: "print `N` lines after each match"},
			&cli.IntFlag{Name: "before-context", Aliases: []string{"B"}, Destination: &o.Before, Usage: "print `N` lines before each match"},
			&cli.IntFlag{Name: "context", Aliases: []string{"C"}, Destination: &o.around, Usage: "print `N` lines around each match"},
			stagedFlag(&o.Staged), offlineFlag(), jsonFlag(),
		},
		Action: withHistory(o.run),
	}
}

func (o *grepOptions) run(c *cli.Context, r *history.Reader) (err error) {
	skip := 0
	if len(o.patterns) == 0 {
		if err := wantArguments(c, 1, -1); err != nil {
			return err
		}
		o.patterns, skip = repeated{c.Args().First()}, 1
	}
	if o.fixed {
		o.Syntax = search.Fixed
	} else if o.extended {
		o.Syntax = search.Extended
	}
	if o.Pattern, err = search.Compile(o.patterns, o.Matching); err != nil {
		return err
	}
	library, scope, err := openLibrary(c, r, skip, o.Staged)
	if err != nil {
		return err
	}
	defer library.Close()
	o.Scope, o.OnlyCount = scope, o.with || o.without || o.counts || o.quiet
	o.Before, o.After = max(cmp.Or(o.Before, o.around), 0), max(cmp.Or(o.After, o.around), 0)
	results, err := library.Grep(o.Grep)
	if err != nil {
		return err
	}
	found, unread := false, []*diag.Error{}
	wanted := func(yield func(search.Result) bool) {
		for result := range results {
			if result.Problem != nil {
				unread = append(unread, result.Problem)
			} else if (result.Matches == 0) == o.without {
				if found = true; o.quiet || !yield(result) {
					return
				}
			}
		}
	}
	if wantsJSON(c) {
		files := slices.AppendSeq([]search.Result{}, wanted)
		err = writeJSON(os.Stdout, struct {
			Files  []search.Result `json:"files"`
			Unread []*diag.Error   `json:"unread"`
		}{files, unread})
	} else {
		err = terminal.Page(func(w *bufio.Writer) error { return o.print(w, wanted, r.Repo) })
	}
	if err != nil {
		return err
	}
	return endSearch(c, found, unread)
}

func (o *grepOptions) print(w *bufio.Writer, results iter.Seq[search.Result], repo *git.Repo) error {
	paint, first := report.NewTerminal(w, terminal.Colour()).Paint, true
	for result := range results {
		if !o.fullName {
			result.Path = repo.Display(result.Path)
		}
		if o.Revision != "" {
			result.Path = o.Revision + ":" + result.Path
		}
		path := paint(graphdiff.Changed, result.Path)
		switch {
		case o.with || o.without:
			fmt.Fprintln(w, path)
		case o.counts:
			fmt.Fprintf(w, "%s:%d\n", path, result.Matches)
		}
		for i, line := range result.Lines {
			mark, text := ":", line.Text
			if line.Context {
				mark = "-"
			}
			if o.Before+o.After == 0 {
				text = " " + strings.TrimSpace(text)
			} else if !first && (i == 0 || line.Number != result.Lines[i-1].Number+1) {
				fmt.Fprintln(w, "--")
			}
			if first = false; o.numbers {
				text = strconv.Itoa(line.Number) + mark + text
			}
			fmt.Fprintln(w, path+mark+paint(graphdiff.Added, line.Graph)+mark+text)
		}
		if err := w.Flush(); err != nil {
			return err
		}
	}
	return nil
}
