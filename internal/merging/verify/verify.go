// Package verify has the user's own Unreal Editor load and compile the packages that a merge made, and save them.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
	"github.com/git-nuif/git-nuif/internal/unreal/editor"
)

// Request says what to verify.
type Request struct {
	// Pathspecs choose the packages. With none, it is those that need a resave.
	Pathspecs    []string
	Save, DryRun bool
	Timeout      time.Duration
	// Progress is told when an editor starts.
	Progress io.Writer
}

// Run verifies. If ctx ends, the editor is stopped, and what it had saved by then can be undone.
// A failure once an editor has started is the report's Problem.
func Run(ctx context.Context, repo *git.Repo, r Request) (*Report, error) {
	// Also without Save, no other command may change a package under the editor.
	tx, err := journal.BeginIn(repo, "verify --save")
	if err != nil {
		return nil, err
	}
	defer tx.Close()
	dir := filepath.Join(repo.GitDir, "nuif", "verify")
	report, jobs, err := plan(repo, r, dir)
	if err != nil || len(jobs) == 0 {
		return report, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if r.DryRun {
		for _, job := range jobs {
			err = errors.Join(err, job.WriteScript())
		}
		return report, err
	}
	report.Log = filepath.Join(dir, "editor.log")
	log, err := os.Create(report.Log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	var backup *backup
	if r.Save {
		if backup, err = backUp(repo, dir, report.Packages); err != nil {
			return nil, err
		}
	}
	for _, job := range jobs {
		fmt.Fprintf(r.Progress, "Starting %s for %s\n", plaintext.Line(job.Program), plaintext.Count(len(job.Targets), "package"))
		if err := job.Run(ctx, log); err != nil {
			report.Problem = diag.From(err)
			break
		}
	}
	for _, p := range report.Packages {
		p.conclude()
	}
	if r.Save {
		err = backup.record(tx)
	}
	return report, err
}

// conclude turns what the editor said into a verdict.
func (p *Package) conclude() {
	t := p.target
	if t == nil {
		return
	}
	p.Errors, p.Warnings, p.Problem = t.Errors, t.Warnings, t.Stop
	switch {
	case t.Stop != nil || len(t.Errors) > 0:
		p.Verdict = Failed
	case t.Done:
		p.Verdict = Passed
	}
}

// Status is the command's exit status.
func (r *Report) Status() diag.Status {
	has := func(test func(*Package) bool) bool { return slices.ContainsFunc(r.Packages, test) }
	switch {
	case r.Problem != nil || has(func(p *Package) bool { return p.Verdict == Unverified && p.Problem != nil || p.hung() }):
		return diag.CannotRun
	case has(func(p *Package) bool { return p.Verdict == Failed }):
		return diag.Refused
	}
	return diag.OK
}

func (p *Package) hung() bool { return p.Problem != nil && p.Problem.Code == editor.Hung }
