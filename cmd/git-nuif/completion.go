package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/setup/completion"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Usage:     "print a shell's completion script",
		ArgsUsage: strings.Join(completion.Shells(), "|"),
		Description: `The archives and the Debian package already hold these scripts. Otherwise:

  bash        add to ~/.bashrc:  source <(git nuif completion bash)
  zsh         save it as _git-nuif in a folder of $fpath
  fish        save it as ~/.config/fish/completions/git-nuif.fish
  powershell  add to $PROFILE:  git nuif completion powershell | Out-String | Invoke-Expression`,
		Action: takes(1, 1, func(c *cli.Context) error {
			script, ok := completion.Script(c.Args().First())
			if !ok {
				return usageError(c, "expected %s", c.Command.ArgsUsage)
			}
			_, err := os.Stdout.Write(script)
			return err
		}),
		Subcommands: []*cli.Command{{
			Name:   "words",
			Hidden: true,
			Flags:  []cli.Flag{&cli.StringFlag{Name: "partial"}},
			Action: func(c *cli.Context) error {
				for _, word := range completion.Candidates(buildCommands(nil), c.Args().Slice(), c.String("partial")) {
					fmt.Println(word)
				}
				return nil
			},
		}},
	}
}
