// Command git-nuif makes Unreal Engine packages diff and merge like source code.
//
// Each command has one file here, which turns flags into a call and the result
// into output, and one line in commands.go.
//
// Looking for a container's limit on cores would take a twentieth of a short run.
//
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/memory"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/base/release"
)

func main() {
	// Every write is safe from this end, as it is from a kill.
	memory.Manage(func(err *diag.Error) { os.Exit(int(fail(err, slices.Contains(os.Args, "--json")))) })
	os.Exit(int(run(context.Background(), respellHelp(os.Args[1:]))))
}

func run(ctx context.Context, args []string) (status diag.Status) {
	app := newApp(args)
	line, err := arrange(app.Commands, args)
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "%s\n", debug.Stack())
			status = fail(diag.New(diag.Internal, "internal error: %v", cause).WithRemedy("please report it"), line.json)
		}
	}()
	if err == nil {
		app.Metadata = map[string]any{commandLineKey: line, workspaceKey: newWorkspace(ctx, ".")}
		err = app.RunContext(ctx, append([]string{app.Name}, line.words...))
	}
	if err != nil {
		return fail(err, line.json)
	}
	return diag.OK
}

func newApp(args []string) *cli.App {
	return &cli.App{
		Name:           "git-nuif",
		HelpName:       "git nuif",
		Usage:          "diff and merge Unreal Engine packages like source code",
		UsageText:      "git nuif COMMAND [OPTIONS] [ARGUMENTS]\ngit nuif help COMMAND\ngit nuif --version",
		Description:    exitStatuses,
		Version:        release.Describe(),
		Commands:       buildCommands(args),
		OnUsageError:   onUsageError,
		ExitErrHandler: func(*cli.Context, error) {},
		Action:         chooseCommand,

		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,
	}
}

// errRefused ends a command with status 1 after it has printed its own report.
var errRefused = errors.New("refused")

// errCouldNotRun is errRefused with status 2.
var errCouldNotRun = errors.New("could not run")

// fail prints an error as the user asked for it and returns the exit status.
func fail(err error, asJSON bool) diag.Status {
	if errors.Is(err, errRefused) {
		return diag.Refused
	}
	if errors.Is(err, errCouldNotRun) {
		return diag.CannotRun
	}
	e := diag.From(err)
	if asJSON {
		_ = writeJSON(os.Stdout, struct {
			Error *diag.Error `json:"error"`
		}{e})
	} else {
		warn(e)
	}
	return e.Status
}

// warn prints a diagnostic on standard error.
func warn(err error) {
	fmt.Fprintln(os.Stderr, "git nuif:", plaintext.Block(diag.From(err).Summary()))
}
