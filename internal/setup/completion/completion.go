// Package completion completes the program's command line in shells. Each
// shell's script only asks the program, so it never falls behind the commands.
package completion

import (
	"embed"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

//go:embed scripts
var scripts embed.FS

// Shells returns the shells that have a script.
func Shells() []string { return []string{"bash", "fish", "powershell", "zsh"} }

// Script returns the script for one of Shells.
func Script(shell string) ([]byte, bool) {
	script, err := scripts.ReadFile("scripts/" + shell)
	return script, err == nil
}

// Candidates returns what may stand where partial does, after the given words. With none, a shell offers files.
func Candidates(commands []*cli.Command, words []string, partial string) []string {
	if slices.Contains(words, "--") {
		return nil
	}
	var flags []cli.Flag
	for _, word := range words {
		if i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(word) }); i >= 0 {
			flags, commands = append(flags, commands[i].VisibleFlags()...), commands[i].Subcommands
		} else if !strings.HasPrefix(word, "-") && word != "help" {
			commands = nil
		}
	}
	var all []string
	if strings.HasPrefix(partial, "-") {
		for _, flag := range flags {
			all = append(all, "--"+flag.Names()[0])
		}
	} else {
		for _, command := range commands {
			if !command.Hidden {
				all = append(all, command.Name)
			}
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(word string) bool { return !strings.HasPrefix(word, partial) })
}
