package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

func setCommand() *cli.Command {
	return &cli.Command{
		Usage:     "change one value in a package",
		ArgsUsage: "FILE PATH VALUE",
		Description: "PATH is as `git nuif diff` prints it, such as DT_Weapons/Sword/Damage. VALUE must fit the type of\n" +
			"what is there, and \"(default)\" removes it. `git nuif undo` takes the change back.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "type", Usage: "the `TYPE` of a property that is absent, such as float, bool or Vector"},
			&cli.StringFlag{Name: "class", Usage: "the `CLASS` of the asset that VALUE refers to, if it is not in the project"},
			outputFlag(),
			jsonFlag(),
		},
		Action: takes(3, 3, runSet),
	}
}

func outputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write the result to `FILE`, and leave the package as it is"}
}

func runSet(c *cli.Context) error {
	args := c.Args()
	result, err := edit.Assignment{
		Source: sourceOf(c, snapshot.Download),
		File:   args.Get(0), Path: args.Get(1), Value: args.Get(2), Output: c.String("output"), Type: c.String("type"), Class: c.String("class"),
	}.Run()
	if err != nil {
		return err
	}
	if wantsJSON(c) {
		return writeJSON(os.Stdout, result)
	}
	_, err = fmt.Println(plaintext.Line(fmt.Sprintf("%s: %s: %s -> %s", result.File, result.Path, result.Old, result.New)))
	return err
}
