package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

const commandLineKey = "command line"

// commandLine is what the user typed, in the order that the flag parser needs.
type commandLine struct {
	words []string
	// separator is how many arguments stood before "--", or -1 without one.
	separator int
	// json is whether a failure must be JSON too.
	json bool
}

// level is a command on the way to a subcommand, with the flags that belong to it.
type level struct {
	command *cli.Command
	flags   []string
}

// arrange moves each flag to just behind the command that defines it. Git takes
// flags anywhere, and the parser stops at the first argument.
func arrange(commands []*cli.Command, args []string) (commandLine, error) {
	line := commandLine{words: args, separator: -1, json: asksForJSON(args)}
	if len(args) == 0 || commandNamed(commands, args[0]) == nil {
		return line, nil
	}
	levels := []level{{command: commandNamed(commands, args[0])}}
	var arguments []string
	var unplaced level
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		word, last := rest[0], &levels[len(levels)-1]
		if last.command.SkipFlagParsing {
			return line, nil
		}
		if word == "--" {
			line.separator = len(arguments)
			arguments = append(arguments, rest[1:]...)
			break
		}
		if !looksLikeFlag(word) {
			if sub := commandNamed(last.command.Subcommands, word); sub != nil && len(arguments) == 0 {
				levels = append(levels, level{command: sub})
			} else {
				arguments = append(arguments, word)
			}
			continue
		}
		if isBundle(last.command, word) {
			last.flags, rest = append(last.flags, word[:2]), slices.Insert(slices.Clone(rest), 1, "-"+word[2:])
			continue
		}
		owner, word, needsValue := placeFlag(levels, word)
		owner = cmp.Or(owner, &unplaced)
		owner.flags = append(owner.flags, word)
		if needsValue {
			if rest = rest[1:]; len(rest) == 0 {
				return line, diag.New(diag.Usage, "%s needs a value", word).WithRemedy("see `git nuif %s -h`", args[0])
			}
			owner.flags = append(owner.flags, rest[0])
		}
	}
	line.words = nil
	for _, l := range levels {
		line.words = append(append(line.words, l.command.Name), l.flags...)
	}
	line.words = append(line.words, unplaced.flags...)
	// With an argument, the help flag would look for a subcommand of that name.
	if len(arguments) > 0 && !slices.Contains(line.words, "-h") && !slices.Contains(line.words, "--help") {
		line.words = append(append(line.words, "--"), arguments...)
	}
	return line, nil
}

// isBundle reports whether a word is several flags of one letter, as -in is.
func isBundle(command *cli.Command, word string) bool {
	name, _, _ := strings.Cut(word[1:], "=")
	whole, _ := flagNamed(command, name)
	first, takesValue := flagNamed(command, word[1:2])
	second, _ := flagNamed(command, word[2:min(3, len(word))])
	return !whole && first && !takesValue && second
}

// looksLikeFlag leaves out "-", which is standard input, and negative numbers.
func looksLikeFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && !strings.ContainsRune("0123456789.", rune(word[1]))
}

func commandNamed(commands []*cli.Command, name string) *cli.Command {
	for _, command := range commands {
		if command.HasName(name) {
			return command
		}
	}
	return nil
}

// placeFlag finds the innermost command that has a flag, and spells "-n5" as
// "-n=5". The owner is nil for the flag of a subcommand that is yet to be named,
// and for an unknown one, which the innermost command's parser reports.
func placeFlag(levels []level, word string) (owner *level, spelled string, needsValue bool) {
	name, _, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
	for i := range slices.Backward(levels) {
		if found, takesValue := flagNamed(levels[i].command, name); found {
			return &levels[i], word, takesValue && !hasValue
		}
	}
	innermost := levels[len(levels)-1].command
	for _, sub := range innermost.Subcommands {
		if found, takesValue := flagNamed(sub, name); found {
			return nil, word, takesValue && !hasValue
		}
	}
	if _, takesValue := flagNamed(innermost, word[1:2]); takesValue {
		word = word[:2] + "=" + word[2:]
	}
	return nil, word, false
}

func flagNamed(command *cli.Command, name string) (found, takesValue bool) {
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), name) {
			valued, ok := flag.(cli.DocGenerationFlag)
			return true, ok && valued.TakesValue()
		}
	}
	return false, false
}

func asksForJSON(args []string) bool {
	for i, word := range args {
		switch {
		case word == "--":
			return false
		case word == "--json", word == "--format=json", word == "json" && i > 0 && args[i-1] == "--format":
			return true
		}
	}
	return false
}

// splitArguments returns the arguments before and after "--", as Git separates
// revisions from paths. Without one, all are before it. c.Args holds both.
func splitArguments(c *cli.Context) (before, after []string, separated bool) {
	args := c.Args().Slice()
	line, _ := c.App.Metadata[commandLineKey].(commandLine)
	if line.separator < 0 {
		return args, nil, false
	}
	return args[:line.separator:line.separator], args[line.separator:], true
}

// wantArguments checks their number; a negative most means no limit.
func wantArguments(c *cli.Context, least, most int) error {
	switch {
	case c.NArg() < least:
		return usageError(c, "expected %s", c.Command.ArgsUsage)
	case most >= 0 && c.NArg() > most:
		return usageError(c, "unexpected argument %q", c.Args().Get(most))
	}
	return nil
}

// takes runs action only with that number of arguments.
func takes(least, most int, action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		if err := wantArguments(c, least, most); err != nil {
			return err
		}
		return action(c)
	}
}

// optionalValueFlag is written --flag or --flag=VALUE, as some of Git's are.
type optionalValueFlag struct {
	*cli.GenericFlag
	placeholder string
}

func (optionalValueFlag) TakesValue() bool { return false }

func (f optionalValueFlag) String() string {
	return "--" + f.Name + "[=" + f.placeholder + "]\t" + f.Usage
}

// optionalValue is what an optionalValueFlag was given; text is empty for the bare flag.
type optionalValue struct {
	given bool
	text  string
}

func (*optionalValue) IsBoolFlag() bool { return true }

func (v *optionalValue) String() string { return v.text }

func (v *optionalValue) Set(text string) error {
	if v.given = true; text != "true" {
		v.text = text
	}
	return nil
}
