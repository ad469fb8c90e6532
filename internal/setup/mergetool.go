package setup

import (
	"os"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
)

// OtherMergetool hands a file that is no package to the tool that `git mergetool`
// would start without this program, since Git has no tool for each kind of file.
func OtherMergetool(repo *git.Repo, path string) error {
	configured, _ := repo.Output("config", "--get-all", mergetoolKey)
	tools := slices.DeleteFunc(strings.Fields(string(configured)), func(tool string) bool { return tool == ToolName })
	// With an empty name Git guesses.
	tool := ""
	if len(tools) > 0 {
		tool = tools[len(tools)-1]
	}
	// The `git mergetool` that started this keeps the backup.
	cmd := repo.Command("-c", mergetoolKey+"="+tool, "-c", "mergetool.keepBackup=false", "mergetool", "--no-gui", "--no-prompt", "--", git.Literal(path))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return git.Failure(cmd, err, "")
	}
	return nil
}
