package main

import (
	"cmp"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/hooks"
)

const fromTemplateFlag = "from-template"

func hookCommand() *cli.Command {
	hook := func(name hooks.Name, arguments, usage string, flags ...cli.Flag) *cli.Command {
		flags = append(flags, &cli.BoolFlag{Name: hooks.FromConfigFlag, Hidden: true}, &cli.BoolFlag{Name: fromTemplateFlag, Hidden: true})
		return &cli.Command{Name: string(name), Usage: usage, ArgsUsage: arguments, Flags: flags, Action: runHook}
	}
	return &cli.Command{
		Usage: "refuse packages that teammates could not load",
		Description: "`git nuif install` makes Git run these. They judge by the registry and configuration in the\n" +
			"tree that is staged or pushed, and download nothing.",
		Subcommands: []*cli.Command{
			hook(hooks.PreCommit, "", "check what is staged"),
			hook(hooks.PreMergeCommit, "", "check what a merge made"),
			hook(hooks.PrePush, "REMOTE URL", "check the commits of a push, named on standard input",
				&cli.BoolFlag{Name: "lfs", Usage: "then upload LFS objects, as the hook of Git LFS does"}),
			hook(hooks.PostMerge, "SQUASHED", "name the packages that a running editor must reload after a merge"),
			hook(hooks.PostRewrite, "COMMAND", "the same after a rebase"),
			hook(hooks.PostIndexChange, "", "give a clone made after `git nuif install --global` its hooks"),
			hook(hooks.PreReceive, "", "check a push on the server"),
			hook(hooks.Range, "A..B", "check a range of commits as the server would, for CI"),
		},
	}
}

func runHook(c *cli.Context) error {
	call := hooks.Call{Hook: hooks.Name(c.Command.Name), Args: c.Args().Slice(), FromConfig: c.Bool(hooks.FromConfigFlag),
		FromTemplate: c.Bool(fromTemplateFlag), LFS: c.Bool("lfs")}
	if call.Hook == hooks.Range {
		if err := wantArguments(c, 1, 2); err != nil {
			return err
		}
	}
	repo, err := repoOf(c)
	if err == nil && call.Hook.ReadsInput() {
		call.Input, err = io.ReadAll(os.Stdin)
	}
	if err != nil {
		return err
	}
	refused, err := hooks.Run(c.Context, repo, call, os.Stderr)
	return cmp.Or(err, refuseUnless(!refused))
}
