package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/setup"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Usage: "write the files that a team commits",
		Description: "Adds rules to .gitattributes, and leaves LFS and locking as they are.\n" +
			"For a teammate without git-nuif, packages are then ordinary binary files.\n" +
			"Beside each project it writes " + registry.FileName + ", the versions that the hooks allow,\n" +
			"and the first time " + config.FileName + ", under which deleting a package that is in use fails CI.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "engine", Usage: "the team's `RELEASE`, such as 5.4, in place of what the .uproject or the packages say"},
			jsonFlag(),
		},
		Action: takes(0, 0, runInit),
	}
}

func runInit(c *cli.Context) error {
	engine, ok := registry.ParseRelease(c.String("engine"))
	if !ok && c.IsSet("engine") {
		return usageError(c, "%q is not a release such as 5.4", c.String("engine"))
	}
	repo, err := workTreeOf(c)
	if err != nil {
		return err
	}
	tx, err := journal.BeginIn(repo, "init")
	if err != nil {
		return err
	}
	defer tx.Close()
	written, err := setup.WriteTeamAttributes(repo, tx)
	if err != nil {
		return err
	}
	var registries []*registry.Edit
	// A submodule has its project's registry and configuration.
	if snapshot.ProjectRepo(repo) == repo {
		if registries, err = registry.Create(repo, tx, engine); err != nil {
			return err
		}
	}
	for _, edit := range registries {
		written = append(written, edit.Path)
	}
	if len(registries) > 0 {
		settings, err := setup.WriteTeamConfig(repo, tx)
		if err != nil {
			return err
		}
		written = append(written, settings...)
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	defer adviseInitOfSubmodules(c)
	if wantsJSON(c) {
		return writeJSON(os.Stdout, struct {
			Written    []string         `json:"written"`
			Registries []*registry.Edit `json:"registries"`
		}{append([]string{}, written...), append([]*registry.Edit{}, registries...)})
	}
	for _, edit := range registries {
		fmt.Print(edit.Text())
	}
	for i, path := range written {
		written[i] = plaintext.Path(repo.Display(path))
	}
	if len(written) == 0 {
		fmt.Println("The team's files are already in place.")
		return nil
	}
	fmt.Printf("Wrote %s.\nNext: `git add %s` and commit. Each teammate runs `git nuif install` once.\n",
		strings.Join(written, ", "), strings.Join(written, " "))
	return nil
}
