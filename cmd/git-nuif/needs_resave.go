package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/status"
)

type needsResaveOptions struct {
	names, exitCode bool
}

func needsResaveCommand() *cli.Command {
	o := &needsResaveOptions{}
	return &cli.Command{
		Usage:       "list the machine-merged packages that no editor has saved since",
		ArgsUsage:   "[REVISION]",
		Description: "Open, compile and save them, and commit that. It prints one path a line, and downloads nothing.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "names", Destination: &o.names, Usage: "print package names, such as /Game/BP_Door, and not paths"},
			&cli.BoolFlag{Name: "exit-code", Destination: &o.exitCode, Usage: "exit with 1 if there is any"},
			jsonFlag(),
		},
		Action: takes(0, 1, o.run),
	}
}

func (o *needsResaveOptions) run(c *cli.Context) error {
	repo, err := repoOf(c)
	if err != nil {
		return err
	}
	list, err := status.NeedingResave(repo, c.Args().First())
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		err = writeJSON(os.Stdout, list)
	} else {
		printNeedsResave(list, repo, o.names)
	}
	return cmp.Or(err, refuseUnless(!o.exitCode || len(list.Packages) == 0))
}

func printNeedsResave(list *status.NeedsResave, repo *git.Repo, names bool) {
	for _, p := range list.Packages {
		if !names {
			p.Name = repo.Display(p.Path)
		}
		fmt.Println(plaintext.Line(p.Name))
	}
	if n := len(list.Unread); n > 0 {
		fmt.Fprintf(os.Stderr, "git nuif: %d of the packages could not be read, such as %s\n", n, plaintext.Line(list.Unread[0].Summary()))
	}
}
