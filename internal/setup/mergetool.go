package setup

import (
	"github.com/git-nuif/git-nuif/internal/git"
)

// OtherMergetool hands a file that is no package to the tool that `git mergetool`
// would start without this program, since Git has no tool for each kind of file.
func OtherMergetool(repo *git.Repo, path string) error {
	tool := ""
	for _, configured := range repo.Settings(mergetoolKey) {
		if configured != ToolName {
			tool = configured
		}
	}
	// The `git mergetool` that started this keeps the backup.
	return repo.Mergetool(tool, path)
}
