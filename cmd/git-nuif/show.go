package main

import (
	"bufio"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func reportFileFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`"}
}

// show sends a report to the file of reportFileFlag, or else to the pager or the browser.
func show(c *cli.Context, isHTML bool, write func(*bufio.Writer) error) error {
	switch path := c.String("output"); {
	case path != "" && path != "-":
		return atomicfile.Write(path, func(file io.Writer) error {
			w := bufio.NewWriter(file)
			if err := write(w); err != nil {
				return err
			}
			return w.Flush()
		})
	case isHTML:
		return terminal.ShowHTML(write)
	}
	return terminal.Page(write)
}
