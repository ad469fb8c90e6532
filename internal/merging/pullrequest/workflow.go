package pullrequest

import (
	_ "embed"
	"io"
	"io/fs"
	"os"
	"regexp"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/setup"
)

// UnsafeWorkflow is the code for a workflow that installs git-nuif from an address that nobody has published.
const UnsafeWorkflow diag.Code = "setup.unsafe-workflow"

//go:embed workflow.yml
var workflow string

// WriteWorkflow prints the GitHub workflow that runs OnGitHub.
func WriteWorkflow(w io.Writer) error {
	_, err := io.WriteString(w, workflow)
	return err
}

// Diagnose finds the workflows of release 0.1.0, which teams may have committed.
func Diagnose(repo *git.Repo) (findings []setup.Finding) {
	if repo.Root == "" {
		return nil
	}
	unsafe := regexp.MustCompile(`(?m)^[^#\n]*go install github\.com/git-nuif/`)
	files, _ := fs.Glob(os.DirFS(repo.Root), ".github/workflows/*")
	for _, file := range append(files, ".gitlab-ci.yml") {
		if text, _ := snapshot.Once((*snapshot.File).Text)(snapshot.OpenInside(repo, file)); unsafe.MatchString(text) {
			findings = append(findings, setup.Finding{Health: setup.Problem, Code: UnsafeWorkflow,
				Message: repo.Display(file) + " installs git-nuif from an address that anyone could register",
				Remedy:  "replace it with the output of `git nuif pull-request --workflow`, or with the file in git-nuif's docs/workflows"})
		}
	}
	return findings
}
