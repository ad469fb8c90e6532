package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/check/registry"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

func versionsCommand() *cli.Command {
	projectFlag := func() cli.Flag {
		return &cli.StringFlag{Name: "project", Usage: "use the registry of `FOLDER`, in a repository with several"}
	}
	listFlags := func() []cli.Flag {
		return []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "include the versions that no package uses"},
			&cli.StringFlag{Name: "rev", Usage: "look at `REVISION` and not at the work tree"},
			projectFlag(), jsonFlag(),
		}
	}
	return &cli.Command{
		Usage: "list and change the engine and custom versions that the team allows",
		Description: "The versions are in " + registry.FileName + ", which `git nuif init` writes.\n" +
			"A command that changes the file also stages it, and `git nuif undo` takes that back.",
		Flags: listFlags(),
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return chooseCommand(c)
			}
			return runVersionsList(c)
		},
		Subcommands: []*cli.Command{
			{Name: "list", Usage: "set the registered versions beside what packages use (the default)", Flags: listFlags(), Action: takes(0, 0, runVersionsList)},
			{
				Name: "register", Usage: "allow one version, or all that some packages use", ArgsUsage: "VERSION NUMBER | PACKAGE...",
				Description: "VERSION is a custom version's GUID or name, or one of ue4, ue5, licensee and changelist.",
				Flags:       []cli.Flag{&cli.StringFlag{Name: "name", Usage: "call the custom version `NAME`"}, projectFlag(), jsonFlag()},
				Action:      runVersionsRegister,
			},
			{
				Name: "scan", Usage: "allow what the C++ registers, and what the team's own release wrote in the packages on disk",
				Flags: []cli.Flag{projectFlag(), jsonFlag()}, Action: takes(0, 0, runVersionsScan),
			},
			{
				Name: "upgrade", Usage: "move to a later engine release", ArgsUsage: "RELEASE",
				Flags: []cli.Flag{projectFlag(), jsonFlag()}, Action: takes(1, 1, runVersionsUpgrade),
			},
		},
	}
}

func runVersionsList(c *cli.Context) error {
	repo, err := repoOf(c)
	if err != nil {
		return err
	}
	w, err := registry.Open(repo, c.String("rev"))
	if err != nil {
		return err
	}
	listings, err := forEachRegistry(c, w, w.List)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return writeJSON(os.Stdout, map[string][]*registry.Listing{"registries": listings})
	}
	for i, listing := range listings {
		if i > 0 {
			fmt.Println()
		}
		if err := listing.WriteText(os.Stdout, c.Bool("all")); err != nil {
			return err
		}
	}
	return nil
}

func runVersionsRegister(c *cli.Context) error {
	args := c.Args().Slice()
	ofPackages := len(args) > 0 && project.IsPackage(args[0])
	if !ofPackages {
		if err := wantArguments(c, 2, 2); err != nil {
			return err
		}
	}
	return updateRegistry(c, func(w *registry.Workspace, f *registry.File) (*registry.Edit, error) {
		if ofPackages {
			return w.RegisterPackages(f, args)
		}
		return registry.Register(f, args[0], args[1], c.String("name"))
	})
}

func runVersionsScan(c *cli.Context) error {
	return updateRegistries(c, func(w *registry.Workspace) ([]*registry.Edit, error) { return forEachRegistry(c, w, w.Scan) })
}

func runVersionsUpgrade(c *cli.Context) error {
	release, ok := registry.ParseRelease(c.Args().First())
	if !ok {
		return usageError(c, "%q is not a release such as 5.6", c.Args().First())
	}
	return updateRegistry(c, func(w *registry.Workspace, f *registry.File) (*registry.Edit, error) { return w.Upgrade(f, release) })
}

func forEachRegistry[T any](c *cli.Context, w *registry.Workspace, do func(*registry.File) (T, error)) ([]T, error) {
	files, err := w.All(c.String("project"))
	results := make([]T, len(files))
	for i := 0; i < len(files) && err == nil; i++ {
		results[i], err = do(files[i])
	}
	return results, err
}

func updateRegistry(c *cli.Context, change func(*registry.Workspace, *registry.File) (*registry.Edit, error)) error {
	return updateRegistries(c, func(w *registry.Workspace) ([]*registry.Edit, error) {
		f, err := w.Choose(c.String("project"))
		if err != nil {
			return nil, err
		}
		edit, err := change(w, f)
		return []*registry.Edit{edit}, err
	})
}

func updateRegistries(c *cli.Context, change func(*registry.Workspace) ([]*registry.Edit, error)) error {
	repo, err := workTreeOf(c)
	if err != nil {
		return err
	}
	edits, err := registry.Update(repo, strings.Join(append([]string{"versions", c.Command.Name}, c.Args().Slice()...), " "), change)
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return writeJSON(os.Stdout, map[string][]*registry.Edit{"registries": edits})
	}
	for _, edit := range edits {
		fmt.Print(edit.Text())
	}
	return nil
}
