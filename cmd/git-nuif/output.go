package main

import (
	"encoding/json"
	"io"

	"github.com/urfave/cli/v2"
)

// jsonFlag is the --json of every command that reports. With it, an error that
// the command returns is printed as {"error": …} on standard output.
func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print JSON, also on failure"}
}

func wantsJSON(c *cli.Context) bool { return c.Bool("json") }

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// refuseUnless ends a command that has printed its own report.
func refuseUnless(fine bool) error {
	if fine {
		return nil
	}
	return errRefused
}
