package main

import (
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/merging/verify"
	"github.com/git-nuif/git-nuif/internal/unreal/editor"
)

type verifyOptions struct{ verify.Request }

func verifyCommand() *cli.Command {
	o := &verifyOptions{}
	return &cli.Command{
		Usage:     "have your Unreal Editor load, compile and save the packages that a merge made",
		ArgsUsage: "[PATHSPEC...]",
		Description: "Runs the editor with no window on the packages that need a resave, or on those named.\n" +
			"It is the engine that the .uproject names, unless the Git setting " + editor.Key + " gives another.\n" +
			"This command has been tested against a stand-in, and never with a real editor.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "save", Destination: &o.Save, Usage: "save each package that has no error; undo takes that back"},
			&cli.BoolFlag{Name: "dry-run", Destination: &o.DryRun, Aliases: []string{"n"}, Usage: "print the editor's command, and do not run it"},
			&cli.DurationFlag{Name: "timeout", Destination: &o.Timeout, Value: 10 * time.Minute, Usage: "stop an editor that takes longer than `TIME` to start, or for one package"},
			jsonFlag(),
		},
		Action: o.run,
	}
}

func (o *verifyOptions) run(c *cli.Context) error {
	if o.Timeout <= 0 {
		return usageError(c, "--timeout must be above zero")
	}
	repo, err := workTreeOf(c)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	o.Pathspecs, o.Progress = c.Args().Slice(), os.Stderr
	report, err := verify.Run(ctx, repo, o.Request)
	if err != nil {
		return err
	}
	if report.Problem != nil && !wantsJSON(c) {
		warn(report.Problem)
	}
	err = emit(c, report, func(w io.Writer) error {
		report.Write(w, repo.Display)
		return nil
	})
	switch {
	case err != nil:
		return err
	case report.Status() == diag.CannotRun:
		return errCouldNotRun
	}
	return refuseUnless(report.Status() == diag.OK)
}
