package main

import (
	"bufio"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type remergeOptions struct {
	apply, all bool
}

func remergeCommand() *cli.Command {
	o := &remergeOptions{}
	return &cli.Command{
		Usage:     "redo a past merge, show what each side lost in it, and bring that back",
		ArgsUsage: "[COMMIT|RANGE] [--] [PATHSPEC...]",
		Description: "Without a commit it takes the merge under way, or else the last pull, merge or rebase.\n" +
			"Over a range, or with --all, it adds up what would have merged cleanly.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "apply", Destination: &o.apply, Usage: "bring the lost edits back into today's files; undo takes that back"},
			&cli.BoolFlag{Name: "all", Destination: &o.all, Usage: "every merge in the history of COMMIT or HEAD"},
			offlineFlag(), jsonFlag(),
		},
		Action: withHistory(o.run),
	}
}

func (o *remergeOptions) run(c *cli.Context, r *history.Reader) error {
	q, err := o.remergeRequest(c, r)
	if err != nil {
		return err
	}
	var result *remerge.Result
	if wantsJSON(c) {
		if result, err = remerge.Run(c.Context, r, q, func(*remerge.Merge) error { return nil }); err == nil {
			err = writeJSON(os.Stdout, result)
		}
	} else {
		err = terminal.Page(func(out *bufio.Writer) (err error) {
			w := remerge.Writer{Out: out, Request: q, Display: r.Repo.Display, Colour: terminal.Colour()}
			if result, err = remerge.Run(c.Context, r, q, w.Merge); err != nil {
				return err
			}
			return w.End(result)
		})
	}
	if err == nil && q.Apply && result != nil && !result.Complete() {
		return errRefused
	}
	return err
}

func (o *remergeOptions) remergeRequest(c *cli.Context, r *history.Reader) (remerge.Request, error) {
	revisions, pathspecs, separated := splitArguments(c)
	if !separated && len(revisions) > 0 {
		count := 1
		if project.IsPackage(revisions[0]) {
			count = 0
		}
		revisions, pathspecs = revisions[:count], revisions[count:]
	}
	q := remerge.Request{All: o.all, Pathspecs: pathspecs, Apply: o.apply}
	if len(revisions) > 0 {
		q.Revision = revisions[0]
	}
	switch {
	case len(revisions) > 1:
		return q, usageError(c, "unexpected argument %q", revisions[1])
	case q.Apply && q.IsRange():
		return q, usageError(c, "--apply takes one merge at a time")
	case q.Apply:
		return q, r.Repo.NeedWorkTree()
	}
	return q, nil
}
