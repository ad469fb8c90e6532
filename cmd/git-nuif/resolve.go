package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/follow"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/resolve/web"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/setup"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type resolveOptions struct {
	web, noOpen, noFollow, force, mergetool bool
	movedTo, writeVersions                  string
	picks                                   resolve.Picks
}

func resolveCommand() *cli.Command {
	o := &resolveOptions{}
	return &cli.Command{
		Usage:     "choose a side for each conflict, then write and stage the package",
		ArgsUsage: "[PATH...]",
		Description: "Whatever is chosen, both sides' other edits are kept. Without PATH it takes every conflicted package.\n" +
			"In a terminal it asks about each conflict that no option resolves. In a rebase, ours is the upstream.",
		Flags: []cli.Flag{
			sideFlag(&o.picks, threeway.Ours),
			sideFlag(&o.picks, threeway.Theirs),
			&cli.BoolFlag{Name: "web", Destination: &o.web, Usage: "choose in a browser"},
			&cli.BoolFlag{Name: "no-open", Destination: &o.noOpen, Usage: "with --web, only print the page's address"},
			&cli.StringFlag{Name: "moved-to", Destination: &o.movedTo, Usage: "the side that removed the package moved it to `PATH`"},
			&cli.BoolFlag{Name: "no-follow", Destination: &o.noFollow, Usage: "do not look for where a removed package went"},
			&cli.StringFlag{Name: "write-versions", Destination: &o.writeVersions, Usage: "only write the base, ours and theirs below `DIR`"},
			&cli.BoolFlag{Name: "force", Destination: &o.force, Usage: "replace a file that was saved after the merge stopped"},
			&cli.BoolFlag{Name: "mergetool", Destination: &o.mergetool, Hidden: true},
			jsonFlag(),
		},
		Action: o.run,
	}
}

type sideValue struct {
	picks *resolve.Picks
	side  threeway.Side
}

func (sideValue) IsBoolFlag() bool { return true }
func (sideValue) String() string   { return "" }

// Set gets "true" for the flag alone.
func (v sideValue) Set(list string) error {
	if list == "true" {
		return v.picks.TakeRest(v.side)
	}
	return v.picks.Take(v.side, list)
}

func sideFlag(picks *resolve.Picks, side threeway.Side) cli.Flag {
	return optionalValueFlag{&cli.GenericFlag{
		Name: string(side), Value: sideValue{picks, side},
		Usage: "take " + string(side) + " in the listed conflicts or groups, as in 1,3, or in all the rest",
	}, "LIST"}
}

type resolved struct {
	Resolved []*resolve.Case  `json:"resolved"`
	Followed []follow.Rewrite `json:"followed,omitempty"`
}

func (o *resolveOptions) run(c *cli.Context) error {
	repo, err := workTreeOf(c)
	if err != nil {
		return err
	}
	pathspecs := c.Args().Slice()
	if o.mergetool {
		if !project.IsPackage(c.Args().First()) {
			return setup.OtherMergetool(repo, c.Args().First())
		}
		pathspecs = []string{git.Literal(c.Args().First())}
	}
	r, err := resolve.NewResolver(repo, pathspecs...)
	if err != nil {
		return err
	}
	r.Picks, r.Force, r.Moves.Ignore, r.Set.OnlySummaries = o.picks, o.force, o.noFollow, !wantsJSON(c)
	if len(r.Set.Packages) > 1 && (o.picks.NamesConflicts() || c.IsSet("moved-to")) {
		return usageError(c, "a list of conflicts, or --moved-to, needs the PATH of one package")
	}
	if c.IsSet("moved-to") {
		if r.Moves.To, err = repo.Rel(o.movedTo); err != nil {
			return err
		}
	}
	switch {
	case c.IsSet("write-versions"):
		return o.exportVersions(c, r)
	case o.web || o.mergetool:
		err = web.Run(r, os.Stderr, !o.noOpen)
	case o.picks.Rest == "" && terminal.Interactive() && !wantsJSON(c):
		err = r.Walk(resolve.Walker{In: bufio.NewReader(os.Stdin), Out: os.Stdout})
	default:
		err = r.ResolveAll()
	}
	if len(r.Resolved) > 0 {
		err = cmp.Or(err, r.FollowMoves())
	}
	switch {
	case err != nil && (len(r.Resolved) == 0 || wantsJSON(c)):
		return err
	case wantsJSON(c):
		return cmp.Or(writeJSON(os.Stdout, resolved{r.Resolved, r.Followed}), refuseUnless(r.Done()))
	}
	return cmp.Or(err, r.Report(os.Stdout), refuseUnless(r.Done()))
}

func (o *resolveOptions) exportVersions(c *cli.Context, r *resolve.Resolver) error {
	written, err := r.WriteVersions(o.writeVersions)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return writeJSON(os.Stdout, map[string][]string{"written": written})
	}
	for _, path := range written {
		fmt.Println(plaintext.Line(path))
	}
	return nil
}
