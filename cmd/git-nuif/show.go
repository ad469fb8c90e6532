package main

import (
	"bufio"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

func reportFileFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`"}
}

// show sends a report to the file of reportFileFlag, or else to the pager or the browser.
func show(c *cli.Context, isHTML bool, write func(*bufio.Writer) error) error {
	switch path := c.String("output"); {
	case path != "" && path != "-":
		return saveReport(path, func(file io.Writer) error {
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

// reportOverPackage is the code for a report that was to be written over a package.
const reportOverPackage diag.Code = "file.is-a-package"

// saveReport writes a file that the user named, unless that is a package by its name or by its content.
func saveReport(path string, write func(io.Writer) error) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		// Windows drops dots and spaces from the end of a name.
		_, unreadable := snapshot.Once(snapshot.ReadHeader)(snapshot.OpenPath(path))
		if unreadable == nil || project.IsPackage(strings.TrimRight(path, ". ")) {
			return diag.New(reportOverPackage, "is a package, which the report would destroy").In(path).WithRemedy("name another file to write to")
		}
	}
	return atomicfile.Write(path, write)
}
