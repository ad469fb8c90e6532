package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/edit/migrate"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

type migrateOptions struct {
	dryRun, redirectors, deleteUnused, test bool
}

func migrateCommand() *cli.Command {
	o := &migrateOptions{}
	return &cli.Command{
		Usage:     "run the project's declared migrations, or fix up redirectors",
		ArgsUsage: "[PATH...]",
		Description: "Brings packages up to the custom versions that " + migrate.FileName + " declares. They all change\n" +
			"together or not at all, and `git nuif undo` takes the run back. The status is 1 if a package was skipped.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Destination: &o.dryRun, Aliases: []string{"n"}, Usage: "show the changes as a diff, and make none"},
			&cli.BoolFlag{Name: "redirectors", Destination: &o.redirectors, Usage: "instead, point references past the project's redirectors"},
			&cli.BoolFlag{Name: "delete", Destination: &o.deleteUnused, Usage: "with --redirectors, delete those that no package needs any more"},
			&cli.BoolFlag{Name: "test", Destination: &o.test, Usage: "take two texts of a package, BEFORE and AFTER, and check that one migrates to the other"},
			&cli.BoolFlag{Name: "progress", Usage: "show a progress bar, also without a terminal"},
			jsonFlag(),
		},
		Action: o.run,
	}
}

func (o *migrateOptions) run(c *cli.Context) error {
	if o.test {
		return testMigration(c)
	}
	if o.deleteUnused && !o.redirectors {
		return usageError(c, "--delete goes with --redirectors")
	}
	result, err := o.migrateWithBar(c)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		err = writeJSON(os.Stdout, result)
	} else {
		err = terminal.Page(func(w *bufio.Writer) error { return printMigrated(w, result, o.dryRun) })
		for _, skipped := range result.Skipped {
			warn(skipped)
		}
	}
	return cmp.Or(err, refuseUnless(len(result.Skipped) == 0))
}

func (o *migrateOptions) migrateWithBar(c *cli.Context) (*migrate.Report, error) {
	repo, err := workTreeOf(c)
	if err != nil {
		return nil, err
	}
	run := &migrate.Run{Repo: repo, Pathspecs: c.Args().Slice(), DryRun: o.dryRun}
	if boolOr(c, "progress", terminal.Is(os.Stderr)) {
		bar := terminal.NewBar(os.Stderr, "Migrating", c.IsSet("progress"))
		defer bar.Close()
		run.Progress = bar.Update
	}
	if o.redirectors {
		return run.FixRedirectors(o.deleteUnused)
	}
	return run.Migrate()
}

func printMigrated(w *bufio.Writer, result *migrate.Report, dryRun bool) error {
	changes := report.NewTerminal(w, terminal.Colour())
	for _, outcome := range result.Changed {
		fmt.Fprintln(w, plaintext.Line(outcome.File+": "+strings.Join(outcome.Done, ", ")))
		if err := changes.Changes(outcome.Changes, "  "); err != nil {
			return err
		}
	}
	verb := "changed"
	if dryRun {
		verb = "would change"
	}
	_, err := fmt.Fprintf(w, "%d %s, %d skipped.\n", len(result.Changed), verb, len(result.Skipped))
	return err
}

func testMigration(c *cli.Context) error {
	if c.NArg() != 2 {
		return usageError(c, "--test takes two texts, BEFORE and AFTER")
	}
	differences, err := migrate.Test(sourceOf(c, snapshot.Download), c.Args().Get(0), c.Args().Get(1))
	switch {
	case err != nil && !diag.Is(err, migrate.Differs):
		return err
	case wantsJSON(c):
		return writeOutcome([]migrate.Outcome{{File: c.Args().Get(0), Done: []string{}, Changes: differences}}, err)
	case err == nil:
		fmt.Println(plaintext.Line(c.Args().Get(0) + " becomes " + c.Args().Get(1) + "."))
		return nil
	}
	return errors.Join(err, report.NewTerminal(os.Stdout, terminal.Colour()).Changes(differences, ""))
}
