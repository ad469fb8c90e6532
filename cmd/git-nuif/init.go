package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/journal"
	"github.com/git-nuif/git-nuif/internal/safetext"
	"github.com/git-nuif/git-nuif/internal/setup"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Usage: "write the files that a team commits",
		Description: "Adds two rules to .gitattributes, and leaves LFS and locking as they are.\n" +
			"For a teammate without git-nuif, packages are then ordinary binary files.",
		Action: runInit,
	}
}

// teamFiles each add to the transaction, and return the paths that they wrote, from the root.
func teamFiles() []func(*git.Repo, *journal.Transaction) ([]string, error) {
	return []func(*git.Repo, *journal.Transaction) ([]string, error){
		setup.WriteTeamAttributes,
	}
}

func runInit(c *cli.Context) error {
	if err := wantArguments(c, 0, 0); err != nil {
		return err
	}
	repo, err := git.OpenWorkTree(".")
	if err != nil {
		return err
	}
	tx, err := journal.BeginIn(repo, "init")
	if err != nil {
		return err
	}
	defer tx.Close()
	var written []string
	for _, write := range teamFiles() {
		paths, err := write(repo, tx)
		if err != nil {
			return err
		}
		for _, path := range paths {
			written = append(written, safetext.Path(repo.Display(path)))
		}
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	if len(written) == 0 {
		fmt.Println("The team's files are already in place.")
		return nil
	}
	fmt.Printf("Wrote %s.\nNext: `git add %s` and commit. Each teammate runs `git nuif install` once.\n",
		strings.Join(written, ", "), strings.Join(written, " "))
	return nil
}
