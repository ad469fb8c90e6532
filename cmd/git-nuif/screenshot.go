package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/screenshot"
)

func screenshotCommand() *cli.Command {
	flags := []cli.Flag{
		&cli.StringFlag{Name: "delta", Usage: "write the delta image to `PATH`, a folder when folders are compared (default: beside a failing capture)"},
		&cli.StringFlag{Name: "report", Usage: "write index.html, report.json and the delta images to `DIR`"},
		jsonFlag(),
	}
	for _, setting := range screenshot.AllSettings() {
		if setting.Switch {
			flags = append(flags, &cli.BoolFlag{Name: setting.Flag, Usage: setting.Usage})
		} else {
			flags = append(flags, &cli.StringFlag{Name: setting.Flag, Usage: setting.Usage})
		}
	}
	return &cli.Command{
		Usage: "compare screenshots with their ground truth, and approve new ones",
		Subcommands: []*cli.Command{{
			Name:      "compare",
			Usage:     "compare two images, or two folders of them",
			ArgsUsage: "APPROVED INCOMING",
			Description: "An image is a PNG or a JPEG, on disk or as REV:PATH. Settings and capture conditions\n" +
				"are read from the JSON file beside it; flags outrank them.\n\n" +
				"Exit status:\n  0  every image is within tolerance\n  1  one is not, is new, or has no capture\n  2  one could not be read",
			Flags:  flags,
			Action: runScreenshotCompare,
		}, {
			Name:      "approve",
			Usage:     "make captures the ground truth, and stage them",
			ArgsUsage: "[[APPROVED] INCOMING]",
			Description: "Without APPROVED, captures come from the repository's incoming folder.\n" +
				"In a folder, those that pass are left alone. `git nuif undo` takes it all back.",
			Flags:  []cli.Flag{jsonFlag()},
			Action: runScreenshotApprove,
		}},
	}
}

func runScreenshotCompare(c *cli.Context) error {
	if c.NArg() != 2 {
		return usageError(c, "give the approved and the incoming image or folder")
	}
	overrides := screenshot.Overrides{}
	for _, setting := range screenshot.AllSettings() {
		if c.IsSet(setting.Flag) {
			overrides[setting.Flag] = c.String(setting.Flag)
		}
	}
	if _, err := overrides.Apply(screenshot.DefaultSettings()); err != nil {
		return usageError(c, "%w", err)
	}
	pairs, err := screenshot.Pairs(sourceOf(c, snapshot.Download), c.Args().Get(0), c.Args().Get(1))
	if err != nil {
		return err
	}
	keep := c.IsSet("delta") || c.IsSet("report") && len(pairs) == 1
	report := screenshot.JudgeAll(pairs, screenshot.Options{Overrides: overrides, KeepPassing: keep})
	if len(pairs) == 1 && report.Images[0].Problem != nil {
		return report.Images[0].Problem
	}
	if err := saveScreenshotReport(report, c.String("delta"), c.String("report")); err != nil {
		return err
	}
	switch err := emit(c, report, report.WriteText); {
	case err != nil:
		return err
	case report.Count(screenshot.Unreadable) > 0:
		return errCouldNotRun
	}
	return refuseUnless(report.Passed)
}

func saveScreenshotReport(report *screenshot.Report, delta, dir string) error {
	var err error
	switch {
	case len(report.Images) == 1 && screenshot.IsImage(delta):
		err = report.Images[0].SaveDelta(delta)
	case delta != "":
		err = report.SaveDeltas(delta)
	case dir != "":
		err = report.SaveDeltas(dir)
	default:
		// Nobody asked for these, so a read-only folder must not change the verdict.
		if err := report.SaveDeltas(""); err != nil {
			warn(err)
		}
	}
	if err != nil || dir == "" {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := atomicfile.Write(filepath.Join(dir, "index.html"), report.WriteHTML); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, "report.json"), func(w io.Writer) error { return writeJSON(w, report) })
}

func runScreenshotApprove(c *cli.Context) error {
	if c.NArg() > 2 {
		return usageError(c, "give at most the approved and the incoming image or folder")
	}
	repo, err := workTreeOf(c)
	if err != nil {
		return err
	}
	approvals, err := screenshot.Approve(repo, c.Args().Slice())
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return writeJSON(os.Stdout, map[string][]screenshot.Approval{"approved": approvals})
	}
	for _, a := range approvals {
		fmt.Printf("approved %s (was %s)\n", plaintext.Line(repo.Display(a.Path)), a.Was)
	}
	if len(approvals) == 0 {
		fmt.Println("Nothing to approve: every capture passes.")
	} else {
		fmt.Println("Staged. `git nuif undo` takes it back.")
	}
	return nil
}
