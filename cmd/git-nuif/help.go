package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

const exitStatuses = `Exit status:
  0  fine
  1  a conflict, a refusal or a failed check
  2  could not run`

// respellHelp turns "help assets size" into "assets size -h", "version" into
// "--version", and a request for the overview into no arguments.
func respellHelp(args []string) []string {
	switch {
	case len(args) == 1 && slices.Contains([]string{"help", "-h", "--help"}, args[0]):
		return nil
	case len(args) == 1 && args[0] == "version":
		return []string{"--version"}
	case len(args) > 1 && args[0] == "help":
		return append(slices.Clone(args[1:]), "-h")
	}
	return args
}

// writeOverview lists the commands in the order in which a user meets them,
// where the library would sort their groups by name.
func writeOverview(w io.Writer, app *cli.App) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s - %s\n\nUsage:\n  %s\n", app.HelpName, app.Usage, strings.ReplaceAll(app.UsageText, "\n", "\n  "))
	group := ""
	for _, command := range app.VisibleCommands() {
		if command.Category != group {
			group = command.Category
			fmt.Fprintf(&b, "\n%s:\n", group)
		}
		fmt.Fprintf(&b, "  %-15s %s\n", command.Name, command.Usage)
	}
	fmt.Fprintf(&b, "\n%s\n", app.Description)
	_, err := io.WriteString(w, b.String())
	return err
}

// chooseCommand runs when no command, or an unknown one, was named.
func chooseCommand(c *cli.Context) error {
	if !c.Args().Present() {
		if c.Command.Name == c.App.Name {
			return writeOverview(c.App.Writer, c.App)
		}
		return cli.ShowSubcommandHelp(c)
	}
	unknown := diag.New(diag.Usage, "there is no command %q", c.Args().First())
	if hint := cli.SuggestCommand(c.Command.Subcommands, c.Args().First()); hint != "" {
		unknown.Message += " (" + strings.ToLower(hint[:1]) + hint[1:] + ")"
	}
	return unknown.WithRemedy("see `%s -h`", c.Command.HelpName)
}

func onUsageError(c *cli.Context, err error, _ bool) error {
	if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		if len(name) > 1 {
			name = "-" + name
		}
		return usageError(c, "there is no option -%s", name)
	}
	return usageError(c, "%w", err)
}

// usageError reports a command line that makes no sense.
func usageError(c *cli.Context, format string, args ...any) error {
	return diag.New(diag.Usage, format, args...).WithRemedy("see `%s -h`", c.Command.HelpName)
}
