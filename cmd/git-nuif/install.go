package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/hooks"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/setup"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Usage: "make Git diff and merge packages with git-nuif, and add its hooks",
		Description: "Writes to the Git directories of this clone and its submodules, or with --global to your own Git configuration.\n" +
			"Nothing in the work tree changes, and running it again is harmless.",
		Flags: []cli.Flag{
			globalFlag(),
			&cli.BoolFlag{Name: "force", Usage: "replace another program's merge driver for binary files"},
		},
		Action: runInstall,
	}
}

func globalFlag() cli.Flag {
	return &cli.BoolFlag{Name: "global", Usage: "for all your clones, not only this one"}
}

func targetOf(c *cli.Context) (setup.Target, error) {
	if err := wantArguments(c, 0, 0); err != nil {
		return setup.Target{}, err
	}
	return setup.TargetAt(c.Context, workspaceOf(c).dir, c.Bool("global"))
}

func runInstall(c *cli.Context) error {
	target, err := targetOf(c)
	if err != nil {
		return err
	}
	var left []setup.Finding
	done, err := withSubmodules(c, target, func(t setup.Target) ([]string, error) {
		done, err := t.Install(c.Bool("force"))
		if err != nil {
			return done, err
		}
		more, todo, err := hooks.SetUp(t)
		left = append(left, todo...)
		return append(done, more...), err
	})
	if err := printSteps(done, err, "Already installed"); err != nil {
		return err
	}
	if err := setup.WriteFindings(os.Stdout, left); err != nil {
		return err
	}
	if target.Scope == git.Global && target.Repo.Root != "" {
		// A clone's committed attributes outrank the global ones.
		if findings, _ := setup.DiagnoseAttributes(target.Repo); !setup.Healthy(findings) {
			return setup.WriteFindings(os.Stdout, findings)
		}
	}
	return nil
}

// printSteps reports what was done, also when a later step failed with err.
func printSteps(done []string, err error, nothing string) error {
	if len(done) == 0 && err == nil {
		done = []string{nothing}
	}
	for _, step := range done {
		fmt.Println(plaintext.Line(step) + ".")
	}
	return err
}
