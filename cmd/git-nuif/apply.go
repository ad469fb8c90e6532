package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/edit"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

type applyOptions struct {
	check, reverse, verbose bool
}

func applyCommand() *cli.Command {
	o := &applyOptions{}
	return &cli.Command{
		Usage:     "apply a patch to packages",
		ArgsUsage: "PATCH [FILE]",
		Description: "PATCH is what `git nuif diff --format patch` wrote, or - for standard input. It also applies to a\n" +
			"package that has moved on, wherever the values that it expects still hold. If any does not, nothing changes.",
		Flags: []cli.Flag{
			outputFlag(),
			&cli.BoolFlag{Name: "check", Destination: &o.check, Aliases: []string{"dry-run"}, Usage: "only tell whether the patch applies"},
			&cli.BoolFlag{Name: "reverse", Destination: &o.reverse, Aliases: []string{"R"}, Usage: "take the patch back"},
			&cli.BoolFlag{Name: "verbose", Destination: &o.verbose, Aliases: []string{"v"}, Usage: "list the skipped operations on cosmetic and derived data"},
			jsonFlag(),
		},
		Action: takes(1, 2, o.run),
	}
}

func (o *applyOptions) run(c *cli.Context) error {
	results, err := edit.Application{
		Source: sourceOf(c, snapshot.Download),
		Patch:  c.Args().Get(0), File: c.Args().Get(1), Output: c.String("output"), Check: o.check, Reverse: o.reverse,
	}.Run()
	switch {
	case err != nil && !diag.Is(err, edit.PatchFails):
		return err
	case wantsJSON(c):
		return writeOutcome(results, err)
	case err != nil:
		warn(err)
	}
	for _, result := range results {
		o.printApplied(c, result, err == nil)
	}
	return refuseUnless(err == nil)
}

// writeOutcome prints what became of each file as JSON, beside the refusal if there is one.
func writeOutcome[T any](files []T, refusal error) error {
	outcome := struct {
		Files []T         `json:"files"`
		Error *diag.Error `json:"error,omitempty"`
	}{Files: files}
	if refusal != nil {
		outcome.Error = diag.From(refusal)
	}
	if err := writeJSON(os.Stdout, outcome); err != nil || refusal == nil {
		return err
	}
	return errRefused
}

func (o *applyOptions) printApplied(c *cli.Context, result edit.Applied, applied bool) {
	file := plaintext.Line(result.File)
	for _, miss := range result.Failed {
		fmt.Fprintf(os.Stderr, "%s: %s\n", file, plaintext.Line(miss.String()))
	}
	if !applied {
		return
	}
	fmt.Printf("%s: %s\n", file, result.Summary(o.check))
	for _, miss := range result.Skipped {
		if o.verbose {
			fmt.Printf("  skipped %s\n", plaintext.Line(miss.String()))
		}
	}
}
