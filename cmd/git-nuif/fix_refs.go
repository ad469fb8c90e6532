package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/crossfile"
)

func fixRefsCommand() *cli.Command {
	return &cli.Command{
		Usage:     "point packages at the new name of what a merge moved or renamed",
		ArgsUsage: "[COMMIT]",
		Description: "Without a commit it takes the merge under way, or else the last pull, merge or rebase.\n" +
			"It changes a package only where it is certain which actor was meant, and lists what is left.",
		Flags:  []cli.Flag{offlineFlag(), jsonFlag()},
		Action: withHistory(runFixRefs),
	}
}

func runFixRefs(c *cli.Context, r *history.Reader) error {
	if err := cmp.Or(wantArguments(c, 0, 1), r.Repo.NeedWorkTree()); err != nil {
		return err
	}
	m, err := crossfile.FixRefs(r, c.Args().First())
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		err = writeJSON(os.Stdout, m)
	} else {
		printFixes(m, r)
	}
	return cmp.Or(err, refuseUnless(m.Complete()))
}

func printFixes(m *crossfile.Fixes, r *history.Reader) {
	for _, f := range m.Followed {
		fmt.Println(plaintext.Line(r.Repo.Display(f.Path) + ": " + f.Account()))
	}
	for _, b := range m.Fixed {
		fmt.Println(plaintext.Line(r.Repo.Display(b.File) + ": fixed: " + b.Account()))
	}
	for _, b := range m.Left {
		fmt.Println(plaintext.Line(r.Repo.Display(b.File) + ": needs the editor: " + b.Account()))
	}
	if len(m.Fixed)+len(m.Left)+len(m.Followed) == 0 {
		fmt.Println("Nothing to fix.")
	}
}
