package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/inspect/search"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type usesOptions struct {
	staged bool
	kinds  cli.StringSlice
}

func usesCommand() *cli.Command {
	o := &usesOptions{}
	return &cli.Command{
		Usage:     "find who calls, reads, writes or overrides something",
		ArgsUsage: "NAME [REVISION] [--] [PATH...]",
		Description: "NAME is a function, event, variable, dispatcher, component, row, gameplay tag or class, as the editor shows it\n" +
			"or as C++ spells it. Class.Name and Class::Name keep to one class, with its parents, children and interfaces.\n" +
			"Each line gives the package, the graph, the kind of use and the code.\n\n" + searchStatuses,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "kind", Destination: &o.kinds, Usage: "only uses of this `KIND`: " + strings.Join(search.Kinds(), ", ")},
			stagedFlag(&o.staged), offlineFlag(), jsonFlag(),
		},
		Action: withHistory(o.run),
	}
}

func (o *usesOptions) run(c *cli.Context, r *history.Reader) error {
	if err := wantArguments(c, 1, -1); err != nil {
		return err
	}
	kinds := o.kinds.Value()
	for _, kind := range kinds {
		if !slices.Contains(search.Kinds(), kind) {
			return usageError(c, "there is no kind %q; choose from %s", kind, strings.Join(search.Kinds(), ", "))
		}
	}
	library, scope, err := openLibrary(c, r, 1, o.staged)
	if err != nil {
		return err
	}
	defer library.Close()
	uses, unread, err := library.Uses(c.Args().First(), scope)
	if err != nil {
		return err
	}
	uses = slices.DeleteFunc(uses, func(u search.Use) bool { return len(kinds) > 0 && !slices.Contains(kinds, u.How) })
	if wantsJSON(c) {
		err = writeJSON(os.Stdout, struct {
			Uses   []search.Use  `json:"uses"`
			Unread []*diag.Error `json:"unread"`
		}{append([]search.Use{}, uses...), append([]*diag.Error{}, unread...)})
	} else {
		err = terminal.Page(func(w *bufio.Writer) error {
			paint := report.NewTerminal(w, terminal.Colour()).Paint
			for _, u := range uses {
				fmt.Fprintf(w, "%s:%s: %s\n", paint(graphdiff.Changed, r.Repo.Display(u.Path)), paint(graphdiff.Added, u.Graph), paint(graphdiff.Unchanged, u.Account()))
			}
			return nil
		})
	}
	if err != nil {
		return err
	}
	return endSearch(c, len(uses) > 0, unread)
}
