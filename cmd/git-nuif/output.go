package main

import (
	"bufio"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/view/terminal"
)

// jsonFlag is the --json of every command that reports. With it, an error that
// the command returns is printed as {"error": …} on standard output.
func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print JSON, also on failure"}
}

func wantsJSON(c *cli.Context) bool { return c.Bool("json") }

func writeJSON[T any](w io.Writer, value T) error { return plaintext.WriteJSON(w, "  ", value) }

// page prints a result as JSON where that was asked for, and otherwise as text through the pager.
func page[T any](c *cli.Context, result T, text func(*bufio.Writer) error) error {
	if wantsJSON(c) {
		return writeJSON(os.Stdout, result)
	}
	return terminal.Page(text)
}

// emit is page for a short report, which needs no pager.
func emit[T any](c *cli.Context, result T, text func(io.Writer) error) error {
	if wantsJSON(c) {
		return writeJSON(os.Stdout, result)
	}
	return text(os.Stdout)
}

// refuseUnless ends a command that has printed its own report.
func refuseUnless(fine bool) error {
	if fine {
		return nil
	}
	return errRefused
}
