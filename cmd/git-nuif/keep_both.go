package main

import (
	"cmp"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/stale"
)

type keepBothOptions struct{ commit string }

func keepBothCommand() *cli.Command {
	o := &keepBothOptions{}
	return &cli.Command{
		Usage:     "bring back what an editor's save of an outdated copy took back",
		ArgsUsage: "[PATHSPEC...]",
		Description: "An editor that stays open during a pull saves over what the pull brought in. This merges that\n" +
			"into each such package, and keeps your edits. A staged package is staged again, and undo takes it back.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "commit", Destination: &o.commit, Usage: "repair the saves in `COMMIT`, and not the uncommitted ones"},
			offlineFlag(), jsonFlag(),
		},
		Action: withHistory(o.run),
	}
}

func (o *keepBothOptions) run(c *cli.Context, r *history.Reader) error {
	if err := r.Repo.NeedWorkTree(); err != nil {
		return err
	}
	kept, err := stale.KeepBoth(r, o.commit, c.Args().Slice())
	if err != nil {
		return err
	}
	return cmp.Or(emit(c, kept, func(w io.Writer) error { return kept.Write(w, r.Repo.Display) }), refuseUnless(kept.Clean()))
}
