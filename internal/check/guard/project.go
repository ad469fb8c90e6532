package guard

import (
	"fmt"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/check"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// judgeDescriptor only warns of a plugin's, which may be a template with placeholders.
func judgeDescriptor(p *check.Pass, f *check.File) error {
	after, err := p.After()
	if err != nil {
		return err
	}
	if _, err = project.ReadDescriptor(f.Path, after.ReadText); !diag.Is(err, project.BadDescriptor) {
		return err
	}
	finding := check.Finding{Code: project.BadDescriptor, Severity: check.Warning, Message: diag.From(err).Message, Remedy: "correct it, or the editor cannot load the plugin"}
	if project.IsProjectFile(f.Path) {
		finding.Severity, finding.Remedy = check.Error, "correct it, or the editor cannot open the project"
	}
	p.Report(finding)
	return nil
}

func unreadStamp(s *check.Scope) string { return fmt.Sprint(s.Unread) }

func judgeSubmodules(p *check.Pass) error {
	for _, e := range p.Unread {
		p.Report(check.Finding{Code: e.Code, Severity: check.Warning, File: e.File, Message: e.Message + ", so they are not checked", Remedy: e.Remedy})
	}
	return nil
}

// judgeInterrupted does not recover the command itself: Git holds the index while a hook runs.
func judgeInterrupted(p *check.Pass) error {
	if p.Kind == check.InIndex {
		if command, pending := journal.Pending(p.Repo); pending {
			p.Report(check.Finding{Code: journal.Interrupted, Message: fmt.Sprintf("`git nuif %s` has written only some of its files", command),
				Remedy: "run `git nuif status`, which completes it or takes it back, and commit again"})
			return nil
		}
	}
	for _, f := range p.Files {
		if f.ID != "" && atomicfile.IsTemp(f.Path) {
			p.Report(check.Finding{Code: Temporary, File: f.Path, Message: "is a temporary file that a killed git nuif left", Remedy: "remove it with `git rm -f FILE`"})
		}
	}
	return nil
}
