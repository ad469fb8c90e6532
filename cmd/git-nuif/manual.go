package main

import (
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/setup/manual"
)

func manualCommand() *cli.Command {
	return &cli.Command{
		Usage:     "write the manual pages into a folder",
		ArgsUsage: "FOLDER",
		Description: `Git answers "git nuif --help" with the manual page. The archives and the Debian
package already hold the pages; for a program in ~/.local/bin, write them to
~/.local/share/man/man1.`,
		Action: takes(1, 1, func(c *cli.Context) error {
			if err := os.MkdirAll(c.Args().First(), 0o777); err != nil {
				return err
			}
			for _, page := range manual.Pages(newApp(nil)) {
				if err := atomicfile.WriteFile(filepath.Join(c.Args().First(), page.Name+".1"), []byte(page.Text)); err != nil {
					return err
				}
			}
			return nil
		}),
	}
}
