package setup

import (
	"fmt"
	"runtime"
	"unicode/utf16"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// LongPaths is the code for paths that Git for Windows opens only with core.longpaths.
const LongPaths diag.Code = "setup.long-paths"

// DiagnoseProject examines the files of a work tree and its submodules: whether all are there, and can be read.
func DiagnoseProject(repo *git.Repo) (findings []Finding) {
	if repo.Root == "" {
		return nil
	}
	files, err := snapshot.NewSource(repo, snapshot.Offline).WorkTree()
	if err != nil {
		return []Finding{Failure(err)}
	}
	// The index also has the files that a checkout failed to write.
	tracked, err := repo.Recursively().ListIndex()
	if err != nil {
		return []Finding{Failure(err)}
	}
	for _, unread := range files.Unread() {
		findings = append(findings, Finding{Advice, unread.Code, unread.Error(), unread.Remedy})
	}
	entries, _ := files.List()
	for _, e := range entries {
		if !project.IsDescriptor(e.Path) {
			continue
		}
		if _, err := project.ReadDescriptor(e.Path, files.ReadText); err != nil {
			finding := Failure(err)
			if finding.Remedy = "correct it, or the editor cannot load it"; !project.IsProjectFile(e.Path) {
				finding.Health = Advice
			}
			findings = append(findings, finding)
		}
	}
	if settings, _ := repo.Config(); !settings.Bool("core.longpaths") {
		findings = append(findings, diagnoseLongPaths(repo.Root, tracked, runtime.GOOS == "windows")...)
	}
	return findings
}

// diagnoseLongPaths warns on other systems too, for the sake of teammates.
func diagnoseLongPaths(root string, tracked []git.Entry, onWindows bool) []Finding {
	// MAX_PATH counts the terminator.
	const maxPath = 260
	for _, e := range tracked {
		if len(root)+1+len(e.Path) < maxPath {
			continue
		}
		if length := len(utf16.Encode([]rune(root + "/" + e.Path))); length >= maxPath {
			finding := Finding{Problem, LongPaths, fmt.Sprintf("Git for Windows cannot open a path of %d characters without core.longpaths: %s", length, e.Path),
				"run `git config --global core.longpaths true`, or clone into a shorter folder"}
			if !onWindows {
				finding.Health, finding.Remedy = Advice, "on Windows, "+finding.Remedy
			}
			return []Finding{finding}
		}
	}
	return nil
}
