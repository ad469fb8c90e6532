package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

// The headings of the help.
const (
	groupSetUp    = "Set-up"
	groupReading  = "Reading"
	groupMerging  = "Merging"
	groupEditing  = "Editing"
	groupGuarding = "Guarding"
	groupContent  = "Content"
	groupForGit   = "Called by Git"
)

type commandEntry struct {
	name  string
	group string
	build func() *cli.Command
}

// commands lists every command, in the order of the help.
func commands() []commandEntry {
	return []commandEntry{
		{"install", groupSetUp, installCommand},
		{"uninstall", groupSetUp, uninstallCommand},
		{"init", groupSetUp, initCommand},
		{"doctor", groupSetUp, doctorCommand},
		{"demo", groupSetUp, demoCommand},
		{"completion", groupSetUp, completionCommand},
		{"manual", groupSetUp, manualCommand},

		{"text", groupReading, textCommand},
		{"info", groupReading, infoCommand},
		{"diff", groupReading, diffCommand},
		{"status", groupReading, statusCommand},
		{"log", groupReading, logCommand},
		{"blame", groupReading, blameCommand},
		{"grep", groupReading, grepCommand},
		{"uses", groupReading, usesCommand},

		{"merge-file", groupMerging, mergeFileCommand},
		{"conflicts", groupMerging, conflictsCommand},
		{"resolve", groupMerging, resolveCommand},
		{"pull-request", groupMerging, pullRequestCommand},
		{"remerge", groupMerging, remergeCommand},
		{"keep-both", groupMerging, keepBothCommand},
		{"fix-refs", groupMerging, fixRefsCommand},
		{"needs-resave", groupMerging, needsResaveCommand},
		{"verify", groupMerging, verifyCommand},

		{"build", groupEditing, buildCommand},
		{"set", groupEditing, setCommand},
		{"apply", groupEditing, applyCommand},
		{"migrate", groupEditing, migrateCommand},
		{"undo", groupEditing, undoCommand},
		{"redo", groupEditing, redoCommand},

		{"versions", groupGuarding, versionsCommand},
		{"check", groupGuarding, checkCommand},
		{"screenshot", groupGuarding, screenshotCommand},

		{"assets", groupContent, assetsCommand},

		{"merge-driver", groupForGit, mergeDriverCommand},
		{"textconv", groupForGit, textconvCommand},
		{"merge-versions", groupForGit, mergeVersionsCommand},
		{"hook", groupForGit, hookCommand},
	}
}

// formerNames maps the names that scripts may still use to today's.
func formerNames() map[string]string {
	return map[string]string{"mend": "fix-refs", "awaiting": "needs-resave"}
}

// buildCommands builds only the command that args name, since Git starts the
// drivers once for each file; for help or a mistyped name it builds them all.
func buildCommands(args []string) []*cli.Command {
	entries := commands()
	for _, entry := range entries {
		if len(args) > 0 && (entry.name == args[0] || entry.name == formerNames()[args[0]]) {
			entries = []commandEntry{entry}
			break
		}
	}
	built := make([]*cli.Command, len(entries))
	for i, entry := range entries {
		built[i] = entry.build()
		built[i].Name, built[i].Category = entry.name, entry.group
		for former, name := range formerNames() {
			if name == entry.name {
				built[i].Aliases = append(built[i].Aliases, former)
			}
		}
		if entry.group != groupForGit {
			built[i].Before = func(c *cli.Context) error {
				if entry.name == "merge-file" || entry.name == "log" {
					// These always need the schema, so it is built while Git finds the repository.
					ahead.Start(schema.Default)
				}
				prepareFor(entry.name, c)
				return recoverInterrupted(c)
			}
		}
		complete(built[i])
	}
	return built
}

// recoverInterrupted keeps a command from seeing half of a killed one's work. If
// that fails, reading is still possible, and the journal stops those that write.
func recoverInterrupted(c *cli.Context) error {
	if repo, err := workTreeOf(c); err == nil {
		if err := journal.Recover(repo); err != nil {
			warn(err)
		}
	}
	return nil
}

// complete gives a command what all have in common.
func complete(command *cli.Command) {
	command.OnUsageError = onUsageError
	command.HideHelpCommand = true
	if !strings.Contains(command.Description, "Exit status") {
		command.Description = strings.TrimSpace(command.Description + "\n\n" + exitStatuses)
	}
	if command.Action == nil {
		command.Action = chooseCommand
	}
	for _, flag := range command.Flags {
		if boolean, ok := flag.(*cli.BoolFlag); ok && !boolean.Value {
			boolean.DisableDefaultText = true
		}
	}
	for _, sub := range command.Subcommands {
		complete(sub)
	}
}
